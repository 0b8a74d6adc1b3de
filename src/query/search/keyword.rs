//! Scores chunks by BM25, and by what their files have of the query.

use rustc_hash::FxHashMap;

use super::files::Files;
use super::paths;
use super::query::Query;
use super::rank::{Place, Rule, Score, Scores};
use crate::query::Key;
use crate::{Index, Result};

// The most points that each rule gives.
const KEYWORD_POINTS: f64 = 1000.0;
const FILE_POINTS: f64 = 1000.0;
const FILE_NAME_POINTS: f64 = 300.0;
const FOLDER_POINTS: f64 = 150.0;

/// What each further chunk counts towards its file, as a share of the one before.
const CHUNK_DECAY: f64 = 0.7;

/// A chunk with some of the terms.
struct Chunk {
    key: Key,
    place: Place,
    /// Each term's position in the query, and its BM25.
    terms: Vec<(usize, f64)>,
}

impl Chunk {
    fn relevance(&self) -> f64 {
        self.terms.iter().map(|&(_, relevance)| relevance).sum()
    }
}

pub(super) fn score(index: &Index, query: &Query, files: &Files) -> Result<Scores> {
    let mut by_file: FxHashMap<Key, Vec<Chunk>> = FxHashMap::default();
    for chunk in matching_chunks(index, query, files)? {
        by_file.entry(chunk.key.file()).or_default().push(chunk);
    }
    let mut groups = Vec::from_iter(by_file.into_values());
    for chunks in &mut groups {
        chunks.sort_by(|a, b| b.relevance().total_cmp(&a.relevance()));
    }
    let best_chunk = groups.iter().map(|chunks| chunks[0].relevance()).fold(0.0, f64::max);
    let best_file = groups.iter().map(|chunks| decaying_sum(chunks)).fold(0.0, f64::max);

    let mut scores = Scores::default();
    for chunks in &groups {
        let path = &files.file(chunks[0].key).path;
        let file_points = FILE_POINTS * decaying_sum(chunks) / best_file;
        let name_points = FILE_NAME_POINTS * paths::share_of_name_in_query(path, query);
        let folder_points =
            if paths::has_folder_in_query(path, query) { FOLDER_POINTS } else { 0.0 };
        for chunk in chunks {
            let mut score = Score { place: chunk.place, ..Score::default() };
            for &(term, relevance) in &chunk.terms {
                score.add(Rule::Keyword(term), (KEYWORD_POINTS * relevance / best_chunk).max(1.0));
            }
            score.add(Rule::File, file_points);
            score.add(Rule::FileName, name_points);
            score.add(Rule::Folder, folder_points);
            scores.insert(chunk.key, score);
        }
    }
    Ok(scores)
}

/// BM25 is a sum over terms, so asking for one at a time gives the same total, and its parts.
fn matching_chunks(index: &Index, query: &Query, files: &Files) -> Result<Vec<Chunk>> {
    let mut select = index.db().prepare(
        "SELECT symbol, line, symbol & 0xFFFFFFFF, -bm25(fts, 5.0, 2.0, 1.0)
         FROM fts CROSS JOIN chunks ON chunks.id = fts.rowid WHERE fts MATCH ?",
    )?;
    let mut chunks = FxHashMap::default();
    for (position, term) in query.terms.iter().enumerate() {
        let mut rows = select.query([term.phrase()])?;
        while let Some(row) = rows.next()? {
            let (key, line, name_hash, relevance) = row.try_into()?;
            let place = Place { line, name_hash };
            if files.contains(key) {
                let chunk = chunks.entry(key).or_insert(Chunk { key, place, terms: Vec::new() });
                chunk.terms.push((position, relevance));
            }
        }
    }
    Ok(chunks.into_values().collect())
}

fn decaying_sum(best_first: &[Chunk]) -> f64 {
    best_first.iter().rev().fold(0.0, |rest, chunk| chunk.relevance() + CHUNK_DECAY * rest)
}
