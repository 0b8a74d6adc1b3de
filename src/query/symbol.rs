//! Reads symbols, the nodes that every answer is made of.

use std::ops::RangeInclusive;

use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, Type, ValueRef};
use rusqlite::{Params, Row, ToSql};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::describe::Description;
use crate::{Index, Result, SymbolKind};

/// The columns that [`Symbol::from_row`] reads.
const SYMBOLS: &str = "
    SELECT s.node_id, f.path, s.name, s.qualified_name, s.kind, s.line, s.start_line, s.end_line,
           s.exported, s.signature, s.id, s.parent, f.language, f.role = 'test'
    FROM symbols s CROSS JOIN files f ON f.id = s.id >> 32";

/// A declaration, or a whole file.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Symbol {
    /// `file:<path>` or `symbol:<path>#<qualified name>`.
    pub node_id: String,
    /// The file, relative to the root.
    pub path: String,
    /// Of a file, its base name.
    pub name: String,
    /// With the names of the symbols around it, as in `Cart.total`. Empty for a file.
    pub qualified_name: String,
    /// What it declares.
    pub kind: SymbolKind,
    /// The line of the name.
    pub line: u32,
    /// The first line, counting decorators and the doc comment.
    pub start_line: u32,
    /// The last line.
    pub end_line: u32,
    /// Whether other files may use it.
    pub exported: bool,
    /// The declaration up to its body, on one line.
    pub signature: String,
    /// What it is for, in the answers that show descriptions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Description>,
    #[serde(skip)]
    pub(crate) key: Key,
    #[serde(skip)]
    pub(crate) parent: Option<Key>,
    #[serde(skip)]
    pub(crate) language: String,
    #[serde(skip)]
    pub(crate) in_test_file: bool,
}

impl Symbol {
    /// The qualified name, or a file's path.
    pub fn label(&self) -> &str {
        if self.kind == SymbolKind::File { &self.path } else { &self.qualified_name }
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let kind = row.get_ref(4)?.as_str()?.parse().map_err(|error: strum::ParseError| {
            rusqlite::Error::FromSqlConversionFailure(4, Type::Text, error.into())
        })?;
        Ok(Self {
            node_id: row.get(0)?,
            path: row.get(1)?,
            name: row.get(2)?,
            qualified_name: row.get(3)?,
            kind,
            line: row.get(5)?,
            start_line: row.get(6)?,
            end_line: row.get(7)?,
            exported: row.get(8)?,
            signature: row.get(9)?,
            description: None,
            key: row.get(10)?,
            parent: row.get(11)?,
            language: row.get(12)?,
            in_test_file: row.get(13)?,
        })
    }
}

/// A symbol's row. Keys depend on the history of updates, so nothing may be ordered by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(i64);

impl Key {
    /// The file that holds this symbol.
    pub(crate) fn file(self) -> Self {
        Self(self.0 & !0xFFFF_FFFF)
    }

    pub(crate) fn is_file(self) -> bool {
        self == self.file()
    }

    /// The lower half, which does not depend on the history of updates.
    pub(crate) fn name_hash(self) -> u32 {
        self.0 as u32
    }

    /// The keys of this symbol's file and of everything in it.
    pub(crate) fn whole_file(self) -> RangeInclusive<Self> {
        self.file()..=Self(self.0 | 0xFFFF_FFFF)
    }
}

impl ToSql for Key {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for Key {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

impl Index {
    pub(crate) fn symbol(&self, key: Key) -> Result<Symbol> {
        let found = self.symbols_where("s.id = ?1", [key])?.pop();
        Ok(found.ok_or(rusqlite::Error::QueryReturnedNoRows)?)
    }

    pub(crate) fn symbol_by_id(&self, node_id: &str) -> Result<Option<Symbol>> {
        Ok(self.symbols_where("s.node_id = ?1", [node_id])?.pop())
    }

    /// The file of `key`, and then its symbols in source order.
    pub(crate) fn symbols_in_file(&self, key: Key) -> Result<Vec<Symbol>> {
        self.symbols_where("s.id BETWEEN ?1 AND ?2", key.whole_file().into_inner())
    }

    /// `symbols`, and everything that is declared inside them.
    pub(super) fn with_members(&self, symbols: &[Symbol]) -> Result<Vec<Symbol>> {
        let mut inside: FxHashSet<Key> = symbols.iter().map(|symbol| symbol.key).collect();
        let mut found = Vec::new();
        for same_file in symbols.chunk_by(|a, b| a.path == b.path) {
            for symbol in self.symbols_in_file(same_file[0].key)? {
                let parent = symbol.parent.unwrap_or(symbol.key.file());
                if inside.contains(&symbol.key) || inside.contains(&parent) {
                    inside.insert(symbol.key);
                    found.push(symbol);
                }
            }
        }
        Ok(found)
    }

    /// By path, and then in source order. `condition` sees the symbol as `s` and its file as `f`.
    pub(crate) fn symbols_where(
        &self,
        condition: &str,
        parameters: impl Params,
    ) -> Result<Vec<Symbol>> {
        let query = format!("{SYMBOLS} WHERE {condition} ORDER BY f.path, s.position");
        self.select(&query, parameters, Symbol::from_row)
    }

    /// Every symbol and file, by id.
    pub(super) fn each_symbol(&self, mut visit: impl FnMut(Symbol) -> Result<()>) -> Result<()> {
        let query = format!("{SYMBOLS} ORDER BY s.node_id");
        self.each_row(&query, [], |row| visit(Symbol::from_row(row)?))
    }

    pub(crate) fn select<T>(
        &self,
        query: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.db().prepare_cached(query)?;
        let rows = statement.query_map(parameters, read)?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    /// Like [`Self::select`], for rows that are too many to hold.
    pub(crate) fn each_row(
        &self,
        query: &str,
        parameters: impl Params,
        visit: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        self.db().prepare_cached(query)?.query_and_then(parameters, visit)?.collect()
    }
}
