//! What a template extends, includes and reads, in the syntax that Django and Jinja share.

use super::build::{Builder, Exports, Lowering, finish};
use super::model::{ExprId, SiteKind};
use super::{FileFacts, SymbolId};
use crate::text::Lines;

const MAX_VALUE_BYTES: usize = 512;

struct Template<'s>(Builder<'s, ()>);

impl<'s> Lowering<'s> for Template<'s> {
    type Mode = ();

    fn builder(&mut self) -> &mut Builder<'s, ()> {
        &mut self.0
    }

    fn lower(&mut self, _: usize, (): ()) -> ExprId {
        ExprId::UNKNOWN
    }
}

pub(super) fn extract(text: &str) -> FileFacts {
    let lines = Lines::new(text);
    let mut builder = Builder::new(text, &lines, 0);
    // The tag that ends the stretch whose tags are mere text.
    let mut awaited = None;
    for (at, name) in members_in_template(text).chain(event_handlers(text)) {
        builder.by_name(SiteKind::Read, name, at, SymbolId::FILE);
    }
    for (at, tag) in tags(text).filter(|&(at, _)| text[at..].starts_with("{%")) {
        let tag = tag.trim_matches(['-', '+']).trim();
        let (word, rest) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        match (awaited, word) {
            (Some(opening), _) => {
                awaited = awaited.filter(|_| word.strip_prefix("end") != Some(opening))
            }
            (None, "comment" | "raw" | "verbatim") => awaited = Some(word),
            (None, "extends" | "include" | "import" | "from") => {
                let rest = rest.trim_start().trim_start_matches('[');
                let quoted =
                    rest.strip_prefix(['"', '\'']).and_then(|it| it.split_once(['"', '\'']));
                let name = quoted.map_or("*", |(name, _)| name);
                builder.by_name(SiteKind::Template, name, at, SymbolId::FILE);
            }
            (None, _) => {}
        }
    }
    finish(Template(builder), Exports::default(), Vec::new())
}

/// Each name after a dot in a tag, with the offset of that tag.
pub(crate) fn members_in_template(text: &str) -> impl Iterator<Item = (usize, &str)> {
    tags(text).flat_map(|(at, tag)| {
        tag.split('.').skip(1).filter_map(move |rest| Some((at, leading_name(rest)?)))
    })
}

/// The function in each attribute such as `onclick="save()"`.
fn event_handlers(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices(" on").filter_map(|(at, _)| {
        let rest = text[at + 1..].trim_start_matches(|it: char| it.is_ascii_alphabetic());
        let code = rest.strip_prefix('=')?.strip_prefix(['"', '\''])?;
        Some((at, leading_name(code.trim_start_matches("return "))?))
    })
}

fn leading_name(text: &str) -> Option<&str> {
    let name = text.split(|it: char| !it.is_alphanumeric() && it != '_').next()?;
    name.starts_with(|it: char| !it.is_numeric()).then_some(name)
}

/// What stands in each `{% … %}` and `{{ … }}` outside the comments, with its offset.
fn tags(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let at = from + text[from..].find('{')?;
            let closing = match text.as_bytes().get(at + 1) {
                Some(b'%') => "%}",
                Some(b'#') => "#}",
                Some(b'{') => "}}",
                _ => {
                    from = at + 1;
                    continue;
                }
            };
            let rest = &text[at + 2..];
            let is_value = closing == "}}";
            // Scripts and styles have such braces too, which need not close.
            let reach =
                if is_value { &rest[..rest.floor_char_boundary(MAX_VALUE_BYTES)] } else { rest };
            let inside = match reach.split_once(closing) {
                Some((inside, _)) if !is_value || !inside.contains("{%") => inside,
                _ if is_value => {
                    from = at + 1;
                    continue;
                }
                _ => return None,
            };
            from = at + inside.len() + 4;
            if closing != "#}" {
                return Some((at, inside));
            }
        }
    })
}
