//! A search's answer as text.

pub(crate) mod json;

use cairn_index::SymbolKind;
use cairn_index::query::Symbol;
use cairn_index::query::graph::Edge;
use cairn_index::query::search::{Found, Hit, Subject};

use super::words;

const MAX_SIGNATURE_CHARS: usize = 120;

/// One line for each hit, then what was left out or why there is none.
pub(crate) fn text(found: &Found) -> String {
    let omitted = (found.omitted > 0)
        .then(|| format!("{} weaker not shown; raise the limit or add a filter", found.omitted));
    let notes = omitted.into_iter().chain(found.warnings.iter().cloned());
    found.hits.iter().map(row).chain(notes).map(words::line).collect()
}

fn row(hit: &Hit) -> String {
    let path = &hit.path;
    let line = hit.matching_line.as_ref().map_or(hit.line, |found| found.line);
    let about = match (&hit.subject, &hit.matching_line) {
        (Subject::Node(symbol), Some(found)) if symbol.kind != SymbolKind::File => {
            format!("in {} {}: {}", symbol.kind, symbol.qualified_name, found.text)
        }
        (Subject::Node(symbol), None) if symbol.kind != SymbolKind::File => {
            format!("{} {}", symbol.kind, declaration(symbol))
        }
        (Subject::Edge(edge), _) => format!("edge {}", edge_label(edge)),
        (_, Some(found)) => found.text.clone(),
        (_, None) => "file".to_owned(),
    };
    format!("{path}:{line} {about}")
}

fn edge_label(edge: &Edge) -> String {
    format!("{} --{}--> {}", edge.source, edge.label.unwrap_or(edge.kind.into()), edge.target)
}

/// The qualified name, and what follows the name in the signature.
fn declaration(symbol: &Symbol) -> String {
    let Symbol { kind, name, qualified_name, signature, .. } = symbol;
    if matches!(kind, SymbolKind::Section | SymbolKind::Test) {
        return qualified_name.to_owned();
    }
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut places = signature
        .match_indices(name)
        .map(|(at, _)| (&signature[..at], &signature[at + name.len()..]));
    let rest = places
        .find(|(before, after)| !before.ends_with(is_in_word) && !after.starts_with(is_in_word));
    let rest = rest.map_or("", |(_, after)| after);
    match rest.char_indices().nth(MAX_SIGNATURE_CHARS) {
        Some((end, _)) => format!("{qualified_name}{}...", &rest[..end]),
        None => format!("{qualified_name}{rest}"),
    }
}
