//! The neighbourhood of one node.

use rustc_hash::FxHashSet;

use super::graph::{Edge, Graph, Links, Node};
use super::{Key, Scope, Symbol};
use crate::{Index, Result};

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

/// The nodes within some steps of a target, and all edges between them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slice {
    /// What the target names.
    pub focus: Symbol,
    /// The focus is among its nodes.
    pub graph: Graph,
}

/// One node and what touches it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lookup {
    /// What the target names.
    pub focus: Symbol,
    /// Its doc comment.
    pub doc: Option<String>,
    /// The edges that enter it, by id.
    pub incoming: Vec<Edge>,
    /// The edges that leave it, by id.
    pub outgoing: Vec<Edge>,
    /// The other nodes within the given number of steps in either direction, by id.
    pub neighbors: Vec<Node>,
}

impl Index {
    /// Describes `target`, with its neighbours up to `depth` steps away.
    pub fn lookup(&self, target: &str, depth: u32, scope: &Scope) -> Result<Lookup> {
        let mut start = self.resolve_target_in(target, scope)?;
        let neighbors = self.around(&start, depth, Direction::Both, scope)?.split_off(start.len());
        let adjacent = self.around(&start, 1, Direction::Both, scope)?;
        let edges = |side: fn(Key) -> Links| -> Result<_> {
            let links = start.iter().map(|symbol| self.links(side(symbol.key)));
            Ok(Graph::new(&adjacent, links.collect::<Result<Vec<_>>>()?.concat()).edges)
        };
        let (incoming, outgoing) = (edges(Links::To)?, edges(Links::From)?);
        let mut focus = start.swap_remove(0);
        self.add_descriptions([&mut focus])?;
        let doc =
            self.select("SELECT doc FROM symbols WHERE id = ?1", [focus.key], |r| r.get(0))?;
        Ok(Lookup {
            focus,
            doc: doc.into_iter().next().flatten(),
            incoming,
            outgoing,
            neighbors: Graph::new(&neighbors, Vec::new()).nodes,
        })
    }

    /// The part of the graph within `depth` steps of `target`.
    pub fn slice(
        &self,
        target: &str,
        depth: u32,
        direction: Direction,
        scope: &Scope,
    ) -> Result<Slice> {
        let mut start = self.resolve_target_in(target, scope)?;
        let graph = self.graph_between(&self.around(&start, depth, direction, scope)?)?;
        Ok(Slice { focus: start.swap_remove(0), graph })
    }

    pub(super) fn graph_between(&self, symbols: &[Symbol]) -> Result<Graph> {
        let mut links = Vec::new();
        for symbol in symbols {
            links.extend(self.links(Links::From(symbol.key))?);
        }
        Ok(Graph::new(symbols, links))
    }

    /// `start`, and then what lies within `depth` steps of it.
    pub(super) fn around(
        &self,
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
                if direction != Direction::Incoming {
                    next.extend(
                        self.links(Links::From(symbol.key))?.iter().map(|link| link.target),
                    );
                }
                if direction != Direction::Outgoing {
                    next.extend(self.links(Links::To(symbol.key))?.iter().map(|link| link.source));
                }
            }
            visited = found.len();
            for key in next.into_iter().filter(|&key| seen.insert(key)) {
                found.extend(Some(self.symbol(key)?).filter(|symbol| scope.contains(&symbol.path)));
            }
        }
        Ok(found)
    }
}
