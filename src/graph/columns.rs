//! Reads the columns that hold the name of a variant.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};

use crate::edge::{Confidence, EdgeKind, EntryKind, Reason};
use crate::extract::SymbolKind;
use crate::extract::model::ImportKind;
use crate::scan::Role;

macro_rules! parsed_from_text {
    ($($name:ty),*) => {$(
        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                value.as_str()?.parse().map_err(FromSqlError::other)
            }
        }
    )*};
}

parsed_from_text!(Confidence, EdgeKind, EntryKind, ImportKind, Reason, Role, SymbolKind);
