//! Where tests live, and what their files are called.

use super::names::{GENERAL_WEIGHT, title};
use super::{Group, consensus};
use crate::SymbolKind;
use crate::conventions::files::File;
use crate::conventions::pattern::{Case, Demand, Pattern, TestPlace};
use crate::conventions::style::words_of;
use crate::scan::Role;

const LEAST_EXAMPLES: usize = 2;

pub(super) fn infer(language: &str, group: &Group<'_>) -> Vec<Pattern> {
    let suites: Vec<_> = group.iter().copied().filter(|(_, file)| has_tests(file)).collect();
    let tree = |file: &File| Some(TestPlace::Tree(test_folder(file)?.to_owned()));
    let folders = |file: &File| match test_folder(file) {
        Some(folder) => folder.rsplit('/').next().map(|name| TestPlace::Folders(name.to_owned())),
        None => Some(TestPlace::Beside),
    };
    let marks = |file: &File| {
        let (before, _, after) = split_stem(file.stem());
        (before.len() + after.len() > 0).then(|| (before.to_owned(), after.to_owned()))
    };
    let place = agreed(&suites, tree).or_else(|| agreed(&suites, folders));
    let place = place.map(|(place, cases)| ("place", Demand::TestPlace(place), cases));
    let name = agreed(&suites, marks);
    let name =
        name.map(|((before, after), cases)| ("name", Demand::TestName(before, after), cases));
    let pattern = |(aspect, demand, cases): (&str, _, Vec<_>)| {
        let subject = format!("{} test files", title(language));
        let pattern = Pattern::new(format!("{language}.tests.{aspect}"), subject, demand, cases);
        Pattern { weight: 2.0 * GENERAL_WEIGHT * pattern.weight, ..pattern }
    };
    place.into_iter().chain(name).map(pattern).collect()
}

fn agreed<T: Ord + Clone>(
    suites: &Group<'_>,
    value: impl Fn(&File) -> Option<T>,
) -> Option<(T, Vec<(Case, bool)>)> {
    let cases: Vec<_> = suites.iter().map(|&(at, file)| (Case::whole(at), value(file))).collect();
    consensus(&cases, LEAST_EXAMPLES)
}

/// Whether a file is a suite, rather than a helper or a fixture.
fn has_tests(file: &File) -> bool {
    let (before, _, after) = split_stem(file.stem());
    !before.is_empty()
        || !after.is_empty()
        || file
            .declarations
            .iter()
            .any(|it| it.kind == SymbolKind::Test || it.name.starts_with("test_"))
}

/// The outermost folder that makes a file a test.
pub(in crate::conventions) fn test_folder(file: &File) -> Option<&str> {
    let mut ends = file.path.match_indices('/').map(|(end, _)| end);
    ends.find(|&end| Role::of(&file.path[..=end]) == Role::Test).map(|end| &file.path[..end])
}

/// `("test_", "cart", "")` for `test_cart`, and `("", "cart", ".spec")` for `cart.spec`.
pub(in crate::conventions) fn split_stem(stem: &str) -> (&str, &str, &str) {
    const SEPARATORS: [char; 3] = ['.', '_', '-'];
    let is_mark = |word: &str| ["test", "tests", "spec"].contains(&word.to_lowercase().as_str());
    match words_of(stem)[..] {
        [_, .., last] if is_mark(last) && stem.ends_with(last) => {
            let subject = stem[..stem.len() - last.len()].trim_end_matches(SEPARATORS);
            ("", subject, &stem[subject.len()..])
        }
        [first, _, ..] if is_mark(first) && stem.starts_with(first) => {
            let subject = stem[first.len()..].trim_start_matches(SEPARATORS);
            (&stem[..stem.len() - subject.len()], subject, "")
        }
        _ => ("", stem, ""),
    }
}
