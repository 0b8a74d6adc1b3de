//! Finds which files count, and which of them may have changed.

mod content;
mod role;
mod rules;
mod stamp;
mod walk;

use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use self::content::{Unusable, read_source};
pub(crate) use self::role::Role;
pub(crate) use self::rules::{RULE_FILES, exclusions};
pub(crate) use self::stamp::{Stamp, fingerprint, identity};
pub use self::walk::Omission;
pub(crate) use self::walk::walk;

/// The state of a tree at one moment, in enough detail to tell by `stat` alone that it still holds.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    /// The code and documents in scope, sorted by path.
    pub sources: Vec<Source>,
    /// What decided that list: folders, ignore files and configs. Some may not exist.
    watched: Vec<(String, Stamp)>,
    /// Folders and files that belong in the list but cannot be in it, with the reason.
    pub obstacles: Vec<(String, String)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Source {
    pub path: String,
    pub stamp: Stamp,
    /// Whether the file is large enough to hold up a run that comes to it last.
    pub is_large: bool,
}

impl Snapshot {
    /// Whether nothing at all has changed.
    pub(crate) fn is_current(&self, root: &Path) -> bool {
        self.has_same_files(root)
            && self.sources.par_iter().all(|source| source.stamp.holds_for(root, &source.path))
    }

    /// Whether a walk would find the same files, though their contents may differ.
    pub(crate) fn has_same_files(&self, root: &Path) -> bool {
        self.watched.par_iter().all(|(path, stamp)| stamp.holds_for(root, path))
    }

    /// Takes the sources' stamps again, and returns the positions of those that may have changed.
    pub(crate) fn restamp(&mut self, root: &Path) -> Vec<usize> {
        let restamp = |(position, source): (usize, &mut Source)| {
            let stamp = Stamp::take(&root.join(&source.path));
            (!std::mem::replace(&mut source.stamp, stamp).vouches_for(stamp)).then_some(position)
        };
        self.sources.par_iter_mut().enumerate().filter_map(restamp).collect()
    }

    /// The positions of the sources that `older` cannot vouch for.
    pub(crate) fn changed_since(&self, older: &Self) -> Vec<usize> {
        let is_same = |source: &Source| {
            older.source(&source.path).is_some_and(|old| old.stamp.vouches_for(source.stamp))
        };
        (0..self.sources.len()).filter(|&position| !is_same(&self.sources[position])).collect()
    }

    pub(crate) fn source(&self, path: &str) -> Option<&Source> {
        let position = self.sources.binary_search_by_key(&path, |source| &source.path).ok()?;
        Some(&self.sources[position])
    }

    /// Makes a change to `path` a reason to walk again. Call it before reading the file.
    pub(crate) fn watch(&mut self, root: &Path, path: &str) {
        self.watched.push((path.to_owned(), Stamp::take(&root.join(path))));
    }
}
