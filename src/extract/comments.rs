//! Finds the comment above a declaration, and turns comments and docstrings into plain text.

use std::ops::Range;

/// Each name of `var a, b, c` has a copy of the comment above, if it stands within this many bytes.
pub(super) const SHARED_WITHIN: usize = 500;

/// The block comment, or the run of line comments, that ends on the line above `start` or on its own.
pub(super) fn leading(text: &str, comments: &[Range<usize>], start: usize) -> Option<Range<usize>> {
    let before = &comments[..comments.partition_point(|comment| comment.end <= start)];
    let mut found: Option<Range<usize>> = None;
    for comment in before.iter().rev() {
        let gap = text.get(comment.end..found.as_ref().map_or(start, |found| found.start))?;
        let body = text.get(comment.clone())?;
        let is_adjacent = gap.trim_start().is_empty() && gap.matches('\n').nth(1).is_none();
        let indent = text[..comment.start].trim_end_matches([' ', '\t']);
        let starts_line = indent.is_empty() || indent.ends_with('\n');
        if !is_adjacent || !(starts_line || body.starts_with("/**")) || body.starts_with("#!") {
            break;
        }
        if body.starts_with("/*") {
            // A linter's `// disable-next-line` often stands between a doc block and its subject.
            return Some(comment.clone());
        }
        found = Some(comment.start..found.map_or(comment.end, |found| found.end));
    }
    found
}

/// A comment's words, without its markers.
pub(super) fn plain_comment(comment: &str) -> Option<String> {
    let (body, markers): (_, &[char]) = match comment.strip_prefix("/*") {
        Some(block) => (block.strip_suffix("*/").unwrap_or(block), &['*']),
        None => (comment, &['/', '#', ':']),
    };
    join(body.lines().map(|line| {
        let line = line.trim_start().trim_start_matches(markers);
        line.strip_prefix(' ').unwrap_or(line)
    }))
}

/// A docstring's words, without the indentation that its lines share.
pub(super) fn plain_docstring(content: &str) -> Option<String> {
    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let later_lines = content.lines().skip(1).filter(|line| !line.trim().is_empty());
    let shared = later_lines.map(indent_of).min().unwrap_or(0);
    join(content.lines().map(|line| &line[indent_of(line).min(shared)..]))
}

fn join<'a>(lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let text = lines.map(str::trim_end).collect::<Vec<_>>().join("\n");
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
