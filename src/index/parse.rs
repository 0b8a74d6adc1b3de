//! Takes one file from the disk to a record for the store. Runs on any thread.

use std::panic;

use super::chunks::chunks;
use super::survey::Recipe;
use crate::extract::{self, FileFacts};
use crate::hash::{Digest, digest};
use crate::language::Language;
use crate::store::{FileRecord, Packed};
use crate::text::{self, Decoded, Lines};

pub(super) enum Outcome<'a> {
    Unchanged,
    Parsed(Box<FileRecord<'a>>),
    Skipped { reason: String, is_transient: bool },
}

impl Outcome<'_> {
    /// The size of the text that was parsed.
    pub(super) fn bytes(&self) -> usize {
        if let Self::Parsed(record) = self { record.bytes as usize } else { 0 }
    }
}

/// `known` is the digest of the text whose facts are stored already.
pub(super) fn parse<'a>(recipe: &Recipe, path: &'a str, known: Option<Digest>) -> Outcome<'a> {
    let _span = tracing::trace_span!("extract", path).entered();
    let Decoded { text, is_lossy } = match recipe.read(path) {
        Ok(decoded) => decoded,
        Err(why) => {
            return Outcome::Skipped { reason: why.to_string(), is_transient: why.is_transient() };
        }
    };
    let digest = digest(&text);
    if known == Some(digest) {
        return Outcome::Unchanged;
    }
    let (language, mut facts) = match facts_of(path, &text) {
        Ok(found) => found,
        Err(reason) => return Outcome::Skipped { reason, is_transient: false },
    };
    let chunks = chunks(path, &text, &facts);
    // The thread that made it frees it quickest.
    let model = std::mem::take(&mut facts.model);
    let first_replacement = is_lossy.then(|| text.find('\u{FFFD}')).flatten();
    Outcome::Parsed(Box::new(FileRecord {
        path,
        language,
        system: recipe.systems.of(path),
        lines: text::line_count(&text) as u32,
        line_breaks: text::line_breaks(&text) as u32,
        bytes: text.len() as u32,
        digest,
        undecodable_line: first_replacement.map(|at| Lines::new(&text).at(at)),
        packed_model: Packed::new(&model),
        packed_chunks: Packed::new(&chunks),
        symbol_keys: model.symbol_keys,
        facts,
        chunks,
    }))
}

/// The facts of any decoded text, such as a draft or a git blob, or why it has none.
pub(crate) fn facts_of(path: &str, text: &str) -> Result<(Language, FileFacts), String> {
    let language = Language::of_text(path, text).ok_or("not a supported language")?;
    // One file that trips the extractor must not cost a project its whole index.
    let facts = panic::catch_unwind(|| extract::extract(language, text))
        .map_err(|_| "cairn failed on this file, which is a bug in cairn")?;
    Ok((language, facts.map_err(|error| error.to_string())?))
}
