//! The index as nodes and edges, in the shape of my-dev-kit's `code-graph.json`.

use std::collections::BTreeMap;

use rusqlite::{OptionalExtension, params_from_iter};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Key, Symbol};
use crate::{Index, Result, SymbolKind};

/// Nodes and the edges between them, each list sorted by id and unique.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Graph {
    /// Files and symbols.
    pub nodes: Vec<Node>,
    /// Both ends of each are among the nodes.
    pub edges: Vec<Edge>,
}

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
    /// `import`, `re-export`, `export-all`, `extends`, `implements` or `references`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<&'static str>,
}

/// The six relations of the format.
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

impl Graph {
    /// Drops the links that lead to no symbol among `symbols`.
    pub(super) fn new(symbols: &[Symbol], mut links: Vec<Link>) -> Self {
        let ids: FxHashMap<Key, &str> =
            symbols.iter().map(|symbol| (symbol.key, symbol.node_id.as_str())).collect();
        links.sort_by_key(|link| link.relation);
        let edge = |link: &Link| Some(link.edge(ids.get(&link.source)?, ids.get(&link.target)?));
        let mut edges: Vec<_> = links.iter().filter_map(edge).collect();
        edges.sort_by(|a, b| a.id.cmp(&b.id));
        edges.dedup_by(|a, b| a.id == b.id);

        let mut nodes: Vec<_> = symbols.iter().map(Node::from).collect();
        nodes.sort_by(|a, b| a.id.cmp(&b.id));
        Self { nodes, edges }
    }
}

impl Index {
    /// Hands `visit` the nodes of the whole graph, by id.
    pub(crate) fn each_node(&self, mut visit: impl FnMut(Node) -> Result<()>) -> Result<()> {
        self.each_symbol(|symbol| visit(Node::from(&symbol)))
    }

    /// Hands `visit` the edges of the whole graph, by id, and counts them.
    ///
    /// An edge's id starts with its source's. So as the sources go by in order, an edge has to wait
    /// only until one of them sorts after it.
    pub(crate) fn each_edge(&self, mut visit: impl FnMut(Edge) -> Result<()>) -> Result<usize> {
        let mut id_of = self.db().prepare_cached("SELECT node_id FROM symbols WHERE id = ?1")?;
        let mut waiting = BTreeMap::<String, Edge>::new();
        let mut count = 0;
        self.each_row("SELECT id, node_id FROM symbols ORDER BY node_id", [], |row| {
            let (key, source): (Key, String) = row.try_into()?;
            while let Some(first) = waiting.first_entry().filter(|first| *first.key() < source) {
                count += 1;
                visit(first.remove())?;
            }
            let mut links = self.links(Links::From(key))?;
            links.sort_by_key(|link| link.relation);
            for link in links {
                let target = id_of.query_row([link.target], |row| row.get::<_, String>(0));
                if let Some(edge) = target.optional()?.map(|target| link.edge(&source, &target)) {
                    waiting.entry(edge.id.clone()).or_insert(edge);
                }
            }
            Ok(())
        })?;
        count += waiting.len();
        waiting.into_values().try_for_each(visit)?;
        Ok(count)
    }

    pub(super) fn links(&self, wanted: Links) -> Result<Vec<Link>> {
        let tables = match wanted {
            Links::From(key) if !key.is_file() => &LINK_TABLES[..1],
            Links::To(key) if !key.is_file() => &LINK_TABLES[..2],
            _ => &LINK_TABLES,
        };
        let mut links = Vec::new();
        for table in tables {
            let (condition, key) = match wanted {
                Links::All => ("true", None),
                Links::From(key) => (table.from, Some(key)),
                Links::To(key) => (table.to, Some(key)),
            };
            let query = format!("{} AND {condition}", table.select);
            links.extend(self.select(&query, params_from_iter(key), |row| {
                Ok(Link {
                    source: row.get(0)?,
                    target: row.get(1)?,
                    relation: row.get_ref(2)?.as_str()?.parse().unwrap_or(Relation::References),
                    line: row.get(3)?,
                })
            })?);
        }
        Ok(links)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Links {
    All,
    From(Key),
    To(Key),
}

/// An edge between rows.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub source: Key,
    pub target: Key,
    pub relation: Relation,
    pub line: u32,
}

impl Link {
    pub(super) fn edge(&self, source: &str, target: &str) -> Edge {
        let kind = self.relation.kind();
        let id = match kind {
            EdgeKind::Calls => format!("{source}--{kind}-->{target}@{}", self.line),
            _ => format!("{source}--{kind}-->{target}"),
        };
        let label = matches!(kind, EdgeKind::Imports | EdgeKind::DependsOn);
        let label = label.then(|| self.relation.into());
        Edge { id, source: source.to_owned(), target: target.to_owned(), kind, label }
    }
}

/// Where several make one edge, the earliest gives it its label.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Relation {
    Defines,
    Import,
    Exports,
    Calls,
    ExportAll,
    ReExport,
    Extends,
    Implements,
    References,
    RelatedTo,
}

impl Relation {
    pub(super) fn kind(self) -> EdgeKind {
        match self {
            Self::Defines => EdgeKind::Defines,
            Self::Import => EdgeKind::Imports,
            Self::Exports => EdgeKind::Exports,
            Self::Calls => EdgeKind::Calls,
            Self::RelatedTo => EdgeKind::RelatedTo,
            _ => EdgeKind::DependsOn,
        }
    }
}

/// A query for links, and the conditions that narrow it to those that leave or enter `?1`.
struct LinkTable {
    select: &'static str,
    from: &'static str,
    to: &'static str,
}

/// Only links of the first leave a symbol, and only those of the first two enter one.
const LINK_TABLES: [LinkTable; 4] = [
    LinkTable {
        select: "SELECT source, target, kind, line FROM edges WHERE target IS NOT NULL",
        from: "source = ?1",
        to: "target = ?1",
    },
    LinkTable {
        select: "SELECT id >> 32 << 32, id, 'defines', line FROM symbols WHERE kind <> 'file'",
        from: "id BETWEEN ?1 AND ?1 + 0xFFFFFFFF",
        to: "id = ?1",
    },
    LinkTable {
        select: "SELECT i.file << 32, i.target << 32,
                        iif(i.kind IN ('re-export', 'export-all'), i.kind, 'import'), i.line
                 FROM imports i WHERE i.target <> i.file",
        from: "i.file = ?1 >> 32",
        to: "i.target = ?1 >> 32",
    },
    LinkTable {
        select: "SELECT i.file << 32, i.target << 32, 'related-to', i.line
                 FROM imports i CROSS JOIN files f CROSS JOIN files t
                 WHERE f.id = i.file AND f.role = 'test' AND t.id = i.target AND t.role = 'source'",
        from: "i.file = ?1 >> 32",
        to: "i.target = ?1 >> 32",
    },
];
