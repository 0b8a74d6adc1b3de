//! Questions about an [`Index`](crate::Index). Answers are plain data.

pub mod search;
pub mod sql;
