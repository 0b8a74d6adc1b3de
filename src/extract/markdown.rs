//! Markdown: each heading is a section that runs to the next heading of its level or above.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::build::{Declaration, Symbols};
use super::model::Model;
use super::{FileFacts, SymbolId, SymbolKind};
use crate::text::Lines;

struct Heading {
    level: HeadingLevel,
    title: String,
    range: Range<usize>,
}

pub(super) fn extract(text: &str) -> FileFacts {
    let lines = Lines::new(text);
    let mut symbols = Symbols::new(text, &lines);
    let headings = headings(text);
    let mut open: Vec<(HeadingLevel, SymbolId)> = Vec::new();
    for (position, heading) in headings.iter().enumerate() {
        open.retain(|&(level, _)| level < heading.level);
        let next = headings[position + 1..].iter().find(|later| later.level <= heading.level);
        let end = text[..next.map_or(text.len(), |next| next.range.start)].trim_end().len();
        let start = heading.range.start;
        let first_line = text[heading.range.clone()].lines().next().unwrap_or_default();
        let declared = symbols.declare(Declaration {
            name: heading.title.trim(),
            kind: SymbolKind::Section,
            parent: open.last().map_or(SymbolId::FILE, |&(_, section)| section),
            name_at: start,
            head: start..start + first_line.len(),
            extent: start..end,
            doc: None,
            decorators: Vec::new(),
            continues: None,
        });
        open.extend(declared.map(|section| (heading.level, section)));
    }
    symbols.take_facts(Model::default(), Vec::new())
}

fn headings(text: &str) -> Vec<Heading> {
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
        | Options::ENABLE_HEADING_ATTRIBUTES;
    let mut headings = Vec::new();
    let mut current = None;
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        match (event, &mut current) {
            (Event::Start(Tag::Heading { level, .. }), _) => {
                current = Some(Heading { level, title: String::new(), range });
            }
            (Event::Text(words) | Event::Code(words), Some(heading)) => {
                heading.title.push_str(&words)
            }
            (Event::SoftBreak | Event::HardBreak, Some(heading)) => heading.title.push(' '),
            (Event::End(TagEnd::Heading(_)), _) => headings.extend(current.take()),
            _ => {}
        }
    }
    headings
}
