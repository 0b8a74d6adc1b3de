//! The format `manifest`: Smith's tables of systems, and a `.meta` for each file of code.

mod descriptions;
mod meta;
mod tables;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub(super) use self::descriptions::read_descriptions;
use self::meta::Notes;
use super::{Definition, Job, Output};
use crate::Result;
use crate::graph::{Description, Export, File, Graph};

const MANIFEST: &str = "manifest.md";
const SCHEMA_VERSION: &str = ".schema-version";
const META_FOLDER: &str = "files";
/// A file with more lines is marked as too long.
const LONG_FILE: u32 = 300;

/// By node id.
type Described = FxHashMap<String, Description>;

pub(super) const DEFINITION: Definition = Definition {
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

fn render<'a>(job: &'a Job) -> Result<Vec<Output<'a>>> {
    let files = job.graph.code_files()?;
    let notes = Rc::new(Notes::read(job.graph)?);
    let tables = tables::render(job, &files, &notes.described)?;
    let meta = |file: File| {
        // The list of an export's files has one path a line.
        let name = file.path.replace('\n', "%0A").replace('\r', "%0D");
        let notes = Rc::clone(&notes);
        Output::new(format!("{META_FOLDER}/{name}.meta"), move |sink| {
            sink(&meta::render(job, &file, &notes)?)
        })
    };
    let constants = [
        Output::text(SCHEMA_VERSION, "2\n".to_owned()),
        Output::json("config/context-manifest.json", &context_manifest()).into_seed(),
    ];
    Ok(files.into_iter().map(meta).chain(constants).chain(tables).collect())
}

/// The exports as the format knows them, which gives Python none.
fn offered(graph: Graph, file: &File) -> Result<Vec<Export>> {
    if file.language == "python" { Ok(Vec::new()) } else { graph.exports(file.key) }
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
