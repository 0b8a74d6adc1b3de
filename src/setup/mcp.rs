//! Lists cairn in `.mcp.json`, where MCP clients look for a project's servers.

use serde_json::{Value, json};

use super::{Action, Change};
use crate::project::{Project, write_atomically};
use crate::{Error, Result};

const FILE: &str = ".mcp.json";

/// Adds a server called `cairn` to `.mcp.json`, unless it has one. All else in the file is kept.
pub fn register_mcp_server(project: &Project) -> Result<Change> {
    let _lock = project.lock()?;
    let file = project.writable_path(FILE)?;
    let old = project.read_optional_text(FILE)?;
    let malformed =
        |problem: String| Error::invalid(format!("{FILE}: {problem}"), "correct it, and try again");
    let text = old.as_deref().filter(|text| !text.trim().is_empty()).unwrap_or("{}");
    let mut document: Value =
        serde_json::from_str(text).map_err(|error| malformed(error.to_string()))?;
    let servers = (document.as_object_mut())
        .and_then(|document| document.entry("mcpServers").or_insert(json!({})).as_object_mut())
        .ok_or_else(|| malformed("expected an object with an object `mcpServers`".to_owned()))?;
    if servers.contains_key("cairn") {
        return Ok(Change::new(project, file, Action::Kept));
    }
    servers.insert("cairn".to_owned(), json!({ "command": "cairn", "args": ["mcp"] }));
    write_atomically(&file, format!("{document:#}\n").as_bytes())?;
    Ok(Change::new(project, file, if old.is_some() { Action::Updated } else { Action::Created }))
}
