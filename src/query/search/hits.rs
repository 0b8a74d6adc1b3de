//! Turns a ranked node into a hit that explains itself.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::query::Query;
use super::rank::{Rule, Score};
use super::{Hit, Line, Reason, Subject};
use crate::Result;
use crate::graph::{Graph, Key, Symbol};
use crate::text::one_line;

const MAX_LINE_CHARS: usize = 120;

pub(super) fn describe(graph: Graph, query: &Query, (key, score): &(Key, Score)) -> Result<Hit> {
    let symbol = graph.symbol(*key)?;
    let matching_line = matching_line(graph, &symbol, &Stems::new(query, score), score)?;
    let line = match &matching_line {
        Some(found) if key.is_file() => found.line,
        _ => score.place.line,
    };
    Ok(Hit {
        id: symbol.node_id.clone(),
        path: symbol.path.clone(),
        line,
        matching_line,
        score: score.total(),
        reasons: reasons(query, score, &symbol.name, &symbol.path),
        subject: Subject::Node(symbol),
    })
}

fn reasons(query: &Query, score: &Score, name: &str, path: &str) -> Vec<Reason> {
    let whole_query = query.shown();
    let reason = |&(rule, weight): &(Rule, i64)| {
        let (term, text) = match rule {
            Rule::Keyword(term) => (query.terms[term].text.as_str(), name),
            Rule::Phrase | Rule::Description | Rule::SymbolName | Rule::ExactName => {
                (whole_query.as_str(), name)
            }
            Rule::File | Rule::FileName | Rule::Folder => (whole_query.as_str(), path),
            Rule::Role | Rule::Repeat => ("", path),
            Rule::Meaning | Rule::Unembedded => (whole_query.as_str(), name),
            Rule::FileMeaning => (whole_query.as_str(), path),
        };
        Reason { field: rule.into(), term: term.to_owned(), weight, text: text.to_owned() }
    };
    let mut reasons: Vec<Reason> = score.parts.iter().map(reason).collect();
    reasons.sort_by_key(|reason| Reverse(reason.weight));
    reasons
}

/// A line is worth showing if it has far more of the query than the declaration does.
fn matching_line(
    graph: Graph,
    symbol: &Symbol,
    stems: &Stems,
    score: &Score,
) -> Result<Option<Line>> {
    let to_beat = 2 * stems.weight_in(&format!("{} {}", symbol.qualified_name, symbol.signature));
    if score.is_exact() || stems.total() <= to_beat {
        return Ok(None);
    }
    // A file that has gone since the refresh is still a hit.
    let Ok(text) = graph.project().read_text(&symbol.path) else { return Ok(None) };
    // Members have chunks of their own, but a file can stand in for the one that matched.
    let mut members = graph.member_lines(symbol.key)?;
    members.retain(|lines| !lines.contains(&score.place.line));
    Ok(best_line(&text, symbol.start_line..=symbol.end_line, &members, stems, to_beat))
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
