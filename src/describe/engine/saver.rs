//! Saves the replies of a run often enough that an interruption loses next to nothing.
//!
//! A save rewrites the whole file, so one for each reply would cost the square of their number.

use std::time::{Duration, Instant};

use crate::Result;
use crate::describe::{self, Answer};
use crate::project::Project;

/// Replies wait only while they are fewer than one in this many, and took less than this to get.
const SAVED_PER_WAITING: usize = 100;
const MAX_UNSAVED_WORK: Duration = Duration::from_secs(2);

pub(super) struct Saver {
    project: Project,
    waiting: Vec<Answer>,
    saved: usize,
    last_save: Instant,
}

impl Saver {
    pub(super) fn new(project: Project) -> Self {
        Self { project, waiting: Vec::new(), saved: 0, last_save: Instant::now() }
    }

    pub(super) fn add(&mut self, answer: Answer) -> Result<()> {
        self.waiting.push(answer);
        let is_due = self.waiting.len() * SAVED_PER_WAITING >= self.saved
            || self.last_save.elapsed() >= MAX_UNSAVED_WORK;
        if is_due { self.flush() } else { Ok(()) }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        if !self.waiting.is_empty() {
            describe::save(&self.project, &self.waiting)?;
            self.saved += self.waiting.drain(..).count();
            self.last_save = Instant::now();
        }
        Ok(())
    }
}
