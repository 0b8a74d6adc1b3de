//! Reads the index file by file, which is how most formats lay it out.

use rusqlite::Row;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::extract::Language;
use crate::extract::model::hook;
use crate::{Index, Result};

pub(super) struct File {
    pub path: String,
    pub language: String,
    pub role: String,
    pub system: String,
    pub lines: u32,
    pub line_breaks: u32,
    /// Each list is in source order.
    pub symbols: Vec<Symbol>,
    pub imports: Vec<Import>,
    pub exports: Vec<Export>,
}

pub(super) struct Symbol {
    pub node_id: String,
    pub name: String,
    pub qualified_name: String,
    pub kind: String,
    /// The id of the symbol around this one.
    pub parent: Option<String>,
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
    let (mut symbols, mut imports, mut exports) =
        (symbols(index)?, imports(index)?, exports(index)?);
    let query = "SELECT id, path, language, role, system, lines, line_breaks
                 FROM files ORDER BY path";
    index.select(query, [], |row| {
        let id = row.get(0)?;
        let path: String = row.get(1)?;
        let mut symbols = symbols.remove(&id).unwrap_or_default();
        if Language::is_outlined(&path) {
            lift_out_of_namespaces(&mut symbols);
        }
        Ok(File {
            path,
            language: row.get(2)?,
            role: row.get(3)?,
            system: row.get(4)?,
            lines: row.get(5)?,
            line_breaks: row.get(6)?,
            symbols,
            imports: imports.remove(&id).unwrap_or_default(),
            exports: exports.remove(&id).unwrap_or_default(),
        })
    })
}

/// Where a namespace wraps each whole file, what it holds is the file's top level.
fn lift_out_of_namespaces(symbols: &mut [Symbol]) {
    let namespaces = symbols.iter().filter(|symbol| symbol.kind == "namespace");
    let namespaces: FxHashSet<_> = namespaces.map(|symbol| symbol.node_id.clone()).collect();
    for symbol in symbols {
        symbol.parent.take_if(|parent| namespaces.contains(parent.as_str()));
    }
}

fn symbols(index: &Index) -> Result<FxHashMap<i64, Vec<Symbol>>> {
    let query = "SELECT s.id >> 32, s.node_id, s.name, s.qualified_name, s.kind, p.node_id, s.line,
                        s.exported, s.opening, s.parameters, s.returns
                 FROM symbols s LEFT JOIN symbols p ON p.id = s.parent AND p.kind <> 'file'
                 WHERE s.kind <> 'file' ORDER BY s.position";
    grouped(index, query, |row| {
        Ok(Symbol {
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
    })
}

fn imports(index: &Index) -> Result<FxHashMap<i64, Vec<Import>>> {
    let query = "SELECT i.file, i.specifier, i.member, i.kind, i.line, t.path
                 FROM imports i LEFT JOIN files t ON t.id = i.target ORDER BY i.line, i.position";
    grouped(index, query, |row| {
        Ok(Import {
            specifier: row.get(1)?,
            member: row.get(2)?,
            kind: row.get(3)?,
            line: row.get(4)?,
            target: row.get(5)?,
        })
    })
}

fn exports(index: &Index) -> Result<FxHashMap<i64, Vec<Export>>> {
    let query = "SELECT e.source >> 32, e.name, min(s.name), min(e.line),
                        coalesce(min(s.kind IN ('interface', 'type', 'enum')), false)
                 FROM edges e LEFT JOIN symbols s ON s.id = e.target AND s.kind <> 'file'
                 WHERE e.kind = 'exports' AND e.name IS NOT NULL AND e.source & 0xFFFFFFFF = 0
                 GROUP BY e.source, e.name ORDER BY min(e.line), min(e.position)";
    grouped(index, query, |row| {
        Ok(Export {
            name: row.get(1)?,
            declared_name: row.get(2)?,
            line: row.get(3)?,
            is_type: row.get(4)?,
        })
    })
}

/// The rows of `query` in their order, by the value of their first column.
pub(super) fn grouped<K: rusqlite::types::FromSql + Eq + std::hash::Hash, T>(
    index: &Index,
    query: &str,
    read: impl Fn(&Row) -> rusqlite::Result<T>,
) -> Result<FxHashMap<K, Vec<T>>> {
    let mut groups: FxHashMap<K, Vec<T>> = FxHashMap::default();
    for (key, item) in index.select(query, [], |row| Ok((row.get(0)?, read(row)?)))? {
        groups.entry(key).or_default().push(item);
    }
    Ok(groups)
}
