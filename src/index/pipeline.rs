//! Feeds one writer from many workers.

use std::iter;
use std::sync::mpsc;

use rayon::prelude::*;

use crate::Result;

const STACK_BYTES: usize = 8 << 20;

/// Bounds the results that wait for the writer, and so the memory that they take.
pub(super) struct Backlog<R> {
    pub places: usize,
    /// How many a result takes beyond its first.
    pub extra_places: fn(&R) -> usize,
}

/// Runs `work` on `items` in parallel and about in order, while `write` takes the results on this
/// thread. The workers stop when it returns.
pub(super) fn run<'a, T: Sync, R: Send>(
    items: &'a [T],
    backlog: Backlog<R>,
    work: impl Fn(&'a T) -> R + Sync + Send,
    write: impl FnOnce(&mut dyn Iterator<Item = R>) -> Result<()>,
) -> Result<()> {
    if items.is_empty() {
        return write(&mut iter::empty());
    }
    // A pool of its own, as this thread blocks and may itself belong to the global one.
    let threads = rayon::current_num_threads().min(items.len());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    let Ok(pool) = pool else { return write(&mut items.iter().map(work)) };
    let (sender, results) = mpsc::sync_channel(backlog.places);
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| {
            items.iter().par_bridge().try_for_each(|item| {
                let result = work(item);
                let padding = iter::repeat_with(|| None).take((backlog.extra_places)(&result));
                iter::once(Some(result))
                    .chain(padding)
                    .try_for_each(|place| sender.send(place).ok())
            });
        });
        write(&mut results.into_iter().flatten())
    })
}
