//! Questions about an [`Index`](crate::Index). Answers are plain data.

pub(crate) mod git;
pub mod graph;
pub mod search;
pub mod sql;
mod symbol;
mod target;

pub(crate) use self::symbol::Key;
pub use self::symbol::Symbol;
