//! The format `graph`: my-dev-kit's manifest, symbol index, code graph and call graph.

mod calls;
mod symbol_index;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::json;

use super::catalog::{self, File};
use super::json::Json;
use super::{Job, Layout, Output, has_keys, read_if_present};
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

fn render<'a>(job: &'a Job) -> Result<Vec<Output<'a>>> {
    let graph = Rc::new(Graph::read(job)?);
    let output = |path, write: fn(&Graph, &mut Json) -> Result<()>| {
        let graph = Rc::clone(&graph);
        Output::new(path, move |sink| Json::write(sink, |json| write(&graph, json)))
    };
    let mut outputs =
        vec![output(SYMBOL_INDEX, symbol_index::write), output(CODE_GRAPH, write_code_graph)];
    outputs.extend(job.export.call_graph.then(|| output(CALL_GRAPH, calls::write)));
    outputs.push(output(MANIFEST, write_manifest));
    Ok(outputs)
}

/// What the files of the format share.
struct Graph<'a> {
    job: &'a Job<'a>,
    source_roots: Vec<String>,
    files: Vec<File>,
    /// Of each of `files`.
    call_counts: Vec<i64>,
    symbol_count: i64,
    /// Known once the code graph has been rendered.
    edge_count: Cell<Option<usize>>,
}

impl<'a> Graph<'a> {
    fn read(job: &'a Job) -> Result<Self> {
        let files = catalog::files(job.index)?;
        let call_counts = files.iter().map(|file| calls::count(job.index, file));
        Ok(Self {
            job,
            source_roots: roots(job)?,
            call_counts: call_counts.collect::<Result<_>>()?,
            symbol_count: files.iter().map(|file| file.symbol_count).sum(),
            edge_count: Cell::new(None),
            files,
        })
    }
}

fn write_code_graph(graph: &Graph, json: &mut Json) -> Result<()> {
    let Graph { job, files, symbol_count, .. } = graph;
    json.keys(json!({
        "artifactKind": "code-graph",
        "schemaVersion": "1.0.0",
        "createdAt": job.stamp.time_with_milliseconds(),
    }))?;
    json.list("nodes", |json| job.index.each_node(|node| json.item(node)))?;
    json.list("edges", |json| {
        graph.edge_count.set(Some(job.index.each_edge(|edge| json.item(edge))?));
        Ok(())
    })?;
    json.keys(json!({
        "summary": {
            "nodeCount": files.len() as i64 + symbol_count,
            "edgeCount": graph.edge_count.get(),
            "fileNodeCount": files.len(),
            "symbolNodeCount": symbol_count,
        },
    }))
}

fn write_manifest(graph: &Graph, json: &mut Json) -> Result<()> {
    let Graph { job, files, .. } = graph;
    let languages: BTreeSet<_> = match &job.export.language {
        Some(language) => [language].into(),
        None => files.iter().map(|file| &file.language).collect(),
    };
    let edge_count = graph.edge_count.get().map_or_else(|| job.index.each_edge(|_| Ok(())), Ok)?;
    let (warnings, errors) = (diagnostics(job.index, false)?, diagnostics(job.index, true)?);
    json.keys(json!({
        "artifactKind": MANIFEST_KIND,
        "version": "1.0.0",
        "createdAt": job.stamp.time_with_milliseconds(),
        "projectRoot": job.stamp.root,
        "sourceRoots": graph.source_roots,
        "languages": languages,
        "callGraphEnabled": job.export.call_graph,
        "artifacts": {
            "symbolIndex": SYMBOL_INDEX,
            "codeGraph": CODE_GRAPH,
            "callGraph": job.export.call_graph.then_some(CALL_GRAPH),
        },
        "summary": {
            "fileCount": files.len(),
            "symbolCount": graph.symbol_count,
            "edgeCount": edge_count,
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
