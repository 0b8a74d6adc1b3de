//! Indexes a source tree into one SQLite file, and answers questions about it.

mod authored;
mod error;
pub mod export;
mod extract;
mod hash;
pub mod index;
pub mod project;
pub mod query;
mod resolve;
pub mod reuse;
mod scan;
mod store;
mod text;
mod words;

pub use error::{Error, Result};
pub use extract::SymbolKind;
pub use index::Index;
