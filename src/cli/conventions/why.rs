//! `cairn conventions why`.

use cairn_index::conventions;

use super::answer;
use crate::cli::Session;
use crate::render::conventions::explanation_text;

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
