//! What a run would take or skip, and why.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use cairn_index::index::{Omission, Preview};
use cairn_index::project::Project;
use serde_json::{Value, json};

use super::words::{counted, describe_scope, line};

const SAMPLE_SIZE: usize = 20;
const LARGEST_SHOWN: usize = 10;

pub(crate) fn text(preview: &Preview) -> String {
    let mut text = format!("scope: {}\n", describe_scope(&preview.src, &preview.exclude));
    let taken: Vec<&str> = preview.taken.iter().map(|file| file.path.as_str()).collect();
    let languages = language_counts(preview).into_iter().map(|(name, n)| format!(", {n} {name}"));
    text += &format!("take {}{}\n", counted(taken.len(), "file"), String::from_iter(languages));
    text += &sample(&taken);

    let mut by_reason: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for omitted in &preview.omitted {
        by_reason.entry((omitted.omission, &omitted.reason)).or_default().push(&omitted.path);
    }
    for ((_, reason), paths) in by_reason {
        text += &format!("skip {}: {reason}\n{}", paths.len(), sample(&paths));
    }
    text
}

fn sample(paths: &[&str]) -> String {
    let mut text: String =
        paths.iter().take(SAMPLE_SIZE).map(|path| line(format!("  {path}"))).collect();
    if paths.len() > SAMPLE_SIZE {
        text += &format!("  ... and {} more (--json lists all)\n", paths.len() - SAMPLE_SIZE);
    }
    text
}

fn language_counts(preview: &Preview) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    for file in &preview.taken {
        *counts.entry(file.language).or_default() += 1;
    }
    counts
}

/// The shape of my-dev-kit's dry run, followed by the whole lists.
pub(crate) fn json(project: &Project, preview: &Preview, out: Option<&Path>) -> Value {
    let Preview { taken, omitted, .. } = preview;
    let skipped_by = |name| omitted.iter().filter(|it| category(it.omission) == name).count();
    let mut largest: Vec<_> = taken.iter().collect();
    largest.sort_by_key(|file| Reverse(file.bytes));
    let largest = largest.iter().take(LARGEST_SHOWN);
    let mut roots: Vec<_> =
        preview.src.iter().map(|it| if it.is_empty() { "." } else { it }).collect();
    if roots.is_empty() {
        roots.push(".");
    }
    let paths: Vec<_> = taken.iter().map(|file| &file.path).collect();
    json!({
        "mode": "dry-run",
        "projectRoot": project.root().to_string_lossy(),
        "sourceRoots": roots,
        "outputDir": project.root().join(out.unwrap_or(".cairn".as_ref())).to_string_lossy(),
        "defaultIgnoredDirectoryNames": [".cairn", ".git", "__pycache__", "node_modules"],
        "userExcludes": preview.exclude,
        "totalFilesDiscovered": taken.len() + omitted.len(),
        "totalFilesEligibleForIndexing": taken.len(),
        "totalFilesSkipped": omitted.len(),
        "skippedByDefaultIgnore": skipped_by("default-ignore"),
        "skippedByUserExclude": skipped_by("user-exclude"),
        "skippedByFilePattern": skipped_by("file-pattern"),
        "skippedUnsupportedFiles": skipped_by("unsupported"),
        "languageCounts": language_counts(preview),
        "largestFiles": Value::from_iter(
            largest.map(|file| json!({ "path": file.path, "sizeBytes": file.bytes }))
        ),
        "sampleIndexedFiles": paths[..paths.len().min(SAMPLE_SIZE)],
        "sampleSkippedFiles": Value::from_iter(
            omitted.iter().take(SAMPLE_SIZE)
                .map(|it| json!({ "path": it.path, "reason": category(it.omission) }))
        ),
        "taken": paths,
        "omitted": Value::from_iter(
            omitted.iter().map(|it| json!({ "path": it.path, "reason": it.reason }))
        ),
    })
}

fn category(omission: Omission) -> &'static str {
    match omission {
        Omission::Excluded | Omission::OutsideSources => "user-exclude",
        Omission::Exported | Omission::Unusable => "file-pattern",
        Omission::Unsupported => "unsupported",
        _ => "default-ignore",
    }
}
