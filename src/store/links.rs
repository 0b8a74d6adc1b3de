//! Writes and removes what resolution finds.

use rustc_hash::FxHashSet;

use super::{Store, blob, node_id, node_ids};
use crate::Result;
use crate::extract::model::ImportKind;
use crate::resolve::{Dependencies, FileId, Files, Resolved};
use crate::scan::Role;

impl Store {
    pub(crate) fn add_links(&self, files: &Files, file: FileId, links: &Resolved) -> Result<()> {
        let mut insert =
            self.db.prepare_cached("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?)")?;
        for (position, import) in (0..).zip(&links.imports) {
            let (kind, target) = (<&str>::from(import.kind), import.target.map(|file| file.0));
            let row =
                (file.0, position, kind, import.line, import.specifier, import.member, target);
            insert.execute(row)?;
        }

        let mut insert =
            self.db.prepare_cached("INSERT INTO edges VALUES (?, ?, ?, ?, ?, ?, ?)")?;
        let mut edges: Vec<_> = (0..).zip(&links.edges).collect();
        edges.sort_by_key(|(_, edge)| edge.source.key);
        for (position, edge) in edges {
            insert.execute((
                node_id(file, edge.source.key),
                position,
                <&str>::from(edge.kind),
                edge.line,
                edge.name,
                edge.target.map(|(target, _)| node_id(target.file, target.key)),
                edge.target.map(|(_, confidence)| <&str>::from(confidence)),
            ))?;
        }

        let dependencies = blob::pack(&links.dependencies);
        self.run("INSERT INTO dependencies VALUES (?, ?)", (file.0, dependencies))?;
        let count = link_count(files, file, links) as u32;
        self.run("UPDATE files SET link_count = ? WHERE id = ?", (count, file.0))
    }

    /// Runs `fill` with the indexes of the link tables dropped. When all files are resolved, sorting
    /// once is quicker than inserting row by row. It must not commit.
    pub(crate) fn fill_links(&mut self, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let indexes: Vec<(String, String)> = self
            .db
            .prepare("SELECT name, sql FROM sqlite_schema WHERE name IN ('edges_by_target', 'unresolved_calls', 'imports_by_target')")?
            .query_map([], |row| row.try_into())?
            .collect::<Result<_, _>>()?;
        for (name, _) in &indexes {
            self.db.execute_batch(&format!("DROP INDEX {name}"))?;
        }
        fill(self)?;
        Ok(indexes.iter().try_for_each(|(_, create)| self.db.execute_batch(create))?)
    }

    pub(crate) fn remove_links(&self, file: FileId) -> Result<()> {
        self.run("DELETE FROM edges WHERE source BETWEEN ? AND ?", node_ids(file))?;
        self.run("DELETE FROM imports WHERE file = ?", [file.0])?;
        self.run("DELETE FROM dependencies WHERE file = ?", [file.0])
    }

    /// What each file's resolution looked at, for the files whose links are stored.
    pub(crate) fn dependencies(&self) -> Result<Vec<(FileId, Dependencies)>> {
        let mut select = self.db.prepare("SELECT file, keys FROM dependencies")?;
        let rows = select.query_and_then([], |row| {
            Ok((FileId(row.get(0)?), blob::unpack(&row.get::<_, Vec<u8>>(1)?)?))
        })?;
        rows.collect()
    }
}

/// How many rows of `v_edges` come from `links`. Counting the view takes longer than an update.
fn link_count(files: &Files, file: FileId, links: &Resolved) -> usize {
    let is_test = Role::of(files.path(file)) == Role::Test;
    let (mut imports, mut tested) = (FxHashSet::default(), FxHashSet::default());
    for import in &links.imports {
        let Some(target) = import.target.filter(|&target| target != file) else { continue };
        let is_re_export = matches!(import.kind, ImportKind::ReExport | ImportKind::ExportAll);
        imports.insert((target, is_re_export, import.line));
        if is_test && Role::of(files.path(target)) == Role::Source {
            tested.insert(target);
        }
    }
    links.edges.iter().filter(|edge| edge.target.is_some()).count() + imports.len() + tested.len()
}
