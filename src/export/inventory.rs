//! The format `inventory`: aidokit's `index.json`.

use serde::Serialize;

use super::{Layout, Output, catalog};
use crate::{Index, Result};

const FILE: &str = "index.json";

pub(super) const LAYOUT: Layout = Layout {
    render: |job| Ok(vec![Output::json(FILE, &inventory(job.index)?)]),
    owns: |path| path == FILE,
    recognizes: |text| super::has_keys(text, &["files", "exports", "tests", "docs"]),
    holds_unimported: |_, _| Ok(None),
    stamped_lines: &[],
};

/// What a project has, in sorted lists.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Inventory {
    /// Every file but the documents.
    pub files: Vec<String>,
    /// The named exports of every file but the tests.
    pub exports: Vec<NamedExport>,
    /// The tests among `files`.
    pub tests: Vec<String>,
    /// The documents.
    pub docs: Vec<String>,
}

/// A name that other files can import.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct NamedExport {
    /// The file to import it from.
    pub file: String,
    /// Of `export { a as b }`, `b`.
    pub name: String,
}

/// Lists the project's files, exports, tests and documents.
pub fn inventory(index: &Index) -> Result<Inventory> {
    let mut inventory = Inventory::default();
    for file in catalog::files(index)? {
        match file.role.as_str() {
            "doc" => {
                inventory.docs.push(file.path);
                continue;
            }
            "test" => inventory.tests.push(file.path.clone()),
            _ => {
                let named = file.exports(index)?.into_iter().filter(|export| !export.is_default());
                let entry = |name| NamedExport { file: file.path.clone(), name };
                inventory.exports.extend(named.map(|export| entry(export.name)));
            }
        }
        inventory.files.push(file.path);
    }
    inventory.exports.sort();
    Ok(inventory)
}
