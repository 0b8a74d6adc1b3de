//! Turns a ranked node into a hit that explains itself.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rusqlite::Connection;

use super::query::Query;
use super::rank::{Rule, Score};
use super::scope::{Node, Scope};
use super::{Hit, Line, Reason, Subject};
use crate::text::one_line;
use crate::{Index, Result, SymbolKind};

const MAX_LINE_CHARS: usize = 120;

pub(super) fn describe(
    index: &Index,
    query: &Query,
    scope: &Scope,
    (node, score): &(Node, Score),
) -> Result<Hit> {
    let mut select = index.db().prepare_cached(
        "SELECT node_id, kind, name, qualified_name, signature, line, start_line, end_line
         FROM symbols WHERE id = ?",
    )?;
    let (id, kind, name, qualified_name, signature, line, start_line, end_line) = select
        .query_row([node.0], |row| <(_, String, String, _, String, _, _, _)>::try_from(row))?;
    let path = scope.file(*node).path.clone();
    let stems = Stems::new(query, score);
    let shown = stems.weight_in(&format!("{qualified_name} {signature}"));
    let mut matching_line = None;
    // A file that has gone since the refresh is still a hit.
    if !score.is_exact()
        && shown < stems.total()
        && let Ok(text) = index.project().read_text(&path)
    {
        let lines = start_line..=end_line;
        let members = members_around(index.db(), *node, score.line)?;
        matching_line = best_line(&text, lines, &members, &stems, 2 * shown);
    }

    let reasons = reasons(query, score, &name, &path);
    let (line, subject) = match kind.parse().unwrap_or(SymbolKind::File) {
        SymbolKind::File => {
            (matching_line.as_ref().map_or(score.line, |found| found.line), Subject::File)
        }
        kind => (line, Subject::Symbol { kind, name, qualified_name, signature }),
    };
    Ok(Hit { id, path, line, subject, matching_line, score: score.total(), reasons })
}

fn reasons(query: &Query, score: &Score, name: &str, path: &str) -> Vec<Reason> {
    let whole_query = one_line(query.text, MAX_LINE_CHARS);
    let reason = |&(rule, weight): &(Rule, i64)| {
        let (term, text) = match rule {
            Rule::Keyword(term) => (query.terms[term].text.as_str(), name),
            Rule::SymbolName | Rule::ExactName => (whole_query.as_str(), name),
            Rule::File | Rule::Path => (whole_query.as_str(), path),
            Rule::Role | Rule::Repeat => ("", path),
        };
        Reason { field: rule.into(), term: term.to_owned(), weight, text: text.to_owned() }
    };
    let mut reasons: Vec<Reason> = score.parts.iter().map(reason).collect();
    reasons.sort_by_key(|reason| Reverse(reason.weight));
    reasons
}

/// The extents of a node's members, which have chunks of their own. A file that stands in for one
/// of its symbols keeps the member around that symbol's `line`.
fn members_around(db: &Connection, node: Node, line: u32) -> Result<Vec<RangeInclusive<u32>>> {
    let mut select = db.prepare_cached(
        "SELECT start_line, end_line FROM symbols
         WHERE id BETWEEN ?1 AND ?2 AND id <> ?3 AND coalesce(parent, ?1) = ?3
           AND ?4 NOT BETWEEN start_line AND end_line
         ORDER BY start_line",
    )?;
    let (first, last) = node.neighbours().into_inner();
    let rows =
        select.query_map((first, last, node.0, line), |row| Ok(row.get(0)?..=row.get(1)?))?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

/// The first of the heaviest lines outside `members`, if it weighs more than `to_beat`.
fn best_line(
    text: &str,
    lines: RangeInclusive<u32>,
    members: &[RangeInclusive<u32>],
    stems: &Stems,
    to_beat: i64,
) -> Option<Line> {
    let mut members = members.iter().peekable();
    let mut is_own = |line: u32| {
        while members.next_if(|member| *member.end() < line).is_some() {}
        lines.contains(&line) && !members.peek().is_some_and(|member| member.contains(&line))
    };
    let own = (1..=*lines.end()).zip(text.lines()).filter(|&(line, _)| is_own(line));
    let (weight, Reverse(line), text) =
        own.map(|(line, text)| (stems.weight_in(text), Reverse(line), text)).max()?;
    (weight > to_beat).then(|| Line { line, text: one_line(text, MAX_LINE_CHARS) })
}

/// The terms that a hit has, each with the points that it gave.
struct Stems<'a>(Vec<(&'a str, i64)>);

impl<'a> Stems<'a> {
    fn new(query: &'a Query, score: &Score) -> Self {
        let stems = score.parts.iter().filter_map(|&(rule, points)| match rule {
            Rule::Keyword(term) => Some((query.terms[term].stem(), points)),
            _ => None,
        });
        Self(stems.collect())
    }

    fn total(&self) -> i64 {
        self.0.iter().map(|&(_, points)| points).sum()
    }

    fn weight_in(&self, text: &str) -> i64 {
        let text = text.to_lowercase();
        self.0.iter().filter(|(stem, _)| text.contains(stem)).map(|&(_, points)| points).sum()
    }
}
