//! Follows specifiers to files, names to symbols and receivers to types.
//!
//! Reads extracted facts only, never the disk or the database. What cannot be shown stays
//! unresolved: a wrong edge would mislead every query that crosses it.

mod dependencies;
mod files;
mod link;

pub(crate) use self::dependencies::{Changes, Dependencies};
pub(crate) use self::files::{FileId, Files};
pub(crate) use self::link::{Layout, LayoutProblem};
use crate::extract::model::Model;

/// Resolves any number of files, from any number of threads.
pub(crate) struct Resolver<'a> {
    files: &'a Files,
}

impl<'a> Resolver<'a> {
    /// `load` gives the model of a file. It is called at most once a file, and only if needed.
    pub(crate) fn new(
        files: &'a Files,
        _layout: &'a Layout,
        _load: &'a (dyn Fn(FileId) -> Model + Sync),
    ) -> Self {
        Self { files }
    }

    /// The result does not depend on what else was resolved, nor in which order.
    pub(crate) fn resolve(&self, _file: FileId) -> Resolved<'_> {
        Resolved::default()
    }
}

#[derive(Default)]
pub(crate) struct Resolved<'r> {
    pub imports: Vec<ResolvedImport<'r>>,
    pub edges: Vec<Edge<'r>>,
    pub dependencies: Dependencies,
}

pub(crate) struct ResolvedImport<'r> {
    pub kind: crate::extract::model::ImportKind,
    pub line: u32,
    pub specifier: &'r str,
    pub member: Option<&'r str>,
    pub target: Option<FileId>,
}

/// A symbol, or with key 0 its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeKey {
    pub file: FileId,
    /// One of [`Model::symbol_keys`].
    pub key: u32,
}

pub(crate) struct Edge<'r> {
    pub source: NodeKey,
    pub kind: EdgeKind,
    pub line: u32,
    pub name: Option<&'r str>,
    pub target: Option<(NodeKey, Confidence)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum EdgeKind {
    Calls,
    References,
    /// A reference that is a variable's whole value.
    Aliases,
    Extends,
    Implements,
    Exports,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Confidence {
    /// From scopes and imports alone.
    Exact,
    /// From the type of a receiver.
    Inferred,
}
