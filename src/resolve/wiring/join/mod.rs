//! Puts the contributions of all files together. It reads no model, so it is simply run again
//! whenever one of them changes.

mod endpoints;
mod interfaces;
mod requests;
mod templates;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::endpoints::Endpoint;
use super::Contribution;
use super::contribution::Spot;
use crate::edge::EdgeKind;
use crate::resolve::{FileId, Files, NodeKey};

#[derive(Default)]
pub(crate) struct Joined {
    pub endpoints: Vec<Endpoint>,
    pub edges: Vec<JoinedEdge>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct JoinedEdge {
    pub source: NodeKey,
    pub kind: EdgeKind,
    /// `None` for that of the source's own name.
    pub line: Option<u32>,
    pub name: Option<String>,
    pub target: Option<NodeKey>,
}

pub(crate) fn join(files: &Files, mut contributions: Vec<(FileId, Contribution)>) -> Joined {
    contributions.sort_unstable_by_key(|&(file, _)| files.path(file));
    let all = Vec::from_iter(contributions.into_iter().map(|(_, contribution)| contribution));
    let endpoints = endpoints::of(&all);
    let mut edges = requests::edges(files, &all, &endpoints);
    edges.extend(signals(&all));
    edges.extend(templates::edges(files, &all));
    edges.extend(interfaces::edges(&all));
    let dispatches = all.iter().flat_map(|it| &it.dispatches);
    edges.extend(
        dispatches
            .map(|&(caller, called)| JoinedEdge::declared(caller, EdgeKind::Triggers, called)),
    );
    let mut seen = FxHashSet::default();
    edges.retain(|edge| seen.insert(edge.clone()));
    Joined { endpoints, edges }
}

fn signals(all: &[Contribution]) -> Vec<JoinedEdge> {
    let mut listeners: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for &(signal, listener) in all.iter().flat_map(|it| &it.listeners) {
        listeners.entry(signal).or_default().push(listener);
    }
    let edges = all.iter().flat_map(|it| &it.firings).flat_map(|(signal, spot)| {
        let fired = listeners.get(signal).into_iter().flatten();
        fired.map(|&listener| JoinedEdge::written(*spot, EdgeKind::Triggers, listener))
    });
    edges.collect()
}

impl JoinedEdge {
    fn written(Spot { source, line }: Spot, kind: EdgeKind, target: NodeKey) -> Self {
        Self { line: Some(line), ..Self::declared(source, kind, target) }
    }

    fn declared(source: NodeKey, kind: EdgeKind, target: NodeKey) -> Self {
        Self { source, kind, line: None, name: None, target: Some(target) }
    }

    fn spelt(Spot { source, line }: Spot, name: String) -> Self {
        Self { source, kind: EdgeKind::Spells, line: Some(line), name: Some(name), target: None }
    }
}

/// Those of `candidates` whose file shares the most folders with the file at `from`.
fn nearest<'f, T>(from: &str, candidates: Vec<T>, path: impl Fn(&T) -> &'f str) -> Vec<T> {
    let shared =
        |it: &T| from.split('/').zip(path(it).split('/')).take_while(|(a, b)| a == b).count();
    let most = candidates.iter().map(shared).max();
    candidates.into_iter().filter(|it| Some(shared(it)) == most).collect()
}
