//! Inserts many rows at once, as running a statement costs about as much as a narrow row does.

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, params_from_iter};

use crate::Result;

/// How many rows a statement takes. Each size is one more statement to compile.
const BATCH_ROWS: [usize; 3] = [32, 6, 1];

/// A statement that may have to be undone halfway takes a savepoint, at which FTS5 writes a segment.
/// `OR FAIL` avoids that, but only for a `table` that is `WITHOUT ROWID`.
pub(super) fn insert<'a, const COLUMNS: usize>(
    db: &Connection,
    table: &str,
    rows: impl Iterator<Item = [ValueRef<'a>; COLUMNS]>,
) -> Result<()> {
    let rows = Vec::from_iter(rows);
    let mut rest = &rows[..];
    for size in BATCH_ROWS {
        if rest.len() < size {
            continue;
        }
        let row = format!("({}?),", "?,".repeat(COLUMNS - 1));
        let statement = format!("INSERT OR FAIL INTO {table} VALUES {}", row.repeat(size));
        let mut insert = db.prepare_cached(statement.trim_end_matches(','))?;
        let mut batches = rest.chunks_exact(size);
        for batch in &mut batches {
            let values = batch.as_flattened().iter().copied().map(ToSqlOutput::Borrowed);
            insert.execute(params_from_iter(values))?;
        }
        rest = batches.remainder();
    }
    Ok(())
}

pub(super) fn integer<'a>(value: impl Into<i64>) -> ValueRef<'a> {
    ValueRef::Integer(value.into())
}

/// NULL for `None`.
pub(super) fn optional<'a>(value: Option<impl Into<i64>>) -> ValueRef<'a> {
    value.map_or(ValueRef::Null, integer)
}
