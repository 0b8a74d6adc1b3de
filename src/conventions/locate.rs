//! Tells where something belongs that is only described, as in "an auth service".

use std::collections::BTreeMap;

use serde::Serialize;

use super::Verdict;
use super::feature::{FeatureKind, name_ending};
use super::files::{File, join, shown, split};
use super::infer::stated::fixed_folder;
use super::pattern::{Demand, Extent, Pattern, commonest};
use super::similar::similar;
use super::style::{Style, words_of};
use super::survey::Survey;
use crate::{Error, Index, Result};

const SIMILAR_FILES: usize = 5;
const FILLERS: [&str; 8] = ["a", "an", "the", "new", "another", "my", "add", "some"];
/// What follows one of these only qualifies the thing: "a loader for textures" is a loader.
const QUALIFIERS: [&str; 11] =
    ["for", "that", "which", "to", "of", "with", "in", "on", "from", "by", "like"];

/// Where new code belongs.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Location {
    /// The folder, which is `.` for the root.
    pub folder: String,
    /// A path in it, if the files there show how to name one.
    pub suggested_path: Option<String>,
    /// The id of the rule that fits. Without one, the folder is where similar code is.
    pub rule: Option<String>,
    /// That rule's confidence.
    pub confidence: Option<f64>,
    /// The evidence.
    pub reason: String,
    /// Code to take as a model, as `path` or `path#name`.
    pub examples: Vec<String>,
}

/// The place for what `description` says, unless no rule fits and no code is like it.
pub fn locate(index: &Index, description: &str) -> Result<Option<Location>> {
    let words: Vec<_> = words_of(description).into_iter().map(str::to_lowercase).collect();
    if words.is_empty() {
        return Err(Error::invalid("the description has no words", "try \"an auth service\""));
    }
    let words = words.iter().map(String::as_str).filter(|word| !FILLERS.contains(word));
    let words: Vec<_> = words.collect();
    let end = words.iter().position(|word| QUALIFIERS.contains(word)).unwrap_or(words.len());

    let survey = Survey::take(index, Vec::new())?;
    // The last noun names the kind of thing, but "a service class" is a service.
    for noun in (0..end).rev().take(2) {
        let usable = survey.patterns.iter().filter(|it| !survey.is_rejected(&it.id));
        let fits = usable.map(|pattern| (pattern, fit(pattern, &words[..noun], words[noun])));
        if let Some((pattern, _)) =
            fits.filter(|&(_, fit)| fit > 0).rev().max_by_key(|&(_, fit)| fit)
        {
            return Ok(Some(by_rule(&survey.files, pattern, &words, noun)));
        }
    }
    by_similar_code(index, &words.join(" "))
}

/// How well a rule about places is described by `noun`: by its place, its subject, or both.
/// A `topic` that its place names too, as in "a cache backend", decides between rules.
fn fit(pattern: &Pattern, topic: &[&str], noun: &str) -> usize {
    let ends_in_noun =
        |text: &str| words_of(text).last().is_some_and(|last| is_form_of(last, noun));
    let (place, bonus) = match &pattern.demand {
        Demand::Home(place) if place.extent == Extent::FileName => {
            (before_extension(&place.text), 0)
        }
        Demand::Home(place) => (place.text.as_str(), 0),
        Demand::Stated { pattern, .. } => (fixed_folder(pattern.as_str()), 4),
        Demand::TestPlace(_) => return 4 * usize::from(is_form_of("test", noun)),
        _ => return 0,
    };
    let subject = pattern.feature.as_ref().filter(|it| it.kind != FeatureKind::Imports);
    let fit = 2 * usize::from(ends_in_noun(place))
        + usize::from(subject.is_some_and(|it| ends_in_noun(&it.text)));
    let is_on_topic =
        words_of(place).iter().any(|it| topic.iter().any(|word| is_form_of(it, word)));
    if fit > 0 { fit + bonus + 2 * usize::from(is_on_topic) } else { 0 }
}

