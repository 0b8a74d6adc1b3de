//! Resolves stored files, and stores their links.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::{Event, Stage, pipeline};
use crate::Result;
use crate::extract::FileFacts;
use crate::resolve::{FileId, Files, Layout, Resolver};
use crate::store::Store;

/// A resolver keeps every model that it loads, so a large tree gets a new one after this many files.
const FILES_PER_RESOLVER: usize = 4096;

/// The files in `queue` must have no links in the store.
pub(super) fn resolve(
    store: &mut Store,
    files: &Files,
    layout: &Layout,
    mut queue: Vec<FileId>,
    progress: &mut dyn FnMut(Event),
) -> Result<()> {
    // Neighbours need the same models.
    queue.sort_unstable_by_key(|&file| files.path(file));
    queue.dedup();
    progress(Event::Began { stage: Stage::Resolve, files: queue.len() });

    let store = Mutex::new(store);
    let store = || store.lock().unwrap_or_else(PoisonError::into_inner);
    let failure = OnceLock::new();
    let load = |file| {
        let packed = store().model(file);
        packed.and_then(|packed| packed.unpack()).unwrap_or_else(|error| {
            _ = failure.set(error);
            FileFacts::plain("").model
        })
    };
    for batch in queue.chunks(FILES_PER_RESOLVER) {
        let resolver = Resolver::new(files, layout, &load);
        let work = |&file: &FileId| (file, resolver.resolve(file));
        pipeline::run(batch, work, |(file, links)| {
            store().add_links(files, file, &links)?;
            let path = files.path(file);
            progress(Event::Passed { stage: Stage::Resolve, path, skipped: None, error: None });
            Ok(())
        })?;
    }
    failure.into_inner().map_or(Ok(()), Err)
}
