//! Where the files with a feature are kept.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Group, Holders, case_of, subject};
use crate::SymbolKind;
use crate::conventions::Feedback;
use crate::conventions::feature::{Feature, FeatureKind};
use crate::conventions::files::File;
use crate::conventions::pattern::{Demand, Extent, Home, Pattern};
use crate::conventions::survey::SMALL_PROJECT_FILES;

/// A place that holds more of the other files than this is where anything would be.
const MAX_CHANCE: f64 = 0.6;

type Counts<'a> = FxHashMap<(Extent, &'a str), usize>;

pub(super) fn infer(
    language: &str,
    group: &Group<'_>,
    holders: &Holders<'_>,
    feedback: &[Feedback],
) -> Vec<Pattern> {
    let sizes = count(group);
    let pattern = |(&feature, holders): (&&Feature, &Vec<(usize, &File)>)| {
        let id = feature.rule_id(language, "place");
        let own: Vec<_> = feedback.iter().filter(|it| it.rule == id).collect();
        let mut excepted = holders.clone();
        excepted.retain(|(_, file)| own.iter().any(|it| it.excepts(&file.path)));
        let (place, surprise) = best_place(feature, holders, &excepted, &sizes, group.len())?;
        let cases = holders.iter().map(|&it| (case_of(feature, it), place.holds(&it.1.path)));
        let cases: Vec<_> = cases.collect();
        Some(Pattern {
            feature: Some(feature.clone()),
            eponym: eponym(feature, holders, &place),
            weight: surprise * clarity(feature),
            ..Pattern::new(id, subject(feature, holders), Demand::Home(place), cases)
        })
    };
    holders.iter().filter_map(pattern).collect()
}

/// The kind of what has the feature, if in a folder each such file is named after it.
fn eponym(feature: &Feature, holders: &Group<'_>, place: &Home) -> Option<SymbolKind> {
    let mut kinds = holders.iter().filter(|(_, file)| place.holds(&file.path)).map(|&(_, file)| {
        let &declaration = file.features[feature].first()?;
        file.is_named_after(declaration).then(|| file.declarations[declaration].kind)
    });
    kinds.next()?.filter(|_| place.extent != Extent::FileName && kinds.all(|kind| kind.is_some()))
}

/// The place that the holders are least likely to share by chance, and how unlikely that is.
fn best_place(
    feature: &Feature,
    holders: &Group<'_>,
    excepted: &Group<'_>,
    sizes: &Counts<'_>,
    file_count: usize,
) -> Option<(Home, f64)> {
    let (least, tenths) = match feature.kind {
        _ if feature.is_weak() => (if file_count < SMALL_PROJECT_FILES { 4 } else { 8 }, 9),
        FeatureKind::Function => (3, 8),
        _ => (2, 8),
    };
    let excepted_inside = count(excepted);
    let rate = |(key @ (extent, text), inside): ((Extent, &str), usize)| {
        let excused = excepted.len() - excepted_inside.get(&key).unwrap_or(&0);
        let outside = holders.len() - inside - excused;
        // One file outside is free, as it may be the one that advice is asked about.
        if inside < least || 10 * inside < tenths * (inside + outside - 1) {
            return None;
        }
        let size = sizes[&key];
        let chance = ((size - inside) as f64 + 0.5) / (file_count - holders.len() + 1) as f64;
        let is_everywhere = extent == Extent::Tree && 10 * size >= 9 * file_count;
        let place = Home { extent, text: text.to_owned() };
        // A wider place is better than a narrow one with many exceptions.
        let coverage = inside as f64 / (inside + outside.saturating_sub(1)) as f64;
        (chance <= MAX_CHANCE && !is_everywhere && is_telling(&place, feature, holders))
            .then(|| (place, coverage * surprise(inside, outside, chance)))
    };
    let rank = |(place, surprise): &(Home, f64)| {
        ((surprise * 1e6) as i64, Reverse(place.extent), place.text.len(), place.text.clone())
    };
    let best = count(holders).into_iter().filter_map(rate).max_by_key(rank)?;
    // The more files, the more features share a place by accident.
    (best.1 >= (file_count as f64).ln() - 1.0).then_some(best)
}

/// A name that recurs is a place only if it does so in several folders, and not by definition.
fn is_telling(place: &Home, feature: &Feature, holders: &Group<'_>) -> bool {
    use FeatureKind::{File, Function, Imports, Prefix};
    match place.extent {
        Extent::Folder | Extent::Tree => true,
        Extent::FileName if matches!(feature.kind, File | Function | Prefix | Imports) => false,
        Extent::FileName | Extent::FolderEnding => {
            let inside = holders.iter().filter(|(_, file)| place.holds(&file.path));
            inside.map(|(_, file)| file.folder()).collect::<FxHashSet<_>>().len() >= 3
        }
    }
}

/// The log-likelihood ratio of the counts, against each file being inside by `chance`.
fn surprise(inside: usize, outside: usize, chance: f64) -> f64 {
    let total = (inside + outside) as f64;
    let term = |count: usize, chance: f64| match count as f64 {
        0.0 => 0.0,
        count => count * (count / total / chance).ln(),
    };
    // Rounded, so that the order of rules does not hang on a platform's last digit.
    (1e4 * (term(inside, chance) + term(outside, 1.0 - chance))).round() / 1e4
}

/// Of two rules about the same files, people would state the one about what the code is.
fn clarity(feature: &Feature) -> f64 {
    match feature.kind {
        FeatureKind::Extends | FeatureKind::Implements => 1.5,
        FeatureKind::Decorator | FeatureKind::Returns => 1.5,
        FeatureKind::Class => 1.3,
        FeatureKind::Suffix | FeatureKind::File | FeatureKind::Prefix => 1.0,
        FeatureKind::Function => 0.7,
        FeatureKind::Imports => 0.3,
    }
}

fn count<'a>(files: &Group<'a>) -> Counts<'a> {
    let mut counts = Counts::default();
    for place in files.iter().flat_map(|&(_, file)| Home::around(&file.path)) {
        *counts.entry(place).or_default() += 1;
    }
    counts
}
