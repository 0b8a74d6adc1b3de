//! Finds edges by the scores of their ends, and by their kind.

use std::cmp::Reverse;

use super::files::Files;
use super::query::Query;
use super::rank::Scores;
use super::{Hit, Kind, Reason, Search, Subject};
use crate::Result;
use crate::graph::{Graph, Link, Links};
use crate::query::graph::{Edge, EdgeKind, label, precedence};

const KIND_POINTS: i64 = 500;

#[derive(Default)]
pub(super) struct Edges {
    /// The best first, up to the limit.
    pub best: Vec<Hit>,
    pub matched: usize,
    pub searched: usize,
}

pub(super) fn search(
    graph: Graph,
    query: &Query,
    files: &Files,
    scores: &Scores,
    search: &Search,
) -> Result<Edges> {
    if !search.kinds.contains(&Kind::Edge) {
        return Ok(Edges::default());
    }
    let ids = graph.node_ids()?;
    let mut links = graph.links(Links::All)?;
    links.retain(|link| files.contains(link.source) && ids.contains_key(&link.target));
    let ends = |link: &Link| [link.source, link.target].map(|end| ids[&end].as_str());
    let edge = |link: &Link| Edge::new(link, &ids[&link.source], &ids[&link.target]);

    // As in the graph, links that share an id are one edge.
    links.sort_by_cached_key(|link| (precedence(link), link.line));
    links.sort_by_cached_key(|link| edge(link).id);
    links.dedup_by_key(|link| edge(link).id);

    let points = |link: &Link| {
        let [source, target] = ends(link);
        let end = |key, id| Some(("neighbor", id, scores.get(&key)?.total()));
        let names = [label(link), EdgeKind::from(link.kind).into()];
        let is_named = |name: &&str| name.split('-').all(|word| query.has(word));
        let kind = names.into_iter().find(is_named).map(|name| ("edgeKind", name, KIND_POINTS));
        [end(link.source, source), end(link.target, target), kind].into_iter().flatten()
    };
    let score = |link: &Link| points(link).map(|(.., points)| points).sum::<i64>();
    let mut matches: Vec<&Link> = links.iter().filter(|link| score(link) > 0).collect();
    matches.sort_by_cached_key(|link| {
        (Reverse(score(link)), &files.file(link.source).path, link.line)
    });

    let hit = |link: &&Link| {
        let reason = |(field, text, weight): (_, &str, _)| Reason {
            field,
            term: query.shown(),
            weight,
            text: text.to_owned(),
        };
        let mut reasons: Vec<_> = points(link).map(reason).collect();
        reasons.sort_by_key(|reason| Reverse(reason.weight));
        let edge = edge(link);
        Hit {
            id: edge.id.clone(),
            path: files.file(link.source).path.clone(),
            line: link.line,
            subject: Subject::Edge(edge),
            matching_line: None,
            score: score(link),
            reasons,
        }
    };
    let best = matches.iter().take(search.limit).map(hit).collect();
    Ok(Edges { best, matched: matches.len(), searched: links.len() })
}
