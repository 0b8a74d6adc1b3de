//! The format `graph`: my-dev-kit's manifest, symbol index, code graph and call graph.

mod symbol_index;

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::symbol_index::SymbolIndex;
use super::catalog::{self, File};
use super::{Job, Layout, Output, has_keys, read_if_present};
use crate::query::graph::{Edge, Graph, Node, NodeKind};
use crate::{Error, Index, Result};

const MANIFEST: &str = "manifest.json";
const SYMBOL_INDEX: &str = "symbol-index.json";
const CODE_GRAPH: &str = "code-graph.json";
const CALL_GRAPH: &str = "call-graph.json";
const MANIFEST_KIND: &str = "my-dev-kit-v1-manifest";

pub(super) const LAYOUT: Layout = Layout {
    render,
    owns: |path| [MANIFEST, SYMBOL_INDEX, CODE_GRAPH, CALL_GRAPH].contains(&path),
    recognizes: |text| {
        has_keys(text, &["artifactKind"]) || has_keys(text, &["schemaVersion", "buildTime"])
    },
    holds_unimported: |_, _| Ok(None),
    stamped_lines: &[
        r#"  "createdAt":"#,
        r#"  "buildTime":"#,
        r#"  "projectRoot":"#,
        r#"  "repoRoot":"#,
    ],
};

/// The source roots that the graph export in `folder` was made from.
pub fn source_roots(folder: &Path) -> Result<Vec<String>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Manifest {
        artifact_kind: String,
        source_roots: Vec<String>,
    }
    let path = folder.join(MANIFEST);
    let next_step = format!("write one with `cairn index --out {}`", folder.display());
    let problem = match read_if_present(&path)?.map(|text| serde_json::from_str::<Manifest>(&text))
    {
        Some(Ok(manifest)) if manifest.artifact_kind == MANIFEST_KIND => {
            return Ok(manifest.source_roots);
        }
        Some(Ok(_)) => format!("{} is not the manifest of a graph export", path.display()),
        Some(Err(cause)) => format!("{} is not a graph manifest: {cause}", path.display()),
        None => format!("{} holds no {MANIFEST}", folder.display()),
    };
    Err(Error::invalid(problem, next_step))
}

fn render(job: &Job) -> Result<Vec<Output>> {
    let (files, calls) = (catalog::files(job.index)?, calls(job.index)?);
    let graph = job.index.graph()?;
    let time = job.stamp.time_with_milliseconds();
    let mut outputs = vec![
        Output::json(MANIFEST, &manifest(job, &files, &graph)?),
        Output::json(SYMBOL_INDEX, &SymbolIndex::new(job, roots(job)?, &files, &calls)),
        Output::json(CODE_GRAPH, &CodeGraph::new(&time, &graph)),
    ];
    if job.export.call_graph {
        let graph = CallGraph {
            schema_version: "2",
            build_time: &time,
            edge_count: calls.len(),
            edges: &calls,
        };
        outputs.push(Output::json(CALL_GRAPH, &graph));
    }
    Ok(outputs)
}

fn manifest(job: &Job, files: &[File], graph: &Graph) -> Result<Value> {
    let languages: BTreeSet<_> = match &job.export.language {
        Some(language) => [language].into(),
        None => files.iter().map(|file| &file.language).collect(),
    };
    let (warnings, errors) = (diagnostics(job.index, false)?, diagnostics(job.index, true)?);
    Ok(json!({
        "artifactKind": MANIFEST_KIND,
        "version": "1.0.0",
        "createdAt": job.stamp.time_with_milliseconds(),
        "projectRoot": job.stamp.root,
        "sourceRoots": roots(job)?,
        "languages": languages,
        "callGraphEnabled": job.export.call_graph,
        "artifacts": {
            "symbolIndex": SYMBOL_INDEX,
            "codeGraph": CODE_GRAPH,
            "callGraph": job.export.call_graph.then_some(CALL_GRAPH),
        },
        "summary": {
            "fileCount": files.len(),
            "symbolCount": graph.nodes.len() - files.len(),
            "edgeCount": graph.edges.len(),
            "warningCount": warnings.len(),
            "errorCount": errors.len(),
        },
        "warnings": warnings,
        "errors": errors,
    }))
}

fn roots(job: &Job) -> Result<Vec<String>> {
    let roots = job.index.project().scope_with(&job.export.source_roots, &[])?.src;
    let is_whole_tree = roots.is_empty() || roots.iter().any(String::is_empty);
    Ok(if is_whole_tree { vec![".".to_owned()] } else { roots })
}

/// Syntax errors are the format's errors, and all other diagnostics its warnings.
fn diagnostics(index: &Index, of_syntax: bool) -> Result<Vec<String>> {
    let query = "SELECT path || coalesce(':' || line, '') || ': ' || message FROM v_diagnostics
                 WHERE (kind = 'syntax') = ?1 ORDER BY path, line, message";
    index.select(query, [of_syntax], |row| row.get(0))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CodeGraph<'a> {
    artifact_kind: &'static str,
    schema_version: &'static str,
    created_at: &'a str,
    nodes: &'a [Node],
    edges: &'a [Edge],
    summary: Value,
}

impl<'a> CodeGraph<'a> {
    fn new(created_at: &'a str, Graph { nodes, edges }: &'a Graph) -> Self {
        let files = nodes.iter().filter(|node| node.kind == NodeKind::File).count();
        let summary = json!({
            "nodeCount": nodes.len(),
            "edgeCount": edges.len(),
            "fileNodeCount": files,
            "symbolNodeCount": nodes.len() - files,
        });
        Self {
            artifact_kind: "code-graph",
            schema_version: "1.0.0",
            created_at,
            nodes,
            edges,
            summary,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CallGraph<'a> {
    schema_version: &'static str,
    build_time: &'a str,
    edge_count: usize,
    edges: &'a [Call],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Call {
    caller: Caller,
    callee: Callee,
    call_line: u32,
}

#[derive(Serialize)]
struct Caller {
    file: String,
    name: String,
    line: u32,
}

#[derive(Serialize)]
struct Callee {
    /// `None` if the call is not resolved.
    file: Option<String>,
    name: String,
}

fn calls(index: &Index) -> Result<Vec<Call>> {
    let query = "SELECT DISTINCT f.path, iif(s.kind = 'file', '<module>', s.qualified_name), s.line,
                        tf.path, coalesce(nullif(t.qualified_name, ''), e.name, '') AS callee, e.line
                 FROM edges e
                 CROSS JOIN symbols s ON s.id = e.source
                 CROSS JOIN files f ON f.id = e.source >> 32
                 LEFT JOIN symbols t ON t.id = e.target
                 LEFT JOIN files tf ON tf.id = e.target >> 32
                 WHERE e.kind = 'calls' AND callee <> ''
                 ORDER BY 1, 6, 3, 2, 5, 4";
    index.select(query, [], |row| {
        Ok(Call {
            caller: Caller { file: row.get(0)?, name: row.get(1)?, line: row.get(2)? },
            callee: Callee { file: row.get(3)?, name: row.get(4)? },
            call_line: row.get(5)?,
        })
    })
}
