//! Reads the data file of coverage.py, which is a database of its own.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};

/// The lines of one file that ran in one context.
pub(crate) struct CoveredLines {
    /// As the run saw it.
    pub file: String,
    /// Empty outside any test.
    pub context: String,
    pub lines: Vec<u32>,
}

/// The error is SQLite's message.
pub(crate) fn read_coverage(path: &Path) -> Result<Vec<CoveredLines>, String> {
    read(path).map_err(|error| error.to_string())
}

fn read(path: &Path) -> rusqlite::Result<Vec<CoveredLines>> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    db.pragma_update(None, "trusted_schema", false)?;
    let joined = "JOIN file f ON f.id = file_id JOIN context c ON c.id = context_id";
    let mut by_bits =
        db.prepare(&format!("SELECT f.path, c.context, numbits FROM line_bits {joined}"))?;
    let by_bits = by_bits.query_map([], |row| {
        let (file, context, bits): (_, _, Vec<u8>) = row.try_into()?;
        let lines = (0..bits.len() as u32 * 8)
            .filter(|line| bits[*line as usize / 8] & 1 << (line % 8) != 0);
        Ok(CoveredLines { file, context, lines: lines.collect() })
    })?;
    // A run that measures branches stores the steps between lines instead. An exit is negative.
    let mut by_steps = db.prepare(&format!(
        "SELECT f.path, c.context, group_concat(DISTINCT tono) FROM arc {joined}
         WHERE tono > 0 GROUP BY file_id, context_id"
    ))?;
    let by_steps = by_steps.query_map([], |row| {
        let (file, context, lines): (_, _, String) = row.try_into()?;
        Ok(CoveredLines {
            file,
            context,
            lines: lines.split(',').filter_map(|it| it.parse().ok()).collect(),
        })
    })?;
    by_bits.chain(by_steps).collect()
}
