//! Maps byte offsets to line numbers.

pub(super) struct Lines {
    breaks: Vec<usize>,
}

impl Lines {
    pub(super) fn new(text: &str) -> Self {
        Self { breaks: memchr::memchr_iter(b'\n', text.as_bytes()).collect() }
    }

    /// The line of the byte at `offset`, counting from 1.
    pub(super) fn at(&self, offset: usize) -> u32 {
        self.breaks.partition_point(|&line_break| line_break < offset) as u32 + 1
    }
}
