//! Measures how alike two functions are, in time that is about linear in their length.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{Token, after_parameters, drop_overloads};
use crate::hash::stable_hash;

/// Tokens in a row that count as a shared piece of code.
const RUN: usize = 5;
/// A function with less substance is too short or too repetitive to call a copy.
const MIN_SUBSTANCE: usize = 16;
/// Places in the other function that are tried for each run.
const MAX_STARTS: usize = 8;
/// Bodies that share 60% of their runs agree in at least one band 98 times in 100.
const BANDS: usize = 16;
const BAND_WIDTH: usize = 3;

const MIN_SIMILARITY: f64 = 0.85;

pub(super) struct Body {
    tokens: Vec<Token>,
    /// How many different runs there are after the parameters.
    pub substance: usize,
    /// For each band, the least hashes of the runs (MinHash).
    sketch: [[u32; BAND_WIDTH]; BANDS],
}

impl Body {
    /// `None` if there is too little to compare.
    pub(super) fn new(mut tokens: Vec<Token>) -> Option<Self> {
        drop_overloads(&mut tokens);
        let runs: FxHashSet<u64> = after_parameters(&tokens).windows(RUN).map(shape_hash).collect();
        let substance = runs.len();
        if substance < MIN_SUBSTANCE {
            return None;
        }
        let mut sketch = [[u32::MAX; BAND_WIDTH]; BANDS];
        for run in runs {
            let mut hash = run;
            for least in sketch.as_flattened_mut() {
                hash = mix(hash, 1);
                *least = (*least).min(hash as u32);
            }
        }
        Some(Self { tokens, substance, sketch })
    }

    /// Whether it has a loop or a condition, and so does more than pass its arguments on.
    pub(super) fn has_logic(&self) -> bool {
        let keywords = [&b"if"[..], b"for", b"while"].map(|word| stable_hash(word) as u32);
        self.tokens.iter().any(|token| keywords.contains(&token.shape))
    }

    /// Keys of which similar bodies almost surely share one. The first is the whole shape.
    pub(super) fn buckets(&self) -> impl Iterator<Item = u64> {
        let bands =
            (1..).zip(&self.sketch).map(|(band, least)| least.iter().copied().fold(band, mix));
        [shape_hash(&self.tokens)].into_iter().chain(bands)
    }

    /// The share of both bodies' tokens that match under one renaming, in hundredths rounded down,
    /// if it reaches [`MIN_SIMILARITY`].
    pub(super) fn similarity(&self, other: &Self) -> Option<f64> {
        let (ours, theirs) = (self.tokens.len(), other.tokens.len());
        let share = |matched: usize| (200 * matched / (ours + theirs)) as f64 / 100.0;
        if share(ours.min(theirs)) < MIN_SIMILARITY || !self.resembles(other) {
            return None;
        }
        let pairs = align(&self.tokens, &other.tokens);
        Some(share(pairs.len() - renaming_conflicts(&pairs))).filter(|&s| s >= MIN_SIMILARITY)
    }

    /// A quick test that near copies pass with room to spare.
    fn resembles(&self, other: &Self) -> bool {
        let pairs = self.sketch.as_flattened().iter().zip(other.sketch.as_flattened());
        pairs.filter(|(a, b)| a == b).count() * 3 >= BANDS * BAND_WIDTH
    }
}

/// Pairs each stretch of `ours` with the longest unused stretch of `theirs` that has its shape.
fn align(ours: &[Token], theirs: &[Token]) -> Vec<(Token, Token)> {
    let mut starts: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for (start, run) in theirs.windows(RUN).enumerate() {
        starts.entry(shape_hash(run)).or_default().push(start);
    }
    let mut unused: Vec<_> = theirs.iter().copied().map(Some).collect();
    let mut pairs = Vec::new();
    let (mut at, mut expected) = (0, 0);
    while let Some(run) = ours.get(at..at + RUN) {
        let length_from = |start: usize| {
            let both = ours[at..].iter().zip(&unused[start..]);
            both.take_while(|(a, b)| b.is_some_and(|b| a.shape == b.shape)).count()
        };
        let starts = starts.get(&shape_hash(run)).map_or(&[][..], Vec::as_slice);
        let (before, after) = starts.split_at(starts.partition_point(|&start| start < expected));
        let nearest = after.iter().chain(before).take(MAX_STARTS);
        match nearest
            .map(|&start| (length_from(start), start))
            .min_by_key(|&(length, _)| Reverse(length))
        {
            Some((length @ RUN.., start)) => {
                let taken = unused[start..start + length].iter_mut().filter_map(Option::take);
                pairs.extend(ours[at..].iter().copied().zip(taken));
                (at, expected) = (at + length, start + length);
            }
            _ => at += 1,
        }
    }
    pairs
}

/// How many pairs of names go against the one-to-one renaming that most pairs follow.
fn renaming_conflicts(pairs: &[(Token, Token)]) -> usize {
    let mut names: Vec<_> =
        pairs.iter().map(|(a, b)| (a.name, b.name)).filter(|&(a, _)| a != 0).collect();
    names.sort_unstable();
    let mut renamings: Vec<_> = names.chunk_by(|a, b| a == b).collect();
    renamings.sort_by_key(|uses| Reverse(uses.len()));
    let (mut ours, mut theirs) = (FxHashSet::default(), FxHashSet::default());
    renamings.retain(|uses| {
        let (from, to) = uses[0];
        ours.contains(&from) || theirs.contains(&to) || !(ours.insert(from) && theirs.insert(to))
    });
    renamings.iter().map(|uses| uses.len()).sum()
}

fn shape_hash(tokens: &[Token]) -> u64 {
    tokens.iter().map(|token| token.shape).fold(0, mix)
}

fn mix(hash: u64, value: u32) -> u64 {
    let product = (hash ^ u64::from(value)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ (product >> 32)
}
