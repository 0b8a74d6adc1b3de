//! The root, the settings, and safe access to the files below the root.

use std::path::{Path, PathBuf};

use crate::Result;

/// A source tree and its settings.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
}

impl Project {
    /// The absolute path of the root.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The decoded text of a file, which must lie below the root and not behind a symlink out of it.
    pub(crate) fn read_text(&self, _path: &str) -> Result<String> {
        todo!()
    }
}

/// Replaces a file atomically, making its folder if need be. Returns whether the bytes changed.
pub(crate) fn write_atomically(_path: &Path, _bytes: &[u8]) -> Result<bool> {
    todo!()
}
