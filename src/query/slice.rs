//! The neighbourhood of one node.

use super::graph::{Edge, Node, Subgraph};
use crate::Result;
pub use crate::graph::Direction;
use crate::graph::{Graph, Key, Links, Scope, Symbol};

/// The nodes within some steps of a target, and all edges between them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slice {
    /// What the target names.
    pub focus: Symbol,
    /// The focus is among its nodes.
    pub graph: Subgraph,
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

pub(crate) fn lookup(graph: Graph, target: &str, depth: u32, scope: &Scope) -> Result<Lookup> {
    let mut start = graph.resolve_target_in(target, scope)?;
    let neighbors = graph.around(&start, depth, Direction::Both, scope)?.split_off(start.len());
    let adjacent = graph.around(&start, 1, Direction::Both, scope)?;
    let edges = |side: fn(Key) -> Links| -> Result<_> {
        let links = start.iter().map(|symbol| graph.links(side(symbol.key)));
        Ok(Subgraph::new(&adjacent, links.collect::<Result<Vec<_>>>()?.concat()).edges)
    };
    let (incoming, outgoing) = (edges(Links::To)?, edges(Links::From)?);
    let mut focus = start.swap_remove(0);
    graph.add_descriptions([&mut focus])?;
    Ok(Lookup {
        doc: graph.doc(focus.key)?,
        focus,
        incoming,
        outgoing,
        neighbors: Subgraph::new(&neighbors, Vec::new()).nodes,
    })
}

pub(crate) fn slice(
    graph: Graph,
    target: &str,
    depth: u32,
    direction: Direction,
    scope: &Scope,
) -> Result<Slice> {
    let mut start = graph.resolve_target_in(target, scope)?;
    let graph = Subgraph::between(graph, &graph.around(&start, depth, direction, scope)?)?;
    Ok(Slice { focus: start.swap_remove(0), graph })
}
