//! Finds files that nothing imports, while broken imports look for their name in another folder.

use rustc_hash::FxHashMap;

use crate::conventions::files::{File, join, language_of, split};
use crate::conventions::pattern::commonest;
use crate::project::normalize;

pub(in crate::conventions) const RULE: &str = "imports.broken";

/// By the stem that they look for: the folder they look in, and the importing file.
pub(super) struct BrokenImports<'a>(FxHashMap<String, Vec<(String, &'a File)>>);

impl<'a> BrokenImports<'a> {
    pub(super) fn new(files: &'a [File]) -> Self {
        let mut by_stem = FxHashMap::<_, Vec<_>>::default();
        for file in files.iter().filter(|file| !file.is_draft) {
            let broken = file.imports.iter().filter(|import| import.target.is_none());
            let relative =
                broken.filter(|it| it.specifier.starts_with('.') && it.specifier.contains('/'));
            for path in relative.filter_map(|it| normalize(&join(file.folder(), &it.specifier))) {
                let (folder, name) = split(&path);
                let stem = match name.rsplit_once('.') {
                    Some((stem, _)) if language_of(name) == Some(file.language) => stem,
                    _ => name,
                };
                by_stem.entry(stem.to_owned()).or_default().push((folder.to_owned(), file));
            }
        }
        Self(by_stem)
    }

    /// The folder where most importers look for `file`, and their paths.
    pub(super) fn home_of(&self, file: &File) -> Option<(&str, Vec<String>)> {
        // The imports of a file that has moved itself point nowhere in particular.
        let seekers = self.seekers(file)?.iter().filter(|(folder, importer)| {
            let is_settled = self.seekers(importer).is_none();
            is_settled && importer.language == file.language && folder != file.folder()
        });
        let (home, _) = commonest(seekers.clone().map(|(folder, _)| folder.as_str()))?;
        let there = seekers.filter(|(folder, _)| folder == home);
        let mut importers: Vec<_> = there.map(|(_, importer)| importer.path.clone()).collect();
        importers.dedup();
        Some((home, importers))
    }

    fn seekers(&self, file: &File) -> Option<&Vec<(String, &'a File)>> {
        let is_orphan = file.importers.is_empty() && !file.is_draft && !file.stands_for_folder();
        self.0.get(file.stem()).filter(|_| is_orphan)
    }
}
