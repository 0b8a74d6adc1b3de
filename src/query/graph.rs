//! The index as nodes and edges, in the shape of my-dev-kit's `code-graph.json`.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::graph::{self, Key, Link, Links, Symbol};
use crate::{Result, SymbolKind, edge};

/// Nodes and the edges between them, each list sorted by id and unique.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Subgraph {
    /// Files and symbols.
    pub nodes: Vec<Node>,
    /// Both ends of each are among the nodes.
    pub edges: Vec<Edge>,
}

/// The earlier name of [`Subgraph`].
pub type Graph = Subgraph;

/// A file or a symbol.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Node {
    /// `file:<path>` or `symbol:<path>#<qualified name>`.
    pub id: String,
    /// What it stands for.
    pub kind: NodeKind,
    /// A file's base name, or a symbol's qualified name.
    pub label: String,
    /// The file, relative to the root.
    pub path: String,
    /// The file's language.
    pub language: String,
    /// What only a symbol has.
    #[serde(flatten)]
    pub symbol: Option<NodeSymbol>,
}

/// What a node stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum NodeKind {
    /// A system, in a [picture](crate::Index::picture) of systems. Its name stands for a path.
    System,
    /// A folder, in a [picture](crate::Index::picture) of folders.
    Dir,
    /// A file.
    File,
    /// A declaration in a file.
    Symbol,
}

/// The part of a [`Node`] that a file lacks.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct NodeSymbol {
    /// The name alone.
    pub symbol_name: String,
    /// What it declares.
    pub symbol_kind: SymbolKind,
    /// The line of the name.
    pub line: u32,
    /// Whether other files may use it.
    pub exported: bool,
}

/// A relation between two nodes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Edge {
    /// `SOURCE--KIND-->TARGET`, and for a call `@LINE`.
    pub id: String,
    /// The id of the node that it leaves.
    pub source: String,
    /// The id of the node that it enters.
    pub target: String,
    /// The relation.
    pub kind: EdgeKind,
    /// `import`, `re-export`, `export-all`, `extends`, `implements`, `references`, or the name of
    /// another kind of edge that the format lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<&'static str>,
}

/// The six relations of the format, each of which stands for some of [`crate::EdgeKind`].
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::Display, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum EdgeKind {
    /// From a file to a symbol in it.
    Defines,
    /// From a file to one that it imports.
    Imports,
    /// From a file to a symbol that it exports.
    Exports,
    /// From a caller to what it calls.
    Calls,
    /// A re-export, a base type or any other reference, as the label says.
    DependsOn,
    /// From a test file to a source file that it imports.
    RelatedTo,
}

impl From<&Symbol> for Node {
    fn from(symbol: &Symbol) -> Self {
        let is_file = symbol.kind == SymbolKind::File;
        Self {
            id: symbol.node_id.clone(),
            kind: if is_file { NodeKind::File } else { NodeKind::Symbol },
            label: if is_file { &symbol.name } else { &symbol.qualified_name }.clone(),
            path: symbol.path.clone(),
            language: symbol.language.clone(),
            symbol: (!is_file).then(|| NodeSymbol {
                symbol_name: symbol.name.clone(),
                symbol_kind: symbol.kind,
                line: symbol.line,
                exported: symbol.exported,
            }),
        }
    }
}

impl Subgraph {
    /// Drops the links that lead to no symbol among `symbols`.
    pub(super) fn new(symbols: &[Symbol], mut links: Vec<Link>) -> Self {
        let ids: FxHashMap<Key, &str> =
            symbols.iter().map(|symbol| (symbol.key, symbol.node_id.as_str())).collect();
        links.sort_by_cached_key(precedence);
        let edge =
            |link: &Link| Some(Edge::new(link, ids.get(&link.source)?, ids.get(&link.target)?));
        let mut edges: Vec<_> = links.iter().filter_map(edge).collect();
        edges.sort_by(|a, b| a.id.cmp(&b.id));
        edges.dedup_by(|a, b| a.id == b.id);

        let mut nodes: Vec<_> = symbols.iter().map(Node::from).collect();
        nodes.sort_by(|a, b| a.id.cmp(&b.id));
        Self { nodes, edges }
    }

