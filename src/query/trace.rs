//! The shortest ways from one target to another, over every kind of edge.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::caveat::{Caveat, CaveatKind};
use crate::edge::{EdgeKind, Reason};
use crate::graph::{Graph, Key, Links, Mentions, Symbol};
use crate::text::counted;
use crate::{Result, SymbolKind};

/// Ways from one node to another.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// All of the same length.
    pub results: Vec<Way>,
    /// Why there may be a way, if none was found.
    pub caveats: Vec<Caveat>,
}

/// The nodes along one way.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Way {
    /// From the start to the end.
    pub steps: Vec<Step>,
}

/// One node of a [`Way`].
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Step {
    /// Its id.
    pub node_id: String,
    /// Its file, relative to the root.
    pub path: String,
    /// The line of its name.
    pub line: u32,
    /// How the step before leads here, such as `calls`. The first step has `start`, or the kind of
    /// entry that it is.
    pub kind: String,
    /// The route that a request takes, or what makes the first step an entry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

/// An edge into a node of the search.
#[derive(Clone)]
struct Arrival {
    from: Key,
    kind: &'static str,
    detail: Option<String>,
}

impl Step {
    pub(crate) fn new(symbol: Symbol, kind: &str, detail: Option<String>) -> Self {
        let Symbol { node_id, path, line, .. } = symbol;
        Self { node_id, path, line, kind: kind.to_owned(), detail }
    }
}

pub(crate) fn trace(graph: Graph, from: &str, to: &str, limit: usize) -> Result<Trace> {
    let keys = |target| -> Result<Vec<Key>> {
        Ok(graph.with_members(&graph.resolve_target(target)?)?.iter().map(|it| it.key).collect())
    };
    let (mut level, goals) = (keys(from)?, keys(to)?);
    let mut arrivals: FxHashMap<Key, Vec<Arrival>> =
        level.iter().map(|&key| (key, Vec::new())).collect();
    let mut unresolved = 0;
    while !level.is_empty() && !goals.iter().any(|goal| arrivals.contains_key(goal)) {
        let (mut next, mut is_next) = (Vec::new(), FxHashSet::default());
        for from in level {
            for (key, arrival) in onward(graph, from, &mut unresolved)? {
                if !arrivals.contains_key(&key) && is_next.insert(key) {
                    next.push(key);
                }
                let known = arrivals.entry(key).or_default();
                if is_next.contains(&key) && known.iter().all(|it| it.from != from) {
                    known.push(arrival);
                }
            }
        }
        level = next;
    }
    let results = ways(graph, &arrivals, &goals, limit)?;
    let doubt = (results.is_empty() && unresolved > 0).then(|| {
        let message = format!("{} on the way cannot be followed", counted(unresolved, "call"));
        Caveat::new(CaveatKind::Unresolved, message)
    });
    Ok(Trace { results, caveats: Vec::from_iter(doubt) })
}

/// Where one step from a node leads, calls first.
fn onward(graph: Graph, from: Key, unresolved: &mut usize) -> Result<Vec<(Key, Arrival)>> {
    let arrival = |kind, detail| Arrival { from, kind, detail };
    let mut mentions = graph.mentions(Mentions::By(from))?;
    mentions.sort_by_key(|mention| mention.kind.shown() == EdgeKind::References);
    let mut found = Vec::new();
    for mention in mentions.into_iter().filter(|it| it.kind != EdgeKind::Overrides) {
        let is_open = mention.kind == EdgeKind::Calls
            && mention.reason.is_some_and(|it| it != Reason::External);
        *unresolved += usize::from(is_open);
        let route = mention.name.filter(|_| mention.kind == EdgeKind::Requests);
        found.extend(mention.target.map(|key| (key, arrival(mention.kind.shown().into(), route))));
    }
    let overriding =
        graph.mentions(Mentions::Of(from))?.into_iter().filter(|it| it.kind == EdgeKind::Overrides);
    let mut others = Vec::from_iter(overriding.map(|it| (it.source, "overridden-by")));
    if from.is_file() {
        let links = graph.links(Links::From(from))?.into_iter();
        let implied = links.filter(|it| {
            matches!(it.kind, EdgeKind::Defines | EdgeKind::Imports | EdgeKind::DependsOn)
        });
        others.extend(implied.map(|it| (it.target, it.kind.into())));
    } else if matches!(graph.kind_of(from)?, SymbolKind::Const | SymbolKind::Variable) {
        // What a variable's value declares inline is a part of it.
        let inside = graph.stubs_in(from)?.into_iter().filter(|it| it.parent == from);
        others.extend(inside.map(|it| (it.key, EdgeKind::Defines.into())));
    }
    let mut named = others
        .into_iter()
        .map(|(key, kind)| Ok((graph.node_id(key)?, kind, key)))
        .collect::<Result<Vec<_>>>()?;
    named.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
    found.extend(named.into_iter().map(|(_, kind, key)| (key, arrival(kind, None))));
    Ok(found)
}

/// At most `limit` ways back from the `goals` that were reached.
fn ways(
    graph: Graph,
    arrivals: &FxHashMap<Key, Vec<Arrival>>,
    goals: &[Key],
    limit: usize,
) -> Result<Vec<Way>> {
    let reached = goals.iter().rev().filter(|goal| arrivals.contains_key(goal));
    let mut pending = Vec::from_iter(reached.map(|&goal| (goal, Vec::new())));
    let mut ways = Vec::new();
    while let Some((key, later)) = pending.pop().filter(|_| ways.len() < limit) {
        let with_step = |kind, detail| -> Result<Vec<Step>> {
            Ok([Step::new(graph.symbol(key)?, kind, detail)]
                .into_iter()
                .chain(later.clone())
                .collect())
        };
        if arrivals[&key].is_empty() {
            ways.push(Way { steps: with_step("start", None)? });
        }
        for Arrival { from, kind, detail } in arrivals[&key].iter().take(limit).rev() {
            pending.push((*from, with_step(kind, detail.clone())?));
        }
    }
    Ok(ways)
}
