//! Finds the patterns in a project's files. No framework is known here: only counts are.

mod names;
mod places;
pub(super) mod stated;
pub(super) mod suites;

use std::collections::BTreeMap;

use super::feature::Feature;
use super::files::File;
use super::pattern::{Case, Pattern, commonest};
use crate::authored::decisions::Decisions;

/// Files of one language and role, with their positions.
type Group<'a> = [(usize, &'a File)];

/// The files that have each feature.
type Holders<'a> = BTreeMap<&'a Feature, Vec<(usize, &'a File)>>;

pub(super) fn infer(files: &[File], decisions: &Decisions) -> Vec<Pattern> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (position, file) in files.iter().enumerate() {
        groups.entry((file.language, file.is_test)).or_default().push((position, file));
    }
    let mut patterns = Vec::new();
    for ((language, is_test), group) in groups {
        if is_test {
            patterns.extend(suites::infer(language, &group));
            continue;
        }
        let mut holders = Holders::new();
        for &(position, file) in &group {
            for feature in file.features.keys() {
                holders.entry(feature).or_default().push((position, file));
            }
        }
        holders.retain(|_, files| files.len() > 1);
        patterns.extend(places::infer(language, &group, &holders, &decisions.feedback));
        patterns.extend(names::infer(language, &group, &holders));
    }
    patterns.extend(decisions.rules.iter().map(|rule| stated::pattern(files, rule)));
    patterns
}

/// The value that at least `least` cases have, and nine in ten but for one, with who has it.
fn consensus<T: Ord + Clone>(
    cases: &[(Case, Option<T>)],
    least: usize,
) -> Option<(T, Vec<(Case, bool)>)> {
    let (value, count) = commonest(cases.iter().filter_map(|(_, value)| value.as_ref()))?;
    let verdicts = cases.iter().map(|(case, own)| (*case, own.as_ref() == Some(value)));
    let is_agreed = count >= least && 10 * count >= 9 * (cases.len() - 1);
    is_agreed.then(|| (value.clone(), verdicts.collect()))
}

/// The declaration that gives a file its feature, or else the file.
fn case_of(feature: &Feature, (position, file): (usize, &File)) -> Case {
    Case { file: position, declaration: file.features[feature].first().copied() }
}

/// What has a feature, in words that fit a count of files.
fn subject(feature: &Feature, holders: &Group<'_>) -> String {
    let declarations = holders
        .iter()
        .flat_map(|(_, file)| file.features[feature].iter().map(|&it| &file.declarations[it]));
    let classes = declarations.clone().filter(|it| it.is_class()).count();
    let count = declarations.count();
    let text = feature.holders(if 2 * classes >= count { "classes" } else { "functions" });
    if count > holders.len() { format!("files with {text}") } else { text }
}
