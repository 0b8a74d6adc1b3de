//! The stored edges: places where code names something, whether or not that was found.

use rusqlite::{Row, ToSql, params_from_iter};

use super::{Graph, Key};
use crate::Result;
use crate::edge::{Confidence, EdgeKind, Reason};

/// The columns that [`Mention::from_row`] reads.
const COLUMNS: &str = "e.source, e.kind, e.line, e.name, e.target, e.confidence, e.reason";

/// The path of the symbol `s`, whose file `f` has no row if it is a text.
const PATH: &str = "coalesce(f.path, substr(s.node_id, 6))";

/// The calls in the keys from `?1` to `?2`, by names and lines. Those that agree in all are one.
const NAMED_CALLS: &str = "
    SELECT DISTINCT iif(s.kind = 'file', '<module>', s.qualified_name), s.line, tf.path,
                    coalesce(nullif(t.qualified_name, ''), e.name, '') AS callee, e.line
    FROM edges e
    CROSS JOIN symbols s ON s.id = e.source
    LEFT JOIN symbols t ON t.id = e.target
    LEFT JOIN files tf ON tf.id = e.target >> 32
    WHERE e.source BETWEEN ?1 AND ?2 AND e.kind = 'calls' AND callee <> ''";

pub(crate) struct Mention {
    /// The innermost node around it.
    pub source: Key,
    pub kind: EdgeKind,
    pub line: u32,
    /// The last name as written.
    pub name: Option<String>,
    pub target: Option<Key>,
    /// How the target was found.
    pub confidence: Option<Confidence>,
    /// Why there is no target.
    pub reason: Option<Reason>,
}

/// A mention, with the names of its place.
pub(crate) struct Sighting {
    pub mention: Mention,
    pub path: String,
    pub source_id: String,
    /// The qualified name of the source. Empty at the top of a file.
    pub enclosing: String,
    pub in_test_file: bool,
}

/// A call by the names of its ends.
pub(crate) struct NamedCall {
    /// A qualified name, or `<module>` at the top of a file.
    pub caller: String,
    pub caller_line: u32,
    /// `None` if the call is not resolved.
    pub callee_path: Option<String>,
    /// A qualified name, or else the name as written.
    pub callee: String,
    pub line: u32,
}

/// Which mentions to read.
#[derive(Clone, Copy)]
pub(crate) enum Mentions<'a> {
    /// In one node's own code, in source order.
    By(Key),
    /// Of one node.
    Of(Key),
    /// Anywhere in a file, in source order.
    InFile(Key),
    /// Of anything in a file, from outside it.
    IntoFile(Key),
    /// Of this name, which have no target and are not known to leave the project.
    Unresolved(&'a str),
    /// All of these kinds.
    OfKinds(&'a [EdgeKind]),
}

impl Mention {
    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            source: row.get(0)?,
            kind: row.get(1)?,
            line: row.get(2)?,
            name: row.get(3)?,
            target: row.get(4)?,
            confidence: row.get(5)?,
            reason: row.get(6)?,
        })
    }
}

impl Graph<'_> {
    pub(crate) fn mentions(self, wanted: Mentions) -> Result<Vec<Mention>> {
        self.select_mentions(&format!("SELECT {COLUMNS} FROM edges e"), wanted, Mention::from_row)
    }

    pub(crate) fn sightings(self, wanted: Mentions) -> Result<Vec<Sighting>> {
        let select = format!(
            "SELECT {COLUMNS}, {PATH}, s.node_id, s.qualified_name, f.role IS 'test'
             FROM edges e
             CROSS JOIN symbols s ON s.id = e.source
             LEFT JOIN files f ON f.id = e.source >> 32"
        );
        self.select_mentions(&select, wanted, |row| {
            Ok(Sighting {
                mention: Mention::from_row(row)?,
                path: row.get(7)?,
                source_id: row.get(8)?,
                enclosing: row.get(9)?,
                in_test_file: row.get(10)?,
            })
        })
    }

    /// The targets of a node's own edges of one kind, in source order.
    pub(crate) fn targets(self, source: Key, kind: EdgeKind) -> Result<Vec<Key>> {
        let query = "SELECT target FROM edges
                     WHERE source = ?1 AND kind = ?2 AND target IS NOT NULL ORDER BY position";
        self.select(query, (source, <&str>::from(kind)), |row| row.get(0))
    }

    /// Hands `visit` the calls in a file, by line.
    pub(crate) fn each_named_call(
        self,
        file: Key,
        mut visit: impl FnMut(NamedCall) -> Result<()>,
    ) -> Result<()> {
        self.each_row(&format!("{NAMED_CALLS} ORDER BY 5, 2, 1, 4, 3"), file.whole_file(), |row| {
            let (caller, caller_line, callee_path, callee, line) = row.try_into()?;
            visit(NamedCall { caller, caller_line, callee_path, callee, line })
        })
    }

    /// How many calls [`Self::each_named_call`] has for a file.
    pub(crate) fn count_named_calls(self, file: Key) -> Result<u32> {
        let query = format!("SELECT count(*) FROM ({NAMED_CALLS})");
        self.select_one(&query, file.whole_file(), |row| row.get(0))
    }

    fn select_mentions<T>(
        self,
        select: &str,
        wanted: Mentions,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let run = |condition: &str, parameters: &[&dyn ToSql]| {
            self.select(&format!("{select} WHERE {condition}"), params_from_iter(parameters), read)
        };
        match wanted {
            Mentions::By(key) => run("e.source = ?1 ORDER BY e.position", &[&key]),
            Mentions::Of(key) => run("e.target = ?1", &[&key]),
            Mentions::InFile(file) => {
                let [first, last] = file.whole_file();
                run("e.source BETWEEN ?1 AND ?2 ORDER BY e.position", &[&first, &last])
            }
            Mentions::IntoFile(file) => {
                let [first, last] = file.whole_file();
                let condition = "e.target BETWEEN ?1 AND ?2 AND e.source NOT BETWEEN ?1 AND ?2";
                run(condition, &[&first, &last])
            }
            Mentions::Unresolved(name) => {
                run("e.name = ?1 AND e.target IS NULL AND e.reason <> 'external'", &[&name])
            }
            Mentions::OfKinds(kinds) => {
                let kinds = Vec::from_iter(kinds.iter().map(<&str>::from)).join("', '");
                run(&format!("e.kind IN ('{kinds}')"), &[])
            }
        }
    }
}
