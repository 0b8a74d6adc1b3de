//! Scores nodes by how near their vectors are to the query's.

use rustc_hash::FxHashMap;

use super::files::Files;
use super::query::Query;
use super::rank::{Rule, Score, Scores, Tiebreak, decaying_sum};
use super::{Kind, Mode, Search};
use crate::graph::Key;
use crate::semantic::{Likeness, Space};
use crate::{Result, SymbolKind};

// The most points that each rule gives, before emphasis.
const MEANING_POINTS: f64 = 500.0;
const FILE_POINTS: f64 = 500.0;
const MAX_EMPHASIS: f64 = 2.0;

/// Models differ in the range of their cosines, so a cosine is measured from the first one that is
/// not among this many.
const NEAREST: usize = 100;

/// The share of definitions that may lack a vector before a hybrid search says so.
const TOLERATED_CHANGES: f64 = 0.1;

/// The nodes that pass a search's filters, compared with its text.
pub(super) struct Meanings {
    /// With their cosines, the nearest first.
    embedded: Vec<(f64, Likeness)>,
    changed: Vec<Key>,
    limit: usize,
}

impl Meanings {
    /// `None` if there is no space to search, or no word to search for.
    pub(super) fn new(
        space: Result<Option<Space>>,
        query: &Query,
        files: &Files,
        search: &Search,
    ) -> Result<Option<Self>> {
        let Some(space) = space?.filter(|_| !query.terms.is_empty()) else { return Ok(None) };
        let nodes = space.compare(&space.locate(query.text)?)?;
        let stands_in = [Kind::Node(SymbolKind::File), Kind::Edge];
        let is_any_kind =
            search.kinds.is_empty() || stands_in.iter().any(|kind| search.kinds.contains(kind));
        let is_wanted = |node: &Likeness| {
            files.contains(node.key)
                && (is_any_kind || search.kinds.contains(&Kind::Node(node.kind)))
        };
        let (mut embedded, mut changed) = (Vec::new(), Vec::new());
        for node in nodes.into_iter().filter(is_wanted) {
            match node.cosine {
                Some(cosine) => embedded.push((f64::from(cosine), node)),
                None => changed.push(node.key),
            }
        }
        embedded.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(Some(Self { embedded, changed, limit: search.limit }))
    }

    /// Adds to the scores that keywords gave, if any.
    pub(super) fn score(&self, query: &Query, scores: &mut Scores) {
        let emphasis = emphasis(query, scores);
        let mut strengths = self.of_changed(scores);
        for (node, strength) in self.nearest() {
            scores.entry(node.key).or_insert_with(|| {
                let place = Tiebreak::new(node.key, node.line);
                Score { place, ..Score::default() }
            });
            strengths.push((node.key, Rule::Meaning, strength));
        }
        strengths.sort_by(|a, b| b.2.total_cmp(&a.2));

        let mut by_file: FxHashMap<Key, Vec<f64>> = FxHashMap::default();
        for (key, rule, strength) in strengths {
            scores
                .entry(key)
                .or_default()
                .add(rule, (emphasis * MEANING_POINTS * strength).max(1.0));
            by_file.entry(key.file()).or_default().push(strength);
        }
        let sums = by_file.into_iter().map(|(file, all)| (file, decaying_sum(all.into_iter())));
        let sums = FxHashMap::from_iter(sums);
        let best = sums.values().copied().fold(0.0, f64::max);
        for (key, score) in scores {
            if let Some(sum) = sums.get(&key.file()) {
                score.add(Rule::FileMeaning, emphasis * FILE_POINTS * sum / best);
            }
        }
    }

    /// Says how much has no vector, if the search suffers from that.
    pub(super) fn warning(&self, mode: Mode) -> Option<String> {
        let tolerated = if mode == Mode::Hybrid { TOLERATED_CHANGES } else { 0.0 };
        let (changed, all) = (self.changed.len(), self.changed.len() + self.embedded.len());
        (changed as f64 > tolerated * all as f64).then(|| {
            format!(
                "{changed} of {all} definitions changed since `cairn embed`, \
                 and can be found only by keyword"
            )
        })
    }

    /// Each with a strength above 0 and up to 1.
    fn nearest(&self) -> impl Iterator<Item = (&Likeness, f64)> {
        let cosine_at = |rank: usize| self.embedded.get(rank).map_or(0.0, |node| node.0.max(0.0));
        let count = NEAREST.max(self.limit);
        let (best, floor) = (cosine_at(0), cosine_at(count));
        let nearest = self.embedded.iter().take_while(move |(cosine, _)| *cosine > floor);
        nearest.map(move |(cosine, node)| (node, (cosine - floor) / (best - floor)))
    }

    /// What has no vector is taken to be as near as its keywords suggest, or it would always lose.
    fn of_changed(&self, scores: &Scores) -> Vec<(Key, Rule, f64)> {
        let best = scores.values().map(Score::total).max().unwrap_or(1) as f64;
        let strength =
            |key: &Key| Some((*key, Rule::Unembedded, scores.get(key)?.total() as f64 / best));
        self.changed.iter().filter_map(strength).collect()
    }
}

/// The best keyword hit has full points however little of the query it has. So the fewer of the
/// words any one hit has, the more meaning counts.
fn emphasis(query: &Query, scores: &Scores) -> f64 {
    let words = query.terms.iter().filter(|term| !term.is_joined).count();
    let matched = |score: &Score| {
        score.parts.iter().filter(|(rule, _)| matches!(rule, Rule::Keyword(_))).count()
    };
    let most_matched = scores.values().map(matched).max().unwrap_or(0);
    (words as f64 / most_matched as f64).sqrt().clamp(1.0, MAX_EMPHASIS)
}
