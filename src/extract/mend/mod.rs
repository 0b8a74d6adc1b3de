//! Code as it is while people work: with a merge conflict, or with a bracket still open.
//!
//! The parser's own recovery can lose most of a file to either. So the text is mended, with every
//! line where it was, and the grammar judges the outcome. The file keeps its diagnostic.

mod brackets;
mod conflicts;

use super::facts::SyntaxError;
use super::{FileFacts, TooComplex};
use crate::language::Language;

/// How many open brackets of one file are closed.
const MAX_ROUNDS: usize = 3;

pub(super) fn mended(
    language: Language,
    text: &str,
    extract: impl Fn(&str) -> Result<FileFacts, TooComplex>,
) -> Result<FileFacts, TooComplex> {
    let Some(family) =
        language.family().filter(|_| !matches!(language, Language::Vue | Language::Svelte))
    else {
        return match conflicts::resolved(text).filter(|_| language != Language::Markdown) {
            Some((text, found)) => extract(&text).map(|facts| with_errors(facts, found)),
            None => extract(text),
        };
    };
    let mut best = extract(text);
    // Markers inside a string are no conflict, and leave the file valid.
    if best.as_ref().is_ok_and(|facts| facts.syntax_errors.is_empty()) {
        return best;
    }
    let (mut text, mut found) = match conflicts::resolved(text) {
        Some((text, found)) => {
            best = extract(&text);
            (text, found)
        }
        None => (text.to_owned(), Vec::new()),
    };
    for _ in 0..MAX_ROUNDS {
        let mut improvement = None;
        for (candidate, error) in brackets::closings(family, &text) {
            if best.as_ref().is_ok_and(|facts| facts.syntax_errors.is_empty()) {
                break;
            }
            let Ok(facts) = extract(&candidate) else { continue };
            if best.as_ref().ok().is_none_or(|best| merit(&facts) > merit(best)) {
                (best, improvement) = (Ok(facts), Some((candidate, error)));
            }
        }
        let Some((candidate, error)) = improvement else { break };
        text = candidate;
        found.push(error);
    }
    best.map(|facts| with_errors(facts, found))
}

fn merit(facts: &FileFacts) -> impl Ord + use<> {
    (
        facts.syntax_errors.is_empty(),
        facts.symbols.len(),
        std::cmp::Reverse(facts.syntax_errors.len()),
    )
}

fn with_errors(mut facts: FileFacts, mended: Vec<SyntaxError>) -> FileFacts {
    facts.syntax_errors.extend(mended);
    facts.syntax_errors.sort_by_key(|error| error.line);
    facts
}
