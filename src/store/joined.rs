//! Keeps the files' contributions, and what follows from all of them together.

use rusqlite::types::Value;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Packed, Store, node_id, node_ids};
use crate::Result;
use crate::edge::{Confidence, Reason};
use crate::resolve::{Contribution, Endpoint, FileId, Joined, JoinedEdge};
use crate::route;

/// The position of a symbol's first joined edge. The queries spell it out, so that the index applies.
const FIRST_POSITION: i64 = 1 << 30;

/// A source, a position, a kind, a line, a name and a target.
type EdgeRow = (i64, i64, String, u32, Option<String>, Option<i64>);

impl Store {
    pub(crate) fn needs_joining(&self) -> bool {
        self.needs_joining
    }

    pub(super) fn add_contribution(
        &mut self,
        file: FileId,
        contribution: &Contribution,
    ) -> Result<()> {
        if contribution.is_empty() {
            return Ok(());
        }
        self.needs_joining = true;
        self.run("INSERT INTO contributions VALUES (?, ?)", (file.0, Packed::new(contribution)))
    }

    /// For a file whose edges are about to go, the joined ones included.
    pub(super) fn remove_contribution(&mut self, file: FileId) -> Result<()> {
        let removed = self
            .db
            .prepare_cached("DELETE FROM contributions WHERE file = ?")?
            .execute([file.0])?;
        let query = "SELECT 1 FROM edges WHERE source BETWEEN ? AND ? AND +position >= 1073741824";
        self.needs_joining |=
            removed > 0 || self.db.prepare_cached(query)?.exists(node_ids(file))?;
        Ok(())
    }

    pub(crate) fn contributions(&self) -> Result<Vec<(FileId, Contribution)>> {
        let mut select = self.db.prepare("SELECT file, contribution FROM contributions")?;
        let rows = select.query_and_then([], |row| {
            Ok((FileId(row.get(0)?), row.get::<_, Packed<Contribution>>(1)?.unpack()?))
        })?;
        rows.collect()
    }

    /// Writes only the rows that differ, since most edits change few.
    pub(crate) fn set_joined(&self, joined: &Joined) -> Result<()> {
        self.set_joined_edges(&joined.edges)?;
        self.set_endpoints(&joined.endpoints)
    }

    fn set_joined_edges(&self, edges: &[JoinedEdge]) -> Result<()> {
        let query = "SELECT source, position, kind, line, name, target FROM edges WHERE position >= 1073741824";
        let mut select = self.db.prepare(query)?;
        let mut stale: FxHashSet<EdgeRow> =
            select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
        let mut line_of = self.db.prepare("SELECT line FROM symbols WHERE id = ?")?;
        let (mut counts, mut new) = (FxHashMap::<_, i64>::default(), Vec::new());
        for JoinedEdge { source, kind, line, name, target } in edges {
            let source = node_id(source.file, source.key);
            let count = counts.entry(source).or_default();
            let line = line.map_or_else(|| line_of.query_row([source], |row| row.get(0)), Ok)?;
            let target = target.map(|target| node_id(target.file, target.key));
            let row =
                (source, FIRST_POSITION + *count, kind.to_string(), line, name.clone(), target);
            *count += 1;
            if !stale.remove(&row) {
                new.push(row);
            }
        }
        for (source, position, ..) in stale {
            self.run("DELETE FROM edges WHERE source = ? AND position = ?", (source, position))?;
        }
        for (source, position, kind, line, name, target) in new {
            let confidence = target.map(|_| <&str>::from(Confidence::Inferred));
            let reason = target.is_none().then(|| <&str>::from(Reason::Value));
            let row = (source, position, kind, line, name, target, confidence, reason);
            self.run("INSERT INTO edges VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        }
        Ok(())
    }

    fn set_endpoints(&self, endpoints: &[Endpoint]) -> Result<()> {
        let mut select = self.db.prepare("SELECT * FROM endpoints ORDER BY position")?;
        let stored = select.query_map([], |row| (0..9).map(|column| row.get(column)).collect())?;
        let stored: Vec<Vec<Value>> = stored.collect::<Result<_, _>>()?;
        for (position, endpoint) in endpoints.iter().enumerate() {
            let is_listed =
                endpoint.is_whole() && !endpoint.is_fallback && endpoint.handler.is_some();
            let row: [Value; 9] = [
                (position as i64).into(),
                endpoint.method.clone().into(),
                endpoint.template.clone().into(),
                is_listed.then(|| route::shown(&endpoint.template)).into(),
                endpoint.source.file.0.into(),
                endpoint.line.into(),
                endpoint.handler.map(|handler| node_id(handler.file, handler.key)).into(),
                endpoint.names.join(" ").into(),
                endpoint.framework.clone().into(),
            ];
            if stored.get(position).is_none_or(|stored| *stored != row) {
                self.run(
                    "REPLACE INTO endpoints VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    rusqlite::params_from_iter(row),
                )?;
            }
        }
        self.run("DELETE FROM endpoints WHERE position >= ?", [endpoints.len() as i64])
    }
}