    /// `symbols`, with all edges between them.
    pub(super) fn between(graph: graph::Graph, symbols: &[Symbol]) -> Result<Self> {
        let mut links = Vec::new();
        for symbol in symbols {
            links.extend(graph.links(Links::From(symbol.key))?);
        }
        Ok(Self::new(symbols, links))
    }
}

impl Edge {
    pub(super) fn new(link: &Link, source: &str, target: &str) -> Self {
        let kind = EdgeKind::from(link.kind);
        let id = match kind {
            EdgeKind::Calls => format!("{source}--{kind}-->{target}@{}", link.line),
            _ => format!("{source}--{kind}-->{target}"),
        };
        let label = matches!(kind, EdgeKind::Imports | EdgeKind::DependsOn).then(|| label(link));
        Self { id, source: source.to_owned(), target: target.to_owned(), kind, label }
    }
}

impl From<edge::EdgeKind> for EdgeKind {
    fn from(kind: edge::EdgeKind) -> Self {
        match kind {
            edge::EdgeKind::Defines => Self::Defines,
            edge::EdgeKind::Imports => Self::Imports,
            edge::EdgeKind::Exports => Self::Exports,
            edge::EdgeKind::Calls => Self::Calls,
            edge::EdgeKind::RelatedTo => Self::RelatedTo,
            _ => Self::DependsOn,
        }
    }
}

/// The format's finest word for a link.
pub(super) fn label(link: &Link) -> &'static str {
    match link.kind {
        edge::EdgeKind::Imports => "import",
        edge::EdgeKind::DependsOn if link.takes_all => "export-all",
        edge::EdgeKind::DependsOn => "re-export",
        kind => kind.into(),
    }
}

/// Where several links make one edge, the first in this order gives it its label.
pub(super) fn precedence(link: &Link) -> (usize, &'static str) {
    const FIRST: [&str; 5] = ["export-all", "re-export", "extends", "implements", "references"];
    let label = label(link);
    (FIRST.iter().position(|&first| first == label).unwrap_or(FIRST.len()), label)
}

/// Hands `visit` all edges that the format itself has a word for, by id, and counts them.
///
/// An edge's id starts with its source's. So as the sources go by in order, an edge has to wait
/// only until one of them sorts after it.
pub(crate) fn each_edge(
    graph: graph::Graph,
    mut visit: impl FnMut(Edge) -> Result<()>,
) -> Result<usize> {
    let mut waiting = BTreeMap::<String, Edge>::new();
    let mut count = 0;
    let files: FxHashSet<Key> = graph.files_in_any_order()?.iter().map(|file| file.key).collect();
    let is_of_format = |link: &Link| {
        use edge::EdgeKind::{
            Calls, Defines, DependsOn, Exports, Extends, Implements, Imports, References, RelatedTo,
        };
        matches!(
            link.kind,
            Defines
                | Imports
                | Exports
                | Calls
                | DependsOn
                | Extends
                | Implements
                | References
                | RelatedTo
        ) && [link.source, link.target].iter().all(|end| files.contains(&end.file()))
    };
    graph.each_node_id(|key, source| {
        while let Some(first) = waiting.first_entry().filter(|first| **first.key() < *source) {
            count += 1;
            visit(first.remove())?;
        }
        let mut links = graph.links(Links::From(key))?;
        links.retain(is_of_format);
        links.sort_by_cached_key(precedence);
        for link in links {
            if let Some(target) = graph.node_id(link.target)? {
                let edge = Edge::new(&link, source, &target);
                waiting.entry(edge.id.clone()).or_insert(edge);
            }
        }
        Ok(())
    })?;
    count += waiting.len();
    waiting.into_values().try_for_each(visit)?;
    Ok(count)
}
