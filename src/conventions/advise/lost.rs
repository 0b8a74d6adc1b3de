//! Finds files that nothing imports, while broken imports look for their name in another folder.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::conventions::files::{File, join, language_of, split};
use crate::project::normalize;

pub(in crate::conventions) const RULE: &str = "imports.broken";

/// By the language and the stem that they look for, with the folder that most look in first.
pub(super) struct BrokenImports<'a>(FxHashMap<(&'a str, String), Vec<NewFolder<'a>>>);

/// A folder that a file is looked for in, and the paths of the files that look there.
pub(super) struct NewFolder<'a> {
    pub folder: String,
    pub importers: Vec<&'a str>,
}

impl<'a> BrokenImports<'a> {
    pub(super) fn new(files: &'a [File]) -> Self {
        let saved = || files.iter().filter(|file| !file.is_draft);
        let sought_stems: FxHashSet<_> = saved().flat_map(sought).map(|(stem, _)| stem).collect();
        // The imports of a file that has moved itself point nowhere in particular.
        let has_moved = |file: &File| is_orphan(file) && sought_stems.contains(file.stem());
        let mut importers = BTreeMap::<_, Vec<_>>::new();
        for file in saved().filter(|file| !has_moved(file)) {
            for (stem, folder) in sought(file) {
                importers
                    .entry((file.language, stem, folder))
                    .or_default()
                    .push(file.path.as_str());
            }
        }
        let mut commonest_first = Vec::from_iter(importers);
        commonest_first.sort_by_key(|(_, importers)| Reverse(importers.len()));
        let mut homes = FxHashMap::<_, Vec<_>>::default();
        for ((language, stem, folder), mut importers) in commonest_first {
            importers.dedup();
            homes.entry((language, stem)).or_default().push(NewFolder { folder, importers });
        }
        Self(homes)
    }

    /// The other folder where most importers look for `file`, if nothing imports it where it is.
    pub(super) fn home_of(&self, file: &File) -> Option<&NewFolder<'a>> {
        let homes = self.0.get(&(file.language, file.stem().to_owned()))?;
        homes.iter().find(|home| home.folder != file.folder()).filter(|_| is_orphan(file))
    }
}

/// The stem and the folder that each broken relative import of `file` names.
fn sought(file: &File) -> impl Iterator<Item = (String, String)> {
    let broken = file.imports.iter().filter(|import| import.target.is_none());
    let relative = broken.filter(|it| it.specifier.starts_with('.') && it.specifier.contains('/'));
    relative.filter_map(|it| normalize(&join(file.folder(), &it.specifier))).map(|path| {
        let (folder, name) = split(&path);
        let stem = match name.rsplit_once('.') {
            Some((stem, _)) if language_of(name) == Some(file.language) => stem,
            _ => name,
        };
        (stem.to_owned(), folder.to_owned())
    })
}

fn is_orphan(file: &File) -> bool {
    file.importers.is_empty() && !file.is_draft && !file.stands_for_folder()
}
