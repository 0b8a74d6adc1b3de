//! The commands `search` and `sql`.

mod options;
mod sql;

use std::process::ExitCode;

use super::Session;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Find symbols and files by name, by the words in their code and comments, or by meaning
    #[command(after_help = "Examples:
  cairn search \"csrf token\"
  cairn search Cart.total
  cairn search retry --kind function --path src/net
  cairn search \"give a customer their money back\" --mode semantic")]
    Search(Box<options::Options>),
    /// Run one read-only SQL statement on the index
    #[command(after_help = "Examples:
  cairn sql --schema
  cairn sql \"SELECT path, line FROM v_symbols WHERE name = 'Model'\"
  cairn sql --csv - < report.sql")]
    Sql(sql::Options),
}

impl Command {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<ExitCode> {
        match self {
            Self::Search(options) => options.run(session)?,
            Self::Sql(options) => options.run(session)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
