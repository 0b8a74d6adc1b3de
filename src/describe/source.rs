//! A file's text, and whether a description still fits it.

use crate::authored::descriptions::Description;
use crate::hash::digest;
use crate::query::Symbol;
use crate::text::Lines;
use crate::{Index, Result};

pub(super) struct Source {
    pub text: String,
    pub hash: String,
    lines: Lines,
}

impl Source {
    pub(super) fn read(index: &Index, path: &str) -> Result<Self> {
        let text = index.project().read_text(path)?;
        Ok(Self { hash: hex::encode(digest(&text)), lines: Lines::new(&text), text })
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub(super) fn code_of(&self, symbol: &Symbol) -> &str {
        &self.text[self.lines.range(symbol.start_line..=symbol.end_line)]
    }

    pub(super) fn hash_of(&self, symbol: &Symbol) -> String {
        hex::encode(digest(self.code_of(symbol).trim_end()))
    }

    /// A function's description outlives edits to the rest of its file.
    pub(super) fn is_described_by(&self, symbol: &Symbol, description: &Description) -> bool {
        description.hash.as_ref() == Some(&self.hash)
            || description.code.as_ref().is_some_and(|code| *code == self.hash_of(symbol))
    }
}
