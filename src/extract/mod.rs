//! Turns one file's text into [`FileFacts`].
//!
//! Facts depend on the language and the text alone, never on another file, so they are extracted
//! in parallel, stored, and resolved again without parsing again. Broken code is ordinary input:
//! it yields what could be read, plus diagnostics.

mod build;
mod comments;
mod dump;
mod embedded;
mod facts;
mod go;
mod markdown;
pub(crate) mod model;
mod outline;
mod python;
mod rust;
mod semantics;
mod specifier;
mod syntax;
mod type_text;
mod typescript;

pub use facts::SymbolKind;
pub(crate) use facts::{FileFacts, Symbol, SymbolId};
pub(crate) use semantics::Semantics;
pub(crate) use specifier::SpecifierKind;

use crate::language::{Family, Language};

/// Raise this whenever the same text would give other facts, chunks or edges. An index written
/// under another version is parsed again.
pub(crate) const VERSION: u32 = 2;

/// The parser gave up on a file that needs far more work than its size explains.
#[derive(Debug, thiserror::Error)]
#[error("too complex to parse within the work limit")]
pub(crate) struct TooComplex;

/// Extracts the facts of `text`, which has LF line ends and no byte-order mark.
pub(crate) fn extract(language: Language, text: &str) -> Result<FileFacts, TooComplex> {
    match language {
        Language::TypeScript => typescript::extract(typescript::Dialect::TypeScript, text),
        Language::Tsx => typescript::extract(typescript::Dialect::Tsx, text),
        Language::JavaScript => typescript::extract(typescript::Dialect::JavaScript, text),
        Language::Vue | Language::Svelte => embedded::extract(text),
        Language::Python => python::extract(text),
        Language::Go => go::extract(text),
        Language::Rust => rust::extract(text),
        Language::Markdown => Ok(markdown::extract(text)),
        Language::Outlined(language) => Ok(outline::extract(language, text)),
        Language::Css | Language::Html => Ok(FileFacts::plain(text)),
    }
}

/// The built-in types of a family of languages, as far as they carry a project's own types.
pub(crate) fn prelude(family: Family) -> model::Model {
    let (language, text) = match family {
        Family::Node => (Language::TypeScript, include_str!("typescript/prelude.d.ts")),
        Family::Python => (Language::Python, include_str!("python/prelude.pyi")),
        Family::Go => (Language::Go, include_str!("go/prelude.go")),
        Family::Rust => (Language::Rust, include_str!("rust/prelude.rsi")),
    };
    let facts = extract(language, text).expect("the prelude is ordinary code");
    debug_assert!(facts.syntax_errors.is_empty(), "{:?}", facts.syntax_errors);
    facts.model
}
