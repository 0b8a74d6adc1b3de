//! Types that JavaScript states in its doc comments.

use std::ops::Range;

use super::kind::Kind;
use super::modules::{Export, Source};
use super::shapes::ANY_KEY;
use super::symbols::statement_of;
use super::{Extractor, Mode, Node};
use crate::extract::build::{Members, ScopeId};
use crate::extract::model::{Expr, ExprId, Function, SiteKind, Space};
use crate::extract::type_text::TypeText;
use crate::extract::{SymbolId, comments};

/// Only this much of a comment is searched for the tags of one declaration, once for each question.
const MAX_COMMENT_BYTES: usize = 16 * 1024;

/// `@word {braced} rest`
struct Tag<'s> {
    word: &'s str,
    /// Offsets in the file.
    braced: Option<Range<usize>>,
    rest: &'s str,
}

impl<'s> Tag<'s> {
    /// The tags of the comment at `range`, if it is a doc comment.
    fn all(text: &'s str, range: Range<usize>) -> impl Iterator<Item = Self> {
        let comment = Some(&text[range.clone()]).filter(|it| it.starts_with("/**")).unwrap_or("");
        let is_tag = |&at: &usize| comment[..at].ends_with([' ', '\t', '\n', '*']);
        let mut starts = memchr::memchr_iter(b'@', comment.as_bytes()).filter(is_tag).peekable();
        std::iter::from_fn(move || {
            let start = starts.next()? + 1;
            let end = starts.peek().copied().unwrap_or(comment.len());
            Some(Self::parse(&comment[start..end], range.start + end))
        })
    }

    fn parse(text: &'s str, end: usize) -> Self {
        let (word, rest) =
            text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
        let rest = rest.trim_start();
        let mut depth = 0;
        let is_close = |byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        };
        match rest.starts_with('{').then(|| rest.bytes().position(is_close)).flatten() {
            Some(close) => {
                let open = end - rest.len();
                Self {
                    word,
                    braced: Some(open + 1..open + close),
                    rest: rest[close + 1..].trim_start(),
                }
            }
            None => Self { word, braced: None, rest },
        }
    }

    /// The name after the type, without the brackets of `[optional=1]`.
    fn name(&self) -> &'s str {
        leading_name(self.rest.trim_start_matches('['))
    }

    fn is_parameter(&self) -> bool {
        matches!(self.word, "param" | "arg" | "argument") && !self.name().contains('.')
    }
}

fn leading_name(text: &str) -> &str {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.');
    &text[..text.find(|c| !is_part(c)).unwrap_or(text.len())]
}

impl<'s> Extractor<'s> {
    /// The type in the first of `words` that the doc comment of `node` has.
    pub(super) fn documented(&mut self, node: Node<'s>, words: &[&str]) -> Option<ExprId> {
        let tag = self.tags_of(node).find(|tag| words.contains(&tag.word))?;
        tag.braced.is_some().then(|| self.tag_type(node, &tag))
    }

    /// `/** @type {T} */ (value)`
    pub(super) fn documented_cast(&mut self, cast: Node<'s>) -> Option<ExprId> {
        let tag = self.tags_before(cast.start()).find(|tag| tag.word == "type")?;
        Some(self.tag_type(cast, &tag))
    }

    /// A pattern has no name, so its tag is found by position.
    pub(super) fn documented_parameter(
        &mut self,
        function: Node<'s>,
        pattern: Node<'s>,
        position: u32,
    ) -> ExprId {
        let mut tags = self.tags_of(function).filter(Tag::is_parameter);
        let tag = match pattern.kind() {
            Kind::ObjectPattern | Kind::ArrayPattern => tags.nth(position as usize),
            _ => tags.find(|tag| tag.name() == pattern.text().trim_start_matches('.')),
        };
        match tag {
            Some(tag) => self.tag_type(function, &tag),
            None => self.documented_cast(pattern).unwrap_or_default(),
        }
    }

