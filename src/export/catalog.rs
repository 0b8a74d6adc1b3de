//! Reads the index one file at a time, which is how most formats lay it out.

use rusqlite::Row;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::extract::model::hook;
use crate::language::Language;
use crate::query::Key;
use crate::{Index, Result};

pub(super) struct File {
    pub path: String,
    pub language: String,
    pub role: String,
    pub system: String,
    pub lines: u32,
    pub line_breaks: u32,
    pub symbol_count: i64,
    key: Key,
}

pub(super) struct Symbol {
    pub key: Key,
    pub node_id: String,
    pub name: String,
    pub qualified_name: String,
    pub kind: String,
    /// The symbol around this one.
    pub parent: Option<Key>,
    pub line: u32,
    pub exported: bool,
    pub opening: String,
    /// As the table `symbols` has them, in JSON.
    pub parameters: Option<String>,
    pub returns: Option<String>,
}

pub(super) struct Import {
    pub specifier: String,
    /// The name after Python's `from … import`.
    pub member: Option<String>,
    pub kind: String,
    pub line: u32,
    pub target: Option<String>,
}

pub(super) struct Export {
    /// The name that other files use, which may be an alias or `default`.
    pub name: String,
    /// The name that the symbol is declared with, if it is known.
    pub declared_name: Option<String>,
    pub is_type: bool,
    pub line: u32,
}

impl Export {
    pub(super) fn is_default(&self) -> bool {
        self.name == "default" || self.name == hook::WHOLE_MODULE
    }
}

/// Every file, by path.
pub(super) fn files(index: &Index) -> Result<Vec<File>> {
    let query = "SELECT path, language, role, system, lines, line_breaks, symbol_count, id << 32
                 FROM files ORDER BY path";
    index.select(query, [], |row| {
        let (path, language, role, system, lines, line_breaks, symbol_count, key) =
            row.try_into()?;
        Ok(File { path, language, role, system, lines, line_breaks, symbol_count, key })
    })
}

/// Every file but the documents, by path.
pub(super) fn code_files(index: &Index) -> Result<Vec<File>> {
    Ok(files(index)?.into_iter().filter(|file| file.role != "doc").collect())
}

/// Each list is in source order.
impl File {
    /// The lowest and the highest key that a node of this file can have.
    pub(super) fn keys(&self) -> (Key, Key) {
        self.key.whole_file().into_inner()
    }

    pub(super) fn symbols(&self, index: &Index) -> Result<Vec<Symbol>> {
        let query = "SELECT id, node_id, name, qualified_name, kind, nullif(parent, ?1), line,
                            exported, opening, parameters, returns
                     FROM symbols WHERE id > ?1 AND id <= ?2 ORDER BY position";
        let mut symbols = index.select(query, self.keys(), |row| {
            Ok(Symbol {
                key: row.get(0)?,
                node_id: row.get(1)?,
                name: row.get(2)?,
                qualified_name: row.get(3)?,
                kind: row.get(4)?,
                parent: row.get(5)?,
                line: row.get(6)?,
                exported: row.get(7)?,
                opening: row.get(8)?,
                parameters: row.get(9)?,
                returns: row.get(10)?,
            })
        })?;
        if Language::is_outlined(&self.path) {
            lift_out_of_namespaces(&mut symbols);
        }
        Ok(symbols)
    }

    pub(super) fn imports(&self, index: &Index) -> Result<Vec<Import>> {
        let query = "SELECT i.specifier, i.member, i.kind, i.line, t.path
                     FROM imports i LEFT JOIN files t ON t.id = i.target
                     WHERE i.file = ?1 >> 32 ORDER BY i.line, i.position";
        index.select(query, [self.key], |row| {
            let (specifier, member, kind, line, target) = row.try_into()?;
            Ok(Import { specifier, member, kind, line, target })
        })
    }

    pub(super) fn exports(&self, index: &Index) -> Result<Vec<Export>> {
        let query = "SELECT e.name, min(s.name), min(e.line),
                            coalesce(min(s.kind IN ('interface', 'type', 'enum')), false)
                     FROM edges e LEFT JOIN symbols s ON s.id = e.target AND s.kind <> 'file'
                     WHERE e.source = ?1 AND e.kind = 'exports' AND e.name IS NOT NULL
                     GROUP BY e.name ORDER BY min(e.line), min(e.position)";
        index.select(query, [self.key], |row| {
            let (name, declared_name, line, is_type) = row.try_into()?;
            Ok(Export { name, declared_name, is_type, line })
        })
    }
}

/// Where a namespace wraps each whole file, what it holds is the file's top level.
fn lift_out_of_namespaces(symbols: &mut [Symbol]) {
    let namespaces = symbols.iter().filter(|symbol| symbol.kind == "namespace");
    let namespaces: FxHashSet<_> = namespaces.map(|symbol| symbol.key).collect();
    for symbol in symbols {
        symbol.parent.take_if(|parent| namespaces.contains(parent));
    }
}

/// The rows of `query` in their order, by the value of their first column.
pub(super) fn grouped<T>(
    index: &Index,
    query: &str,
    read: impl Fn(&Row) -> rusqlite::Result<T>,
) -> Result<FxHashMap<String, Vec<T>>> {
    let mut groups: FxHashMap<String, Vec<T>> = FxHashMap::default();
    for (key, item) in index.select(query, [], |row| Ok((row.get(0)?, read(row)?)))? {
        groups.entry(key).or_default().push(item);
    }
    Ok(groups)
}
