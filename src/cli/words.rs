//! Phrases that several answers share.

use cairn_index::SymbolKind;
use cairn_index::query::Symbol;

/// One line of a text answer, even if a file's name in it holds a line break.
pub(super) fn line(text: impl AsRef<str>) -> String {
    text.as_ref().replace('\n', "\u{FFFD}") + "\n"
}

/// `1 call`, `2 calls`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The last line of an answer that was cut short, and otherwise nothing.
pub(super) fn left_out(count: usize) -> String {
    if count == 0 { String::new() } else { format!("... {count} more; raise --limit\n") }
}

/// An id without `file:` or `symbol:`, which is still a TARGET.
pub(super) fn short_id(id: &str) -> &str {
    id.split_once(':').map_or(id, |(_, rest)| rest)
}

/// The qualified name in a symbol's id, or the base name in a file's.
pub(super) fn name_in(id: &str) -> &str {
    match id.strip_prefix("symbol:").and_then(|rest| rest.split_once('#')) {
        Some((_, name)) => name,
        None => id.rsplit(['/', ':']).next().unwrap_or(id),
    }
}

/// A signature, without the words that nearly every one would start with.
pub(super) fn declaration(symbol: &Symbol) -> String {
    match symbol.signature.trim_start_matches("export ").trim_start_matches("declare ") {
        _ if symbol.kind == SymbolKind::Test => format!("test {}", symbol.name),
        "" => format!("{} {}", symbol.kind, symbol.name),
        signature => signature.to_owned(),
    }
}

/// At most `max_chars` characters, ending in `...` if any were cut.
pub(super) fn clipped(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars - 3) {
        Some((end, _)) if text.chars().nth(max_chars).is_some() => format!("{}...", &text[..end]),
        _ => text.to_owned(),
    }
}

/// What follows a symbol on its line, if it has a description.
pub(super) fn described(symbol: &Symbol) -> String {
    symbol.description.as_ref().map(|description| format!(" — {description}")).unwrap_or_default()
}
