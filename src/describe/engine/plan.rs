//! The requests that a run would make, and what they would cost.

use serde::Serialize;

use crate::describe::{self, Request, Selection, Task};
use crate::graph::Graph;
use crate::{Index, Result};

const BYTES_PER_TOKEN: usize = 4;
const TOKENS_PER_DESCRIPTION: usize = 40;

/// All that lacks a current description.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// One for each file.
    pub tasks: Vec<Task>,
    /// One or more for each task.
    pub requests: Vec<Request>,
}

/// The size of a [`Plan`].
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Estimate {
    /// How many are asked for.
    pub descriptions: usize,
    /// In how many requests.
    pub requests: usize,
    /// Roughly, of all prompts.
    pub input_tokens: usize,
    /// Roughly, of all replies.
    pub output_tokens: usize,
}

impl Plan {
    /// A file with over `max_functions` to describe gets one request for each.
    pub fn new(index: &Index, selection: &Selection, max_functions: usize) -> Result<Self> {
        let tasks = describe::plan(Graph::of(index), selection)?;
        let mut requests = Vec::new();
        for task in &tasks {
            requests.extend(describe::requests(Graph::of(index), task.clone(), max_functions)?);
        }
        Ok(Self { tasks, requests })
    }

    /// What running it would take.
    pub fn estimate(&self) -> Estimate {
        let descriptions = self.requests.iter().map(|request| asked(&request.task)).sum();
        let bytes: usize = self.requests.iter().map(|request| request.prompt.len()).sum();
        Estimate {
            descriptions,
            requests: self.requests.len(),
            input_tokens: bytes / BYTES_PER_TOKEN,
            output_tokens: descriptions * TOKENS_PER_DESCRIPTION,
        }
    }
}

/// How many descriptions `task` asks for.
pub(super) fn asked(task: &Task) -> usize {
    usize::from(task.whole_file) + task.functions.len()
}
