//! TypeScript and JavaScript.

use super::{FileFacts, TooComplex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    TypeScript,
    Tsx,
    JavaScript,
}

pub(super) fn extract(_dialect: Dialect, text: &str) -> Result<FileFacts, TooComplex> {
    Ok(FileFacts::plain(text))
}
