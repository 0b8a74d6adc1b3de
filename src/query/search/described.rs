//! Scores nodes by the words of their descriptions, which are not in the index.

use super::files::Files;
use super::query::Query;
use super::rank::{Place, Rule, Score, Scores};
use crate::authored::descriptions::Descriptions;
use crate::query::Key;
use crate::{Index, Result, words};

/// For a description that has every term.
const DESCRIPTION_POINTS: f64 = 1000.0;

pub(super) fn score(
    index: &Index,
    query: &Query,
    files: &Files,
    scores: &mut Scores,
) -> Result<()> {
    let descriptions = Descriptions::load(index.project())?;
    let mut matches = Vec::new();
    let mut counts = vec![0; query.terms.iter().take_while(|term| !term.is_joined).count()];
    for description in descriptions.iter() {
        let words = words::of(&description.text.to_lowercase());
        let has = |&term: &usize| words.split(' ').any(|word| query.terms[term].is_like(word));
        let terms: Vec<_> = (0..counts.len()).filter(has).collect();
        terms.iter().for_each(|&term| counts[term] += 1);
        matches.extend((!terms.is_empty()).then_some((&description.id, terms)));
    }
    let total = descriptions.iter().len() as f64;
    let rarity = |term: usize| (1.0 + total / f64::from(counts[term] + 1)).ln();
    let whole_query: f64 = (0..counts.len()).map(rarity).sum();
    for (id, terms) in matches {
        let query = "SELECT id, line, id & 0xFFFFFFFF FROM symbols WHERE node_id = ?1";
        let found: Option<(Key, u32, u32)> = index.select(query, [id], |row| row.try_into())?.pop();
        if let Some((key, line, name_hash)) = found.filter(|&(key, ..)| files.contains(key)) {
            let share = terms.into_iter().map(rarity).sum::<f64>() / whole_query;
            let place = Place { line, name_hash };
            let score = scores.entry(key).or_insert(Score { place, ..Score::default() });
            score.add(Rule::Description, DESCRIPTION_POINTS * share);
        }
    }
    Ok(())
}
