//! From Python's text to its tree.

mod assemble;
mod layout;
mod repair;
mod shape;
mod tokens;

use std::sync::LazyLock;

use super::kind::Kind;
use crate::extract::TooComplex;
use crate::extract::syntax::{Grammar, Tree};

static GRAMMAR: LazyLock<Grammar<Kind>> =
    LazyLock::new(|| Grammar::new(tree_sitter_python::LANGUAGE.into()));

/// Valid code is parsed in pieces, which is quicker. Recovery from an error needs the whole.
pub(super) fn parse(text: &str) -> Result<Tree<'_, Kind>, TooComplex> {
    assemble::assemble(text).map_or_else(|| parse_whole(text), Ok)
}

/// Code that needs a repair is rare, so only a file with errors is looked at again.
fn parse_whole(text: &str) -> Result<Tree<'_, Kind>, TooComplex> {
    let tree = GRAMMAR.parse(text, text.as_bytes())?;
    let repaired = tree.has_errors().then(|| repair::repair(text)).flatten();
    Ok(match repaired.map(|repaired| GRAMMAR.parse(text, &repaired)) {
        Some(Ok(second)) => tree.or_better(second),
        Some(Err(_)) | None => tree,
    })
}

#[cfg(test)]
mod tests;
