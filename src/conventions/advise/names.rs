//! Advice on names, and on tests.

use super::Deviation;
use crate::conventions::files::{File, join, split};
use crate::conventions::infer::suites::{split_stem, test_folder};
use crate::conventions::pattern::{Case, Demand, Pattern, TestPlace, cases_of, commonest};
use crate::conventions::style::Style;
use crate::conventions::survey::Survey;

/// Where more than one in this many other files differs too, the project does not mind.
const FILES_PER_EXCEPTION: usize = 100;

pub(super) fn advise(
    survey: &Survey,
    file: usize,
    patterns: &[&Pattern],
    is_misplaced: bool,
) -> Vec<Deviation> {
    let mut deviations: Vec<Deviation> = Vec::new();
    for pattern in patterns.iter().filter(|it| it.is_broken_by(file)) {
        let applies = match pattern.demand {
            Demand::Place(_) | Demand::Stated { .. } => false,
            // The names in a folder do not bind a file that should leave it, or that they build on.
            Demand::FileEnding(_) => {
                !is_misplaced
                    && survey.files[file].importers.iter().all(|&it| !pattern.is_followed_by(it))
            }
            _ => true,
        };
        if !applies || !is_binding(survey, pattern, file) {
            continue;
        }
        for &case in cases_of(&pattern.breakers, file) {
            let deviation = suggest(survey, pattern, case);
            let is_repeat = |it: &Deviation| {
                (&it.suggested_path, &it.suggested_name)
                    == (&deviation.suggested_path, &deviation.suggested_name)
            };
            if !deviations.iter().any(is_repeat) {
                deviations.push(deviation);
            }
        }
    }
    deviations
}

fn is_binding(survey: &Survey, pattern: &Pattern, file: usize) -> bool {
    let by_file = |a: &Case, b: &Case| a.file == b.file;
    let is_open = |file| survey.exception(&pattern.id, file).is_none();
    let open = pattern.breakers.chunk_by(by_file).filter(|cases| is_open(cases[0].file));
    let tolerated = pattern.followers.chunk_by(by_file).count() / FILES_PER_EXCEPTION;
    // Code that nothing imports yet is new, and cheap to rename.
    let is_new = survey.files[file].importers.is_empty();
    let tolerated = if is_new { 3 * tolerated + 1 } else { tolerated };
    let required_confidence = if survey.is_small() { 0.6 } else { 0.85 };
    is_open(file)
        && pattern.confidence_without(file) >= required_confidence
        && open.take(tolerated + 2).count() <= tolerated + 1
}

fn suggest(survey: &Survey, pattern: &Pattern, case: Case) -> Deviation {
    let (files, file) = (&survey.files, &survey.files[case.file]);
    let mut deviation = survey.deviation(pattern, case.file);
    let followers = || pattern.followers.iter().map(|case| &files[case.file]);
    match (&pattern.demand, case.name(files)) {
        (Demand::Style(style), Some(name)) => deviation.rename(name, style.apply(name)),
        (Demand::NameEnding(word), Some(name)) => deviation.rename(name, format!("{name}{word}")),
        (Demand::Style(style), None) => {
            let (first, rest) =
                file.stem().split_at(file.stem().find('.').unwrap_or(file.stem().len()));
            deviation.suggested_path = Some(file.renamed(&(style.apply(first) + rest)));
        }
        (Demand::FileNamedAfterExport, Some(name)) => {
            let stem = match commonest(followers().filter_map(|it| Style::of(it.stem()))) {
                Some((style @ (Style::Kebab | Style::Snake), _)) => style.apply(name),
                _ => name.to_owned(),
            };
            deviation.suggested_path = Some(file.renamed(&stem));
        }
        (Demand::FileEnding(word), _) => {
            let before = followers().find_map(|it| it.stem().strip_suffix(word.as_str()));
            let separator = before.and_then(|it| {
                it.matches(['.', '-', '_']).next_back().filter(|mark| it.ends_with(mark))
            });
            let stem = format!("{}{}{word}", file.stem(), separator.unwrap_or_default());
            deviation.suggested_path = Some(file.renamed(&stem));
        }
        (Demand::TestName(before, after), _) => {
            let (_, subject, _) = split_stem(file.stem());
            deviation.suggested_path = Some(file.renamed(&format!("{before}{subject}{after}")));
        }
        (Demand::TestPlace(place), _) => {
            let folder = test_home(files, file, place);
            deviation.suggested_path = folder.map(|folder| join(&folder, file.name()));
        }
        _ => {}
    }
    deviation
}

fn test_home(files: &[File], test: &File, place: &TestPlace) -> Option<String> {
    let (_, subject, _) = split_stem(test.stem());
    let tested = files.iter().filter(|file| !file.is_test && file.stem() == subject);
    let is_imported =
        |file: &File| test.imports.iter().any(|it| it.target.as_ref() == Some(&file.path));
    let tested = tested.min_by_key(|file| !is_imported(file)).map(File::folder);
    match place {
        TestPlace::Tree(folder) => Some(folder.clone()),
        TestPlace::Beside => tested.map(str::to_owned),
        TestPlace::Folders(name) => {
            let outside = test_folder(test).map_or(test.folder(), |folder| split(folder).0);
            Some(join(tested.unwrap_or(outside), name))
        }
    }
}

impl Deviation {
    fn rename(&mut self, name: &str, suggestion: String) {
        (self.name, self.suggested_name) = (Some(name.to_owned()), Some(suggestion));
    }
}
