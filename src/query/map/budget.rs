//! Fits a ranking into a number of tokens.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::graph::{Description, Graph, Symbol};
use crate::{Index, Result};

const BYTES_PER_TOKEN: usize = 4;

/// The bytes that each part of a map takes where it is shown.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    /// The heading of a file.
    pub file: fn(&Symbol) -> usize,
    /// The row of a symbol.
    pub symbol: fn(&Symbol) -> usize,
    /// The line that counts the symbols and the files that were left out.
    pub footer: fn(usize, usize) -> usize,
}

/// As much of the ranking as fits a budget.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Map {
    /// Most important first.
    pub files: Vec<MapFile>,
    /// How many files did not fit.
    pub omitted_files: usize,
    /// How many symbols did not fit.
    pub omitted_symbols: usize,
    /// Whether there is both reason and room to say what is missing.
    #[serde(skip)]
    pub has_footer: bool,
}

/// A file of a [`Map`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MapFile {
    /// Relative to the root.
    pub path: String,
    /// What it is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Description>,
    /// In source order.
    pub symbols: Vec<Symbol>,
}

impl Map {
    /// The head of [`Index::ranking`], in at most `budget` tokens.
    pub fn new(index: &Index, focus: Option<&str>, budget: usize, costs: &Costs) -> Result<Self> {
        // No row takes less than a token.
        let ranking = super::ranking(Graph::of(index), focus, budget)?;
        let max_bytes = budget.saturating_mul(BYTES_PER_TOKEN);
        let longest_footer = (costs.footer)(ranking.symbol_count, ranking.file_count);
        let mut room = max_bytes.saturating_sub(longest_footer);

        let mut files = Vec::<MapFile>::new();
        let ranked: FxHashMap<_, _> = ranking.files.iter().map(|file| (&file.path, file)).collect();
        let mut positions = FxHashMap::default();
        let mut omitted_symbols = ranking.symbol_count;
        for symbol in ranking.symbols {
            let file = ranked[&symbol.path];
            let heading = if positions.contains_key(&file.path) { 0 } else { (costs.file)(file) };
            let Some(left) = room.checked_sub(heading + (costs.symbol)(&symbol)) else { break };
            room = left;
            omitted_symbols -= 1;
            let position = *positions.entry(&file.path).or_insert_with(|| {
                let (path, description) = (file.path.clone(), file.description.clone());
                files.push(MapFile { path, description, symbols: Vec::new() });
                files.len() - 1
            });
            files[position].symbols.push(symbol);
        }
        for file in &mut files {
            file.symbols.sort_by_key(|symbol| symbol.line);
        }
        let has_footer = longest_footer <= max_bytes && (omitted_symbols > 0 || files.is_empty());
        let omitted_files = ranking.file_count - files.len();
        Ok(Self { files, omitted_files, omitted_symbols, has_footer })
    }

    /// Whether nothing at all fits.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && !self.has_footer
    }
}
