//! `cairn map`.

use std::collections::HashMap;

use cairn_index::Index;
use cairn_index::describe::Description;
use cairn_index::query::Symbol;
use serde::Serialize;

use super::arguments;
use crate::cli::words::{clipped, counted, declaration, described, line};
use crate::cli::{Session, output};

pub(crate) const DEFAULT_BUDGET: usize = 1000;
const BYTES_PER_TOKEN: usize = 4;
const MAX_DECLARATION_CHARS: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The most that the text may take, at 4 bytes a token
    #[arg(long, value_name = "TOKENS", default_value_t = DEFAULT_BUDGET)]
    budget: usize,
    /// Rank by nearness to this TARGET or folder
    #[arg(long, value_name = "TARGET", value_parser = arguments::target)]
    focus: Option<String>,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        let map = Map::new(&index, self.focus.as_deref(), self.budget)?;
        if map.text.is_empty() {
            session.warn(format!("nothing fits in {}", counted(self.budget, "token")));
        }
        super::print(session, &index, &map, |map| map.text.clone())
    }
}

/// As much of the ranking as fits a budget.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Map {
    files: Vec<File>,
    omitted_files: usize,
    omitted_symbols: usize,
    #[serde(skip)]
    pub text: String,
}

#[derive(Serialize)]
struct File {
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<Description>,
    symbols: Vec<Symbol>,
}

impl Map {
    pub(crate) fn new(index: &Index, focus: Option<&str>, budget: usize) -> anyhow::Result<Self> {
        // No row takes less than a token.
        let ranking = index.ranking(focus, budget)?;
        let max_bytes = budget.saturating_mul(BYTES_PER_TOKEN);
        let longest_footer = footer(ranking.symbol_count, ranking.file_count).len();
        let mut room = max_bytes.saturating_sub(longest_footer);

        let mut files = Vec::<File>::new();
        let ranked: HashMap<_, _> = ranking.files.iter().map(|file| (&file.path, file)).collect();
        let mut positions = HashMap::new();
        let mut omitted_symbols = ranking.symbol_count;
        for symbol in ranking.symbols {
            let file = ranked[&symbol.path];
            let heading = if positions.contains_key(&file.path) { 0 } else { heading(file).len() };
            let Some(left) = room.checked_sub(heading + row(&symbol).len()) else { break };
            room = left;
            omitted_symbols -= 1;
            let position = *positions.entry(symbol.path.clone()).or_insert_with(|| {
                let (path, description) = (file.path.clone(), file.description.clone());
                files.push(File { path, description, symbols: Vec::new() });
                files.len() - 1
            });
            files[position].symbols.push(symbol);
        }

        let mut text = String::new();
        for file in &mut files {
            file.symbols.sort_by_key(|symbol| symbol.line);
            text += &heading(ranked[&file.path]);
            text.extend(file.symbols.iter().map(row));
        }
        let omitted_files = ranking.file_count - files.len();
        if longest_footer <= max_bytes && (omitted_symbols > 0 || files.is_empty()) {
            text += &footer(omitted_symbols, omitted_files);
        }
        Ok(Self { files, omitted_files, omitted_symbols, text })
    }
}

fn heading(file: &Symbol) -> String {
    output::printable(&line(format!("{}{}", file.path, described(file))))
}

fn row(symbol: &Symbol) -> String {
    let indent = if symbol.name == symbol.qualified_name { " " } else { "  " };
    let declaration = clipped(&declaration(symbol), MAX_DECLARATION_CHARS);
    output::printable(&format!("{indent}{} {declaration}{}\n", symbol.line, described(symbol)))
}

fn footer(symbols: usize, files: usize) -> String {
    match symbols {
        0 => "no source file declares a symbol\n".to_owned(),
        _ if files == 0 => format!("... {}\n", counted(symbols, "more symbol")),
        _ => format!("... {}, {}\n", counted(symbols, "more symbol"), counted(files, "more file")),
    }
}
