//! Which folders hold Python files, and which names the tree's projects offer to each other.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::{
    Family, Files, Key, Layout, differing, family, name_key, path_key, paths, top_name,
    without_extension,
};

pub(super) struct Folders {
    /// Those with a Python file at any depth.
    all: FxHashSet<String>,
    /// By top-level name, the source roots that have it.
    offered: BTreeMap<String, BTreeSet<String>>,
}

impl Folders {
    pub(super) fn new(files: &Files, layout: &Layout) -> Self {
        let python = files.iter().map(|(_, path)| path);
        let python: Vec<_> = python.filter(|path| family(path) == Some(Family::Python)).collect();
        let mut all = FxHashSet::default();
        for file in &python {
            // Above a folder that is known, all are.
            _ = paths::ancestors(paths::parent(file)).all(|folder| all.insert(folder));
        }

        let setups = python.iter().filter(|file| paths::file_name(file) == "setup.py");
        let projects = layout.projects().chain(setups.map(|file| paths::parent(file)));
        let roots: FxHashSet<_> = projects
            .filter(|project| files.find(&paths::child(project, "__init__.py")).is_none())
            .flat_map(|project| {
                let declared = layout.roots(project).into_iter().flatten().cloned();
                declared.chain([project.to_owned(), paths::child(project, "src")])
            })
            .collect();

        let mut offered = BTreeMap::<_, BTreeSet<_>>::new();
        for file in python {
            for root in paths::ancestors(paths::parent(file)).filter(|it| roots.contains(*it)) {
                if let Some(path) = paths::inside(root, without_extension(file)) {
                    offered.entry(top_name(path)).or_default().insert(root);
                }
            }
        }
        Self {
            all: all.into_iter().map(str::to_owned).collect(),
            offered: offered
                .into_iter()
                .map(|(name, roots)| {
                    (name.to_owned(), roots.into_iter().map(str::to_owned).collect())
                })
                .collect(),
        }
    }

    pub(super) fn contains(&self, folder: &str) -> bool {
        self.all.contains(folder)
    }

    /// The source roots, in order, with a module or a folder called `name`.
    pub(super) fn offering(&self, name: &str) -> impl Iterator<Item = &str> {
        self.offered.get(name).into_iter().flatten().map(String::as_str)
    }

    pub(super) fn changed_keys<'a>(&'a self, new: &'a Self) -> impl Iterator<Item = Key> {
        let folders = self.all.symmetric_difference(&new.all).map(|folder| path_key(folder));
        folders.chain(differing(&self.offered, &new.offered).map(|name| name_key(name)))
    }
}
