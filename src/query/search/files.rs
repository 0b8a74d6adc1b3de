//! The files that pass a search's filters.

use std::collections::BTreeSet;
use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use rustc_hash::FxHashMap;

use super::Search;
use crate::Result;
use crate::graph::{File, Graph, Key};

pub(super) struct Files {
    by_key: FxHashMap<Key, File>,
    indexed_files: usize,
    why_empty: Option<String>,
}

impl Files {
    pub(super) fn new(graph: Graph, search: &Search) -> Result<Self> {
        let files = graph.files_in_any_order()?.into_iter().map(|file| (file.key, file));
        let files = FxHashMap::from_iter(files);
        let why_empty =
            files.is_empty().then(|| "no file is indexed; `cairn index --dry-run` says why".into());
        let mut selected = Self { indexed_files: files.len(), by_key: files, why_empty };
        selected.by_key.retain(|_, file| search.scope.contains(&file.path));
        selected.keep_paths(&search.paths, graph.project().root());
        selected.keep_values("language", &search.languages, |file| &file.language);
        selected.keep_values("role", &search.roles, |file| file.role.into());
        selected.keep_values("system", &search.systems, |file| &file.system);
        Ok(selected)
    }

    fn keep_paths(&mut self, paths: &[String], root: &Path) {
        if paths.is_empty() || self.by_key.is_empty() {
            return;
        }
        let filters: Vec<_> = paths.iter().map(|path| PathFilter::new(path, root)).collect();
        self.by_key.retain(|_, file| filters.iter().any(|filter| filter.takes(&file.path)));
        self.why_empty = self.by_key.is_empty().then(|| {
            format!("no indexed file is in `{}`; paths start at the root", paths.join("` or `"))
        });
    }

    fn keep_values(&mut self, column: &str, wanted: &[String], value: fn(&File) -> &str) {
        if wanted.is_empty() || self.by_key.is_empty() {
            return;
        }
        let passes = |file: &File| wanted.iter().any(|one| one.eq_ignore_ascii_case(value(file)));
        if !self.by_key.values().any(passes) {
            let present: BTreeSet<&str> = self.by_key.values().map(value).collect();
            self.why_empty = Some(format!(
                "no file here has the {column} `{}`; try {}",
                wanted.join("` or `"),
                Vec::from_iter(present.into_iter().take(20)).join(", ")
            ));
        }
        self.by_key.retain(|_, file| passes(file));
    }

    pub(super) fn contains(&self, key: Key) -> bool {
        self.by_key.contains_key(&key.file())
    }

    /// The file of a key that is among these.
    pub(super) fn file(&self, key: Key) -> &File {
        &self.by_key[&key.file()]
    }

    pub(super) fn len(&self) -> usize {
        self.by_key.len()
    }

    pub(super) fn is_whole_project(&self) -> bool {
        self.by_key.len() == self.indexed_files
    }

    pub(super) fn why_empty(&self) -> Option<&str> {
        self.why_empty.as_deref()
    }

    pub(super) fn symbols(&self) -> usize {
        self.by_key.values().map(|file| file.symbol_count as usize).sum()
    }
}

struct PathFilter {
    prefix: String,
    glob: Option<GlobMatcher>,
}

impl PathFilter {
    /// A pattern is also taken literally, since folders such as `[id]` look like globs.
    fn new(pattern: &str, root: &Path) -> Self {
        let is_anchored = pattern.trim_end_matches('/').contains('/');
        let below_root = Path::new(pattern).strip_prefix(root).ok().and_then(Path::to_str);
        let segments = below_root.unwrap_or(pattern).split('/');
        let prefix =
            Vec::from_iter(segments.filter(|segment| !matches!(*segment, "" | "."))).join("/");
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
