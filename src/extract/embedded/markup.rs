//! Cuts a component into its tags, and the expressions between them.

use super::spans::closing_brace;

/// Looking for an end that is not there reads the rest of the file, so it is given up after a while.
const MAX_FAILED_SEARCHES: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Vue,
    Svelte,
}

/// Every text in it is a part of the file.
pub(super) enum Piece<'s> {
    Open(Tag<'s>),
    Close(&'s str),
    /// The inside of Vue's `{{ … }}` or Svelte's `{ … }`.
    Braced(&'s str),
}

/// An opening tag.
pub(super) struct Tag<'s> {
    pub name: &'s str,
    pub attributes: Vec<Attribute<'s>>,
    pub is_self_closing: bool,
}

pub(super) struct Attribute<'s> {
    /// Empty for Svelte's `{name}` and `{...spread}`.
    pub name: &'s str,
    pub value: Option<&'s str>,
    /// In Svelte, the inside of each `{ … }` in the value.
    pub braced: Vec<&'s str>,
}

impl<'s> Tag<'s> {
    /// Whether this is that element of HTML. With a capital alone, it is a component.
    pub(super) fn is(&self, element: &str) -> bool {
        self.name == element
            || (self.name.eq_ignore_ascii_case(element) && !self.name.contains(char::is_lowercase))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.attributes.iter().any(|it| it.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn value(&self, name: &str) -> Option<&'s str> {
        self.attributes.iter().find(|it| it.name.eq_ignore_ascii_case(name))?.value
    }
}

pub(super) struct Scanner<'s> {
    syntax: Syntax,
    rest: &'s str,
    failed_searches: u32,
}

impl<'s> Scanner<'s> {
    pub(super) fn new(syntax: Syntax, text: &'s str) -> Self {
        Self { syntax, rest: text, failed_searches: 0 }
    }

    /// Takes the content of an element that holds no markup, such as a script.
    pub(super) fn raw_text(&mut self, tag: &Tag<'s>) -> &'s str {
        let length = if tag.is_self_closing { Some(0) } else { closing_tag(self.rest, tag.name) };
        self.take(length.unwrap_or(self.rest.len()))
    }

    /// Passes over the content and the closing tag of an element, if it has one.
    pub(super) fn skip_element(&mut self, tag: &Tag<'s>) {
        let mut open = usize::from(!tag.is_self_closing);
        while open > 0
            && let Some(length) = self.search(|rest| closing_tag(rest, tag.name))
        {
            let inside = self.take(length + "</".len());
            let names = inside.split('<').skip(1).map(element_name);
            open = open + names.filter(|&name| name == tag.name).count() - 1;
        }
    }

    fn take(&mut self, length: usize) -> &'s str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'s str {
        self.take(self.rest.find(is_end).unwrap_or(self.rest.len()))
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn search(&mut self, find: impl FnOnce(&'s str) -> Option<usize>) -> Option<usize> {
        let found = (self.failed_searches < MAX_FAILED_SEARCHES).then(|| find(self.rest))?;
        self.failed_searches += u32::from(found.is_none());
        found
    }

    /// What follows a `{`, if that opens an expression.
    fn braced(&mut self) -> Option<&'s str> {
        let (length, closer) = match self.syntax {
            Syntax::Vue => (self.eat("{").then(|| self.search(|rest| rest.find("}}")))??, "}}"),
            Syntax::Svelte if is_block_end(self.rest) => (self.search(|it| it.find('}'))?, "}"),
            Syntax::Svelte => (self.search(closing_brace)?, "}"),
        };
        let inside = self.take(length);
        self.eat(closer).then_some(inside)
    }

    fn tag(&mut self) -> Tag<'s> {
        let name = self.take(element_name(self.rest).len());
        let mut attributes = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            let is_self_closing = self.eat("/>");
            // A `<` starts the next tag, where this one is half written.
            if is_self_closing
                || self.eat(">")
                || self.rest.is_empty()
                || self.rest.starts_with('<')
            {
                return Tag { name, attributes, is_self_closing };
            }
            if !self.eat("/") {
                attributes.push(self.attribute());
            }
        }
    }

    /// A quoted value may hold `>`, as `generic="T extends Map<K, V>"` does.
    fn attribute(&mut self) -> Attribute<'s> {
        let is_svelte = self.syntax == Syntax::Svelte;
        if is_svelte && self.eat("{") {
            return Attribute {
                name: self.take(0),
                value: None,
                braced: Vec::from_iter(self.braced()),
            };
        }
        let name = self.take_until(|c| c.is_whitespace() || matches!(c, '=' | '<' | '>' | '/'));
        let mut attribute = Attribute { name, value: None, braced: Vec::new() };
        self.rest = self.rest.trim_start();
        if !self.eat("=") {
            return attribute;
        }
        self.rest = self.rest.trim_start();
        let quote = ["\"", "'"].into_iter().find(|quote| self.eat(quote));
        let is_end = |c: char| quote.map_or(c.is_whitespace() || c == '>', |it| it.contains(c));
        let start = self.rest;
        while !(quote.is_none() && self.rest.starts_with("/>")) {
            self.take_until(|c| is_end(c) || (is_svelte && c == '{'));
            if !self.eat("{") {
                break;
            }
            attribute.braced.extend(self.braced());
        }
        attribute.value = Some(&start[..start.len() - self.rest.len()]);
        self.eat(quote.unwrap_or_default());
        attribute
    }
}

impl<'s> Iterator for Scanner<'s> {
    type Item = Piece<'s>;

    fn next(&mut self) -> Option<Piece<'s>> {
        loop {
            self.take_until(|c| matches!(c, '<' | '{'));
            if self.eat("{") {
                if let Some(inside) = self.braced() {
                    return Some(Piece::Braced(inside));
                }
            } else if self.eat("<!--") {
                self.take(self.rest.find("-->").unwrap_or(self.rest.len()));
            } else if self.eat("</") {
                return Some(Piece::Close(self.take(element_name(self.rest).len())));
            } else if !self.eat("<") {
                return None;
            } else if self.rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
                return Some(Piece::Open(self.tag()));
            }
        }
    }
}

fn element_name(text: &str) -> &str {
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, ':' | '-' | '.' | '_' | '$');
    &text[..text.find(|c| !is_in_name(c)).unwrap_or(text.len())]
}

fn closing_tag(text: &str, name: &str) -> Option<usize> {
    let mut starts = memchr::memmem::find_iter(text.as_bytes(), b"</");
    starts.find(|at| element_name(&text[at + 2..]).eq_ignore_ascii_case(name))
}

/// Whether a brace before `text` is the like of `{/if}`, and holds no code.
fn is_block_end(text: &str) -> bool {
    text.strip_prefix('/').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}
