//! The details of an export that differ between machines, and so are left out unless asked for.

use std::env;
use std::time::{Duration, Instant};

use jiff::Timestamp;

use crate::git::Git;
use crate::project::Project;
use crate::{Error, Result};

pub(super) struct Stamp {
    time: Timestamp,
    started: Option<Instant>,
    pub root: String,
    pub commit: Option<Commit>,
}

pub(super) struct Commit {
    pub revision: String,
    pub is_dirty: bool,
}

impl Stamp {
    /// The same on every machine.
    pub(super) fn neutral() -> Result<Self> {
        let epoch = env::var("SOURCE_DATE_EPOCH").unwrap_or_default();
        let seconds = if epoch.trim().is_empty() { Ok(0) } else { epoch.trim().parse() };
        let Some(time) = seconds.ok().and_then(|seconds| Timestamp::from_second(seconds).ok())
        else {
            return Err(Error::invalid(
                format!("SOURCE_DATE_EPOCH is `{epoch}`, which is not a time"),
                "set it to a whole number of seconds since 1970, or unset it",
            ));
        };
        Ok(Self { time, started: None, root: ".".to_owned(), commit: None })
    }

    pub(super) fn real(project: &Project, started: Instant) -> Self {
        Self {
            time: Timestamp::now(),
            started: Some(started),
            root: project.root().to_string_lossy().into_owned(),
            commit: commit(project).ok(),
        }
    }

    pub(super) fn time(&self) -> String {
        format!("{:.0}", self.time)
    }

    pub(super) fn time_with_milliseconds(&self) -> String {
        format!("{:.3}", self.time)
    }

    pub(super) fn duration(&self) -> Duration {
        self.started.map_or(Duration::ZERO, |started| started.elapsed())
    }
}

fn commit(project: &Project) -> Result<Commit> {
    let git = Git::open(project.root())?;
    Ok(Commit {
        revision: git.line(&["rev-parse", "HEAD"])?,
        is_dirty: !git.list(&["status", "--porcelain", "-z", "--ignore-submodules"])?.is_empty(),
    })
}
