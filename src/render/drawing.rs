//! Writes a graph in the languages of Graphviz and Mermaid. Names stay text in both.

use std::collections::HashMap;

use cairn_index::query::graph::{Edge, EdgeKind, Graph, Node, NodeKind};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EdgeStyle {
    /// An arrow of its own for each kind, and a legend
    Semantic,
    /// The kind as a word
    Labeled,
    /// Bare arrows
    Minimal,
}

/// Each kind's tail, head and line in Graphviz, and its arrow in Mermaid.
const ARROWS: [(EdgeKind, [&str; 3], &str); 6] = [
    (EdgeKind::Defines, ["dot", "normal", "solid"], "---"),
    (EdgeKind::Imports, ["dot", "inv", "solid"], "-->"),
    (EdgeKind::Exports, ["dot", "onormal", "solid"], "--o"),
    (EdgeKind::Calls, ["dot", "normal", "bold"], "==>"),
    (EdgeKind::DependsOn, ["dot", "inv", "dashed"], "-.->"),
    (EdgeKind::RelatedTo, ["odot", "odot", "dotted"], "-.-"),
];

pub(crate) fn dot(graph: &Graph, style: EdgeStyle) -> String {
    let mut dot = "digraph CodeGraph {\n  rankdir=LR;\n".to_owned();
    for node in &graph.nodes {
        let shape = match node.kind {
            NodeKind::System => "component",
            NodeKind::Dir => "folder",
            NodeKind::File => "box",
            _ => "ellipse",
        };
        // Graphviz reads entities in labels.
        let label = quoted(&caption(node).replace('&', "&amp;"));
        dot += &format!("  {} [label={label}, shape=\"{shape}\"];\n", quoted(&node.id));
    }
    for edge in &graph.edges {
        let attributes = match style {
            EdgeStyle::Semantic => format!(" [{}]", dot_arrow(edge.kind)),
            EdgeStyle::Labeled => format!(" [label=\"{}\"]", word(edge)),
            EdgeStyle::Minimal => String::new(),
        };
        dot += &format!("  {} -> {}{attributes};\n", quoted(&edge.source), quoted(&edge.target));
    }
    if style == EdgeStyle::Semantic {
        dot += &dot_legend();
    }
    dot + "}\n"
}

fn dot_legend() -> String {
    let mut legend = "  subgraph cluster_legend {\n".to_owned();
    legend += "    label=\"Edge Legend\";\n    style=\"dotted\";\n    color=\"gray\";\n";
    for (kind, ..) in ARROWS {
        let name = format!("legend_{kind}").replace('-', "_");
        for end in ["src", "tgt"] {
            legend += &format!(
                "    {name}_{end} [label=\"\", shape=\"plaintext\", width=0, height=0.2];\n"
            );
        }
        let arrow = dot_arrow(kind);
        legend +=
            &format!("    {name}_src -> {name}_tgt [label=\"{kind}\", fontsize=9, {arrow}];\n");
    }
    legend + "  }\n"
}

fn dot_arrow(kind: EdgeKind) -> String {
    let [tail, head, line] = arrow(kind).1;
    format!("dir=\"both\", arrowtail=\"{tail}\", arrowhead=\"{head}\", style=\"{line}\"")
}

fn quoted(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    format!("\"{}\"", text.replace(char::is_control, "\u{FFFD}"))
}

pub(crate) fn mermaid(graph: &Graph, style: EdgeStyle) -> String {
    let mut chart = "flowchart LR\n".to_owned();
    let mut numbers = HashMap::new();
    for (number, node) in graph.nodes.iter().enumerate() {
        let (open, close) = if node.kind == NodeKind::Symbol { ("([", "])") } else { ("[", "]") };
        chart += &format!("  n{number}{open}\"{}\"{close}\n", entities(caption(node)));
        numbers.insert(&node.id, number);
    }
    for edge in &graph.edges {
        let arrow = match style {
            EdgeStyle::Semantic => arrow(edge.kind).2.to_owned(),
            EdgeStyle::Labeled => format!("-->|{}|", word(edge)),
            EdgeStyle::Minimal => "-->".to_owned(),
        };
        chart += &format!("  n{} {arrow} n{}\n", numbers[&edge.source], numbers[&edge.target]);
    }
    if style == EdgeStyle::Semantic {
        chart += "  subgraph legend [Edge Legend]\n";
        for (number, (kind, _, arrow)) in ARROWS.iter().enumerate() {
            if graph.edges.iter().any(|edge| edge.kind == *kind) {
                chart += &format!("    from{number}[\" \"] {arrow}|{kind}| to{number}[\" \"]\n");
            }
        }
        chart += "  end\n";
    }
    chart
}

/// Mermaid reads HTML and Markdown in labels, so all but the plainest characters go in by number.
fn entities(text: &str) -> String {
    let escape = |c: char| match c {
        ' ' | '.' | '/' | '-' => c.to_string(),
        _ if c.is_alphanumeric() => c.to_string(),
        _ => format!("#{};", u32::from(c)),
    };
    text.chars().map(escape).collect()
}

fn arrow(kind: EdgeKind) -> (EdgeKind, [&'static str; 3], &'static str) {
    ARROWS.into_iter().find(|arrow| arrow.0 == kind).expect("every kind has an arrow")
}

fn caption(node: &Node) -> &str {
    if node.kind == NodeKind::Symbol { &node.label } else { &node.path }
}

fn word(edge: &Edge) -> &'static str {
    edge.label.unwrap_or(edge.kind.into())
}
