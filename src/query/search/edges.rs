//! Finds edges by the scores of their ends, and by their kind.

use std::cmp::Reverse;

use rusqlite::Connection;
use rustc_hash::{FxHashMap, FxHashSet};

use super::query::Query;
use super::rank::Scores;
use super::scope::Scope;
use super::{Edge, Hit, Kind, Reason, Search, Subject};
use crate::Result;
use crate::text::clip;

const KIND_POINTS: i64 = 500;

#[derive(Default)]
pub(super) struct Edges {
    /// The best first, up to the limit.
    pub best: Vec<Hit>,
    pub matched: usize,
    pub searched: usize,
}

pub(super) fn search(
    db: &Connection,
    query: &Query,
    scope: &Scope,
    scores: &Scores,
    search: &Search,
) -> Result<Edges> {
    if !search.kinds.contains(&Kind::Edge) {
        return Ok(Edges::default());
    }
    let ends = by_node_id(db, scores)?;
    let paths: FxHashSet<&str> = scope.paths().collect();
    let mut searched = 0;
    let mut matches = Vec::new();
    let mut select =
        db.prepare("SELECT DISTINCT path, line, source_id, target_id, kind FROM v_edges")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let (path, line, source, target, kind): (String, u32, _, _, _) = row.try_into()?;
        if !paths.contains(path.as_str()) {
            continue;
        }
        searched += 1;
        let edge = Edge { source, target, kind };
        let score: i64 = points(&edge, query, &ends).map(|(.., points)| points).sum();
        if score > 0 {
            matches.push((score, path, line, edge));
        }
    }
    matches.sort_by(|a, b| order(a).cmp(&order(b)));
    let matched = matches.len();
    let hit = |(score, path, line, edge)| {
        let term = clip(query.text, 120);
        let reason = |(field, text, weight): (_, &str, _)| Reason {
            field,
            term: term.clone(),
            weight,
            text: text.to_owned(),
        };
        let mut reasons: Vec<_> = points(&edge, query, &ends).map(reason).collect();
        reasons.sort_by_key(|reason| Reverse(reason.weight));
        let id = id(&edge, line);
        Hit { id, path, line, subject: Subject::Edge(edge), matching_line: None, score, reasons }
    };
    Ok(Edges { best: matches.into_iter().take(search.limit).map(hit).collect(), matched, searched })
}

fn order((score, path, line, edge): &(i64, String, u32, Edge)) -> impl Ord {
    (Reverse(score), path, line, &edge.source, &edge.target, &edge.kind)
}

fn by_node_id(db: &Connection, scores: &Scores) -> Result<FxHashMap<String, i64>> {
    let mut select = db.prepare("SELECT node_id FROM symbols WHERE id = ?")?;
    let mut totals = FxHashMap::default();
    for (node, score) in scores {
        totals.insert(select.query_row([node.0], |row| row.get(0))?, score.total());
    }
    Ok(totals)
}

/// The field, text and weight of each reason for an edge.
fn points<'e>(
    edge: &'e Edge,
    query: &Query,
    ends: &FxHashMap<String, i64>,
) -> impl Iterator<Item = (&'static str, &'e str, i64)> {
    let end = |id: &'e String| Some(("neighbor", id.as_str(), *ends.get(id)?));
    let verb = edge.kind.split('-').next().unwrap_or_default();
    let kind = query.has(verb).then_some(("edgeKind", edge.kind.as_str(), KIND_POINTS));
    [end(&edge.source), end(&edge.target), kind].into_iter().flatten()
}

fn id(Edge { source, target, kind }: &Edge, line: u32) -> String {
    match kind.as_str() {
        "calls" => format!("{source}--calls-->{target}@{line}"),
        _ => format!("{source}--{kind}-->{target}"),
    }
}