    /// `base` with the type arguments of `@extends {Base<T>}`.
    pub(super) fn documented_base(&mut self, class: Node<'s>, base: ExprId) -> Option<ExprId> {
        let tag = self.tags_of(class).find(|tag| matches!(tag.word, "extends" | "augments"))?;
        let text = self.tree.text;
        let TypeText::Named { arguments, .. } = TypeText::parse(&text[tag.braced?]) else {
            return None;
        };
        // The arguments are lowered one by one later, when the names in them are known.
        let promise = |argument: &TypeText<'s>| match argument {
            TypeText::Named { module: None, path, .. } if !path.is_empty() => {
                let start = path[0].as_ptr().addr() - text.as_ptr().addr();
                self.later(class, Mode::Documented(start, tag_end(text, start)))
            }
            _ => ExprId::UNKNOWN,
        };
        let arguments = arguments.iter().map(promise).collect();
        Some(self.builder.exprs.apply(base, arguments))
    }

    /// Binds the names of `@template` in the scope that `node` opened.
    pub(super) fn bind_templates(&mut self, node: Node<'s>) {
        for tag in self.tags_of(node).filter(|tag| tag.word == "template") {
            let list = tag.rest.lines().next().unwrap_or_default();
            for item in list.split(',').map(|item| item.trim().trim_start_matches('[')) {
                let bound = self.tag_type(node, &tag);
                let parameter = self.add(Expr::TypeParameter { bound });
                self.bind(self.frame(node).scope, leading_name(item), &[Space::Type], parameter);
                self.templates.entry(node.index).or_default().push(parameter);
                if item.contains(' ') {
                    break;
                }
            }
        }
    }

    /// Binds what `@typedef`, `@callback` and `@import` declare, anywhere in the file.
    pub(super) fn declare_documented_types(&mut self) {
        if !self.is_javascript() {
            return;
        }
        for comment in &self.tree.comments {
            let tags: Vec<_> = Tag::all(self.tree.text, comment.clone()).collect();
            let declares = |tag: &Tag<'_>| matches!(tag.word, "typedef" | "callback" | "import");
            for group in tags.chunk_by(|_, next| !declares(next)) {
                match group[0].word {
                    "import" => _ = self.bind_documented_import(&group[0]),
                    "typedef" | "callback" => self.declare_typedef(&group[0], &group[1..]),
                    _ => {}
                }
            }
        }
    }

    /// Lists the names in the braces of all tags. Every scope must be complete.
    pub(super) fn refer_to_documented_types(&mut self) {
        let (text, root) = (self.tree.text, (SymbolId::FILE, self.tree.node(0)));
        let is_javascript = self.is_javascript();
        for comment in self.tree.comments.iter().filter(|_| is_javascript) {
            let (within, node) = self.commented.get(&comment.start).copied().unwrap_or(root);
            let tags = Tag::all(text, comment.clone()).filter(|tag| tag.word != "import");
            let mut pending = Vec::from_iter(tags.filter_map(|tag| tag.braced).map(|braced| {
                TypeText::parse(
                    text[braced].trim().trim_start_matches("...").trim_start_matches("typeof "),
                )
            }));
            while let Some(parsed) = pending.pop() {
                match parsed {
                    TypeText::Named { module, path, arguments } => {
                        let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
                        let (Some(first), Some(&last)) = (path.first(), path.last()) else {
                            continue;
                        };
                        let start = module.and_then(|it| text[..offset(it)].rfind("import("));
                        let name = Mode::DocumentedName(
                            start.unwrap_or(offset(first)),
                            offset(last) + last.len(),
                        );
                        let target = self.later(node, name);
                        self.builder.site(
                            SiteKind::Reference,
                            Some(last),
                            offset(last),
                            within,
                            target,
                        );
                        pending.extend(arguments);
                    }
                    TypeText::Union(parts) | TypeText::List(parts) => pending.extend(parts),
                    TypeText::Array(element) => pending.push(*element),
                    _ => {}
                }
            }
        }
    }

    pub(super) fn lower_documented_name(
        &mut self,
        node: Node<'s>,
        range: Range<usize>,
    ) -> Option<ExprId> {
        let TypeText::Named { module, path, .. } = TypeText::parse(&self.tree.text[range]) else {
            return None;
        };
        Some(self.follow_path(self.frame(node).scope, module, &path, Space::Type))
    }

    fn declare_typedef(&mut self, head: &Tag<'s>, details: &[Tag<'s>]) {
        let root = self.tree.node(0);
        let (mut members, mut function, mut parameters) =
            (Members::default(), Function::default(), Vec::new());
        for tag in details {
            let value = self.tag_type(root, tag);
            match tag.word {
                "property" | "prop" => {
                    members.declare(tag.name(), self.builder.exprs.declared(None, value))
                }
                "returns" | "return" => function.returns = value,
                _ if tag.is_parameter() => parameters.push(value),
                _ => {}
            }
        }
        let body = if head.word == "callback" {
            self.add(Expr::Function(Box::new(Function {
                parameters: parameters.into(),
                ..function
            })))
        } else if members.is_empty() {
            self.tag_type(root, head)
        } else {
            self.object(members, Vec::new())
        };
        let (name, alias) =
            (head.name(), self.add(Expr::Alias { parameters: Box::default(), body }));
        self.bind(ScopeId::MODULE, name, &[Space::Type], alias);
        let export = Export { name, space: Space::Type, source: Source::Local(name) };
        self.exports.entry(ScopeId::MODULE).or_default().push(export);
    }

    /// `@import { A, B as C } from "…"`, `@import A from "…"` or `@import * as a from "…"`
    fn bind_documented_import(&mut self, tag: &Tag<'s>) -> Option<()> {
        let module = self.builder.module(tag.rest.split(['"', '\'']).nth(1)?);
        let words = |text: &'s str| text.split_whitespace().filter(|&word| word != "*");
        let Some(braced) = tag.braced.clone() else {
            let mut words = words(tag.rest);
            match words.next()? {
                "as" => self.bind(ScopeId::MODULE, words.next()?, &Space::BOTH, module),
                name => self.bind_import(ScopeId::MODULE, name, module, "default"),
            }
            return Some(());
        };
        for item in self.tree.text[braced].split(',') {
            self.bind_import(
                ScopeId::MODULE,
                words(item).next_back()?,
                module,
                words(item).next()?,
            );
        }
        Some(())
    }

    fn tags_of(&self, node: Node<'s>) -> impl Iterator<Item = Tag<'s>> + use<'s> {
        let start = self.is_javascript().then(|| {
            let holder = Some(node.parent()).filter(|holder| holder.held() == Some(node));
            self.start_of(statement_of(holder.unwrap_or(node)))
        });
        self.tags_before(start.unwrap_or(0))
    }

    fn tags_before(&self, start: usize) -> impl Iterator<Item = Tag<'s>> + use<'s> {
        let text = self.tree.text;
        let comment =
            self.is_javascript().then(|| comments::leading(text, &self.tree.comments, start));
        let Range { start, end } = comment.flatten().unwrap_or_default();
        Tag::all(text, start..text.floor_char_boundary(end.min(start + MAX_COMMENT_BYTES)))
    }

    fn tag_type(&mut self, node: Node<'s>, tag: &Tag<'s>) -> ExprId {
        let Some(Range { start, end }) = tag.braced else { return ExprId::UNKNOWN };
        self.later(node, Mode::Documented(start, end))
    }

    pub(super) fn lower_documented(&mut self, node: Node<'s>, range: Range<usize>) -> ExprId {
        let text = self.tree.text[range].trim();
        let scope = self.frame(node).scope;
        if let Some(element) = text.strip_prefix("...") {
            let element = self.lower_type_text(node, &TypeText::parse(element));
            return self.builder.exprs.builtin("Array", vec![element]);
        }
        if let Some(operand) = text.strip_prefix("typeof ")
            && let TypeText::Named { module, path, .. } = TypeText::parse(operand)
        {
            return self.follow_path(scope, module, &path, Space::Value);
        }
        self.lower_type_text(node, &TypeText::parse(text))
    }

    /// Recurses no deeper than [`TypeText`] parses.
    fn lower_type_text(&mut self, node: Node<'s>, parsed: &TypeText<'s>) -> ExprId {
        let mut each = |types: &[TypeText<'s>]| -> Vec<_> {
            types.iter().map(|inner| self.lower_type_text(node, inner)).collect()
        };
        match parsed {
            TypeText::Unknown | TypeText::Ellipsis | TypeText::Literals(_) => ExprId::UNKNOWN,
            TypeText::Union(options) => {
                let options = each(options);
                self.builder.exprs.either(options)
            }
            TypeText::Array(element) => {
                let element = each(std::slice::from_ref(element));
                self.builder.exprs.builtin("Array", element)
            }
            TypeText::List(items) => {
                let items = each(items);
                self.builder.exprs.tuple("Array", items)
            }
            TypeText::Named { module, path, arguments } => {
                match (&path[..], &each(arguments)[..]) {
                    (["this"], _) => self.lower_this(node).unwrap_or_default(),
                    (
                        ["null" | "undefined" | "void" | "any" | "number" | "string" | "boolean"],
                        _,
                    ) => ExprId::UNKNOWN,
                    (["Object" | "object"], &[_, value]) => {
                        let mut members = Members::default();
                        members.declare(ANY_KEY, self.builder.exprs.declared(None, value));
                        self.object(members, Vec::new())
                    }
                    (["Object" | "object"], _) => ExprId::UNKNOWN,
                    (_, arguments) => {
                        let name =
                            self.follow_path(self.frame(node).scope, *module, path, Space::Type);
                        let applied = self.builder.exprs.apply(name, arguments.to_vec());
                        self.add(Expr::InstanceOf(applied))
                    }
                }
            }
        }
    }

    /// The meaning of `a.b.C`, whose last name is in `space`.
    fn follow_path(
        &mut self,
        scope: ScopeId,
        module: Option<&'s str>,
        path: &[&'s str],
        space: Space,
    ) -> ExprId {
        let mut current = module.map(|specifier| self.builder.module(specifier));
        for (position, &name) in path.iter().enumerate() {
            let space = if position + 1 == path.len() { space } else { Space::Value };
            current = Some(match current {
                Some(object) => self.builder.exprs.member_in(object, name, space),
                None => self.builder.read(scope, name, space, 0),
            });
        }
        current.unwrap_or_default()
    }
}

/// The end of the braces or the line at `start`. The parser stops by itself where a type does.
fn tag_end(text: &str, start: usize) -> usize {
    text[start..].find(['\n', '}']).map_or(text.len(), |length| start + length)
}
