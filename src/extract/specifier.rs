//! How a file names another module.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::model::{ImportKind, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Specifier {
    pub text: Name,
    pub kind: SpecifierKind,
}

/// What the linker is to do with the text of a [`Specifier`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum SpecifierKind {
    /// Follow it, as the language's ordinary import does.
    Written,
    /// Follow it as `require` does.
    Required,
    /// The file of a module that this one declares, as Rust's `mod name;` does.
    Declared,
    /// All the files of the package whose library has this name.
    Package,
    /// The package that the file lies in. There is no text.
    OwnPackage,
    /// The same, with the files that only its tests see.
    OwnPackageWithTests,
}

impl SpecifierKind {
    /// `text` as `v_imports` shows it.
    pub(crate) fn show(self, text: &str) -> Cow<'_, str> {
        if self == Self::Declared { format!("mod {text}").into() } else { text.into() }
    }
}

impl From<ImportKind> for SpecifierKind {
    fn from(kind: ImportKind) -> Self {
        if kind == ImportKind::Require { Self::Required } else { Self::Written }
    }
}
