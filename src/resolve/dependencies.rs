//! Records what a file's resolution looked at, and finds the files that a change affects.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{FileId, Files, Layout, link};
use crate::extract::model::Model;
use crate::hash::stable_hash;

/// A hash of one thing that can be looked at. A collision only costs a needless resolution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Key(u32);

impl Key {
    /// `topic` says what kind of thing `subject` is.
    pub(super) fn new(topic: &str, subject: &str) -> Self {
        Self((stable_hash(topic).rotate_left(17) ^ stable_hash(subject)) as u32)
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Dependencies {
    keys: Vec<Key>,
}

/// What differs between the stored index and the tree.
#[derive(Default)]
pub(crate) struct Changes {
    keys: FxHashSet<Key>,
}

impl Changes {
    /// Notes the files that came or went, and the settings that changed.
    pub(crate) fn compare_trees(&mut self, old: (&Files, &Layout), new: (&Files, &Layout)) {
        self.keys.extend(link::changed_keys(old, new));
    }

    /// Notes what other files can see of an edit. A file that came or went has no model on one side.
    pub(crate) fn compare_models(
        &mut self,
        _path: &str,
        _old: Option<&Model>,
        _new: Option<&Model>,
    ) {
    }

    /// The files to resolve again, besides those that were edited.
    pub(crate) fn affected(
        self,
        _files: &Files,
        recorded: &[(FileId, Dependencies)],
    ) -> Vec<FileId> {
        recorded.iter().map(|&(file, _)| file).collect()
    }
}
