//! Steps along the edges of `v_edges`.

use rustc_hash::FxHashSet;

use super::{Graph, Key, Link, Links, Scope, Symbol};
use crate::Result;
use crate::edge::EdgeKind;

/// Which edges a walk follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Direction {
    /// All of them.
    Both,
    /// Those that enter a node.
    Incoming,
    /// Those that leave a node.
    Outgoing,
}

/// An edge of `v_edges`, with both its ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edge {
    /// The node that it leaves.
    pub source: Symbol,
    /// The node that it enters.
    pub target: Symbol,
    /// How the source bears on the target.
    pub kind: EdgeKind,
    /// The line in the source's file that gives rise to it.
    pub line: u32,
}

impl Graph<'_> {
    /// The edges at a node, by the path and line of their source.
    pub(crate) fn edges(self, node: Key, direction: Direction) -> Result<Vec<Edge>> {
        let edge = |Link { source, target, kind, line, .. }| {
            Ok(Edge { source: self.symbol(source)?, target: self.symbol(target)?, kind, line })
        };
        let mut links = self.links_at(node, direction)?;
        links.sort_by_key(|link| link.line);
        let mut seen = FxHashSet::default();
        links.retain(|link| {
            let line = (link.kind != EdgeKind::RelatedTo).then_some(link.line);
            seen.insert((link.source, link.target, link.kind, line))
        });
        let mut edges = links.into_iter().map(edge).collect::<Result<Vec<_>>>()?;
        edges.sort_by(|a, b| a.rank().cmp(&b.rank()));
        Ok(edges)
    }

    /// `start`, and then what lies within `depth` steps of it, the nearest first.
    pub(crate) fn around(
        self,
        start: &[Symbol],
        depth: u32,
        direction: Direction,
        scope: &Scope,
    ) -> Result<Vec<Symbol>> {
        let mut seen: FxHashSet<Key> = start.iter().map(|symbol| symbol.key).collect();
        let mut found = start.to_vec();
        let mut visited = 0;
        for _ in 0..depth {
            let mut next = Vec::new();
            for symbol in &found[visited..] {
                let links = self.links_at(symbol.key, direction)?;
                next.extend(links.iter().flat_map(|link| [link.source, link.target]));
            }
            visited = found.len();
            for key in next.into_iter().filter(|&key| seen.insert(key)) {
                found.extend(Some(self.symbol(key)?).filter(|symbol| scope.contains(&symbol.path)));
            }
            if visited == found.len() {
                break;
            }
            found[visited..].sort_by(|a, b| a.node_id.cmp(&b.node_id));
        }
        Ok(found)
    }

    fn links_at(self, node: Key, direction: Direction) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        if direction != Direction::Incoming {
            links.extend(self.links(Links::From(node))?);
        }
        if direction != Direction::Outgoing {
            links.extend(self.links(Links::To(node))?);
        }
        Ok(links)
    }
}

impl Edge {
    fn rank(&self) -> impl Ord {
        let Self { source, target, kind, line } = self;
        (&source.path, line, &source.node_id, &target.node_id, <&str>::from(kind))
    }
}
