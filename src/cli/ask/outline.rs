//! `cairn outline`.

use super::arguments;
use crate::cli::Session;
use crate::render::Surface::Cli;
use crate::render::outline::{DEFAULT_LIMIT, text};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file or a folder, or any other TARGET
    #[arg(default_value = ".", value_parser = arguments::target)]
    path: String,
    /// Show at most N entries, leaving out the most deeply nested; 0 shows all
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = arguments::limit)]
    limit: usize,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        let outline = index.outline(&self.path, self.limit)?;
        super::print(session, &index, &outline, |outline| text(outline, Cli))
    }
}
