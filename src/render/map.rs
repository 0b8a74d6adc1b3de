//! A project's most important files and signatures.

use cairn_index::describe::Description;
use cairn_index::query::Symbol;
use cairn_index::query::map::{Costs, Map};

use super::words::{clipped, counted, declaration, described, line, printable, routed};

pub(crate) const DEFAULT_BUDGET: usize = 1000;
const MAX_DECLARATION_CHARS: usize = 100;

pub(crate) const COSTS: Costs = Costs {
    file: |file| heading(&file.path, file.description.as_ref()).len(),
    symbol: |symbol| row(symbol).len(),
    footer: |symbols, files| footer(symbols, files).len(),
};

pub(crate) fn text(map: &Map) -> String {
    let mut text = String::new();
    for file in &map.files {
        text += &heading(&file.path, file.description.as_ref());
        text.extend(file.symbols.iter().map(row));
    }
    if map.has_footer {
        text += &footer(map.omitted_symbols, map.omitted_files);
    }
    text
}

fn heading(path: &str, description: Option<&Description>) -> String {
    printable(&line(format!("{path}{}", described(description))))
}

fn row(symbol: &Symbol) -> String {
    let indent = if symbol.name == symbol.qualified_name { " " } else { "  " };
    let declaration = clipped(&declaration(symbol), MAX_DECLARATION_CHARS) + &routed(symbol);
    printable(&format!(
        "{indent}{} {declaration}{}\n",
        symbol.line,
        described(symbol.description.as_ref())
    ))
}

fn footer(symbols: usize, files: usize) -> String {
    match symbols {
        0 => "no source file declares a symbol\n".to_owned(),
        _ if files == 0 => format!("... {}\n", counted(symbols, "more symbol")),
        _ => format!("... {}, {}\n", counted(symbols, "more symbol"), counted(files, "more file")),
    }
}
