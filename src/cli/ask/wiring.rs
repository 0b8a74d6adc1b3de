//! `cairn routes` and `cairn trace`.

use super::arguments::{self, TARGET_HELP};
use crate::cli::Session;
use crate::render::Surface::Cli;
use crate::render::wiring::{DEFAULT_ROUTES, DEFAULT_WAYS, NO_WAY, routes_text, trace_text};

#[derive(clap::Args)]
pub(crate) struct Routes {
    /// Only the routes whose method, pattern or handler holds each of these words
    text: Vec<String>,
    /// Show at most N routes; 0 shows all
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ROUTES, value_parser = arguments::limit)]
    limit: usize,
}

#[derive(clap::Args)]
pub(crate) struct Trace {
    #[arg(help = TARGET_HELP, value_parser = arguments::target)]
    from: String,
    /// Another such target
    #[arg(value_parser = arguments::target)]
    to: String,
    /// Show at most N ways
    #[arg(long, value_name = "N", default_value_t = DEFAULT_WAYS as u16, value_parser = clap::value_parser!(u16).range(1..=1000))]
    limit: u16,
}

impl Routes {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        let routes = index.routes(&self.text.join(" "), self.limit)?;
        super::print(session, &index, &routes, |it| routes_text(it, !self.text.is_empty(), Cli))
    }
}

impl Trace {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        let trace = index.trace(&self.from, &self.to, self.limit.into())?;
        super::print(session, &index, &trace, |trace| trace_text(trace, NO_WAY, Cli))
    }
}
