//! The symbols of a file or a folder, as a tree.

use cairn_index::SymbolKind;
use cairn_index::query::outline::{Entry, Outline};

use super::Surface;
use super::words::{clipped, counted, declaration, described, line, routed};

pub(crate) const DEFAULT_LIMIT: usize = 120;
const MAX_DECLARATION_CHARS: usize = 140;

pub(crate) fn text(outline: &Outline, surface: Surface) -> String {
    let mut text = String::new();
    for Entry { symbol, children, .. } in &outline.results {
        let (path, length) = (&symbol.path, counted(symbol.end_line as usize, "line"));
        let heading = match symbol.kind {
            SymbolKind::File if children.is_empty() && outline.omitted == 0 => {
                format!("{path} ({length}, no symbols)")
            }
            SymbolKind::File => format!("{path} ({length})"),
            _ => format!("{path}:{} {}", symbol.line, declaration(symbol) + &routed(symbol)),
        };
        text += &line(heading + &described(symbol.description.as_ref()));
        push_entries(&mut text, children, 1);
    }
    if outline.omitted > 0 {
        let advice = surface.advice("raise --limit, or outline one part");
        text += &format!("... {} more; {advice}\n", outline.omitted);
    }
    text
}

fn push_entries(text: &mut String, entries: &[Entry], depth: usize) {
    for Entry { symbol, children, .. } in entries {
        let declaration = clipped(&declaration(symbol), MAX_DECLARATION_CHARS) + &routed(symbol);
        *text += &format!(
            "{}{} {declaration}{}\n",
            "  ".repeat(depth),
            symbol.line,
            described(symbol.description.as_ref())
        );
        push_entries(text, children, depth + 1);
    }
}
