//! Writes answers to stdout.

use std::fmt::Display;
use std::io::{self, Write};

use cairn_index::Index;
use serde::Serialize;

use crate::render::words::printable;

/// Prints lines of text, each of which ends in a line break.
pub(super) fn text(text: &str) -> io::Result<()> {
    io::stdout().lock().write_all(printable(text).as_bytes())
}

pub(super) fn json(value: &impl Serialize) -> io::Result<()> {
    let mut json = serde_json::to_string_pretty(value)? + "\n";
    // JSON may hold these control characters as they are, but a terminal would obey them.
    let controls = '\u{7F}'..='\u{9F}';
    if json.contains(|c| controls.contains(&c)) {
        for control in controls {
            json = json.replace(control, &format!("\\u{:04x}", u32::from(control)));
        }
    }
    io::stdout().lock().write_all(json.as_bytes())
}

/// Prints an object that came from `index`, with `stale: true` if the index is.
pub(super) fn json_answer(index: &Index, answer: &impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Marked<'a, T> {
        #[serde(flatten)]
        answer: &'a T,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        stale: bool,
    }
    json(&Marked { answer, stale: index.is_stale() })
}

/// Prints one line to stderr. If that is closed there is nobody to tell, so it cannot fail.
pub(super) fn remark(label: &str, message: impl Display) {
    _ = writeln!(io::stderr(), "{label}: {}", printable(&format!("{message:#}")));
}
