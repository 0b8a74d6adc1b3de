//! Questions about an [`Index`](crate::Index). Answers are plain data.
//!
//! A `target` is an id, a path, `path#name`, `path:line`, or a plain or qualified name.

mod dispatch;
pub mod graph;
pub mod impact;
pub mod map;
pub mod outline;
pub mod picture;
pub mod references;
mod scope;
pub mod search;
pub mod slice;
pub mod source;
pub mod sql;
mod symbol;
mod target;

pub use self::scope::Scope;
pub(crate) use self::symbol::Key;
pub use self::symbol::Symbol;
