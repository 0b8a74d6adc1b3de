//! Names that the grammar sees only as text: in attributes, format strings and macros.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Extractor;
use super::kind::{Kind, Node, is_capitalized};
use super::lower::Mode;
use super::macros::{is_word, tokens};
use crate::extract::SymbolId;
use crate::extract::model::{Expr, ExprId, Primitive, SiteKind, Space, hook};
use crate::extract::syntax::Field;

/// The keys of serde's attributes, and of those modelled on them, whose string is a path.
const PATH_KEYS: [&str; 11] = [
    "custom",
    "default",
    "deserialize_with",
    "from",
    "function",
    "getter",
    "into",
    "serialize_with",
    "skip_serializing_if",
    "try_from",
    "with",
];

const KEYWORDS: [&str; 22] = [
    "as", "const", "crate", "else", "enum", "false", "fn", "for", "if", "impl", "in", "let",
    "match", "mod", "mut", "pub", "ref", "return", "self", "struct", "true", "use",
];

impl<'s> Extractor<'s> {
    /// Lists the paths in `#[arg(value_parser = parse)]` and `#[serde(default = "fallback")]`.
    pub(super) fn attribute_paths(&mut self, attribute: Node<'s>) {
        let tokens = Vec::from_iter(tokens(attribute.text()));
        for (position, pair) in tokens.windows(3).enumerate() {
            let [key, equals, value] = [pair[0], pair[1], pair[2]];
            let start = attribute.start() + value.start;
            if equals.text != "=" || position < 3 {
                continue;
            }
            if value.text.starts_with('"') && PATH_KEYS.contains(&key.text) {
                self.spelt_site(attribute, start + 1);
            } else if !KEYWORDS.contains(&value.text) {
                self.spelt_site(attribute, start);
            }
        }
    }

    /// Lists the constants in the braces of a macro's format string.
    pub(super) fn format_names(&mut self, string: Node<'s>) {
        let call = string.parent().parent();
        let callee =
            string.parent().is(Kind::Arguments).then(|| call.field(Field::Function)).flatten();
        if !callee.is_some_and(|callee| self.is_macro(callee) && callee.last_word() != "vec") {
            return;
        }
        let mut braces = string.text().match_indices('{').map(|(at, _)| at).peekable();
        while let Some(at) = braces.next() {
            let inside = &string.text()[at + 1..];
            let is_escaped = braces.next_if_eq(&(at + 1)).is_some();
            let is_closed = inside.trim_start_matches(is_word).starts_with(['}', ':']);
            if !is_escaped && is_closed && is_capitalized(inside) {
                self.spelt_site(string, string.start() + at + 1);
            }
        }
    }

    /// Notes each word of tokens that could not be read as code, since it may name an item.
    pub(super) fn spell_tokens(&mut self, node: Node<'s>, within: SymbolId) {
        let mut seen = FxHashSet::default();
        let mut previous = "";
        for token in tokens(node.text()) {
            let is_name = token.text.starts_with(|it: char| it.is_alphabetic() || it == '_');
            let word = match (previous, token.text) {
                ("[" | ":", "test") => hook::DECLARES_TESTS,
                (_, word) => word,
            };
            if is_name && previous != "$" && !KEYWORDS.contains(&word) && seen.insert(word) {
                self.builder.by_name(SiteKind::Spelling, word, node.start() + token.start, within);
            }
            previous = token.text;
        }
    }

    /// Notes the attributes with a string, such as `#[get("/")]`, for the rules of frameworks.
    pub(super) fn decorate(&mut self, function: Node<'s>, declared: ExprId, within: SymbolId) {
        for attribute in self.attributes(function).filter_map(Node::first_child) {
            let strings = attribute.list(Field::Arguments).filter_map(Node::string);
            let exprs = &mut self.builder.exprs;
            let arguments =
                Vec::from_iter(strings.map(|text| exprs.literal(Primitive::Text, text)));
            if !arguments.is_empty() {
                let path = self.path_at(attribute.start());
                let callee = self.builder.exprs.later(function.parent().index, spelt(&path));
                let decorator = self.builder.exprs.call(callee, arguments);
                self.builder.decoration(decorator, declared, attribute.start(), within);
            }
        }
    }

    fn spelt_site(&mut self, node: Node<'s>, start: usize) {
        let path = self.path_at(start);
        let name = self.tree.text[path.clone()].rsplit("::").next().unwrap_or_default();
        if name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            let target = self.builder.exprs.later(node.index, spelt(&path));
            self.builder.site(
                SiteKind::Reference,
                Some(name),
                start,
                self.frame(node).within,
                target,
            );
        }
    }

    fn path_at(&self, start: usize) -> Range<usize> {
        let mut rest = self.tree.text[start..].trim_start_matches(is_word);
        while let Some(more) = rest.strip_prefix("::").filter(|more| more.starts_with(is_word)) {
            rest = more.trim_start_matches(is_word);
        }
        start..self.tree.text.len() - rest.len()
    }

    /// The value, or failing that the type or module, that the path in `range` names at `node`.
    pub(super) fn lower_spelt(&mut self, node: Node<'s>, range: Range<usize>) -> ExprId {
        let (frame, segments) =
            (self.frame(node), Vec::from_iter(self.tree.text[range].split("::")));
        let [value, kind] = Space::BOTH.map(|last| {
            let space = |position| if position + 1 == segments.len() { last } else { Space::Type };
            let root = match segments[0] {
                "crate" => self.crate_root(),
                "self" => self.module_value(frame.module),
                "super" => self.parent_module(frame.module),
                name => self.read(node, name, space(0)),
            };
            let members = segments.iter().enumerate().skip(1);
            members.fold(root, |object, (position, &name)| {
                self.builder.exprs.member_in(object, name, space(position))
            })
        });
        self.builder.exprs.add(Expr::Prefer(value, kind))
    }
}

fn spelt(path: &Range<usize>) -> Mode {
    Mode::Spelt { start: path.start as u32, end: path.end as u32 }
}
