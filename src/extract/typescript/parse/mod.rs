//! From the text of TypeScript or JavaScript to its tree.

mod assemble;
mod repair;
mod shape;
mod tokens;

use std::sync::LazyLock;

pub(super) use self::repair::import_specifier;
use self::tokens::tokenize;
use super::kind::Kind;
use super::{Dialect, Tree};
use crate::extract::TooComplex;
use crate::extract::syntax::Grammar;

/// Valid code is parsed in pieces, which is quicker. Recovery from an error needs the whole.
pub(super) fn parse(dialect: Dialect, text: &str) -> Result<Tree<'_>, TooComplex> {
    let tokenized = tokenize(text, dialect);
    let repaired = repair::repair(dialect, text, &tokenized.tokens, &[]);
    let assembled = assemble::assemble(dialect, text, &repaired, tokenized);
    assembled.map_or_else(|| parse_whole(dialect, text, &repaired), Ok)
}

fn parse_whole<'s>(
    dialect: Dialect,
    text: &'s str,
    repaired: &[u8],
) -> Result<Tree<'s>, TooComplex> {
    let mut tree = grammar(dialect).parse(text, repaired)?;
    if !tree.has_errors() {
        return Ok(tree);
    }
    // Tokens are all that a repair goes by, so one may itself be what broke the parse.
    let guessed = repair::repair(dialect, text, &tokenize(text, dialect).tokens, &tree.errors);
    for other in [&guessed, text.as_bytes()] {
        if tree.has_errors()
            && other != repaired
            && let Ok(other) = grammar(dialect).parse(text, other)
        {
            tree = tree.or_better(other);
        }
    }
    Ok(tree)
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

#[cfg(test)]
mod tests;
