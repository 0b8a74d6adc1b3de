//! Advice on names, and on tests.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Deviation;
use crate::conventions::files::{File, join, split};
use crate::conventions::infer::suites::{split_stem, test_folder};
use crate::conventions::pattern::{Case, Demand, Pattern, TestPlace, cases_of, commonest};
use crate::conventions::style::Style;
use crate::conventions::survey::Survey;

/// Where more than one in this many other files differs too, the project does not mind.
const FILES_PER_EXCEPTION: usize = 100;

pub(super) struct Namer<'a> {
    survey: &'a Survey,
    /// By the id of a rule.
    tallies: FxHashMap<&'a str, Tally>,
    /// The folder of the first source file with each stem.
    folders_by_stem: FxHashMap<&'a str, &'a str>,
}

/// How many files follow a rule, and how many break it with no recorded exception.
struct Tally {
    following: usize,
    breaking: usize,
}

impl<'a> Namer<'a> {
    pub(super) fn new(survey: &'a Survey) -> Self {
        let tally = |pattern: &'a Pattern| {
            let by_file = |a: &Case, b: &Case| a.file == b.file;
            let is_open = |cases: &&[Case]| survey.exception(&pattern.id, cases[0].file).is_none();
            let following = pattern.followers.chunk_by(by_file).count();
            let breaking = pattern.breakers.chunk_by(by_file).filter(is_open).count();
            (pattern.id.as_str(), Tally { following, breaking })
        };
        let sources = survey.files.iter().filter(|file| !file.is_test);
        Self {
            survey,
            tallies: survey.patterns.iter().map(tally).collect(),
            folders_by_stem: sources.rev().map(|file| (file.stem(), file.folder())).collect(),
        }
    }

    /// `patterns` are those that `file` follows or breaks.
    pub(super) fn advise(
        &self,
        file: usize,
        patterns: &[&Pattern],
        is_misplaced: bool,
    ) -> Vec<Deviation> {
        let importers = &self.survey.files[file].importers;
        let applies = |pattern: &Pattern| match pattern.demand {
            Demand::Home(_) | Demand::Stated { .. } => false,
            // The names in a folder do not bind a file that should leave it, or that they build on.
            Demand::FileEnding(_) => {
                !is_misplaced && importers.iter().all(|&it| !pattern.is_followed_by(it))
            }
            _ => true,
        };
        let mut deviations = Vec::new();
        for &pattern in patterns {
            if pattern.is_broken_by(file) && applies(pattern) && self.is_binding(pattern, file) {
                let cases = cases_of(&pattern.breakers, file).iter();
                deviations.extend(cases.map(|&case| self.suggest(pattern, case)));
            }
        }
        let mut seen = FxHashSet::default();
        deviations.retain(|it| seen.insert((it.suggested_path.clone(), it.suggested_name.clone())));
        deviations
    }

    fn is_binding(&self, pattern: &Pattern, file: usize) -> bool {
        let Tally { following, breaking } = self.tallies[pattern.id.as_str()];
        let tolerated = following / FILES_PER_EXCEPTION;
        // Code that nothing imports yet is new, and cheap to rename.
        let is_new = self.survey.files[file].importers.is_empty();
        let tolerated = if is_new { 3 * tolerated + 1 } else { tolerated };
        let required_confidence = if self.survey.is_small() { 0.6 } else { 0.85 };
        self.survey.exception(&pattern.id, file).is_none()
            && pattern.confidence_without(file) >= required_confidence
            && breaking <= tolerated + 1
    }

    fn suggest(&self, pattern: &Pattern, case: Case) -> Deviation {
        let (files, file) = (&self.survey.files, &self.survey.files[case.file]);
        let mut deviation = self.survey.deviation(pattern, case.file);
        let stems = || pattern.models(files).into_iter().map(File::stem);
        match (&pattern.demand, case.name(files)) {
            (Demand::Style(style), Some(name)) => deviation.rename(name, style.apply(name)),
            (Demand::NameEnding(word), Some(name)) => {
                deviation.rename(name, format!("{name}{word}"))
            }
            (Demand::Style(style), None) => {
                let (first, rest) =
                    file.stem().split_at(file.stem().find('.').unwrap_or(file.stem().len()));
                deviation.suggested_path = Some(file.renamed(&(style.apply(first) + rest)));
            }
            (Demand::FileNamedAfterExport, Some(name)) => {
                let stem = match commonest(stems().filter_map(Style::of)) {
                    Some((style @ (Style::Kebab | Style::Snake), _)) => style.apply(name),
                    _ => name.to_owned(),
                };
                deviation.suggested_path = Some(file.renamed(&stem));
            }
            (Demand::FileEnding(word), _) => {
                let before = stems().find_map(|stem| stem.strip_suffix(word.as_str()));
                let separator =
                    before.and_then(|it| it.chars().last()).filter(|&it| ".-_".contains(it));
                let stem = format!("{}{}{word}", file.stem(), String::from_iter(separator));
                deviation.suggested_path = Some(file.renamed(&stem));
            }
            (Demand::TestName(before, after), _) => {
                let (_, subject, _) = split_stem(file.stem());
                deviation.suggested_path = Some(file.renamed(&format!("{before}{subject}{after}")));
            }
            (Demand::TestPlace(place), _) => {
                let folder = self.test_home(file, place);
                deviation.suggested_path = folder.map(|folder| join(&folder, file.name()));
            }
            _ => {}
        }
        deviation
    }

    fn test_home(&self, test: &File, place: &TestPlace) -> Option<String> {
        match place {
            TestPlace::Tree(folder) => Some(folder.clone()),
            TestPlace::Beside => self.tested_folder(test).map(str::to_owned),
            TestPlace::Folders(name) => {
                let outside = test_folder(test).map_or(test.folder(), |folder| split(folder).0);
                Some(join(self.tested_folder(test).unwrap_or(outside), name))
            }
        }
    }

    /// Where the source is that `test` is named after. Of several, one that it imports comes first.
    fn tested_folder(&self, test: &File) -> Option<&str> {
        let (_, subject, _) = split_stem(test.stem());
        let imported =
            test.imports.iter().filter_map(|it| self.survey.position(it.target.as_ref()?));
        let imported = imported.map(|at| &self.survey.files[at]);
        let tested = imported.filter(|file| !file.is_test && file.stem() == subject);
        let first = tested.min_by_key(|&file| &file.path).map(File::folder);
        first.or_else(|| self.folders_by_stem.get(subject).copied())
    }
}

impl Deviation {
    fn rename(&mut self, name: &str, suggestion: String) {
        (self.name, self.suggested_name) = (Some(name.to_owned()), Some(suggestion));
    }
}
