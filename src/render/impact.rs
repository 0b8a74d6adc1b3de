//! What depends on a target or a change, and the tests that reach it.

use std::collections::HashSet;

use cairn_index::query::impact::{Dependant, Impact, Learnt};

use super::Surface;
use super::words::{caveats, counted, left_out, line, name_in, short_id};

pub(crate) const DEFAULT_LIMIT: usize = 40;
/// Longer lists of subjects and longer chains are abridged.
const MAX_LISTED: usize = 4;

pub(crate) fn impact_text(impact: &Impact, surface: Surface) -> String {
    let mut text = heading(impact, "dependant");
    let mut depth = 0;
    for dependant in &impact.results {
        if dependant.depth != depth {
            depth = dependant.depth;
            text += &format!("depth {depth}\n");
        }
        text += &row(dependant);
    }
    text + &left_out(impact.omitted, surface) + &caveats(&impact.caveats, surface)
}

pub(crate) fn tests_text(tests: &Impact, surface: Surface) -> String {
    let mut text = heading(tests, "test");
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
    if tests.changes.len() > 1 {
        text += "test files for each change:\n";
        let shown = tests.changes.iter().take(DEFAULT_LIMIT);
        text.extend(shown.map(|it| line(format!("  {} {}", it.test_files, short_id(&it.node_id)))));
        if let more @ 1.. = tests.changes.len().saturating_sub(DEFAULT_LIMIT) {
            text += &format!("  ... {more} more\n");
        }
    }
    text + &caveats(&tests.caveats, surface)
}

fn heading(impact: &Impact, noun: &str) -> String {
    let changed = if impact.subjects.is_empty() { &impact.unindexed } else { &impact.subjects };
    let subjects = abridged(
        changed.iter().map(|it| if impact.subjects.is_empty() { it } else { short_id(it) }),
    );
    line(match impact.results.len() + impact.omitted {
        0 if impact.subjects.is_empty() => "the diff changes no indexed code".to_owned(),
        0 => format!("no {noun} is known to reach {subjects}"),
        count => {
            let files = counted(impact.paths.len(), "file");
            format!("{} in {files} for {subjects}", counted(count, noun))
        }
    })
}

fn abridged<'a>(items: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = items.len().saturating_sub(MAX_LISTED);
    let listed = items.take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    if more == 0 { listed } else { format!("{listed} and {more} more") }
}

fn row(dependant: &Dependant) -> String {
    let doubt = dependant.doubt.as_ref().map(|doubt| format!(" [possible: {doubt}]"));
    line(place(dependant) + &chain(dependant) + &doubt.unwrap_or_default())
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

pub(crate) fn learnt_text(learnt: &Learnt) -> String {
    let (tests, functions) =
        (counted(learnt.test_files, "test file"), counted(learnt.functions, "function"));
    let mut text = line(format!("recorded in {} which of {functions} {tests} ran", learnt.path));
    if !learnt.unmatched.is_empty() {
        text += &line(format!(
            "no one test file fits {}",
            abridged(learnt.unmatched.iter().map(String::as_str))
        ));
    }
    text
}
