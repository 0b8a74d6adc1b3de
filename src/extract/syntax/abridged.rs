//! A shorter text for the parser to read.

use std::ops::Range;

/// Bytes that each know which part of a longer text they stand for.
#[derive(Default)]
pub(in crate::extract) struct Abridged {
    bytes: Vec<u8>,
    origins: Vec<u32>,
}

impl Abridged {
    pub(in crate::extract) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(in crate::extract) fn clear(&mut self) {
        self.bytes.clear();
        self.origins.clear();
    }

    /// Appends a part of the longer text as it is.
    pub(in crate::extract) fn copy(&mut self, text: &[u8], range: Range<usize>) {
        self.bytes.extend_from_slice(&text[range.clone()]);
        self.origins.extend(range.start as u32..range.end as u32);
    }

    /// Appends a byte that stands for the one at `origin`.
    pub(in crate::extract) fn push(&mut self, byte: u8, origin: usize) {
        self.bytes.push(byte);
        self.origins.push(origin as u32);
    }

    /// Appends a byte that stands for nothing.
    pub(in crate::extract) fn pad(&mut self, byte: u8) {
        self.push(byte, self.origins.last().map_or(0, |&last| last as usize));
    }

    /// Appends `spelling` in place of `range`, which is not empty.
    pub(in crate::extract) fn stand_in<const N: usize>(
        &mut self,
        spelling: &[u8; N],
        range: Range<usize>,
    ) {
        const { assert!(N >= 2, "one byte stands for the start, and one for the end") };
        let mut origins = [range.start as u32; N];
        origins[N - 1] = range.end as u32 - 1;
        self.bytes.extend_from_slice(spelling);
        self.origins.extend_from_slice(&origins);
    }

    /// The part of the longer text that `range` stands for.
    pub(in crate::extract) fn restore(&self, range: Range<usize>) -> Range<usize> {
        let end = range.end.checked_sub(1).map_or(0, |last| self.origins[last] as usize + 1);
        if range.is_empty() { end..end } else { self.origins[range.start] as usize..end }
    }
}
