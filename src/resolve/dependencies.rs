//! Records what a file's resolution looked at, and finds the files that a change affects.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{FileId, Files, Layout, diff, link};
use crate::extract::model::Model;
use crate::hash::stable_hash;

/// A hash of one thing that can be looked at. A collision only costs a needless resolution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Key(#[serde(with = "postcard::fixint::le")] u32);

impl Key {
    /// `topic` says what kind of thing `subject` is.
    pub(super) fn new(topic: &str, subject: &str) -> Self {
        Self((stable_hash(topic).rotate_left(17) ^ stable_hash(subject)) as u32)
    }

    /// Whether a file exports `name`, and all that the export leads to within the file.
    pub(super) fn export(path: &str, name: &str) -> Self {
        Self::new(path, name)
    }

    /// Which modules a file reaches through `*`.
    pub(super) fn stars(path: &str) -> Self {
        Self::new("stars", path)
    }

    /// Which modules offer `name` to `*`. One key for all spares a key for each module of a barrel.
    pub(super) fn offer(name: &str) -> Self {
        Self::new("offer", name)
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Dependencies {
    keys: Vec<Key>,
    /// What decides the file's [`Key::stars`]. Its importers record that one key in place of these.
    star_keys: Vec<Key>,
}

impl Dependencies {
    pub(super) fn new(keys: Vec<Key>, star_keys: Vec<Key>) -> Self {
        let unique = |mut keys: Vec<Key>| {
            keys.sort_unstable();
            keys.dedup();
            keys
        };
        Self { keys: unique(keys), star_keys: unique(star_keys) }
    }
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
    pub(crate) fn compare_models(&mut self, path: &str, old: Option<&Model>, new: Option<&Model>) {
        // Whoever looked into such a file also followed a link to it, and that link has changed.
        let (Some(old), Some(new)) = (old, new) else { return };
        self.keys.extend(diff::changed_exports(old, new).map(|name| Key::export(path, name)));
        self.keys
            .extend(offered(old).symmetric_difference(&offered(new)).map(|name| Key::offer(name)));
        if old.offers_stars != new.offers_stars || !stars(old).eq(stars(new)) {
            self.keys.insert(Key::stars(path));
        }
    }

    /// The files to resolve again, besides those that were edited.
    ///
    /// `recorded` is what the last resolution left, for the edited files too.
    pub(crate) fn affected(
        mut self,
        files: &Files,
        recorded: &[(FileId, Dependencies)],
    ) -> Vec<FileId> {
        let remaining = recorded.iter().filter(|&&(file, _)| files.contains(file));
        // A barrel's reach changes with that of any barrel behind it.
        let mut barrels: FxHashMap<Key, Vec<Key>> = FxHashMap::default();
        for (file, dependencies) in remaining.clone() {
            for &key in &dependencies.star_keys {
                barrels.entry(key).or_default().push(Key::stars(files.path(*file)));
            }
        }
        let mut pending = Vec::from_iter(self.keys.iter().copied());
        while let Some(key) = pending.pop() {
            pending.extend(barrels.remove(&key).unwrap_or_default());
            self.keys.insert(key);
        }
        remaining
            .filter(|(_, dependencies)| self.touch(&dependencies.keys))
            .map(|&(file, _)| file)
            .collect()
    }

    fn touch(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.keys.contains(key))
    }
}

fn offered(model: &Model) -> FxHashSet<&str> {
    model.offered.iter().map(|&name| model.name(name)).collect()
}

fn stars(model: &Model) -> impl Iterator<Item = &str> {
    model.stars.iter().map(|&star| model.specifier(star))
}
