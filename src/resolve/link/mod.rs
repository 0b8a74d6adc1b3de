//! Follows a specifier to the module that it names.

use serde::{Deserialize, Serialize};

use super::dependencies::Key;
use super::{FileId, Files};

/// What a project's configs say about where its modules are.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layout {}

/// A config, or a part of one, that could not be used.
#[derive(Debug)]
pub(crate) struct LayoutProblem {
    pub path: String,
    pub line: Option<u32>,
    pub message: String,
}

impl Layout {
    /// Whether a file of this name can bear on the layout, or be imported without being indexed.
    pub(crate) fn may_read(file_name: &str) -> bool {
        file_name.ends_with(".json")
    }

    /// `candidates` are the sorted paths of the scanned files that pass [`Self::may_read`].
    /// `read` gives the decoded text of one of them, or why it cannot be read.
    pub(crate) fn read(
        _candidates: &[&str],
        _read: &mut dyn FnMut(&str) -> Result<String, String>,
    ) -> (Self, Vec<LayoutProblem>) {
        Default::default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Module {
    File(FileId),
    /// A package that is only a folder, such as a namespace package.
    Folder(std::sync::Arc<str>),
    /// A standard module that the language's prelude stands in for.
    Prelude,
}

#[derive(Debug, Default)]
pub(super) struct Link {
    /// `None` outside the project.
    pub module: Option<Module>,
    /// All that was looked at, found or not. [`changed_keys`] has one of them if the link changes.
    pub probes: Vec<Key>,
}

pub(super) struct Linker<'a> {
    files: &'a Files,
}

impl<'a> Linker<'a> {
    pub(super) fn new(files: &'a Files, _layout: &'a Layout) -> Self {
        Self { files }
    }

    pub(super) fn link(&self, _from: FileId, _specifier: &str) -> Link {
        Link::default()
    }

    /// The module `name` inside `package`, in languages where modules nest.
    pub(super) fn submodule(&self, _package: &Module, _name: &str) -> Link {
        Link::default()
    }
}

pub(super) fn changed_keys(_old: (&Files, &Layout), _new: (&Files, &Layout)) -> Vec<Key> {
    Vec::new()
}
