//! The indexed files, by id and by path.

use rustc_hash::FxHashMap;

/// A file's id in the store. It depends on the history of updates, so nothing is ordered by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FileId(pub u32);

#[derive(Default)]
pub(crate) struct Files {
    paths: FxHashMap<FileId, String>,
    ids: FxHashMap<String, FileId>,
}

impl FromIterator<(FileId, String)> for Files {
    fn from_iter<I: IntoIterator<Item = (FileId, String)>>(files: I) -> Self {
        let paths: FxHashMap<_, _> = files.into_iter().collect();
        let ids = paths.iter().map(|(&id, path)| (path.clone(), id)).collect();
        Self { paths, ids }
    }
}

impl Files {
    pub(crate) fn path(&self, file: FileId) -> &str {
        &self.paths[&file]
    }

    pub(crate) fn contains(&self, file: FileId) -> bool {
        self.paths.contains_key(&file)
    }

    pub(crate) fn find(&self, path: &str) -> Option<FileId> {
        self.ids.get(path).copied()
    }

    /// In no particular order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (FileId, &str)> {
        self.paths.iter().map(|(&id, path)| (id, path.as_str()))
    }
}
