//! `cairn callers`, `cairn callees` and `cairn refs`.

use cairn_index::query::references::Question;

use super::arguments::{self, TARGET_HELP};
use crate::cli::Session;
use crate::render::Surface::Cli;
use crate::render::references::{DEFAULT_LIMIT, text};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    #[arg(help = TARGET_HELP, value_parser = arguments::target)]
    target: String,
    /// Also list the calls whose target is unknown, and which may belong here
    #[arg(long)]
    possible: bool,
    /// Show at most N sites; 0 shows all
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = arguments::limit)]
    limit: usize,
}

impl Arguments {
    pub(super) fn run(self, session: &Session, question: Question) -> anyhow::Result<()> {
        let index = session.open()?;
        let answer = index.references(&self.target, question, self.limit, self.possible)?;
        super::print(session, &index, &answer, |answer| text(answer, question, Cli))
    }
}
