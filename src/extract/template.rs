//! The templates that a template extends or includes, in the syntax that Django and Jinja share.

use super::build::{Builder, Exports, Lowering, finish};
use super::model::{ExprId, SiteKind};
use super::{FileFacts, SymbolId};
use crate::text::Lines;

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
    for (at, tag) in tags(text) {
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

/// What stands in each `{% … %}` outside the comments, with its offset.
fn tags(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let at = from + text[from..].find('{')?;
            let closing = match text.as_bytes().get(at + 1) {
                Some(b'%') => "%}",
                Some(b'#') => "#}",
                _ => {
                    from = at + 1;
                    continue;
                }
            };
            let (inside, _) = text[at + 2..].split_once(closing)?;
            from = at + inside.len() + 4;
            if closing == "%}" {
                return Some((at, inside));
            }
        }
    })
}
