//! What all items share: a symbol with its documentation and attributes, and a name.

use std::ops::Range;

use super::Extractor;
use super::kind::{Kind, Node};
use super::lower::Mode;
use crate::extract::build::Declaration;
use crate::extract::comments::{leading, plain_comment, plain_docstring};
use crate::extract::model::{ExprId, SiteKind, Space};
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

/// An item that has been declared.
#[derive(Clone, Copy)]
pub(super) struct Item<'s> {
    pub node: Node<'s>,
    pub name: Node<'s>,
    pub symbol: Option<SymbolId>,
    pub value: ExprId,
}

impl<'s> Extractor<'s> {
    pub(super) fn document_file(&mut self) {
        let mut items = self.tree.node(0).children().filter(|child| !child.is(Kind::Opaque));
        let header = 0..items.next().map_or(self.tree.text.len(), Node::start);
        self.builder.symbols.get(SymbolId::FILE).doc = self.doc_comments(header, '!').1;
    }

    pub(super) fn attribute(&mut self, attribute: Node<'s>) {
        let first = self.attributes.remove(&attribute.index).unwrap_or(attribute);
        self.attributes.extend(attribute.next_sibling().map(|next| (next.index, first)));
    }

    /// The `#[…]` before `item`.
    pub(super) fn attributes(&self, item: Node<'s>) -> impl Iterator<Item = Node<'s>> + use<'s> {
        let first = self.attributes.get(&item.index).copied();
        std::iter::successors(first, |node| node.next_sibling())
            .take_while(move |&node| node != item)
    }

    /// What stands in the brackets of each attribute of `item` whose path ends in `name`.
    pub(super) fn attributes_named(
        &self,
        item: Node<'s>,
        name: &'static str,
    ) -> impl Iterator<Item = Node<'s>> + use<'s> {
        let is_named =
            move |it: &Node<'s>| it.first_child().is_some_and(|path| path.last_word() == name);
        self.attributes(item).filter_map(Node::first_child).filter(is_named)
    }

    /// Declares the symbol of an item, and gives the item a scope for its type parameters.
    pub(super) fn declare(&mut self, node: Node<'s>, kind: SymbolKind) -> Option<Item<'s>> {
        let name = node.field(Field::Name).filter(|name| name.text() != "_")?;
        let mut frame = self.inner_frame(node);
        let (start, doc) = self.documentation(node);
        let symbol = self.builder.symbols.declare(Declaration {
            name: name.word(),
            kind,
            parent: frame.within,
            name_at: name.start(),
            head: node.start()..head_end(node, name),
            extent: start..node.end(),
            doc,
            decorators: self.attributes(node).map(Node::text).collect(),
            continues: None,
        });
        if let Some(symbol) = symbol {
            self.place_member(node, symbol);
            frame.within = symbol;
        }
        if matches!(node.kind(), Kind::StructItem | Kind::EnumItem | Kind::TraitItem) {
            frame.container = Some(node);
        }
        self.frames.set(node.index, frame);
        self.claim(name);
        let definition = self.builder.exprs.later(node.index, Mode::Definition);
        let value = self.builder.exprs.declared(symbol, definition);
        self.declared.insert(node.index, value);
        Some(Item { node, name, symbol, value })
    }

    /// Binds the name of an item where it stands. An impl's or trait's item is a member instead.
    pub(super) fn bind_item(&mut self, item: Item<'s>, space: Space) {
        let Item { node, name, symbol, value } = item;
        if container_of(node).is_some() {
            return self.impls.note_member(item);
        }
        let frame = self.frame(node.parent());
        self.names.bind_item(frame.scope, name.word(), space, value, node.is_public());
        if space == Space::Type {
            self.names.types.insert((frame.scope, name.word()), (node, symbol));
        }
        if let (Some(symbol), true) = (symbol, node.is_public()) {
            self.builder.symbols.get(symbol).exported = true;
            if frame.within == SymbolId::FILE {
                let at = name.start();
                self.builder.site(SiteKind::Export, Some(name.word()), at, frame.within, value);
            }
        }
    }

    /// Where an item starts, counting attributes and comments, and what those comments say.
    fn documentation(&self, item: Node<'s>) -> (usize, Option<String>) {
        let text = self.tree.text;
        let first = self.attributes(item).next().unwrap_or(item).start();
        let above = leading(text, &self.tree.comments, first);
        let start = above.as_ref().map_or(first, |above| above.start);
        let (doc_start, doc) = self.doc_comments(start..item.start(), '/');
        match above.map(|above| &text[above]) {
            _ if doc.is_some() => (doc_start.min(first), doc),
            Some(plain) if !plain.contains("//!") && !plain.starts_with("/*!") => {
                (start, plain_comment(plain))
            }
            _ => (first, None),
        }
    }

    /// Where the first doc comment in `range` starts, and the words of all. `mark` follows the `//`.
    fn doc_comments(&self, range: Range<usize>, mark: char) -> (usize, Option<String>) {
        let comments = &self.tree.comments;
        let inside = comments[comments.partition_point(|comment| comment.start < range.start)..]
            .iter()
            .take_while(|comment| comment.start < range.end);
        let (mut start, mut words) = (range.end, String::new());
        for comment in inside {
            if let Some(content) = doc_content(&self.tree.text[comment.clone()], mark) {
                start = start.min(comment.start);
                words.extend(["\n", content.trim_end()]);
            }
        }
        (start, plain_docstring(&words))
    }
}

fn doc_content(comment: &str, mark: char) -> Option<String> {
    if let Some(line) = comment.strip_prefix("//") {
        return line.strip_prefix(mark).filter(|line| !line.starts_with('/')).map(str::to_owned);
    }
    let block = comment.strip_prefix(if mark == '!' { "/*!" } else { "/**" })?;
    plain_comment(&format!("/*{block}"))
}

/// Where a signature ends. The fields of a tuple struct are a part of it.
fn head_end(item: Node<'_>, name: Node<'_>) -> usize {
    let body = item.field(Field::Body).filter(|body| !body.is(Kind::OrderedFieldDeclarationList));
    match item.kind() {
        Kind::MacroDefinition => name.end(),
        Kind::ConstItem | Kind::StaticItem => item.field(Field::Type).unwrap_or(name).end(),
        _ => body.map_or(item.end(), Node::start),
    }
}

/// The impl, trait or enum that `item` is a member of.
pub(super) fn container_of(item: Node<'_>) -> Option<Node<'_>> {
    let container = Some(item.parent()).filter(|list| list.fills(Field::Body))?.parent();
    matches!(container.kind(), Kind::ImplItem | Kind::TraitItem | Kind::EnumItem)
        .then_some(container)
}
