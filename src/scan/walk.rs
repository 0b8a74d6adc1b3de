//! Walks the tree in parallel, and gives a reason for all that it leaves out.

use std::path::Path;
use std::sync::Mutex;

use ignore::gitignore::Gitignore;

use super::listing::{Entry, Listing, MayBeConfig};
use super::rules::{EXPORT_LIST, IGNORE_FILE, Reader, Rules};
use super::snapshot::{Gist, Source, Watched};
use super::{Snapshot, Stamp, Unusable};
use crate::Result;
use crate::language::Language;
use crate::project::{STATE_FOLDER, Scope};

const LARGE_FILE_BYTES: u64 = 128 << 10;

/// Why a file or a folder is not indexed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[non_exhaustive]
pub enum Omission {
    /// A `.gitignore` or `.git/info/exclude` matches it, and git does not track it.
    #[strum(to_string = "ignored by git")]
    Ignored,
    /// An exclude pattern matches it.
    #[strum(to_string = "excluded")]
    Excluded,
    /// It is in none of the source folders.
    #[strum(to_string = "outside the source folders")]
    OutsideSources,
    /// It is a hidden folder that the settings do not name.
    #[strum(to_string = "hidden folder")]
    Hidden,
    /// It is `node_modules`, a virtual environment or a cache.
    #[strum(to_string = "installed packages or a cache")]
    Installed,
    /// It is a symbolic link.
    #[strum(to_string = "symlink")]
    Symlink,
    /// `cairn export` wrote it.
    #[strum(to_string = "written by cairn export")]
    Exported,
    /// It is in no language that cairn reads.
    #[strum(to_string = "not a supported language")]
    Unsupported,
    /// It is binary, minified, too large or unreadable.
    #[strum(to_string = "unusable")]
    Unusable,
}

#[derive(Default)]
pub(crate) struct Walk {
    pub snapshot: Snapshot,
    /// The sorted paths of the files that may be configs, inside the source folders or not.
    pub configs: Vec<String>,
    /// In no particular order. A folder's path ends in `/`, and stands for all below it.
    pub omitted: Vec<(String, Omission)>,
}

pub(crate) fn walk(root: &Path, scope: &Scope, may_be_config: MayBeConfig) -> Result<Walk> {
    let _span = tracing::debug_span!("walk").entered();
    let mut found = Walk::default();
    let rules = Rules::above(root, &mut found.snapshot);
    let exclusions = scope.exclusions()?;
    let walker = Walker { root, scope, exclusions, may_be_config, found: Mutex::new(found) };
    rayon::scope(|tasks| walker.visit(tasks, String::new(), rules));
    let mut found = walker.found.into_inner().expect("no task panicked");
    found.snapshot.sources.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    found.snapshot.watched.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    found.snapshot.obstacles.sort_unstable();
    found.configs.sort_unstable();
    Ok(found)
}

struct Walker<'a> {
    root: &'a Path,
    scope: &'a Scope,
    exclusions: Gitignore,
    may_be_config: MayBeConfig,
    found: Mutex<Walk>,
}

