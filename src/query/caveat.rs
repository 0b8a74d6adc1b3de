//! Why an answer may be incomplete.

use serde::Serialize;

/// One doubt about one answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Caveat {
    /// For programs.
    pub kind: CaveatKind,
    /// One line, for people.
    pub message: String,
}

/// What a [`Caveat`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CaveatKind {
    /// Calls or reads of the same name whose target is not known.
    Unresolved,
    /// Code in a language whose calls are not resolved.
    Language,
    /// Files that were skipped, or have syntax errors.
    Unreadable,
    /// Routes or requests whose path is not in the source.
    UnknownPath,
    /// Code that a framework or a tool calls.
    Entry,
    /// A changed symbol that no test reaches.
    Unreached,
    /// A changed file whose effect cannot be followed.
    Unfollowed,
    /// A record of a test run, and its age.
    Record,
    /// There was nothing to go by: no entry, no test, or no file to check.
    Nothing,
    /// The search stopped at the depth that was asked for.
    Depth,
}

impl Caveat {
    pub(crate) fn new(kind: CaveatKind, message: String) -> Self {
        Self { kind, message }
    }
}
