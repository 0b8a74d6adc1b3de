//! Every node, edge and import in one pass each, for the questions that need the whole graph.

use super::{Graph, Key};
use crate::edge::{EdgeKind, Reason};
use crate::extract::model::ImportKind;
use crate::{Result, SymbolKind};

pub(crate) struct NodeRow<'a> {
    pub key: Key,
    pub parent: Option<Key>,
    /// In source order within its file.
    pub position: u32,
    pub kind: SymbolKind,
    /// Of a file, its path.
    pub qualified_name: &'a str,
    pub name: &'a str,
    pub is_exported: bool,
    /// As a list in JSON.
    pub decorators: Option<&'a str>,
}

pub(crate) struct EdgeRow<'a> {
    pub source: Key,
    pub kind: EdgeKind,
    pub line: u32,
    /// The target, or else the name that was not resolved and why.
    pub end: std::result::Result<Key, (&'a str, Reason)>,
}

pub(crate) struct ImportRow<'a> {
    pub file: Key,
    pub kind: ImportKind,
    pub specifier: &'a str,
    pub is_namespace: bool,
    pub target: Option<Key>,
}

/// Each goes file by file, but in no particular order of files.
impl Graph<'_> {
    pub(crate) fn each_node(self, mut visit: impl FnMut(NodeRow<'_>)) -> Result<()> {
        let query = "SELECT id, parent, position, kind,
                            iif(kind = 'file', substr(node_id, 6), qualified_name), name, exported, decorators
                     FROM symbols";
        self.each_row(query, [], |row| {
            let text = |column| row.get_ref(column).map(|value| value.as_str().ok());
            visit(NodeRow {
                key: row.get(0)?,
                parent: row.get(1)?,
                position: row.get(2)?,
                kind: row.get(3)?,
                qualified_name: text(4)?.unwrap_or_default(),
                name: text(5)?.unwrap_or_default(),
                is_exported: row.get(6)?,
                decorators: text(7)?,
            });
            Ok(())
        })
    }

    /// Calls that are known to leave the project are left out, unless they give a variable its value or
    /// `with_external` is set.
    pub(crate) fn each_edge(
        self,
        with_external: bool,
        mut visit: impl FnMut(EdgeRow<'_>),
    ) -> Result<()> {
        let query = "SELECT source, kind, line, target, name, reason FROM edges
                     WHERE ?1 OR target IS NOT NULL OR reason <> 'external' OR kind <> 'calls'
                        OR source IN (SELECT id FROM symbols WHERE kind IN ('const', 'variable'))";
        self.each_row(query, [with_external], |row| {
            let end = match row.get(3)? {
                Some(target) => Ok(target),
                None => Err((row.get_ref(4)?.as_str().unwrap_or_default(), row.get(5)?)),
            };
            visit(EdgeRow { source: row.get(0)?, kind: row.get(1)?, line: row.get(2)?, end });
            Ok(())
        })
    }

    pub(crate) fn each_import(self, mut visit: impl FnMut(ImportRow<'_>)) -> Result<()> {
        let query = "SELECT file << 32, kind, specifier, is_namespace, target << 32 FROM imports";
        self.each_row(query, [], |row| {
            visit(ImportRow {
                file: row.get(0)?,
                kind: row.get(1)?,
                specifier: row.get_ref(2)?.as_str().unwrap_or_default(),
                is_namespace: row.get(3)?,
                target: row.get(4)?,
            });
            Ok(())
        })
    }
}