impl Walker<'_> {
    /// `prefix` is empty for the root, and otherwise a folder's path with a final `/`.
    fn visit<'s>(&'s self, tasks: &rayon::Scope<'s>, prefix: String, mut rules: Rules) {
        let mut here = Walk::default();
        let folder = self.root.join(&prefix);
        let path = prefix.trim_end_matches('/').to_owned();
        let stamp = Stamp::take(self.root, &path);
        let listing = Listing::of(&folder);
        let digest = listing.as_ref().ok().map(|listing| listing.digest(self.may_be_config));
        here.snapshot.watched.push(Watched { path, stamp, gist: digest.map(Gist::Listing) });
        let listing = listing.unwrap_or_else(|cause| {
            let path = if prefix.is_empty() { "./" } else { &prefix };
            here.snapshot.obstacles.push((path.to_owned(), Unusable::from(cause).to_string()));
            Listing::default()
        });
        if !prefix.is_empty() && listing.is_installed() {
            here.omitted.push((prefix, Omission::Installed));
            return self.keep(here);
        }

        let snapshot = &mut here.snapshot;
        let mut reader = Reader { root: self.root, folder: &folder, prefix: &prefix, snapshot };
        if listing.has(".git") {
            rules.enter_repository(&mut reader);
        }
        if listing.has(IGNORE_FILE) {
            rules.add_ignore_file(&mut reader, IGNORE_FILE);
        }
        if listing.has(EXPORT_LIST) {
            rules.add_export_list(&mut reader);
        }

        for entry in listing.0.iter().filter(|entry| !matches!(&*entry.name, ".git" | STATE_FOLDER))
        {
            let is_folder = entry.kind.is_dir();
            let path = [prefix.as_str(), &entry.name, if is_folder { "/" } else { "" }].concat();
            if let Some(omission) = self.omission(entry, path.trim_end_matches('/'), &rules) {
                here.omitted.push((path, omission));
            } else if entry.name.contains('\u{FFFD}') && entry.raw.file_name().to_str().is_none() {
                here.snapshot.obstacles.push((path, "its name is not UTF-8".to_owned()));
            } else if is_folder {
                let rules = rules.inside(&entry.raw.path());
                tasks.spawn(move |tasks| self.visit(tasks, path, rules));
            } else {
                self.take_file(entry, path, &mut here);
            }
        }
        self.keep(here);
    }

    fn omission(&self, entry: &Entry, path: &str, rules: &Rules) -> Option<Omission> {
        let (name, is_folder) = (entry.name.as_str(), entry.kind.is_dir());
        Some(if entry.kind.is_symlink() {
            Omission::Symlink
        } else if !is_folder && Language::of(name).is_none() && !(self.may_be_config)(name) {
            Omission::Unsupported
        } else if is_folder && matches!(name, "node_modules" | "__pycache__") {
            Omission::Installed
        } else if is_folder && name.starts_with('.') && !self.takes_hidden(name, path) {
            Omission::Hidden
        } else if self.exclusions.matched(path, is_folder).is_ignore() {
            Omission::Excluded
        } else if rules.ignores(&entry.raw.path(), is_folder) {
            Omission::Ignored
        } else if !is_folder && rules.is_exported(&entry.raw.path()) {
            Omission::Exported
        } else {
            return None;
        })
    }

    fn takes_hidden(&self, name: &str, path: &str) -> bool {
        let Scope { src, hidden, .. } = self.scope;
        name == ".docs"
            || hidden.iter().any(|folder| folder == name)
            || hidden.iter().chain(src).any(|folder| Path::new(folder).starts_with(path))
    }

    fn take_file(&self, entry: &Entry, path: String, here: &mut Walk) {
        if (self.may_be_config)(&entry.name) {
            here.configs.push(path.clone());
        }
        let src = &self.scope.src;
        if Language::of(&entry.name).is_none() {
            here.omitted.push((path, Omission::Unsupported));
        } else if src.is_empty() || src.iter().any(|folder| Path::new(&path).starts_with(folder)) {
            let metadata = entry.raw.metadata();
            let is_large = metadata.as_ref().is_ok_and(|file| file.len() > LARGE_FILE_BYTES);
            here.snapshot.sources.push(Source { path, stamp: Stamp::of(&metadata), is_large });
        } else {
            here.omitted.push((path, Omission::OutsideSources));
        }
    }

    fn keep(&self, here: Walk) {
        let mut found = self.found.lock().expect("no task panicked");
        found.snapshot.sources.extend(here.snapshot.sources);
        found.snapshot.watched.extend(here.snapshot.watched);
        found.snapshot.obstacles.extend(here.snapshot.obstacles);
        found.configs.extend(here.configs);
        found.omitted.extend(here.omitted);
    }
}
