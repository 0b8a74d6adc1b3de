//! The flags that every command takes, and the index that they lead to.

use std::path::{Path, PathBuf};

use cairn_index::Index;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Session {
    /// The project's root [default: the nearest folder upward with .cairn or .git]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// Keep the index in FILE, for a tree that cannot be written to
    #[arg(long, global = true, value_name = "FILE")]
    pub db: Option<PathBuf>,
    /// Answer in JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Print no progress, summary or warning
    #[arg(long, short, global = true)]
    pub quiet: bool,
    /// Answer from the index as it is, without bringing it up to date
    #[arg(long, global = true)]
    pub no_refresh: bool,
}

impl Session {
    /// Refreshes and opens the index, and warns if it is stale.
    pub(crate) fn open(&self) -> anyhow::Result<Index> {
        todo!()
    }

    /// Like [`Self::open`], for the project that `folder` belongs to.
    pub(crate) fn open_from(&self, _folder: &Path) -> anyhow::Result<Index> {
        todo!()
    }

    /// Like [`Self::open`], but a stale index is an error.
    pub(crate) fn open_fresh(&self) -> anyhow::Result<Index> {
        todo!()
    }

    pub(crate) fn warn(&self, message: impl std::fmt::Display) {
        if !self.quiet {
            eprintln!("warning: {}", super::output::printable(&message.to_string()));
        }
    }
}
