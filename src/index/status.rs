//! Counts what the index holds.

use rusqlite::Row;
use serde::Serialize;

use super::Index;
use super::update::Work;
use crate::Result;

/// What a run did, and what the index holds after it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Rows of `v_files`.
    pub files: usize,
    /// Rows of `v_symbols`.
    pub symbols: usize,
    /// Rows of `v_edges`.
    pub edges: usize,
    /// Files that this run parsed.
    pub parsed: usize,
    /// Files that this run took out of the index.
    pub removed: usize,
    /// Files that are binary, minified, too large or unreadable.
    pub skipped: usize,
    /// Files with a syntax error, a bad encoding or a config that cannot be used.
    pub problems: usize,
}

/// What the index holds, and what it lacks.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Status {
    /// Rows of `v_files`.
    pub files: usize,
    /// Rows of `v_symbols`.
    pub symbols: usize,
    /// Rows of `v_edges`.
    pub edges: usize,
    /// The language with the most files comes first.
    pub languages: Vec<LanguageCount>,
    /// The folders that the settings index, or none for the whole tree.
    pub src: Vec<String>,
    /// The patterns that the settings leave out.
    pub exclude: Vec<String>,
    /// Rows of `v_imports`.
    pub imports: usize,
    /// Imports that lead to no indexed file, which includes those of other packages.
    pub unresolved_imports: usize,
    /// Those of them that are relative, and so were meant to stay in the project.
    pub unresolved_relative_imports: usize,
    /// Rows of `v_diagnostics`, by path and line.
    pub diagnostics: Vec<Diagnostic>,
}

/// How much of a project is in one language.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct LanguageCount {
    /// As in `v_files`.
    pub language: String,
    /// How many files are in it.
    pub files: usize,
    /// How many lines they have.
    pub lines: usize,
    /// How many symbols they declare.
    pub symbols: usize,
}

/// Something that could not be read, in whole or in part.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Relative to the root.
    pub path: String,
    /// `None` for the file as a whole.
    pub line: Option<u32>,
    /// `syntax`, `encoding`, `skipped` or `config`.
    pub kind: String,
    /// What is wrong.
    pub message: String,
}

impl Index {
    /// Counts what the index holds, and lists what could not be read.
    pub fn status(&self) -> Result<Status> {
        let Summary { files, symbols, edges, .. } = self.summary(&Work::default())?;
        let [imports, unresolved_imports, unresolved_relative_imports] = self.counts(
            "SELECT count(*), count(*) FILTER (WHERE target_path IS NULL),
                    count(*) FILTER (WHERE target_path IS NULL AND specifier GLOB '.*')
             FROM v_imports",
        )?;
        let scope = self.project.settings().scope.clone();
        Ok(Status {
            files,
            symbols,
            edges,
            languages: self.language_counts()?,
            src: scope.src,
            exclude: scope.exclude,
            imports,
            unresolved_imports,
            unresolved_relative_imports,
            diagnostics: self.all_diagnostics()?,
        })
    }

    pub(super) fn summary(&self, &Work { parsed, removed }: &Work) -> Result<Summary> {
        let [files, symbols, links] = self.counts(
            "SELECT count(*), ifnull(sum(symbol_count), 0), ifnull(sum(link_count), 0) FROM files",
        )?;
        let [skipped, problems] = self.counts(
            "SELECT count(*) FILTER (WHERE kind = 'skipped'),
                    count(DISTINCT path) FILTER (WHERE kind <> 'skipped')
             FROM diagnostics",
        )?;
        // Each symbol has the edge that defines it.
        Ok(Summary { files, symbols, edges: symbols + links, parsed, removed, skipped, problems })
    }

    fn counts<const N: usize>(&self, query: &str) -> Result<[usize; N]> {
        let mut counts = [0; N];
        self.db.query_row(query, [], |row| {
            (0..N).try_for_each(|column| count(row, column).map(|count| counts[column] = count))
        })?;
        Ok(counts)
    }

    fn language_counts(&self) -> Result<Vec<LanguageCount>> {
        let mut select = self.db.prepare(
            "SELECT language, count(*), sum(lines), sum(symbol_count) FROM files
             GROUP BY language ORDER BY 2 DESC, 1",
        )?;
        let rows = select.query_map([], |row| {
            let (files, lines, symbols) = (count(row, 1)?, count(row, 2)?, count(row, 3)?);
            Ok(LanguageCount { language: row.get(0)?, files, lines, symbols })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    fn all_diagnostics(&self) -> Result<Vec<Diagnostic>> {
        let query = "SELECT path, line, kind, message FROM v_diagnostics ORDER BY 1, 2, 3, 4";
        let mut select = self.db.prepare(query)?;
        let rows = select.query_map([], |row| {
            let (path, line, kind, message) = row.try_into()?;
            Ok(Diagnostic { path, line, kind, message })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }
}

fn count(row: &Row, column: usize) -> rusqlite::Result<usize> {
    Ok(row.get::<_, i64>(column)? as usize)
}
