//! Phrases that several answers share.

use cairn_index::SymbolKind;
use cairn_index::describe::Description;
use cairn_index::query::{Caveat, Symbol};

use super::Surface;

/// Keeps a project's text from giving orders to the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{FFFD}")
}

/// One line of a text answer, even if a file's name in it holds a line break.
pub(crate) fn line(text: impl AsRef<str>) -> String {
    text.as_ref().replace('\n', "\u{FFFD}") + "\n"
}

/// `1 call`, `2 calls`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The last line of an answer that was cut short, and otherwise nothing.
pub(crate) fn left_out(count: usize, surface: Surface) -> String {
    if count == 0 {
        String::new()
    } else {
        surface.advice(&format!("... {count} more; raise --limit\n"))
    }
}

/// The last lines of an answer that may be incomplete, and otherwise nothing.
pub(crate) fn caveats(caveats: &[Caveat], surface: Surface) -> String {
    caveats
        .iter()
        .map(|caveat| line(format!("caveat: {}", surface.advice(&caveat.message))))
        .collect()
}

/// What follows the declaration of a handler: its first routes.
pub(crate) fn routed(symbol: &Symbol) -> String {
    match &symbol.routes[..] {
        [] => String::new(),
        few @ ([_] | [_, _]) => format!(" [{}]", few.join(", ")),
        [first, others @ ..] => format!(" [{first} and {} more]", others.len()),
    }
}

/// An id without `file:` or `symbol:`, which is still a TARGET.
pub(crate) fn short_id(id: &str) -> &str {
    id.split_once(':').map_or(id, |(_, rest)| rest)
}

/// The qualified name in a symbol's id, or the base name in a file's.
pub(crate) fn name_in(id: &str) -> &str {
    match id.strip_prefix("symbol:").and_then(|rest| rest.split_once('#')) {
        Some((_, name)) => name,
        None => id.rsplit(['/', ':']).next().unwrap_or(id),
    }
}

/// A signature, without the words that nearly every one would start with.
pub(crate) fn declaration(symbol: &Symbol) -> String {
    match symbol.signature.trim_start_matches("export ").trim_start_matches("declare ") {
        _ if symbol.kind == SymbolKind::Test => format!("test {}", symbol.name),
        "" => format!("{} {}", symbol.kind, symbol.name),
        signature => signature.to_owned(),
    }
}

/// At most `max_chars` characters, ending in `...` if any were cut.
pub(crate) fn clipped(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars - 3) {
        Some((end, _)) if text.chars().nth(max_chars).is_some() => format!("{}...", &text[..end]),
        _ => text.to_owned(),
    }
}

/// What follows a symbol on its line, if it has a description.
pub(crate) fn described(description: Option<&Description>) -> String {
    description.map(|description| format!(" — {description}")).unwrap_or_default()
}

/// The first few of `items`, and how many were left out.
pub(crate) fn sample(items: &[String]) -> String {
    const SHOWN: usize = 5;
    match items.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

/// Which part of the tree is indexed.
pub(crate) fn describe_scope(src: &[String], exclude: &[String]) -> String {
    let is_whole = src.is_empty() || src.iter().any(String::is_empty);
    let taken = if is_whole { "the whole tree".to_owned() } else { src.join(", ") };
    if exclude.is_empty() { taken } else { format!("{taken}, without {}", exclude.join(", ")) }
}
