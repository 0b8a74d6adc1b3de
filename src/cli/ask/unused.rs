//! `cairn unused`.

use std::process::ExitCode;

use cairn_index::query::unused::Wanted;

use super::arguments;
use crate::cli::Session;
use crate::render::Surface::Cli;
use crate::render::unused::{DEFAULT_LIMIT, NOT_USED, text};
use crate::render::wiring::trace_text;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// A file or a folder to keep to
    #[arg(default_value = ".", value_parser = arguments::target)]
    path: String,
    /// Show the shortest way from an entry to TARGET instead
    #[arg(long, value_name = "TARGET", value_parser = arguments::target)]
    #[arg(conflicts_with_all = ["path", "strict", "test_only", "exports", "dependencies", "limit"])]
    why: Option<String>,
    /// Exit 1 if anything is unused
    #[arg(long)]
    strict: bool,
    /// Also list the code that only tests reach
    #[arg(long)]
    test_only: bool,
    /// Also list the exports of JavaScript and TypeScript that no other file uses
    #[arg(long)]
    exports: bool,
    /// Also list the dependencies that nothing uses, or that no manifest lists
    #[arg(long)]
    dependencies: bool,
    /// Show at most N results; 0 shows all
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = arguments::limit)]
    limit: usize,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<ExitCode> {
        let index = session.open()?;
        if let Some(target) = &self.why {
            super::print(session, &index, &index.why_used(target)?, |it| {
                trace_text(it, NOT_USED, Cli)
            })?;
            return Ok(ExitCode::SUCCESS);
        }
        let mut wanted = Wanted::default();
        (wanted.path, wanted.limit) = (self.path, self.limit);
        (wanted.exports, wanted.dependencies) = (self.exports, self.dependencies);
        let unused = index.unused(&wanted)?;
        super::print(session, &index, &unused, |unused| text(unused, self.test_only, Cli))?;
        let is_clean = unused.results.is_empty()
            && unused.exports.is_none_or(|exports| exports.is_empty())
            && unused.dependencies.is_none_or(|mismatches| mismatches.is_empty());
        Ok(if self.strict && !is_clean { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
