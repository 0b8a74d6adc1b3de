use std::process::ExitCode;

use super::Session;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self, _session: &Session) -> anyhow::Result<ExitCode> {
        match self {}
    }
}
