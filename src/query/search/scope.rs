//! The files that pass a search's filters.

use std::collections::BTreeSet;

use globset::{GlobBuilder, GlobMatcher};
use rustc_hash::FxHashMap;

use super::Search;
use crate::query::Key;
use crate::{Index, Result};

pub(super) struct File {
    pub path: String,
    pub role: String,
    language: String,
    system: String,
}

pub(super) struct Scope {
    files: FxHashMap<Key, File>,
    indexed_files: usize,
    why_empty: Option<String>,
}

impl Scope {
    pub(super) fn new(index: &Index, search: &Search) -> Result<Self> {
        let select = "SELECT id << 32, path, role, language, system FROM files";
        let files = FxHashMap::from_iter(index.select(select, [], |row| {
            let (key, path, role, language, system) = row.try_into()?;
            Ok((key, File { path, role, language, system }))
        })?);
        let why_empty =
            files.is_empty().then(|| "no file is indexed; `cairn index --dry-run` says why".into());
        let mut scope = Self { indexed_files: files.len(), files, why_empty };
        scope.keep_paths(&search.source_roots, PathFilter::literal);
        scope.keep_paths(&search.paths, PathFilter::pattern);
        scope.keep_values("language", &search.languages, |file| &file.language);
        scope.keep_values("role", &search.roles, |file| &file.role);
        scope.keep_values("system", &search.systems, |file| &file.system);
        Ok(scope)
    }

    fn keep_paths(&mut self, paths: &[String], filter: fn(&str) -> PathFilter) {
        if paths.is_empty() || self.files.is_empty() {
            return;
        }
        let filters: Vec<_> = paths.iter().map(|path| filter(path)).collect();
        self.files.retain(|_, file| filters.iter().any(|filter| filter.takes(&file.path)));
        self.why_empty = self.files.is_empty().then(|| {
            format!("no indexed file is in `{}`; paths start at the root", paths.join("` or `"))
        });
    }

    fn keep_values(&mut self, column: &str, wanted: &[String], value: fn(&File) -> &str) {
        if wanted.is_empty() || self.files.is_empty() {
            return;
        }
        let passes = |file: &File| wanted.iter().any(|one| one.eq_ignore_ascii_case(value(file)));
        if !self.files.values().any(passes) {
            let present: BTreeSet<&str> = self.files.values().map(value).collect();
            self.why_empty = Some(format!(
                "no file here has the {column} `{}`; try {}",
                wanted.join("` or `"),
                Vec::from_iter(present.into_iter().take(20)).join(", ")
            ));
        }
        self.files.retain(|_, file| passes(file));
    }

    pub(super) fn contains(&self, key: Key) -> bool {
        self.files.contains_key(&key.file())
    }

    /// The file of a node that the scope contains.
    pub(super) fn file(&self, key: Key) -> &File {
        &self.files[&key.file()]
    }

    pub(super) fn len(&self) -> usize {
        self.files.len()
    }

    pub(super) fn is_whole_project(&self) -> bool {
        self.files.len() == self.indexed_files
    }

    pub(super) fn why_empty(&self) -> Option<&str> {
        self.why_empty.as_deref()
    }

    pub(super) fn count_symbols(&self, index: &Index) -> Result<usize> {
        let read = |row: &rusqlite::Row| Ok(row.get::<_, u32>(0)? as usize);
        if self.is_whole_project() {
            let nodes = index.db().query_row("SELECT count(*) FROM symbols", [], read)?;
            return Ok(nodes.saturating_sub(self.len()));
        }
        let mut count =
            index.db().prepare("SELECT count(*) FROM symbols WHERE id > ? AND id <= ?")?;
        self.files
            .keys()
            .map(|file| Ok(count.query_row(file.whole_file().into_inner(), read)?))
            .sum()
    }
}

struct PathFilter {
    prefix: String,
    glob: Option<GlobMatcher>,
}

impl PathFilter {
    fn literal(path: &str) -> Self {
        let path = path.trim_start_matches("./").trim_matches('/');
        Self { prefix: if path == "." { "" } else { path }.to_owned(), glob: None }
    }

    /// A pattern is also taken literally, since folders such as `[id]` look like globs.
    fn pattern(pattern: &str) -> Self {
        let Self { prefix, .. } = Self::literal(pattern);
        let is_anchored = pattern.trim_end_matches('/').contains('/');
        let glob = if is_anchored { prefix.clone() } else { format!("**/{prefix}") };
        let glob = GlobBuilder::new(&glob).literal_separator(true).build();
        Self { prefix, glob: glob.ok().map(|glob| glob.compile_matcher()) }
    }

    fn takes(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        self.prefix.is_empty()
            || folders.chain([path]).any(|place| {
                place == self.prefix || self.glob.as_ref().is_some_and(|glob| glob.is_match(place))
            })
    }
}
