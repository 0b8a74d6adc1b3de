//! Holds the code against a rule that someone stated.

use crate::authored::decisions::{PathPattern, StatedRule};
use crate::conventions::feature;
use crate::conventions::files::{File, split};
use crate::conventions::pattern::{Case, Demand, Pattern};
use crate::hash::digest;
use crate::scan::Role;

/// A stated rule starts out as firm as one with this many examples.
const STATED_VOTES: usize = 15;
pub(in crate::conventions) const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

pub(in crate::conventions) fn pattern(files: &[File], rule: &StatedRule) -> Pattern {
    let (subject, is_about) = subject(rule);
    let concerned = files.iter().enumerate().filter(|(_, file)| is_about(file));
    let cases = concerned.map(|(at, file)| (Case::whole(at), rule.pattern.matches(&file.path)));
    let demand = Demand::Stated { pattern: rule.pattern.clone(), reason: rule.reason.clone() };
    Pattern {
        feature: rule.subject.clone(),
        weight: f64::MAX,
        votes_for: STATED_VOTES,
        ..Pattern::new(id(rule), subject, demand, cases)
    }
}

pub(in crate::conventions) fn id(rule: &StatedRule) -> String {
    let subject = rule.subject.clone().map(String::from).unwrap_or_default();
    let digest = digest(&format!("{subject} {}", rule.pattern.as_str()));
    format!("stated.{}", hex::encode(&digest[..4]))
}

type Test<'a> = Box<dyn Fn(&File) -> bool + 'a>;

/// What a rule is about: its subject, else the files that its pattern names, else its folder.
fn subject(rule: &StatedRule) -> (String, Test<'_>) {
    if let Some(subject) = &rule.subject {
        let has = move |file: &File| {
            let mut declared = file.exports().flat_map(|(_, it)| feature::of_declaration(it));
            !file.is_test
                && (file.features.contains_key(subject) || declared.any(|it| it == *subject))
        };
        let holders = subject.holders("declarations");
        let files = if holders.starts_with("files") { "" } else { "files with " };
        return (format!("{files}{holders}"), Box::new(has));
    }
    let name = split(rule.pattern.as_str()).1;
    let is_distinctive =
        name.rsplit_once('.').is_some_and(|(stem, _)| stem.contains(char::is_alphanumeric));
    if is_distinctive && let Ok(glob) = PathPattern::try_from(name.to_owned()) {
        // `use*.ts` is about neither `useCart.test.ts` nor `user.ts`.
        let is_for_tests = Role::of(rule.pattern.as_str()) == Role::Test;
        let first_word = name.split_once('*').map(|(start, _)| start);
        let first_word = first_word.filter(|start| start.ends_with(char::is_lowercase));
        let is_named = move |file: &File| {
            let rest = first_word.and_then(|word| file.name().strip_prefix(word));
            let splits_a_word = rest.is_some_and(|rest| rest.starts_with(char::is_lowercase));
            glob.matches(file.name()) && !splits_a_word && (is_for_tests || !file.is_test)
        };
        return (format!("files called `{name}`"), Box::new(is_named));
    }
    match fixed_folder(rule.pattern.as_str()) {
        "" => ("files".to_owned(), Box::new(|file| rule.pattern.matches(&file.path))),
        folder => {
            let prefix = format!("{folder}/");
            (
                format!("files below `{prefix}`"),
                Box::new(move |file| file.path.starts_with(&prefix)),
            )
        }
    }
}

/// The folders that a pattern starts with, up to its first wildcard or its file name.
pub(in crate::conventions) fn fixed_folder(pattern: &str) -> &str {
    let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
    match pattern.split_once(WILDCARDS) {
        Some((fixed, _)) => split(fixed).0,
        None if split(pattern).1.contains('.') => split(pattern).0,
        None => pattern.trim_end_matches('/'),
    }
}
