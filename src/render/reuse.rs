//! What exists already of something that is about to be written.

use std::fmt::Write;

use cairn_index::reuse::{Decision, Found, Owner};

use super::words::counted;

pub(crate) fn found_text(found: &Found) -> String {
    let mut text = String::new();
    for Owner { symbol, canonical, uses, using_files, similarity, .. } in &found.results {
        let mut notes = Vec::from_iter(canonical.map(|kind| format!("canonical {kind}")));
        notes.extend(similarity.map(|share| format!("{:.0}% like the draft", 100.0 * share)));
        notes.push(match uses {
            0 => "no known use".to_owned(),
            _ => format!("{} in {}", counted(*uses, "use"), counted(*using_files, "file")),
        });
        let (path, line, name) = (&symbol.path, symbol.line, &symbol.qualified_name);
        _ = writeln!(text, "{path}:{line} {name} ({})\n  {}", notes.join(", "), symbol.signature);
    }
    if found.results.is_empty() {
        text += "nothing like it exists under these words\n";
    }
    text.extend(found.decisions.iter().map(decision_text));
    text
}

pub(super) fn decision_text(decision: &Decision) -> String {
    let Decision { disposition, subject, reason, record, .. } = decision;
    let disposition = disposition.map(|it| format!(" to {it}")).unwrap_or_default();
    let record = record.as_ref().map(|record| format!(" ({record})")).unwrap_or_default();
    format!("decided{disposition} {subject}: {reason}{record}\n")
}
