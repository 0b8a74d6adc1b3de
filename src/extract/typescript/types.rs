//! Lowers types to the values that they describe.

use super::kind::Kind;
use super::{Extractor, Mode, Node};
use crate::extract::build::Members;
use crate::extract::model::{Call, Expr, ExprId, Space, hook};
use crate::extract::syntax::Field;

impl<'s> Extractor<'s> {
    pub(super) fn lower_type(&mut self, node: Node<'s>) -> Option<ExprId> {
        Some(match node.kind() {
            Kind::WrappedType => self.described(node.first_child()),
            Kind::RequiredParameter | Kind::OptionalParameter => {
                self.described(node.field(Field::Type))
            }
            Kind::TypeIdentifier | Kind::NestedTypeIdentifier | Kind::GenericType => {
                self.lower_type_operator(node).unwrap_or_else(|| {
                    let name = self.later(node, Mode::TypeName);
                    self.add(Expr::InstanceOf(name))
                })
            }
            Kind::PredefinedType => self.lower_predefined(node.text())?,
            Kind::LiteralType => self.lower_literal(node.first_child()?)?,
            Kind::ThisType | Kind::This => self.lower_this(node)?,
            Kind::TypeQuery => {
                let value = self.value(node.first_child());
                self.builder.exprs.declared(None, value)
            }
            Kind::ArrayType => {
                let element = self.described(node.first_child());
                self.builder.exprs.builtin("Array", vec![element])
            }
            Kind::RestType => {
                let array = self.described(node.first_child());
                self.element_of(array)
            }
            Kind::TupleType => {
                let items = self.each_described(node.children());
                self.builder.exprs.tuple("Array", items)
            }
            Kind::UnionType => {
                let options = self.each_described(operands(node).into_iter());
                self.builder.exprs.either(options)
            }
            Kind::IntersectionType => {
                let parts = self.each_described(operands(node).into_iter());
                self.builder.exprs.all(parts)
            }
            Kind::ConditionalType => {
                let branches = self.each_described(node.children().skip(2));
                self.builder.exprs.either(branches)
            }
            Kind::FunctionType => self.later(node, Mode::Signature),
            Kind::ConstructorType => {
                let mut members = Members::default();
                members.declare(hook::CONSTRUCT, self.later(node, Mode::Signature));
                self.object(members, Vec::new())
            }
            Kind::ObjectType => self.lower_type_literal(node),
            Kind::LookupType => {
                let object = self.described(node.first_child());
                let key = node.children().nth(1)?;
                let key = if key.is(Kind::LiteralType) { key.first_child()? } else { key };
                match key.string() {
                    Some(name) => self.builder.exprs.member(object, name),
                    None => self.indexed(object, key),
                }
            }
            _ => return None,
        })
    }

    fn each_described(&mut self, types: impl Iterator<Item = Node<'s>>) -> Vec<ExprId> {
        types.map(|node| self.described(node)).collect()
    }

    /// The built-in types that take a value apart, which the prelude has no words for.
    fn lower_type_operator(&mut self, node: Node<'s>) -> Option<ExprId> {
        let name = node.field(Field::Name)?.text();
        let operand = node.child(Kind::TypeArguments)?.first_child();
        if !matches!(name, "ReturnType" | "InstanceType" | "Awaited")
            || self.builder.scopes.is_bound(self.frame(node).scope, name, Space::Type)
        {
            return None;
        }
        let callee = self.described(operand);
        if name == "Awaited" {
            return Some(self.builder.exprs.awaited(callee));
        }
        let is_new = name == "InstanceType";
        let call =
            Call { callee, arguments: Box::default(), has_more: true, is_new, ..Call::default() };
        Some(self.add(Expr::Call(Box::new(call))))
    }

    pub(super) fn lower_type_name(&mut self, node: Node<'s>) -> Option<ExprId> {
        Some(match node.kind() {
            Kind::TypeIdentifier | Kind::Identifier => self.read(node, Space::Type),
            Kind::NestedTypeIdentifier | Kind::MemberExpression => {
                let namespace = self.value(node.first_child());
                self.builder.exprs.member_in(namespace, node.name()?.text, Space::Type)
            }
            Kind::GenericType => {
                let generic = self.later(node.field(Field::Name), Mode::TypeName);
                let arguments = self.type_arguments(node);
                self.builder.exprs.apply(generic, arguments)
            }
            _ => return None,
        })
    }

    pub(super) fn type_arguments(&mut self, node: Node<'s>) -> Vec<ExprId> {
        self.each_described(node.child(Kind::TypeArguments).into_iter().flat_map(Node::children))
    }

    pub(super) fn type_parameters(&mut self, node: Node<'s>) -> Box<[ExprId]> {
        match node.field(Field::TypeParameters) {
            Some(list) => list.children().map(|it| self.later(it, Mode::Definition)).collect(),
            None => self.templates.get(&node.index).cloned().unwrap_or_default().into(),
        }
    }

    pub(super) fn lower_type_parameter(&mut self, parameter: Node<'s>) -> ExprId {
        let bound = parameter.field(Field::Constraint).or_else(|| parameter.field(Field::Value));
        let bound = self.described(bound);
        self.add(Expr::TypeParameter { bound })
    }

    /// Binds the `T` of `<T>`, `infer T` or `[T in Keys]`.
    pub(super) fn bind_type_variable(&mut self, node: Node<'s>) -> Option<()> {
        let name = node.child(Kind::TypeIdentifier)?;
        self.claim(name);
        let (home, value) = match node.kind() {
            Kind::TypeParameter => (node, self.later(node, Mode::Definition)),
            Kind::InferType => {
                let outward =
                    |inner: Node<'s>| (!inner.is(Kind::ConditionalType)).then(|| inner.parent());
                let home = Some(node.descend(outward)).filter(|it| it.is(Kind::ConditionalType));
                (home.unwrap_or(node), ExprId::UNKNOWN)
            }
            _ => (node, ExprId::UNKNOWN),
        };
        self.bind(self.frame(home).scope, name.text(), &[Space::Type], value);
        Some(())
    }
}

/// The parts of `A | B | C`, which the grammar nests to the left.
fn operands(node: Node<'_>) -> Vec<Node<'_>> {
    let mut found = Vec::new();
    let mut pending = vec![node];
    while let Some(part) = pending.pop() {
        if part.is(node.kind()) { pending.extend(part.children()) } else { found.push(part) }
    }
    found.reverse();
    found
}
