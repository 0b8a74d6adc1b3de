//! A file's text, and whether a description still fits it.

use std::ops::Range;

use crate::authored::descriptions::Description;
use crate::hash::digest;
use crate::query::Symbol;
use crate::{Index, Result};

pub(super) struct Source {
    pub text: String,
    pub hash: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub(super) fn read(index: &Index, path: &str) -> Result<Self> {
        let text = index.project().read_text(path)?;
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = [0].into_iter().chain(after_breaks).collect();
        Ok(Self { hash: hex::encode(digest(&text)), text, line_starts })
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub(super) fn code_of(&self, symbol: &Symbol) -> &str {
        &self.text[self.range_of(symbol)]
    }

    pub(super) fn hash_of(&self, symbol: &Symbol) -> String {
        hex::encode(digest(self.code_of(symbol).trim_end()))
    }

    /// A function's description outlives edits to the rest of its file.
    pub(super) fn is_described_by(&self, symbol: &Symbol, description: &Description) -> bool {
        description.hash.as_ref() == Some(&self.hash)
            || description.code.as_ref().is_some_and(|code| *code == self.hash_of(symbol))
    }

    fn range_of(&self, symbol: &Symbol) -> Range<usize> {
        let after_line =
            |line: u32| self.line_starts.get(line as usize).copied().unwrap_or(self.text.len());
        after_line(symbol.start_line.saturating_sub(1))..after_line(symbol.end_line)
    }
}
