//! `cairn conventions`.

mod advise;
mod feedback;
mod list;
mod why;

use std::process::ExitCode;

use cairn_index::Index;
use serde::Serialize;

pub(crate) use self::advise::{advice_text, location_text};
pub(crate) use self::feedback::{feedback_text, stated_text};
pub(super) use self::why::decision_text;
pub(crate) use self::why::explanation_text;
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

/// An indented line with the first few of `items`, or nothing if there are none.
fn some_of(label: &str, items: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 3;
    let shown: Vec<_> = items.iter().take(SHOWN).map(AsRef::as_ref).collect();
    match items.len() - shown.len() {
        _ if items.is_empty() => String::new(),
        0 => format!("  {label} {}\n", shown.join(", ")),
        more => format!("  {label} {} and {more} more\n", shown.join(", ")),
    }
}
