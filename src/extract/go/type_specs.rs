//! Type declarations, with their fields, interface methods and embedded types.

use super::kind::{Kind, Node};
use super::values::Mode;
use super::{Extractor, Frame};
use crate::extract::model::SiteKind;
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

impl<'s> Extractor<'s> {
    pub(super) fn type_spec(&mut self, spec: Node<'s>) {
        let (Some(name), Some(underlying)) = (spec.field(Field::Name), spec.field(Field::Type))
        else {
            return;
        };
        let frame = self.frame(spec);
        let definition = self.builder.exprs.later(spec.index, Mode::Definition);
        if frame.is_top_level() {
            let symbol = self.declare_type(spec, name, underlying);
            let value = self.builder.exprs.declared(symbol, definition);
            self.share(name, value);
        } else {
            self.bind_local(name, frame.scope, name.start(), definition);
        }
        self.bind_type_parameters(spec);
    }

    fn declare_type(
        &mut self,
        spec: Node<'s>,
        name: Node<'s>,
        underlying: Node<'s>,
    ) -> Option<SymbolId> {
        let (kind, keyword) = match underlying.kind() {
            Kind::StructType => (SymbolKind::Struct, "struct"),
            Kind::InterfaceType => (SymbolKind::Interface, "interface"),
            _ => (SymbolKind::Type, underlying.text()),
        };
        let heading = self.heading(spec, underlying.start() + keyword.len());
        let symbol = self.declare(&heading, name, kind, SymbolId::FILE)?;
        self.types.entry(name.text()).or_insert(symbol);
        self.frames.set(spec.index, Frame { within: symbol, ..self.frame(spec) });
        Some(symbol)
    }

    /// Only the members of the package's own named types are symbols.
    pub(super) fn type_member(&mut self, member: Node<'s>) {
        let is_field = member.is(Kind::FieldDeclaration);
        let body = if is_field { member.parent().parent() } else { member.parent() };
        let frame = self.frame(member);
        if !matches!(body.kind(), Kind::StructType | Kind::InterfaceType)
            || !matches!(body.parent().kind(), Kind::TypeSpec | Kind::TypeAlias)
            || !frame.is_top_level()
        {
            return;
        }
        if let Some(embedded) = embedded(member) {
            self.named_site(SiteKind::Extends, embedded.core(), frame.within);
        }
        let kind = if is_field { SymbolKind::Property } else { SymbolKind::Method };
        let heading = self.heading(member, member.end());
        for name in member.fields(Field::Name) {
            let Some(symbol) = self.declare(&heading, name, kind, frame.within) else { continue };
            self.member_symbols.insert(name.index, symbol);
            self.frames.set(member.index, Frame { within: symbol, ..frame });
            if !is_field {
                self.describe_function(symbol, member);
            }
        }
    }

    /// A type implements an interface without saying so, except in `var _ I = (*T)(nil)`.
    pub(super) fn list_implementations(&mut self) {
        for (interface, value) in std::mem::take(&mut self.assertions) {
            let made = value.core();
            let head = made.first_child().map(Node::core);
            let named = match head {
                Some(head) if head.text() == "new" => made.list(Field::Arguments).next(),
                _ => head,
            };
            if let Some(&within) = named.and_then(|named| self.types.get(named.core().text())) {
                self.named_site(SiteKind::Implements, interface.core(), within);
            }
        }
    }
}

/// The type that a member of a struct or an interface embeds.
pub(super) fn embedded(member: Node<'_>) -> Option<Node<'_>> {
    match member.kind() {
        Kind::FieldDeclaration if member.field(Field::Name).is_none() => member.field(Field::Type),
        Kind::TypeElem if member.children().nth(1).is_none() => member.first_child(),
        _ => None,
    }
}
