//! `cairn outline`.

use cairn_index::SymbolKind;
use cairn_index::query::outline::{Entry, Outline};

use super::arguments;
use crate::cli::Session;
use crate::cli::words::{clipped, counted, declaration, described, line};

pub(crate) const DEFAULT_LIMIT: usize = 120;
const MAX_DECLARATION_CHARS: usize = 140;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file or a folder, or any other TARGET
    #[arg(default_value = ".", value_parser = arguments::target)]
    path: String,
    /// Show at most N entries, leaving out the most deeply nested; 0 shows all
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = arguments::limit)]
    limit: usize,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        super::print(session, &index, &index.outline(&self.path, self.limit)?, text)
    }
}

pub(crate) fn text(outline: &Outline) -> String {
    let mut text = String::new();
    for Entry { symbol, children, .. } in &outline.results {
        let (path, length) = (&symbol.path, counted(symbol.end_line as usize, "line"));
        let heading = match symbol.kind {
            SymbolKind::File if children.is_empty() && outline.omitted == 0 => {
                format!("{path} ({length}, no symbols)")
            }
            SymbolKind::File => format!("{path} ({length})"),
            _ => format!("{path}:{} {}", symbol.line, declaration(symbol)),
        };
        text += &line(heading + &described(symbol));
        push_entries(&mut text, children, 1);
    }
    if outline.omitted > 0 {
        text += &format!("... {} more; raise --limit, or outline one part\n", outline.omitted);
    }
    text
}

fn push_entries(text: &mut String, entries: &[Entry], depth: usize) {
    for Entry { symbol, children, .. } in entries {
        let declaration = clipped(&declaration(symbol), MAX_DECLARATION_CHARS);
        *text +=
            &format!("{}{} {declaration}{}\n", "  ".repeat(depth), symbol.line, described(symbol));
        push_entries(text, children, depth + 1);
    }
}
