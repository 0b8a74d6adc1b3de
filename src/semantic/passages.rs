//! Cuts the project into the texts that get a vector.

use rayon::prelude::*;

use crate::graph::{Graph, Key, Symbol};
use crate::hash::stable_hash;
use crate::project::Project;
use crate::text::Lines;
use crate::{Result, SymbolKind};

/// The start of a definition says what it is for, and this much fits the context of most models.
const MAX_BYTES: usize = 2000;

/// A plain value or a type alias of fewer lines says too little.
const MIN_VALUE_LINES: u32 = 4;

/// A symbol's path, qualified name and code, each on a line of its own.
pub(super) struct Passage {
    pub key: Key,
    pub node_id: String,
    pub kind: SymbolKind,
    pub line: u32,
    pub text: String,
    pub hash: i64,
}

/// By path, and then in source order.
pub(super) fn of(graph: Graph) -> Result<Vec<Passage>> {
    use SymbolKind::{Const, File, Namespace, Property, Type, Variable};
    let mut symbols =
        graph.symbols_of(None, |kind| !matches!(kind, File | Namespace | Property | Variable))?;
    symbols.retain(|it| {
        !matches!(it.kind, Const | Type) || it.end_line + 1 >= it.start_line + MIN_VALUE_LINES
    });
    let project = graph.project();
    let files = symbols.par_chunk_by(|a, b| a.path == b.path);
    Ok(files.flat_map_iter(|symbols| in_file(project, symbols)).collect())
}

/// As much of `text` as a model is given.
pub(super) fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_BYTES)]
}

fn in_file(project: &Project, symbols: &[Symbol]) -> Vec<Passage> {
    // A file that has gone since the refresh has no passages.
    let Ok(file) = project.read_text(&symbols[0].path) else { return Vec::new() };
    let lines = Lines::new(&file);
    let passage = |symbol: &Symbol| {
        let code = head(&file[lines.range(symbol.start_line..=symbol.end_line)]).trim();
        let text = format!("{}\n{}\n{code}", symbol.path, head(&symbol.qualified_name));
        let hash = stable_hash(&text).cast_signed();
        let &Symbol { key, kind, line, .. } = symbol;
        Passage { key, node_id: symbol.node_id.clone(), kind, line, text, hash }
    };
    symbols.iter().map(passage).collect()
}
