//! Cuts a file into the pieces that search ranks.

use crate::extract::{FileFacts, SymbolId};

/// One row of `fts`.
pub(crate) struct Chunk {
    pub symbol: SymbolId,
    pub line: u32,
    pub name: String,
    pub path: String,
    pub body: String,
}

pub(crate) fn chunks(_path: &str, _text: &str, _facts: &FileFacts) -> Vec<Chunk> {
    Vec::new()
}
