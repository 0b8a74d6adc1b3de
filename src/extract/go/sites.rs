//! The places where code calls or names something.

use super::Extractor;
use super::kind::{Kind, Node};
use super::types::SECOND;
use crate::extract::SymbolId;
use crate::extract::model::{Expr, ExprId, SiteKind};
use crate::extract::syntax::Field;

impl<'s> Extractor<'s> {
    pub(super) fn identifier(&mut self, name: Node<'s>) {
        let is_label = name.fills(Field::Name) || name.parent().fills(Field::Alias);
        if !is_label && !self.locals.read(name) && !self.package.is_plain(name.text()) {
            self.reference(name);
        }
    }

    pub(super) fn reference(&mut self, node: Node<'s>) {
        if !self.claimed[node.index] {
            self.named_site(SiteKind::Reference, node, self.frame(node).within);
        }
    }

    /// A conversion such as `T(x)` looks like a call, and counts as one.
    pub(super) fn call(&mut self, call: Node<'s>) {
        let Some(callee) = call.first_child() else { return };
        let within = self.frame(call).within;
        if !self.named_site(SiteKind::Call, callee.core(), within) && call.is(Kind::CallExpression)
        {
            self.builder.site(SiteKind::Call, None, callee.end(), within, ExprId::UNKNOWN);
        }
        self.action(call, callee.core());
    }

    /// `T{…}` calls `T`, as `new T()` would in another language.
    pub(super) fn composite_literal(&mut self, literal: Node<'s>) {
        let (Some(written), Some(body)) = (literal.field(Field::Type), literal.field(Field::Body))
        else {
            return;
        };
        self.named_site(SiteKind::Call, written.core(), self.frame(literal).within);
        self.literal_types.insert(body.index, written);
        if written.is(Kind::Selector) {
            self.action(literal, written);
        }
    }

    fn action(&mut self, node: Node<'s>, callee: Node<'s>) {
        if let Some(name) = callee.last_name() {
            let call = self.value(node);
            self.builder.action(call, name.start(), self.frame(node).within);
        }
    }

    /// A bare name before a colon is a field, unless the literal is a map, a slice or an array.
    pub(super) fn literal_value(&mut self, body: Node<'s>) {
        let written = self.literal_types.remove(&body.index);
        let (key_type, element_type) = match written {
            Some(map) if map.is(Kind::MapType) => (map.field(Field::Key), map.field(Field::Value)),
            Some(slice) if slice.is(Kind::SliceType) => (None, slice.field(Field::Element)),
            _ => (None, None),
        };
        for element in body.children() {
            let key = element.field(Field::Key).and_then(Node::first_child);
            let value = element.field(Field::Value).unwrap_or(element).first_child();
            for (part, part_type) in [(key, key_type), (value, element_type)] {
                let inner = part.filter(|part| part.is(Kind::LiteralValue));
                self.literal_types.extend(inner.map(|inner| inner.index).zip(part_type));
            }
            if let Some(field) =
                key.filter(|key| key.is(Kind::Identifier) && element_type.is_none())
            {
                self.claim(field);
                let owner = written.map_or(ExprId::UNKNOWN, |written| self.described(written));
                let as_field = self.builder.exprs.member(owner, field.text());
                let (found, value) = (self.builder.exprs.member(owner, SECOND), self.value(field));
                let target =
                    self.builder.exprs.add(Expr::Provided { found, value, otherwise: as_field });
                let within = self.frame(body).within;
                self.builder.site(
                    SiteKind::Reference,
                    Some(field.text()),
                    field.start(),
                    within,
                    target,
                );
            }
        }
    }

    /// Lists `node` as a site if it ends in a name, and says whether it does.
    pub(super) fn named_site(&mut self, kind: SiteKind, node: Node<'s>, within: SymbolId) -> bool {
        let Some(name) = node.last_name() else { return false };
        self.claim(node);
        let target = self.value(node);
        self.builder.site(kind, Some(name.text()), name.start(), within, target);
        true
    }
}
