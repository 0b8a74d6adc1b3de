//! The format `manifest`: Smith's tables of systems, and a `.meta` for each file of code.

mod descriptions;
mod meta;
mod method_id;
mod tables;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub(super) use self::descriptions::read_descriptions;
use self::meta::{Meta, Route};
use super::catalog::{self, File, grouped};
use super::{Job, Layout, Output};
use crate::Result;
use crate::authored::descriptions::Descriptions;
use crate::describe::Description;

const MANIFEST: &str = "manifest.md";
const SCHEMA_VERSION: &str = ".schema-version";
const META_FOLDER: &str = "files";
/// A file with more lines is marked as too long.
const LONG_FILE: u32 = 300;

/// By node id.
type Described = FxHashMap<String, Description>;

pub(super) const LAYOUT: Layout = Layout {
    render,
    owns: |path| match path.split_once('/') {
        Some(("systems", name)) => name.ends_with(".md") && !name.contains('/'),
        Some((META_FOLDER, name)) => name.ends_with(".meta"),
        _ => path == MANIFEST || path == SCHEMA_VERSION,
    },
    recognizes: |text| text.contains("\nLast Updated:") || text.trim().parse::<u8>().is_ok(),
    holds_unimported: descriptions::holds_unimported,
    stamped_lines: &["Last Updated:", "- Last full index:"],
};

fn render(job: &Job) -> Result<Vec<Output>> {
    let mut files = catalog::files(job.index)?;
    files.retain(|file| file.role != "doc");
    let described = job.index.descriptions()?;
    let mut outputs = metas(job, &files, &described)?;
    outputs.extend(tables::render(job, &files, &described)?);
    outputs.push(Output::new(SCHEMA_VERSION, "2\n".to_owned()));
    outputs.push(Output {
        is_seed: true,
        ..Output::json("config/context-manifest.json", &context_manifest())
    });
    Ok(outputs)
}

fn metas(job: &Job, files: &[File], described: &Described) -> Result<Vec<Output>> {
    let recorded = &Descriptions::load(job.index.project())?;
    let query = "SELECT f.path, r.method, r.path, r.line, r.handler
                 FROM routes r JOIN files f ON f.id = r.file ORDER BY r.line, r.position";
    let routes: FxHashMap<String, _> = grouped(job.index, query, |row| {
        Ok(Route {
            method: row.get(1)?,
            path: row.get(2)?,
            line: row.get(3)?,
            handler: row.get(4)?,
        })
    })?;
    let query =
        "SELECT path, line, message FROM diagnostics WHERE kind = 'syntax' ORDER BY line, message";
    let errors: FxHashMap<String, _> =
        grouped(job.index, query, |row| Ok((row.get(1)?, row.get(2)?)))?;
    let (project, time) = (job.index.project(), job.stamp.time());
    let output = |file: &File| {
        let meta = Meta {
            file,
            text: &project.read_text(&file.path)?,
            time: &time,
            recorded,
            described,
            routes: routes.get(&file.path).map_or(&[], Vec::as_slice),
            errors: errors.get(&file.path).map_or(&[], Vec::as_slice),
        };
        // The list of an export's files has one path a line.
        let name = file.path.replace('\n', "%0A").replace('\r', "%0D");
        Ok(Output::new(format!("{META_FOLDER}/{name}.meta"), meta.render()))
    };
    files.par_iter().map(output).collect()
}

/// What the format calls a file's hash: that of its first 4096 bytes.
fn head_hash(text: &str) -> String {
    hex::encode(Sha256::digest(&text.as_bytes()[..text.len().min(4096)]))
}

/// Which context each of Smith's skills is given.
fn context_manifest() -> Value {
    let block = |navigator: bool, scope: &str, specs: &str| {
        json!({
            "vault": { "sessions": 3, "ledger": "top-20", "bank": "recent", "queue": "pending", "agents": "recent" },
            "navigator": navigator,
            "navigator_scope": scope,
            "system_specs": specs,
        })
    };
    json!({
        "_meta": { "version": 1, "tier_label": "repo-default" },
        "_default": block(false, "task_specific", "none"),
        "smith-new": block(true, "task_specific", "affected_systems_only"),
        "smith-bugfix": block(true, "task_specific", "affected_systems_only"),
        "smith-debug": block(true, "error_context", "affected_systems_only"),
        "smith-build": block(true, "changed_files_context", "frontmatter_only"),
        "smith-audit": block(true, "full_project", "all_frontmatter"),
        "smith-vault": block(false, "task_specific", "none"),
        "smith-help": block(false, "task_specific", "none"),
        "smith-bank": block(false, "task_specific", "none"),
    })
}

/// `text` with nothing in it that ends a line.
fn folded(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// `text` as the content of a Markdown table cell or heading, where it opens no tag, link or code.
fn plain(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in folded(text).chars() {
        if matches!(character, '\\' | '|' | '<' | '`' | '*')
            || character == '(' && escaped.ends_with(']')
        {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
