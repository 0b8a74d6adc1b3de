//! Decides whether a file is in the wrong place, and which is the right one.

use rustc_hash::FxHashMap;

use super::Deviation;
use super::folders::Folders;
use super::lost::{self, BrokenImports, NewFolder};
use crate::authored::decisions::PathPattern;
use crate::conventions::feature::Feature;
use crate::conventions::files::{File, join, split};
use crate::conventions::infer::stated::{WILDCARDS, fixed_folder};
use crate::conventions::pattern::{Demand, Extent, Home, Pattern, VOTE, commonest, confidence};
use crate::conventions::survey::Survey;

/// A file that follows a rule of this confidence is not sent away from that rule's place.
const ANCHORING_CONFIDENCE: f64 = 0.7;

pub(super) struct Placer<'a> {
    survey: &'a Survey,
    broken_imports: BrokenImports<'a>,
    folders: Folders<'a>,
    /// How many break each rule in each folder, by the rule's id and the folder.
    breakers: FxHashMap<(&'a str, &'a str), usize>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(survey: &'a Survey) -> Self {
        let files = &survey.files;
        let mut breakers = FxHashMap::default();
        for pattern in &survey.patterns {
            for case in &pattern.breakers {
                *breakers.entry((pattern.id.as_str(), files[case.file].folder())).or_default() += 1;
            }
        }
        Self {
            survey,
            broken_imports: BrokenImports::new(files),
            folders: Folders::new(files),
            breakers,
        }
    }

    /// `patterns` are those that `file` follows or breaks.
    pub(super) fn advise(&self, file: usize, patterns: &[&Pattern]) -> Option<Deviation> {
        let mut is_stated = false;
        for pattern in patterns {
            let Demand::Stated { pattern: glob, reason } = &pattern.demand else { continue };
            if pattern.is_broken_by(file) && self.survey.exception(&pattern.id, file).is_none() {
                return Some(self.by_statement(file, pattern, glob, reason));
            }
            is_stated = true;
        }
        if is_stated {
            return None;
        }
        let advice =
            self.by_inference(file, patterns).or_else(|| self.by_importers(file, patterns));
        advice.filter(|_| !self.is_excepted(file))
    }

    /// Once advice to move a file is rejected, no other rule may repeat it.
    fn is_excepted(&self, position: usize) -> bool {
        let file = &self.survey.files[position];
        let ids = file.features.keys().map(|feature| feature.rule_id(file.language, "place"));
        let mut rejections =
            self.survey.decisions.feedback.iter().filter(|it| it.excepts(&file.path));
        rejections.any(|it| {
            let is_about_place =
                it.rule == lost::RULE || it.rule.split('.').nth(1) == Some("place");
            is_about_place && it.path.as_ref() == Some(&file.path)
                || ids.clone().any(|id| id == it.rule)
        })
    }

    fn by_statement(
        &self,
        at: usize,
        pattern: &Pattern,
        glob: &PathPattern,
        why: &str,
    ) -> Deviation {
        let files = &self.survey.files;
        let (file, text) = (&files[at], glob.as_str());
        let usual = commonest(pattern.models(files).into_iter().map(File::folder));
        let folders =
            [Some(fixed_folder(text)), usual.map(|(folder, _)| folder), Some(file.folder())];
        // `*.service.ts` makes `cart.service.ts` of `cart.ts`.
        let renamed = split(text).1.replacen('*', file.stem(), 1);
        let names = [file.name(), &renamed].into_iter().filter(|name| !name.contains(WILDCARDS));
        let mut paths =
            names.flat_map(|name| folders.iter().flatten().map(move |it| join(it, name)));
        let deviation = self.survey.deviation(pattern, at);
        Deviation {
            suggested_path: paths.find(|path| glob.matches(path)),
            reason: format!("{why} ({})", deviation.reason),
            ..deviation
        }
    }

    fn by_inference(&self, at: usize, patterns: &[&Pattern]) -> Option<Deviation> {
        let file = &self.survey.files[at];
        let broken = patterns.iter().filter(|it| it.is_broken_by(at) && !self.has_excuse(at, it));
        let (pattern, place) = (broken.rev().filter_map(|&it| Some((it, it.place()?))))
            .max_by(|a, b| trust(a.0, at).total_cmp(&trust(b.0, at)))?;
        if trust(pattern, at) < self.required_trust(file) {
            return None;
        }
        let path = match place.extent {
            Extent::FileName => join(file.folder(), &place.text),
            _ => join(self.folder_for(file, pattern, place)?, file.name()),
        };
        let is_anchored = is_anchored(at, patterns, &path, trust(pattern, at));
        (!is_anchored)
            .then(|| Deviation { suggested_path: Some(path), ..self.survey.deviation(pattern, at) })
    }

    fn by_importers(&self, at: usize, patterns: &[&Pattern]) -> Option<Deviation> {
        let file = &self.survey.files[at];
        let NewFolder { folder, importers } = self.broken_imports.home_of(file)?;
        let path = join(folder, file.name());
        // Then the move was right, and it is the imports that are behind.
        if is_anchored(at, patterns, &path, 0.5) || self.survey.exception(lost::RULE, at).is_some()
        {
            return None;
        }
        let reason = format!("nothing imports it here, but broken imports look for it as `{path}`");
        let confidence = confidence(VOTE * importers.len(), 0);
        Some(Deviation {
            suggested_path: Some(path),
            examples: importers.iter().take(3).map(|&path| path.to_owned()).collect(),
            ..Deviation::new(&file.path, lost::RULE, confidence, reason)
        })
    }

    /// Whether the file is what the followers build on, or its folder is a second home for its kind.
    fn has_excuse(&self, at: usize, pattern: &Pattern) -> bool {
        let files = &self.survey.files;
        let dependants = files[at].importers.iter().filter(|&&it| pattern.is_followed_by(it));
        let neighbours = self.breakers[&(pattern.id.as_str(), files[at].folder())] - 1;
        let followers_per_neighbour = if self.survey.is_small() { 2 } else { 8 };
        dependants.count() >= 2
            || self.is_settled(&files[at], pattern)
            || neighbours * followers_per_neighbour >= pattern.followers.len()
    }

    /// Whether the file is in use where it is, and only a weak feature or a subfolder sets it apart.
    fn is_settled(&self, file: &File, pattern: &Pattern) -> bool {
        let is_below = |place: &Home| {
            Home::around(&file.path).any(|around| around == (Extent::Tree, place.text.as_str()))
        };
        let is_slight = pattern.feature.as_ref().is_some_and(Feature::is_weak)
            || pattern.place().is_some_and(is_below);
        is_slight && !file.importers.is_empty() && !self.survey.is_small()
    }

    /// The more a file is tied to where it is, the more it takes to call that wrong.
    fn required_trust(&self, file: &File) -> f64 {
        let files = &self.survey.files;
        if self.survey.is_small() {
            0.5
        } else if file.importers.iter().any(|&it| files[it].folder() == file.folder()) {
            0.85
        } else if file.importers.is_empty() {
            0.6
        } else {
            0.75
        }
    }

    /// One of the folders in a place.
    fn folder_for(&self, file: &File, pattern: &Pattern, place: &Home) -> Option<&str> {
        let sought = self.broken_imports.home_of(file).map(|home| home.folder.as_str());
        (sought.filter(|folder| place.holds(&join(folder, file.name()))))
            .or_else(|| self.folders.choose(file, place, &pattern.models(&self.survey.files)))
    }
}

/// The confidence that the other files give a rule, less for a weak feature.
fn trust(pattern: &Pattern, file: usize) -> f64 {
    let discount = if pattern.feature.as_ref().is_some_and(Feature::is_weak) { 0.8 } else { 1.0 };
    discount * pattern.confidence_without(file)
}

/// Whether a move to `path` would break a rule that is as good as one of `rival` trust.
fn is_anchored(file: usize, patterns: &[&Pattern], path: &str, rival: f64) -> bool {
    patterns.iter().any(|pattern| {
        pattern.is_followed_by(file)
            && pattern.place().is_some_and(|place| !place.holds(path))
            && trust(pattern, file) >= rival.min(ANCHORING_CONFIDENCE)
    })
}
