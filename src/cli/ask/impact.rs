//! `cairn impact` and `cairn tests`.

use std::collections::HashSet;

use cairn_index::query::impact::{Dependant, Impact, Subject};

use super::arguments::{self, TARGET_HELP};
use crate::cli::words::{counted, left_out, line, name_in, short_id};
use crate::cli::{Session, output};

pub(crate) const DEFAULT_LIMIT: usize = 40;
/// Longer lists of subjects and longer chains are abridged.
const MAX_LISTED: usize = 4;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    #[arg(help = format!("{TARGET_HELP}; or a folder"), value_parser = arguments::target)]
    #[arg(required_unless_present = "diff", conflicts_with = "diff")]
    target: Option<String>,
    /// Start from what differs between REV [default: HEAD] and the working tree, or across A..B
    #[arg(long, value_name = "REV", num_args = 0..=1, default_missing_value = "HEAD")]
    diff: Option<String>,
    /// Go at most N steps [default: any number]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Show at most N results; 0 shows all
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = arguments::limit)]
    limit: usize,
}

#[derive(clap::Args)]
pub(crate) struct TestArguments {
    #[command(flatten)]
    shared: Arguments,
    /// Print only the test files, all of them, one a line
    #[arg(long, conflicts_with = "limit")]
    paths: bool,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        let impact = index.impact(self.subject(), self.depth.unwrap_or(u32::MAX), self.limit)?;
        super::print(session, &index, &impact, impact_text)
    }

    fn subject(&self) -> Subject<'_> {
        match &self.target {
            Some(target) => Subject::Target(target),
            None => Subject::Diff(self.diff.as_ref().expect("clap requires one of them")),
        }
    }
}

impl TestArguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let Self { shared, paths } = self;
        let index = session.open()?;
        let tests =
            index.tests(shared.subject(), shared.depth.unwrap_or(u32::MAX), shared.limit)?;
        if !paths {
            return super::print(session, &index, &tests, tests_text);
        }
        if tests.paths.is_empty() {
            session.warn(tests_text(&tests).trim_end());
        } else if !tests.unindexed.is_empty() {
            session.warn(unindexed(&tests).trim_end());
        }
        if session.json {
            return Ok(output::json_answer(&index, &serde_json::json!({ "paths": tests.paths }))?);
        }
        // A runner would take a path that starts with a dash for an option.
        let argument = |path: &String| match path.starts_with('-') {
            true => line(format!("./{path}")),
            false => line(path),
        };
        Ok(output::text(&tests.paths.iter().map(argument).collect::<String>())?)
    }
}

pub(crate) fn impact_text(impact: &Impact) -> String {
    let mut text = heading(impact, "dependant");
    let mut depth = 0;
    for dependant in &impact.results {
        if dependant.depth != depth {
            depth = dependant.depth;
            text += &format!("depth {depth}\n");
        }
        text += &row(dependant);
    }
    text + &left_out(impact.omitted) + &unindexed(impact)
}

pub(crate) fn tests_text(tests: &Impact) -> String {
    let mut text = heading(tests, "test");
    text.extend(tests.results.iter().map(row));
    if tests.omitted > 0 {
        let shown: HashSet<_> = tests.results.iter().map(|test| &test.path).collect();
        text += &format!("... {} more", tests.omitted);
        if tests.paths.len() > shown.len() {
            text += &format!(", and {}", counted(tests.paths.len() - shown.len(), "more file"));
        }
        text += "; raise --limit, or list every file with --paths\n";
    }
    text + &unindexed(tests)
}

fn heading(impact: &Impact, noun: &str) -> String {
    let subjects = abridged(impact.subjects.iter().map(|id| short_id(id)));
    line(match impact.results.len() + impact.omitted {
        _ if impact.subjects.is_empty() => "the diff changes no indexed code".to_owned(),
        0 => format!("no {noun} is known to reach {subjects}; `callers` counts unresolved calls"),
        count => {
            let files = counted(impact.paths.len(), "file");
            format!("{} in {files} for {subjects}", counted(count, noun))
        }
    })
}

fn unindexed(impact: &Impact) -> String {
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
