//! `cairn conventions why`.

use cairn_index::conventions::{self, Commit, Explanation, Rule};
use cairn_index::reuse::{Decision, Declaration};

use super::advise::deviation_text;
use super::{answer, feedback_text};
use crate::cli::Session;

/// Say why something is where it is: rules, exceptions, decisions, documents and commits
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  cairn conventions why src/services/auth.service.ts")]
pub(in crate::cli) struct Arguments {
    /// A path, a name, `path#name` or `path:line`
    target: String,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        let explanation = conventions::why(&index, &self.target)?;
        answer(session, &index, &explanation, &explanation_text(&explanation))
    }
}

pub(crate) fn explanation_text(it: &Explanation) -> String {
    let rule =
        |Rule { statement, id, strength, .. }: &Rule| format!("{statement} ({id}, {strength})");
    let similar =
        it.similar.iter().map(|it| format!("{}:{} {}", it.path, it.line, it.qualified_name));
    let documents = it.documents.iter().map(|it| format!("{}:{} {}", it.path, it.line, it.text));
    let recorded = it.declarations.iter().map(declaration_text);
    let recorded = recorded.chain(it.decisions.iter().map(decision_text));
    let sections = [
        section("follows", it.follows.iter().map(rule)),
        section("breaks", it.breaks.iter().map(rule)),
        section("advice", it.deviations.iter().map(deviation_text)),
        section("recorded", it.feedback.iter().map(feedback_text).chain(recorded)),
        section("similar code", similar),
        section("documents", documents),
        section("commits", it.commits.iter().map(commit_text)),
    ];
    match sections.concat() {
        text if text.is_empty() => {
            format!("{}: no rule, document or commit is about it\n", it.path)
        }
        text => format!("{}\n{text}", it.path),
    }
}

fn section(title: &str, entries: impl Iterator<Item = String>) -> String {
    let indented = |entry: String| {
        entry.lines().map(|line| format!("  {}\n", line.trim_end())).collect::<String>()
    };
    let body: String = entries.map(indented).collect();
    if body.is_empty() { body } else { format!("{title}:\n{body}") }
}

fn declaration_text(Declaration { kind, path, reason, .. }: &Declaration) -> String {
    let reason = reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
    format!("{path} is a canonical {kind}{reason}")
}

pub(in crate::cli) fn decision_text(decision: &Decision) -> String {
    let Decision { disposition, subject, reason, record, .. } = decision;
    let disposition = disposition.map(|it| format!(" to {it}")).unwrap_or_default();
    let record = record.as_ref().map(|record| format!(" ({record})")).unwrap_or_default();
    format!("decided{disposition} {subject}: {reason}{record}\n")
}

fn commit_text(Commit { id, date, subject, path, moved_from, .. }: &Commit) -> String {
    match moved_from {
        Some(before) => format!("{id} {date} moved from {before}: {subject}"),
        None => format!("{id} {date} added as {path}: {subject}"),
    }
}
