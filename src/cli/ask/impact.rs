//! `cairn impact` and `cairn tests`.

use std::path::PathBuf;

use cairn_index::Index;
use cairn_index::query::impact::Subject;

use super::arguments::{self, TARGET_HELP};
use crate::cli::{Session, output};
use crate::render::Surface::Cli;
use crate::render::impact::{DEFAULT_LIMIT, impact_text, learnt_text, tests_text};
use crate::render::words::line;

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
#[command(mut_arg("target", |target| target.required_unless_present("learn")))]
pub(crate) struct TestArguments {
    #[command(flatten)]
    shared: Arguments,
    /// Print only the test files, all of them, one a line
    #[arg(long, conflicts_with = "limit")]
    paths: bool,
    /// Follow only the edges of the index, and so leave out the tests that only may be affected
    #[arg(long)]
    direct: bool,
    /// Record which test files ran which functions, from coverage.py's data, or V8 or LCOV coverage
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["target", "diff", "depth", "limit", "paths", "direct"])]
    learn: Vec<PathBuf>,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        let impact = index.impact(self.subject(), self.depth.unwrap_or(u32::MAX), self.limit)?;
        super::print(session, &index, &impact, |impact| impact_text(impact, Cli))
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
        let Self { shared, paths, direct, learn } = self;
        let index = session.open()?;
        if !learn.is_empty() {
            return super::print(session, &index, &index.learn(&learn)?, learnt_text);
        }
        let select = if direct { Index::direct_tests } else { Index::tests };
        let limit = if paths { 0 } else { shared.limit };
        let tests = select(&index, shared.subject(), shared.depth.unwrap_or(u32::MAX), limit)?;
        if !paths {
            return super::print(session, &index, &tests, |tests| tests_text(tests, Cli));
        }
        if tests.paths.is_empty() {
            session.warn(tests_text(&tests, Cli).trim_end());
        } else {
            tests.caveats.iter().for_each(|caveat| session.warn(&caveat.message));
        }
        if session.json {
            return Ok(output::json_answer(
                &index,
                &serde_json::json!({ "paths": tests.paths, "caveats": tests.caveats }),
            )?);
        }
        // A runner would take a path that starts with a dash for an option.
        let argument = |path: &String| match path.starts_with('-') {
            true => line(format!("./{path}")),
            false => line(path),
        };
        Ok(output::text(&tests.paths.iter().map(argument).collect::<String>())?)
    }
}
