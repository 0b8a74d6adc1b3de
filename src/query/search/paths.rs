//! What a file's path says about it.

use super::query::Query;
use super::scope::File;
use crate::words;

/// Folders of code that is about the product, or has been replaced in it.
const SIDE_FOLDERS: [&str; 12] = [
    "bench",
    "benches",
    "benchmark",
    "benchmarks",
    "example",
    "examples",
    "demo",
    "demos",
    "deprecated",
    "legacy",
    "vendor",
    "fixtures",
];

/// The share of the words of a file's name that the query has.
pub(super) fn share_in_query(path: &str, query: &Query) -> f64 {
    let words = words::identifiers(topic(path)).flat_map(words::parts);
    let found: Vec<bool> = words.map(|word| query.has(&word.to_lowercase())).collect();
    found.iter().filter(|&&is_found| is_found).count() as f64 / found.len().max(1) as f64
}

/// A file's name without extensions, or its folder's if the file stands for the folder.
fn topic(path: &str) -> &str {
    let mut segments = path.rsplit('/');
    let name = segments.next().unwrap_or(path);
    match name.split('.').next().unwrap_or(name) {
        "index" | "__init__" => segments.next().unwrap_or_default(),
        stem => stem,
    }
}

/// The share of its score that a hit in `file` keeps.
pub(super) fn prominence(file: &File) -> f64 {
    let path = file.path.as_str();
    if file.role == "test" || path.split('/').any(|folder| SIDE_FOLDERS.contains(&folder)) {
        0.3
    } else if ["__init__.py", ".d.ts", ".pyi"].iter().any(|ending| path.ends_with(ending)) {
        0.6
    } else {
        1.0
    }
}
