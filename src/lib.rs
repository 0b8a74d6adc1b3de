//! Indexes a source tree into one SQLite file, and answers questions about it.

mod authored;
pub mod conventions;
pub mod describe;
mod edge;
mod error;
pub mod export;
mod extract;
mod git;
mod hash;
pub mod index;
mod language;
pub mod project;
pub mod query;
mod resolve;
pub mod reuse;
mod scan;
pub mod semantic;
pub mod setup;
mod store;
mod text;
mod words;

pub use error::{Error, Result};
pub use extract::SymbolKind;
pub use index::Index;
