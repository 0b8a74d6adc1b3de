//! Feeds one writer from many workers.

use std::sync::mpsc;

use rayon::prelude::*;

use crate::Result;

const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on `items` in parallel and about in order, and hands each result to `write` on this
/// thread. At most `backlog` results wait for it. An error from `write` stops the workers.
pub(super) fn run<'a, T: Sync, R: Send>(
    items: &'a [T],
    backlog: usize,
    work: impl Fn(&'a T) -> R + Sync + Send,
    write: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    // A pool of its own, as this thread blocks and may itself belong to the global one.
    let threads = rayon::current_num_threads().min(items.len());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    let Ok(pool) = pool else { return items.iter().map(work).try_for_each(write) };
    let (sender, results) = mpsc::sync_channel(backlog);
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| {
            items.iter().par_bridge().try_for_each(|item| sender.send(work(item)).ok());
        });
        results.into_iter().try_for_each(write)
    })
}
