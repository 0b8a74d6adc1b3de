//! Arguments in, rendering out.

pub(crate) mod ask;
mod export;
pub(crate) mod output;
pub(crate) mod search;
mod session;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub(crate) use self::session::Session;

/// Index a source tree into one SQLite file, and ask questions about it
#[derive(Parser)]
#[command(name = "cairn", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    session: Session,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Search(search::Command),
    #[command(flatten)]
    Ask(ask::Command),
    #[command(flatten)]
    Export(export::Command),
}

pub(crate) fn main() -> ExitCode {
    let Cli { command, session } = Cli::parse();
    let outcome = match command {
        Command::Search(command) => command.run(&session),
        Command::Ask(command) => command.run(&session),
        Command::Export(command) => command.run(&session),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
