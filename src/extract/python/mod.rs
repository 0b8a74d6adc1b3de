//! Python.

use super::{FileFacts, TooComplex};

pub(super) fn extract(text: &str) -> Result<FileFacts, TooComplex> {
    Ok(FileFacts::plain(text))
}
