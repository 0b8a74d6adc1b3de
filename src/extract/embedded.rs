//! Vue and Svelte components, whose `<script>` blocks are TypeScript or JavaScript.
//!
//! All else is blanked out, so that the blocks form one module with the component's own offsets.

use std::ops::Range;

use super::typescript::{self, Dialect};
use super::{FileFacts, TooComplex};

/// Elements whose scripts, if they seem to have any, belong to the page and not to the component.
const OPAQUE_ELEMENTS: [&str; 3] = ["template", "style", "svelte:head"];

pub(super) fn extract(text: &str) -> Result<FileFacts, TooComplex> {
    let blank = |markup: &str| -> String {
        markup.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
    };
    let mut code = String::with_capacity(text.len());
    let mut dialect = Dialect::JavaScript;
    for Script { tag, content } in scripts(text) {
        match tag.attribute("lang").or(tag.attribute("type")).unwrap_or("js") {
            "js" | "jsx" | "module" | "text/javascript" => {}
            "ts" | "typescript" | "text/typescript" if dialect == Dialect::Tsx => {}
            "ts" | "typescript" | "text/typescript" => dialect = Dialect::TypeScript,
            "tsx" => dialect = Dialect::Tsx,
            _ => continue,
        }
        code += &blank(&text[code.len()..content.start]);
        code += &text[content];
        // In place of the closing tag, so that no statement runs on into the next block.
        code.extend((code.len() < text.len()).then_some(';'));
    }
    code += &blank(&text[code.len()..]);
    typescript::extract(dialect, &code)
}

struct Script<'s> {
    tag: Tag<'s>,
    content: Range<usize>,
}

fn scripts(text: &str) -> Vec<Script<'_>> {
    let lowered = text.to_ascii_lowercase();
    let find =
        |needle, from: usize| lowered[from..].find(needle).map_or(text.len(), |at| from + at);
    let mut scripts = Vec::new();
    // The outermost opaque element, and how many of its name are open.
    let mut opaque = ("", 0);
    let mut at = find("<", 0);
    while at < text.len() {
        let (rest, before) = (&lowered[at + 1..], text[..at].trim_end_matches([' ', '\t']));
        let is_closing = rest.starts_with('/');
        let name = element_name(&rest[usize::from(is_closing)..]);
        let mut end = at + 1;
        if rest.starts_with("!--") {
            end = find("-->", end);
        } else if is_closing {
            opaque.1 -= usize::from(opaque.1 > 0 && name == opaque.0);
        } else if name == "script" && opaque.1 == 0 {
            // Anywhere else it is text in an expression, such as `{@html "<script>"}`.
            if before.is_empty() || before.ends_with(['\n', '>']) {
                let tag = Tag::read(&text[at..]);
                let start = at + tag.length;
                end = if tag.is_self_closing { start } else { find("</script", start) };
                scripts.extend((start < end).then_some(Script { tag, content: start..end }));
            }
        } else if OPAQUE_ELEMENTS.contains(&name) && (opaque.1 == 0 || name == opaque.0) {
            let tag = Tag::read(&text[at..]);
            opaque = (name, opaque.1 + usize::from(!tag.is_self_closing));
            end = at + tag.length;
        }
        at = find("<", end);
    }
    scripts
}

fn element_name(text: &str) -> &str {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, ':' | '-');
    text.split(|c| !is_in_name(c)).next().unwrap_or_default()
}

/// An opening tag.
struct Tag<'s> {
    attributes: Vec<(&'s str, &'s str)>,
    length: usize,
    is_self_closing: bool,
}

impl<'s> Tag<'s> {
    /// A quoted value may hold `>`, as `generic="T extends Map<K, V>"` does.
    fn read(text: &'s str) -> Self {
        let word = |rest: &'s str| {
            let is_end = |c: char| c.is_whitespace() || matches!(c, '=' | '>');
            rest.split_at(rest.find(is_end).unwrap_or(rest.len()))
        };
        let mut attributes = Vec::new();
        let mut rest = text;
        while !rest.is_empty() && !rest.starts_with('>') {
            let (name, after) = word(rest);
            rest = after.trim_start();
            if let Some(value) = rest.strip_prefix('=').map(str::trim_start) {
                let (value, after) = match value.chars().next() {
                    Some(quote @ ('"' | '\'')) => value[1..].split_once(quote).unwrap_or_default(),
                    _ => word(value),
                };
                attributes.push((name, value));
                rest = after.trim_start();
            }
        }
        let inside = &text[..text.len() - rest.len()];
        let length = inside.len() + usize::from(!rest.is_empty());
        Self { attributes, length, is_self_closing: inside.ends_with('/') }
    }

    fn attribute(&self, name: &str) -> Option<&'s str> {
        let found = self.attributes.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, value)| value)
    }
}
