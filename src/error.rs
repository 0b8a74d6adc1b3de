//! What can go wrong, in words that say what to do next.

use std::io;
use std::path::PathBuf;

/// The result of anything that cairn does.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why cairn could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument, a setting or a file is not what it must be.
    #[error("{problem}; {next_step}")]
    Invalid {
        /// What is wrong, and with what.
        problem: String,
        /// What to do about it.
        next_step: String,
    },
    /// A file could not be read or written.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io {
        /// A verb, such as `read`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// SQLite failed.
    #[error("the index cannot be used: {0}")]
    Database(Box<dyn std::error::Error + Send + Sync>),
    /// The database is not as cairn left it. [`Index::build`](crate::Index::build) replaces it.
    #[error("the index is damaged ({0}); run `cairn index --full` to rebuild it")]
    Damaged(String),
    /// A target names nothing in the index.
    #[error("nothing is called `{target}`{}", listed("; the nearest names are:", nearest))]
    UnknownTarget {
        /// As it was given.
        target: String,
        /// Names that are spelt alike.
        nearest: Vec<String>,
    },
    /// A target names several things.
    #[error("`{target}` is ambiguous{}", listed("; give one of these ids:", candidates))]
    AmbiguousTarget {
        /// As it was given.
        target: String,
        /// The ids that it could mean.
        candidates: Vec<String>,
    },
}

impl Error {
    pub(crate) fn invalid(problem: impl Into<String>, next_step: impl Into<String>) -> Self {
        Self::Invalid { problem: problem.into(), next_step: next_step.into() }
    }

    /// For `map_err`.
    pub(crate) fn io(
        action: &'static str,
        path: impl Into<PathBuf>,
    ) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.into(), cause }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::{DatabaseCorrupt, DiskFull, NotADatabase, SystemIoFailure};
        match error.sqlite_error_code() {
            Some(DatabaseCorrupt | NotADatabase) => Self::Damaged(error.to_string()),
            Some(DiskFull | SystemIoFailure) => Self::invalid(
                format!("cannot write the index: {error}"),
                "free some space, or keep the index elsewhere with --db FILE",
            ),
            _ => Self::Database(error.into()),
        }
    }
}

fn listed(heading: &str, items: &[String]) -> String {
    const SHOWN: usize = 20;
    match items.split_at_checked(SHOWN) {
        _ if items.is_empty() => String::new(),
        Some((shown, rest @ [_, ..])) => {
            format!("{}\n  ... and {} more", listed(heading, shown), rest.len())
        }
        _ => {
            let row = |item: &String| format!("\n  {}", item.replace('\n', "\u{FFFD}"));
            heading.to_owned() + &String::from_iter(items.iter().map(row))
        }
    }
}
