//! From the text of TypeScript or JavaScript to its tree.

mod repair;
mod tokens;

use std::sync::LazyLock;

pub(super) use self::repair::import_specifier;
use self::tokens::{Token, tokenize};
use super::kind::Kind;
use super::{Dialect, Tree};
use crate::extract::TooComplex;
use crate::extract::syntax::{Abridged, Grammar};

pub(super) fn parse(dialect: Dialect, text: &str) -> Result<Tree<'_>, TooComplex> {
    let grammar = grammar(dialect);
    let (tokens, comments) = tokenize(text, dialect);
    let abridged = abridge(text, &repair::repair(dialect, text, &tokens), tokens);
    let tree = grammar.parse_bytes(abridged.bytes())?.restored(&abridged, text, comments);
    if !tree.has_errors() {
        return Ok(tree);
    }
    // The tokens are a guess, and what was made of them may itself be what broke the parse.
    Ok(match grammar.parse(text, text.as_bytes()) {
        Ok(original) => tree.or_better(original),
        Err(TooComplex) => tree,
    })
}

fn grammar(dialect: Dialect) -> &'static Grammar<Kind> {
    static TYPESCRIPT: LazyLock<Grammar<Kind>> =
        LazyLock::new(|| Grammar::new(tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into()));
    static TSX: LazyLock<Grammar<Kind>> =
        LazyLock::new(|| Grammar::new(tree_sitter_typescript::LANGUAGE_TSX.into()));
    static JAVASCRIPT: LazyLock<Grammar<Kind>> =
        LazyLock::new(|| Grammar::new(tree_sitter_javascript::LANGUAGE.into()));
    match dialect {
        Dialect::TypeScript => &TYPESCRIPT,
        Dialect::Tsx => &TSX,
        Dialect::JavaScript => &JAVASCRIPT,
    }
}

/// The repaired text without comments, indentation and the contents of strings, all of which the
/// parser would read slowly, and often twice.
fn abridge(text: &str, repaired: &[u8], tokens: Vec<Token<'_>>) -> Abridged {
    let mut abridged = Abridged::with_capacity(repaired.len());
    let (mut copied, mut previous_end) = (0, 0);
    for token in tokens {
        let (start, end) = (token.start, token.range().end);
        if start > previous_end + 1 {
            abridged.copy(repaired, copied..previous_end);
            let has_break = memchr::memchr(b'\n', &repaired[previous_end..start]).is_some();
            abridged.push(if has_break { b'\n' } else { b' ' }, previous_end);
            // A repair may have put a `;` before the token.
            copied = start - usize::from(repaired[start - 1] != text.as_bytes()[start - 1]);
        }
        if token.is_string()
            && matches!(repaired[start..end], [open, _, _, .., close] if open == close && open != b' ')
        {
            abridged.copy(repaired, copied..start + 1);
            abridged.stand_in(b"xx", start + 1..end - 1);
            copied = end - 1;
        }
        previous_end = end;
    }
    abridged.copy(repaired, copied..previous_end);
    abridged.pad(b'\n');
    abridged
}
