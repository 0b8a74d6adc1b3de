//! Which committed exports no longer fit the tree.

use super::Export;
use crate::{Index, Result};

/// Those of [`Export::gated`] that writing would change.
pub fn outdated(index: &Index) -> Result<Vec<Export>> {
    let mut outdated = Vec::new();
    for export in Export::gated(index.project())? {
        if !export.check(index)?.is_empty() {
            outdated.push(export);
        }
    }
    Ok(outdated)
}
