//! `cairn conventions`.

mod advise;
mod feedback;
mod list;
mod why;

use std::process::ExitCode;

use cairn_index::Index;
use serde::Serialize;

use super::{Session, output};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Learn where things belong and what they are called, and advise on files that differ
    #[command(subcommand)]
    #[command(after_help = "\
Examples:
  cairn conventions list
  cairn conventions advise --diff")]
    Conventions(Action),
}

#[derive(clap::Subcommand)]
pub(super) enum Action {
    List(list::Arguments),
    Advise(advise::Arguments),
    Why(why::Arguments),
    Feedback(feedback::Arguments),
}

impl Command {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<ExitCode> {
        let Self::Conventions(action) = self;
        match action {
            Action::List(arguments) => arguments.run(session),
            Action::Advise(arguments) => arguments.run(session),
            Action::Why(arguments) => arguments.run(session),
            Action::Feedback(arguments) => arguments.run(session),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

fn answer(
    session: &Session,
    index: &Index,
    json: &impl Serialize,
    text: &str,
) -> anyhow::Result<()> {
    Ok(if session.json { output::json_answer(index, json) } else { output::text(text) }?)
}
