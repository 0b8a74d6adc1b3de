//! The part of a project that a question keeps to.

/// Folders below the root. The default is the whole project.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    folders: Vec<String>,
}

impl Scope {
    /// Only what lies below one of `folders`, which are relative to the root.
    pub fn below(folders: Vec<String>) -> Self {
        Self { folders }
    }

    pub(crate) fn contains(&self, path: &str) -> bool {
        let holds =
            |folder: &String| folder == "." || std::path::Path::new(path).starts_with(folder);
        self.folders.is_empty() || self.folders.iter().any(holds)
    }
}
