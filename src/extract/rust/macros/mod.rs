//! Lets the parser see the code in a macro's arguments, which to the grammar are mere tokens.
//!
//! Each invocation is disguised as ordinary code with the same offsets: `vec![a(); 2]` becomes the
//! call `vec (a(), 2)`, and `cfg_unix! { mod unix; }` becomes `cfg_unix! {}mod unix;`. An
//! invocation whose disguise does not parse stays as it was written.

mod disguise;
mod repair;
mod tokens;

use std::ops::Range;
use std::sync::LazyLock;

use self::disguise::Disguise;
pub(super) use self::disguise::{has_arms, takes_pattern};
pub(super) use self::tokens::{is_word, tokens};
use super::kind::Kind;
use crate::extract::TooComplex;
use crate::extract::syntax::{Grammar, Tree};

static GRAMMAR: LazyLock<Grammar<Kind>> =
    LazyLock::new(|| Grammar::new(tree_sitter_rust::LANGUAGE.into()));

/// How likely a disguise is to be the cause of a syntax error.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Suspicion {
    /// The parser may report an error some way from its cause.
    Remote,
    AroundAnother,
    Innermost,
}

pub(super) fn parse(text: &str) -> Result<Tree<'_, Kind>, TooComplex> {
    let mut disguises = disguise::find(text);
    let mut best = parse_with(text, &disguises, &[])?;
    let rejected = repair::rejected(text, &merged(&best.errors));
    if !rejected.is_empty() {
        best = best.or_better(parse_with(text, &disguises, &rejected)?);
    }
    for enough in [Suspicion::Innermost, Suspicion::AroundAnother, Suspicion::Remote] {
        if !best.has_errors() {
            break;
        }
        let before = disguises.len();
        give_up(&mut disguises, &merged(&best.errors), enough);
        if disguises.len() < before {
            best = best.or_better(parse_with(text, &disguises, &rejected)?);
        }
    }
    Ok(best)
}

/// `disguises` are in the order in which they end, so each comes after those inside it.
fn give_up(disguises: &mut Vec<Disguise>, errors: &[Range<usize>], enough: Suspicion) {
    let mut last_suspect = None;
    disguises.retain(|Disguise { range, .. }| {
        let suspicion = if !overlaps(errors, range) {
            Suspicion::Remote
        } else if last_suspect.replace(range.start) > Some(range.start) {
            Suspicion::AroundAnother
        } else {
            Suspicion::Innermost
        };
        suspicion < enough
    });
}

fn parse_with<'s>(
    text: &'s str,
    disguises: &[Disguise],
    blanked: &[Range<usize>],
) -> Result<Tree<'s, Kind>, TooComplex> {
    let mut bytes = text.as_bytes().to_vec();
    for &(at, replacement) in disguises.iter().flat_map(|disguise| &disguise.edits) {
        bytes[at..at + replacement.len()].copy_from_slice(replacement.as_bytes());
    }
    blanked.iter().for_each(|range| bytes[range.clone()].fill(b' '));
    GRAMMAR.parse(text, &bytes)
}

/// Without the errors that lie inside another, so that starts and ends both ascend.
fn merged(errors: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut outer = errors.to_vec();
    outer.dedup_by(|inner, outer| inner.end <= outer.end);
    outer
}

fn overlaps(errors: &[Range<usize>], range: &Range<usize>) -> bool {
    let first = errors.partition_point(|error| error.end < range.start);
    errors.get(first).is_some_and(|error| error.start <= range.end)
}
