//! The id of a node's row.

use rusqlite::ToSql;
use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};

/// The part of a key that tells the nodes of one file apart. It is 0 for the file itself.
const WITHIN_FILE: i64 = 0xFFFF_FFFF;

/// A node's row. Keys depend on the history of updates, so nothing may be ordered by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(i64);

impl Key {
    /// The file that holds this node.
    pub(crate) fn file(self) -> Self {
        Self(self.0 & !WITHIN_FILE)
    }

    pub(crate) fn is_file(self) -> bool {
        self == self.file()
    }

    /// Tells the nodes of a file apart, and does not depend on the history of updates.
    pub(crate) fn name_hash(self) -> u32 {
        self.0 as u32
    }

    /// The lowest and the highest key that a node of this one's file can have.
    pub(super) fn whole_file(self) -> [Self; 2] {
        [self.file(), Self(self.0 | WITHIN_FILE)]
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
