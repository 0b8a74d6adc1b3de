//! Structs, enums, constants and type aliases.
//!
//! A field and a method may share a name, so fields are members in [`FIELDS`]. A variant's fields
//! are members of its enum, under names such as `Some.0`, which is where a pattern finds them.

use std::borrow::Cow;

use super::Extractor;
use super::declarations::{Item, container_of};
use super::kind::{Kind, Node};
use super::lower::Mode;
use crate::extract::SymbolKind;
use crate::extract::model::{Class, Entry, Expr, ExprId, Space};
use crate::extract::syntax::Field;

pub(super) const FIELDS: Space = Space::Type;

impl<'s> Extractor<'s> {
    pub(super) fn data_type(&mut self, node: Node<'s>) -> Option<()> {
        let is_enum = node.is(Kind::EnumItem);
        let item =
            self.declare(node, if is_enum { SymbolKind::Enum } else { SymbolKind::Struct })?;
        self.bind_item(item, Space::Type);
        if node.field(Field::Body).is_none_or(|body| body.is(Kind::OrderedFieldDeclarationList)) {
            let constructor = self.builder.exprs.later(node.index, Mode::Constructor);
            let value = self.builder.exprs.declared(item.symbol, constructor);
            let scope = self.frame(node.parent()).scope;
            self.names.bind_item(scope, item.name.word(), Space::Value, value, node.is_public());
        }
        Some(())
    }

    pub(super) fn variant(&mut self, node: Node<'s>) -> Option<()> {
        let item = self.declare(node, SymbolKind::Property)?;
        self.bind_item(item, Space::Value);
        Some(())
    }

    pub(super) fn constant(&mut self, node: Node<'s>) -> Option<()> {
        let kind = if node.is(Kind::ConstItem) { SymbolKind::Const } else { SymbolKind::Variable };
        let item = self.declare(node, kind)?;
        self.bind_item(item, Space::Value);
        Some(())
    }

    pub(super) fn type_alias(&mut self, node: Node<'s>) -> Option<()> {
        let item = self.declare(node, SymbolKind::Type)?;
        self.bind_item(item, Space::Type);
        if container_of(node).is_none() {
            self.impls.note_alias(item.name.word(), node.field(Field::Type)?.head().last_word());
        }
        Some(())
    }

    pub(super) fn lower_alias(&mut self, node: Node<'s>) -> ExprId {
        let body = self.type_in(node, Field::Type);
        if container_of(node).is_some() {
            return body;
        }
        let parameters = self.type_parameters(node).into();
        self.builder.exprs.add(Expr::Alias { parameters, body })
    }

    pub(super) fn lower_data_type(&mut self, node: Node<'s>) -> ExprId {
        let (mut members, mut statics) = (Vec::new(), Vec::new());
        for (name, written) in fields(node) {
            let value = self.type_of(written);
            members.push(self.entry(name, FIELDS, value));
        }
        let instance = self.builder.exprs.later(node.index, Mode::SelfType);
        for Item { node: variant, name, symbol, value } in self.impls.members_of(node) {
            for (field, written) in fields(variant) {
                let value = self.type_of(written);
                members.push(self.entry(format!("{}.{field}", name.word()), FIELDS, value));
            }
            // In a pattern or a literal, a variant stands for its enum.
            let as_type = self.builder.exprs.declared(symbol, instance);
            statics.push(self.entry(name.word(), Space::Type, as_type));
            statics.push(self.entry(name.word(), Space::Value, value));
        }
        for (derived, method) in [("Clone", "clone"), ("Default", "default")] {
            let lists = |attribute: Node<'s>| {
                attribute.text().split(|c: char| !c.is_alphanumeric()).any(|word| word == derived)
            };
            if self.attributes_named(node, "derive").any(lists) {
                let function = self.add_function(Box::default(), Box::default(), instance);
                members.push(self.entry(method, Space::Value, function));
                statics.push(self.entry(method, Space::Value, function));
            }
        }
        let class = Class {
            type_parameters: self.type_parameters(node).into(),
            members: self.builder.exprs.table(members),
            statics: self.builder.exprs.table(statics),
            extensions: self.extensions(node),
            ..Class::default()
        };
        self.builder.exprs.add(Expr::Class(Box::new(class)))
    }

    /// The value that the name of a struct or a variant has: a function, or the only instance.
    pub(super) fn lower_constructor(&mut self, node: Node<'s>) -> ExprId {
        let made = container_of(node).unwrap_or(node);
        let instance = self.builder.exprs.later(made.index, Mode::SelfType);
        if node.field(Field::Body).is_none() {
            return instance;
        }
        let parameters = fields(node).map(|(_, written)| self.type_of(written)).collect();
        let type_parameters = self.type_parameters(made).into();
        self.add_function(type_parameters, parameters, instance)
    }

    pub(super) fn entry(
        &mut self,
        name: impl Into<Cow<'s, str>>,
        space: Space,
        value: ExprId,
    ) -> Entry {
        Entry { name: self.builder.exprs.name(name), space, value }
    }
}

/// The name or position of each field of a struct or a variant, with its type.
fn fields(node: Node<'_>) -> impl Iterator<Item = (Cow<'_, str>, Node<'_>)> {
    let named =
        node.list(Field::Body).filter(|it| it.is(Kind::FieldDeclaration)).filter_map(|field| {
            Some((field.field(Field::Name)?.word().into(), field.field(Field::Type)?))
        });
    let ordered = node.list(Field::Body).filter(|it| it.fills(Field::Type)).enumerate();
    named.chain(ordered.map(|(position, written)| (position.to_string().into(), written)))
}
