//! Valid Rust that the grammar rejects.

use std::ops::Range;

use super::overlaps;
use super::tokens::tokens;

/// The stretches at `errors` that the grammar lacks, and that the code reads the same without: the
/// `safe` of an item in an extern block, and an attribute on the field of a pattern.
pub(super) fn rejected(text: &str, errors: &[Range<usize>]) -> Vec<Range<usize>> {
    if errors.is_empty() {
        return Vec::new();
    }
    let tokens = Vec::from_iter(tokens(text));
    let stretches = tokens.windows(3).enumerate().filter_map(|(position, near)| {
        let start = near[1].start;
        match [near[0].text, near[1].text, near[2].text] {
            [_, "safe", "fn" | "static"] | [_, "unsafe", "static"] => {
                Some(near[0].start..near[2].start + 1)
                    .filter(|around| overlaps(errors, around))
                    .map(|_| start..near[2].start)
            }
            ["{" | ",", "#", "["] => {
                let mut onward = tokens[position..].iter().take(MAX_TOKENS);
                let closing = onward.find(|it| it.text == "]")?;
                let field = near[0].start..onward.find(|it| matches!(it.text, "," | "}"))?.start;
                overlaps(errors, &field).then_some(start..closing.start + 1)
            }
            _ => None,
        }
    });
    stretches.collect()
}

/// Of an attribute and its field.
const MAX_TOKENS: usize = 64;
