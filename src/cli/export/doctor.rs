//! `cairn doctor`.

use std::process::ExitCode;

use cairn_index::{export, reuse};

use crate::cli::{Session, output};
use crate::render::doctor::Report;

/// Find what the project has twice, and fail if that or a committed export is not in order
///
/// Exits 1 on an error, or when an export of the settings or a reuse export is out of date.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cairn doctor
  cairn doctor --strict --format github")]
pub(in crate::cli) struct Arguments {
    /// Fail on a warning too, and show them all
    #[arg(long)]
    strict: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t, conflicts_with = "json")]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// As annotations for GitHub Actions
    Github,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<ExitCode> {
        let index = session.open_fresh()?;
        let verdict = reuse::verdict(&index, self.strict, || export::outdated(&index))?;
        let report = Report::new(&verdict);
        match self.format {
            _ if session.json => output::json(&report.json())?,
            Format::Text => output::text(&report.text(self.strict))?,
            Format::Github => output::text(&report.annotations())?,
        }
        Ok(if verdict.is_ready { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
