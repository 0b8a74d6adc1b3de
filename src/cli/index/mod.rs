//! The commands that build the index and report on it.

mod build;
mod check;
mod dry_run;
mod log;
mod status;

use std::process::ExitCode;

use cairn_index::index::Options;

use super::Session;
use super::words::counted;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Build the index, or bring it up to date
    #[command(after_help = "Examples:
  cairn index
  cairn index --dry-run
  cairn index --src src --exclude '*.gen.ts' --save")]
    Index(build::Arguments),
    /// Hash every file, and fail if the index is out of date; writes nothing
    #[command(after_help = "Example:\n  cairn check || cairn index")]
    Check(Scope),
    /// Show what the index holds, and what could not be read
    #[command(after_help = "Example:\n  cairn status --json")]
    Status,
}

impl Command {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<ExitCode> {
        match self {
            Self::Index(arguments) => build::run(session, arguments),
            Self::Check(scope) => check::run(session, &scope.into_options()),
            Self::Status => status::run(session),
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Scope {
    /// Take only DIR, relative to the root, for this run (repeatable)
    #[arg(long, value_name = "DIR")]
    src: Vec<String>,
    /// Leave out what PATTERN matches, in gitignore syntax, for this run (repeatable)
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
}

impl Scope {
    fn into_options(self) -> Options {
        let mut options = Options::default();
        (options.src, options.exclude) = (self.src, self.exclude);
        options
    }
}

fn describe_scope(src: &[String], exclude: &[String]) -> String {
    let is_whole = src.is_empty() || src.iter().any(String::is_empty);
    let taken = if is_whole { "the whole tree".to_owned() } else { src.join(", ") };
    if exclude.is_empty() { taken } else { format!("{taken}, without {}", exclude.join(", ")) }
}
