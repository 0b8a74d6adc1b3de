//! The members of classes, type literals, object literals and whatever is assigned members later.

use rustc_hash::FxHashMap;

use super::kind::Kind;
use super::symbols::{Parent, kind_of_held};
use super::{Extractor, Mode, Node, Receiver};
use crate::extract::build::Members;
use crate::extract::model::{Class, Expr, ExprId, Object, hook};
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

/// How many of the spreads after a member are asked whether they replace it.
const MAX_LATER_SPREADS: usize = 8;
/// The member that stands for every key, as an index signature does.
pub(super) const ANY_KEY: &str = "[]";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Side {
    /// What instances have, or what a type describes.
    Instance,
    /// What the class, function or object has itself.
    Static,
}

/// One side of the node that members belong to.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub node: usize,
    pub side: Side,
}

#[derive(Default)]
pub(super) struct Shape<'s> {
    instance: Members<'s>,
    statics: Members<'s>,
    pub bases: Vec<ExprId>,
    pub implements: Vec<ExprId>,
    /// Methods that the next of their name continues: overloads and accessors.
    pub unfinished: FxHashMap<(Side, &'s str), SymbolId>,
}

impl<'s> Extractor<'s> {
    pub(super) fn shape(&mut self, node: usize) -> &mut Shape<'s> {
        self.shapes.entry(node).or_default()
    }

    pub(super) fn members(&mut self, owner: Owner) -> &mut Members<'s> {
        let shape = self.shape(owner.node);
        match owner.side {
            Side::Instance => &mut shape.instance,
            Side::Static => &mut shape.statics,
        }
    }

    pub(super) fn lower_class(&mut self, node: Node<'s>) -> ExprId {
        let Shape { instance, statics, bases, implements, .. } =
            self.shapes.remove(&node.index).unwrap_or_default();
        let class = Class {
            type_parameters: self.type_parameters(node),
            bases: bases.into(),
            implements: implements.into(),
            members: instance.into_table(&mut self.builder.exprs),
            statics: statics.into_table(&mut self.builder.exprs),
            is_structural: node.is(Kind::InterfaceDeclaration),
            ..Class::default()
        };
        self.add(Expr::Class(Box::new(class)))
    }

    /// A function that has a prototype or sets fields is a class.
    pub(super) fn lower_function(&mut self, function: Node<'s>) -> ExprId {
        let signature = self.later(function, Mode::Signature);
        match self.shapes.get_mut(&function.index) {
            Some(shape) if !shape.instance.is_empty() || !shape.bases.is_empty() => {
                shape.instance.declare(hook::INITIALIZE, signature);
                self.lower_class(function)
            }
            _ => signature,
        }
    }

    /// `value`, with the members that were assigned to it.
    pub(super) fn with_attachments(&mut self, node: Node<'s>, value: ExprId) -> ExprId {
        let Some(shape) = self.shapes.remove(&node.index) else { return value };
        let attached = self.object(shape.statics, Vec::new());
        self.builder.exprs.all(vec![value, attached])
    }

    pub(super) fn lower_type_literal(&mut self, node: Node<'s>) -> ExprId {
        let shape = self.shapes.remove(&node.index).unwrap_or_default();
        self.object(shape.instance, shape.bases)
    }

    pub(super) fn lower_object_literal(&mut self, literal: Node<'s>) -> ExprId {
        let mut members = self.shapes.remove(&literal.index).unwrap_or_default().statics;
        let mut spreads = Vec::new();
        for part in Vec::from_iter(literal.children()).into_iter().rev() {
            if part.is(Kind::SpreadElement) {
                spreads.push(self.value(part.first_child()));
            } else if let Some(name) = part.name() {
                let mut value = self.later(part, Mode::Definition);
                for &later in spreads.iter().take(MAX_LATER_SPREADS).rev() {
                    value = self.builder.exprs.member_or(later, name.text, value);
                }
                members.assign(name.text, value);
            }
        }
        self.object(members, spreads)
    }

    pub(super) fn object(&mut self, members: Members<'s>, spreads: Vec<ExprId>) -> ExprId {
        let members = members.into_table(&mut self.builder.exprs);
        let object = Object { members, spreads: spreads.into(), is_namespace: false };
        self.add(Expr::Object(Box::new(object)))
    }

    pub(super) fn visit_literal_member(&mut self, member: Node<'s>) -> Option<()> {
        let literal = member.parent();
        let prototype = self.owners.get(&literal.index).copied();
        let owner = prototype.unwrap_or(Owner { node: literal.index, side: Side::Static });
        if let Some(name) = member.name()
            && let Some((kind, place)) = self.literal_member_symbol(member, prototype)
        {
            self.declare(member, name, kind, place);
        }
        match member.held() {
            Some(value) => value.is_function().then(|| _ = self.owners.insert(value.index, owner)),
            None => self.enter_function(member, Some(owner)),
        }
    }

    /// Functions in a prototype are symbols, as are those in what a module-level name holds.
    fn literal_member_symbol(
        &self,
        member: Node<'s>,
        prototype: Option<Owner>,
    ) -> Option<(SymbolKind, Parent)> {
        let frame = self.frame(member);
        let is_export = self.export_literal == Some(member.parent());
        let function = if is_export { SymbolKind::Function } else { SymbolKind::Method };
        let place = match prototype {
            Some(owner) => Parent::In(*self.symbols.get(&owner.node)?),
            None if is_export => Parent::Here,
            None if frame.function.is_none() && frame.owner != SymbolId::FILE => Parent::Here,
            None => return None,
        };
        let kind_of = |member: Node<'_>| match member.kind() {
            Kind::MethodDefinition if member.has(Kind::Set) => None,
            Kind::MethodDefinition if member.is_getter() => Some(SymbolKind::Property),
            Kind::MethodDefinition => Some(function),
            _ => kind_of_held(member, function),
        };
        // A key that groups functions is a symbol too, so that their names tell them apart.
        let is_group = |value: Node<'_>| {
            value.is(Kind::Object) && value.children().any(|inner| kind_of(inner).is_some())
        };
        let is_property =
            member.held().is_some_and(|it| is_group(it) || is_export && !it.is_name());
        Some((kind_of(member).or(is_property.then_some(SymbolKind::Property))?, place))
    }

    pub(super) fn lower_literal_member(&mut self, member: Node<'s>) -> Option<ExprId> {
        let value = match member.kind() {
            // A key that only passes a name on leads to that name's declaration.
            Kind::ShorthandPropertyIdentifier => return Some(self.value(member)),
            Kind::Pair if member.held()?.is_name() => return Some(self.value(member.held())),
            Kind::Pair => self.value(member.field(Field::Value)),
            _ => self.method_value(member),
        };
        Some(self.builder.exprs.declared(self.symbol_of(member), value))
    }

    pub(super) fn lower_this(&mut self, node: Node<'s>) -> Option<ExprId> {
        let owner = match self.frame(node).receiver {
            Receiver::Unknown => return None,
            Receiver::Annotated(value) => return Some(value),
            Receiver::Of(owner) => owner,
        };
        let node = self.tree.node(owner.node);
        let value = if node.is(Kind::ObjectType) { self.described(node) } else { self.value(node) };
        Some(match owner.side {
            Side::Instance if node.is(Kind::ObjectType) => value,
            Side::Instance => self.add(Expr::This(value)),
            Side::Static if node.is_class() => {
                let instance = self.add(Expr::This(value));
                self.add(Expr::TypeOf(instance))
            }
            Side::Static => value,
        })
    }
}
