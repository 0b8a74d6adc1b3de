//! `symbol-index.json`: each file with its imports, exports and symbols.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::json;

use super::Graph;
use crate::export::catalog::{File, Import, Symbol};
use crate::export::json::Json;
use crate::{Index, Result};

pub(super) fn write(graph: &Graph, json: &mut Json) -> Result<()> {
    let Graph { job, files, .. } = graph;
    json.keys(json!({
        "schemaVersion": "2",
        "buildTime": job.stamp.time_with_milliseconds(),
        "repoRoot": job.stamp.root,
        "sourceRoots": graph.source_roots,
        "fileCount": files.len(),
        "symbolCount": graph.symbol_count,
    }))?;
    json.list("files", |json| {
        let mut files = files.iter().zip(&graph.call_counts);
        files.try_for_each(|(file, &calls)| write_entry(job.index, file, calls > 0, json))
    })?;
    json.object("graph", |json| {
        json.list("fileDeps", |json| {
            files.iter().try_for_each(|file| write_dependencies(job.index, file, json))
        })?;
        json.list("symbols", |json| {
            files.iter().try_for_each(|file| write_symbol_rows(job.index, file, json))
        })
    })
}

fn write_entry(index: &Index, file: &File, has_calls: bool, json: &mut Json) -> Result<()> {
    let (imports, symbols) = (file.imports(index)?, file.symbols(index)?);
    let mut seen = FxHashSet::default();
    let specifiers = imports.iter().map(|import| import.specifier.as_str());
    json.item(FileEntry {
        path: &file.path,
        language: &file.language,
        line_count: file.line_breaks + 1,
        imports: specifiers.filter(|&specifier| seen.insert(specifier)).collect(),
        exports: file.exports(index)?.into_iter().map(|export| export.name).collect(),
        symbols: symbols.iter().map(|symbol| SymbolEntry::new(file, symbol)).collect(),
        has_call_graph_entries: has_calls,
        dependencies: dependencies(file, &imports).iter().map(|it| it.to).collect(),
    })
}

fn write_dependencies(index: &Index, file: &File, json: &mut Json) -> Result<()> {
    dependencies(file, &file.imports(index)?).iter().try_for_each(|it| json.item(it))
}

fn write_symbol_rows(index: &Index, file: &File, json: &mut Json) -> Result<()> {
    let mut symbols = file.symbols(index)?;
    symbols.sort_by(|a, b| a.name.cmp(&b.name));
    symbols.iter().try_for_each(|&Symbol { ref name, ref kind, exported, line, .. }| {
        json.item(SymbolRow { file: &file.path, name, kind, exported, line })
    })
}

fn dependencies<'a>(file: &'a File, imports: &'a [Import]) -> BTreeSet<Dependency<'a>> {
    let dependency = |import: &'a Import| {
        let to = import.target.as_deref().filter(|&target| target != file.path)?;
        let kind = match import.kind.as_str() {
            kind @ ("re-export" | "export-all") => kind,
            _ => "import",
        };
        Some(Dependency { from: &file.path, to, kind })
    };
    imports.iter().filter_map(dependency).collect()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FileEntry<'a> {
    path: &'a str,
    language: &'a str,
    line_count: u32,
    imports: Vec<&'a str>,
    exports: Vec<String>,
    symbols: Vec<SymbolEntry<'a>>,
    has_call_graph_entries: bool,
    dependencies: BTreeSet<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SymbolEntry<'a> {
    name: &'a str,
    kind: &'a str,
    location: Location<'a>,
    exported: bool,
    signature: &'a str,
    line: u32,
    qualified_name: &'a str,
}

#[derive(Serialize)]
struct Location<'a> {
    file: &'a str,
    line: u32,
}

impl<'a> SymbolEntry<'a> {
    fn new(file: &'a File, symbol: &'a Symbol) -> Self {
        Self {
            name: &symbol.name,
            kind: &symbol.kind,
            location: Location { file: &file.path, line: symbol.line },
            exported: symbol.exported,
            signature: &symbol.opening,
            line: symbol.line,
            qualified_name: &symbol.qualified_name,
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Dependency<'a> {
    from: &'a str,
    to: &'a str,
    kind: &'a str,
}

#[derive(Serialize)]
struct SymbolRow<'a> {
    file: &'a str,
    name: &'a str,
    kind: &'a str,
    exported: bool,
    line: u32,
}