fn by_rule(files: &[File], pattern: &Pattern, words: &[&str], noun: usize) -> Location {
    let followers: Vec<_> = pattern.followers.iter().map(|case| &files[case.file]).collect();
    // "An auth command" goes with the commands of `auth`.
    let mentions = |file: &File| {
        let folder = words_of(file.folder());
        words.iter().filter(|word| folder.iter().any(|it| is_form_of(it, word))).count()
    };
    let most = followers.iter().map(|file| mentions(file)).max();
    let nearest = followers.iter().filter(|file| Some(mentions(file)) == most);
    let folder = match (&pattern.demand, commonest(nearest.map(|file| file.folder()))) {
        (_, Some((folder, _))) => folder,
        (Demand::Stated { pattern, .. }, None) => fixed_folder(pattern.as_str()),
        (_, None) => "",
    };
    let name = match pattern.place() {
        Some(place) if place.extent == Extent::FileName => Some(place.text.clone()),
        _ => file_name(&followers, &words[..noun], words[noun]),
    };
    Location {
        folder: shown(folder).to_owned(),
        suggested_path: name.map(|name| join(folder, &name)),
        rule: Some(pattern.id.clone()),
        confidence: Some(pattern.confidence()),
        reason: pattern.statement(),
        examples: pattern.examples(files, None),
    }
}

/// `auth.service.ts`, if most files are named like `cart.service.ts`.
fn file_name<'a>(followers: &[&'a File], topic: &[&str], noun: &str) -> Option<String> {
    let parts = |file: &&'a File| {
        let ending = name_ending(file).filter(|ending| is_form_of(ending, noun))?;
        let head = file.stem().strip_suffix(ending)?.trim_end_matches(['.', '-', '_']);
        Some((head, &file.name()[head.len()..]))
    };
    let named: Vec<_> = followers.iter().filter_map(parts).collect();
    let (tail, count) = commonest(named.iter().map(|&(_, tail)| tail))?;
    let style = match commonest(named.iter().filter_map(|&(head, _)| Style::of(head))) {
        Some((style, _)) => style,
        None if tail.starts_with('_') => Style::Snake,
        None if tail.starts_with(['.', '-']) => Style::Kebab,
        None => Style::Camel,
    };
    (!topic.is_empty() && 2 * count > followers.len()).then(|| style.apply(&topic.join(" ")) + tail)
}

fn by_similar_code(index: &Index, text: &str) -> Result<Option<Location>> {
    let found = similar(index, text, "", SIMILAR_FILES)?;
    let mut votes = BTreeMap::<&str, f64>::new();
    for (rank, symbol) in found.iter().enumerate() {
        *votes.entry(split(&symbol.path).0).or_default() += 1.0 / (rank + 2) as f64;
    }
    let best = votes.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1));
    Ok(best.map(|(folder, _)| {
        let there = found.iter().filter(|symbol| split(&symbol.path).0 == folder);
        let ids = there.filter_map(|symbol| symbol.node_id.split_once(':'));
        Location {
            folder: shown(folder).to_owned(),
            suggested_path: None,
            rule: None,
            confidence: None,
            reason: "no rule fits, but the most similar code is there".to_owned(),
            examples: ids.map(|(_, label)| label.to_owned()).collect(),
        }
    }))
}

/// Whether two words are the same but for case and number.
fn is_form_of(a: &str, b: &str) -> bool {
    let is_plural = |plural: &str, singular: &str| {
        matches!(plural.strip_prefix(singular), Some("" | "s" | "es"))
            || singular
                .strip_suffix('y')
                .is_some_and(|stem| plural.strip_prefix(stem) == Some("ies"))
    };
    let (a, b) = (a.to_lowercase(), b.to_lowercase());
    is_plural(&a, &b) || is_plural(&b, &a)
}

fn before_extension(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl Survey {
    /// Whether a rule was rejected as a whole.
    fn is_rejected(&self, rule: &str) -> bool {
        let mut rejections =
            self.decisions.feedback.iter().filter(|it| it.verdict == Verdict::Reject);
        rejections.any(|it| it.rule == rule && it.path.is_none() && it.pattern.is_none())
    }
}
