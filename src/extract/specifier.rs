//! How a file names another module.

use serde::{Deserialize, Serialize};

use super::model::Name;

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
    /// The package that the file lies in. There is no text.
    OwnPackage,
    /// The same, with the files that only its tests see.
    OwnPackageWithTests,
}
