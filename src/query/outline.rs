//! The symbols of a file or a folder, as a tree.

use std::iter::Peekable;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::Result;
use crate::graph::{Graph, Symbol};

/// Files or symbols, with what is declared in them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outline {
    /// By path, and then in source order.
    pub results: Vec<Entry>,
    /// How many entries did not fit the limit.
    pub omitted: usize,
}

/// One node of an [`Outline`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The file or the declaration.
    #[serde(flatten)]
    pub symbol: Symbol,
    /// What is declared directly inside it, in source order.
    pub children: Vec<Entry>,
}

pub(crate) fn outline(graph: Graph, target: &str, limit: usize) -> Result<Outline> {
    let symbols = graph.with_members(&graph.resolve_target_or_folder(target)?)?;
    let total = symbols.len();
    let mut shown = shallowest(with_depths(symbols), limit);
    graph.add_descriptions(shown.iter_mut().map(|(_, symbol)| symbol))?;
    graph.add_routes(shown.iter_mut().map(|(_, symbol)| symbol))?;
    let omitted = total - shown.len();
    Ok(Outline { results: nest(&mut shown.into_iter().peekable(), 0), omitted })
}

/// Each symbol with its depth, and directly after its parent or its elder siblings.
fn with_depths(symbols: Vec<Symbol>) -> Vec<(usize, Symbol)> {
    let mut lineages = FxHashMap::<_, Vec<usize>>::default();
    for (position, symbol) in symbols.iter().enumerate() {
        let parent = lineages.get(&symbol.parent.unwrap_or(symbol.key.file()));
        let lineage = parent.into_iter().flatten().copied().chain([position]).collect();
        lineages.insert(symbol.key, lineage);
    }
    let mut symbols: Vec<_> = symbols.into_iter().map(|s| (&lineages[&s.key], s)).collect();
    symbols.sort_by_key(|&(lineage, _)| lineage);
    symbols.into_iter().map(|(lineage, symbol)| (lineage.len() - 1, symbol)).collect()
}

fn shallowest(symbols: Vec<(usize, Symbol)>, limit: usize) -> Vec<(usize, Symbol)> {
    let mut numbered: Vec<_> = symbols.into_iter().enumerate().collect();
    numbered.sort_by_key(|&(_, (depth, _))| depth);
    numbered.truncate(limit);
    numbered.sort_by_key(|&(position, _)| position);
    numbered.into_iter().map(|(_, symbol)| symbol).collect()
}

/// Extraction bounds how deeply symbols nest, and so this recursion.
fn nest(symbols: &mut Peekable<impl Iterator<Item = (usize, Symbol)>>, depth: usize) -> Vec<Entry> {
    let mut entries = Vec::new();
    while let Some((_, symbol)) = symbols.next_if(|&(next, _)| next == depth) {
        entries.push(Entry { symbol, children: nest(symbols, depth + 1) });
    }
    entries
}
