//! What depends on a target or a change, and the tests that reach it.

use std::collections::HashSet;

use cairn_index::query::impact::{Dependant, Impact};

use super::Surface;
use super::words::{counted, left_out, line, name_in, short_id};

pub(crate) const DEFAULT_LIMIT: usize = 40;
/// Longer lists of subjects and longer chains are abridged.
const MAX_LISTED: usize = 4;

pub(crate) fn impact_text(impact: &Impact, surface: Surface) -> String {
    let mut text = heading(impact, "dependant", surface);
    let mut depth = 0;
    for dependant in &impact.results {
        if dependant.depth != depth {
            depth = dependant.depth;
            text += &format!("depth {depth}\n");
        }
        text += &row(dependant);
    }
    text + &left_out(impact.omitted, surface) + &unindexed(impact)
}

pub(crate) fn tests_text(tests: &Impact, surface: Surface) -> String {
    let mut text = heading(tests, "test", surface);
    text.extend(tests.results.iter().map(row));
    if tests.omitted > 0 {
        let shown: HashSet<_> = tests.results.iter().map(|test| &test.path).collect();
        text += &format!("... {} more", tests.omitted);
        if tests.paths.len() > shown.len() {
            text += &format!(", and {}", counted(tests.paths.len() - shown.len(), "more file"));
        }
        text += surface
            .either("; raise --limit, or list every file with --paths\n", "; raise `limit`\n");
    }
    text + &unindexed(tests)
}

fn heading(impact: &Impact, noun: &str, surface: Surface) -> String {
    let subjects = abridged(impact.subjects.iter().map(|id| short_id(id)));
    line(match impact.results.len() + impact.omitted {
        _ if impact.subjects.is_empty() => "the diff changes no indexed code".to_owned(),
        0 => {
            let advice = surface.advice("`callers` counts unresolved calls");
            format!("no {noun} is known to reach {subjects}; {advice}")
        }
        count => {
            let files = counted(impact.paths.len(), "file");
            format!("{} in {files} for {subjects}", counted(count, noun))
        }
    })
}

pub(crate) fn unindexed(impact: &Impact) -> String {
    if impact.unindexed.is_empty() {
        return String::new();
    }
    let paths = abridged(impact.unindexed.iter().map(String::as_str));
    line(format!("changed, but not indexed: {paths}"))
}

fn abridged<'a>(items: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = items.len().saturating_sub(MAX_LISTED);
    let listed = items.take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    if more == 0 { listed } else { format!("{listed} and {more} more") }
}

fn row(dependant: &Dependant) -> String {
    line(place(dependant) + &chain(dependant))
}

fn place(dependant: &Dependant) -> String {
    let Dependant { path, line, node_id, .. } = dependant;
    if node_id.starts_with("file:") {
        path.clone()
    } else {
        format!("{path}:{line} {}", name_in(node_id))
    }
}

/// The way from a dependant down to the subject.
fn chain(dependant: &Dependant) -> String {
    let mut names: Vec<_> = dependant.via.iter().rev().map(|id| name_in(id)).collect();
    if names.len() > MAX_LISTED {
        names.splice(2..names.len() - 1, ["..."]);
    }
    names.iter().map(|name| format!(" > {name}")).collect()
}
