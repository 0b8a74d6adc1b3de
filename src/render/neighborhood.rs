//! A node and its surroundings, as text.

use cairn_index::SymbolKind;
use cairn_index::query::Symbol;
use cairn_index::query::graph::{Edge, Graph, Node};
use cairn_index::query::slice::Lookup;

use super::Surface;
use super::words::{clipped, counted, left_out, line, short_id};

const DEFAULT_TEXT_LIMIT: usize = 20;
const MAX_DOC_CHARS: usize = 200;

pub(crate) fn lookup_text(found: &Lookup, depth: u32, limit: Option<usize>) -> String {
    let mut text = description(&found.focus);
    text.extend(found.focus.description.as_ref().map(|line| format!("{line}\n")));
    if let Some(summary) = found.doc.as_deref().and_then(|doc| doc.lines().next()) {
        text += &format!("{}\n", clipped(summary, MAX_DOC_CHARS));
    }
    text += &section(&found.incoming, limit, "incoming edge", |e| edge_end(e, &e.source));
    text += &section(&found.outgoing, limit, "outgoing edge", |e| edge_end(e, &e.target));
    if depth > 1 {
        text += &section(&found.neighbors, limit, "neighbor", place);
    }
    text
}

pub(crate) fn graph_text(graph: &Graph, limit: Option<usize>) -> String {
    let edge = |edge: &Edge| format!("{} {}", short_id(&edge.source), edge_end(edge, &edge.target));
    section(&graph.nodes, limit, "node", place) + &section(&graph.edges, limit, "edge", edge)
}

fn section<T>(items: &[T], limit: Option<usize>, noun: &str, row: impl Fn(&T) -> String) -> String {
    let limit = limit.unwrap_or(DEFAULT_TEXT_LIMIT);
    let rows: String =
        items.iter().take(limit).map(|item| line(format!("  {}", row(item)))).collect();
    let rest = left_out(items.len().saturating_sub(limit), Surface::Cli);
    format!("{}\n{rows}{rest}", counted(items.len(), noun))
}

fn description(symbol: &Symbol) -> String {
    let Symbol { node_id, path, start_line, end_line, kind, signature, .. } = symbol;
    let exported = if symbol.exported { "exported " } else { "" };
    let text = line(node_id) + &line(format!("{path}:{start_line}-{end_line} {exported}{kind}"));
    if *kind == SymbolKind::File { text } else { format!("{text}{signature}\n") }
}

fn place(node: &Node) -> String {
    match &node.symbol {
        Some(symbol) => {
            format!("{}:{} {} {}", node.path, symbol.line, symbol.symbol_kind, node.label)
        }
        None => node.path.clone(),
    }
}

/// The relation and one end of an edge, with the line of a call.
fn edge_end(edge: &Edge, end: &str) -> String {
    let relation = edge.label.filter(|&label| label != "import").unwrap_or(edge.kind.into());
    let line = edge.id.rsplit_once('@').filter(|_| relation == "calls");
    let line = line.map(|(_, line)| format!(" (line {line})")).unwrap_or_default();
    format!("{relation} {}{line}", short_id(end))
}
