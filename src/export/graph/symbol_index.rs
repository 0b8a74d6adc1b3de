//! `symbol-index.json`: each file with its imports, exports and symbols.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Call;
use crate::export::Job;
use crate::export::catalog::{File, Symbol};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SymbolIndex<'a> {
    schema_version: &'static str,
    build_time: String,
    repo_root: &'a str,
    source_roots: Vec<String>,
    file_count: usize,
    symbol_count: usize,
    files: Vec<FileEntry<'a>>,
    graph: Tables<'a>,
}

impl<'a> SymbolIndex<'a> {
    pub(super) fn new(
        job: &'a Job,
        source_roots: Vec<String>,
        files: &'a [File],
        calls: &[Call],
    ) -> Self {
        let calling: FxHashSet<_> = calls.iter().map(|call| &call.caller.file).collect();
        let mut symbols: Vec<_> = files.iter().flat_map(SymbolRow::all_in).collect();
        symbols.sort_by_key(|row| (row.file, row.name));
        Self {
            schema_version: "2",
            build_time: job.stamp.time_with_milliseconds(),
            repo_root: &job.stamp.root,
            source_roots,
            file_count: files.len(),
            symbol_count: symbols.len(),
            files: files
                .iter()
                .map(|file| FileEntry::new(file, calling.contains(&file.path)))
                .collect(),
            graph: Tables {
                file_deps: files.iter().flat_map(Dependency::all_of).collect(),
                symbols,
            },
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FileEntry<'a> {
    path: &'a str,
    language: &'a str,
    line_count: u32,
    imports: Vec<&'a str>,
    exports: Vec<&'a str>,
    symbols: Vec<SymbolEntry<'a>>,
    has_call_graph_entries: bool,
    dependencies: BTreeSet<&'a str>,
}

impl<'a> FileEntry<'a> {
    fn new(file: &'a File, has_call_graph_entries: bool) -> Self {
        let mut seen = FxHashSet::default();
        let specifiers = file.imports.iter().map(|import| import.specifier.as_str());
        Self {
            path: &file.path,
            language: &file.language,
            line_count: file.line_breaks + 1,
            imports: specifiers.filter(|&specifier| seen.insert(specifier)).collect(),
            exports: file.exports.iter().map(|export| export.name.as_str()).collect(),
            symbols: file.symbols.iter().map(|symbol| SymbolEntry::new(file, symbol)).collect(),
            has_call_graph_entries,
            dependencies: Dependency::all_of(file).map(|dependency| dependency.to).collect(),
        }
    }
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

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Tables<'a> {
    file_deps: BTreeSet<Dependency<'a>>,
    symbols: Vec<SymbolRow<'a>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Dependency<'a> {
    from: &'a str,
    to: &'a str,
    kind: &'a str,
}

impl<'a> Dependency<'a> {
    fn all_of(file: &'a File) -> impl Iterator<Item = Self> {
        file.imports.iter().filter_map(|import| {
            let to = import.target.as_deref().filter(|&target| target != file.path)?;
            let kind = match import.kind.as_str() {
                kind @ ("re-export" | "export-all") => kind,
                _ => "import",
            };
            Some(Self { from: &file.path, to, kind })
        })
    }
}

#[derive(Serialize)]
struct SymbolRow<'a> {
    file: &'a str,
    name: &'a str,
    kind: &'a str,
    exported: bool,
    line: u32,
}

impl<'a> SymbolRow<'a> {
    fn all_in(file: &'a File) -> impl Iterator<Item = Self> {
        file.symbols.iter().map(|symbol| Self {
            file: &file.path,
            name: &symbol.name,
            kind: &symbol.kind,
            exported: symbol.exported,
            line: symbol.line,
        })
    }
}
