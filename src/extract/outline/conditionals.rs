//! Removes `#if` and its kin, which may stand between any two tokens, where no grammar allows them.
//!
//! All branches stay, one after the other, so that each platform's definitions are found. But
//! branches that stop in mid-statement are alternatives for one place, and only the first stays.

use super::tokens::{Kind, blank, tokens};

struct Conditional {
    /// The depth of brackets at its `#if`.
    depth: isize,
    is_in_skipped: bool,
    /// Whether a branch has been kept that no other can follow.
    is_settled: bool,
    /// Whether the current branch has code that was kept.
    has_code: bool,
}

pub(super) fn flatten(text: &mut [u8]) {
    let mut open: Vec<Conditional> = Vec::new();
    let mut depth = 0;
    let mut is_between_statements = true;
    // Where the text that is being skipped starts.
    let mut skipped = None;
    for token in tokens(text) {
        if token.kind != Kind::Directive {
            if skipped.is_none() {
                depth += isize::from(matches!(token.kind, Kind::Mark(b'{' | b'(')));
                depth -= isize::from(matches!(token.kind, Kind::Mark(b'}' | b')')));
                is_between_statements = matches!(token.kind, Kind::Mark(b';' | b'}'));
                open.last_mut().into_iter().for_each(|innermost| innermost.has_code = true);
            }
            continue;
        }
        let directive = text[token.range.start + 1..token.range.end].trim_ascii();
        let word = directive.split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
        let is_disabled =
            directive[word.len()..].trim_ascii().split(u8::is_ascii_whitespace).next()
                == Some(b"0".as_slice());
        let skips = match (word, open.last_mut()) {
            (b"if" | b"ifdef" | b"ifndef", _) => {
                let is_in_skipped = skipped.is_some();
                open.push(Conditional { depth, is_in_skipped, is_settled: false, has_code: false });
                is_in_skipped || is_disabled
            }
            (b"else" | b"elif" | b"elifdef" | b"elifndef", Some(innermost)) => {
                let is_unfinished = depth != innermost.depth || !is_between_statements;
                innermost.is_settled |= innermost.has_code && is_unfinished;
                innermost.is_in_skipped || innermost.is_settled
            }
            (b"endif", Some(_)) => open.pop().is_some_and(|closed| closed.is_in_skipped),
            _ => continue,
        };
        blank(&mut text[skipped.unwrap_or(token.range.start)..token.range.end]);
        skipped = skips.then_some(token.range.end);
    }
}
