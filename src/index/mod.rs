//! The pipeline that joins scanning, extraction, resolution and the store.

mod chunks;

use rusqlite::Connection;

use crate::project::Project;

/// A project's index, open for questions. All of them see the same state of it.
pub struct Index {
    project: Project,
    db: Connection,
    is_stale: bool,
}

impl Index {
    /// The project that this is the index of.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Whether the index could not be brought up to date, and answers from its last complete state.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub(crate) fn db(&self) -> &Connection {
        &self.db
    }
}
