//! Lowers a type to the value that it describes.

use super::Extractor;
use super::data::FIELDS;
use super::kind::{Kind, Node};
use super::lower::Mode;
use super::patterns::MAX_POSITIONS;
use crate::extract::model::{Call, Expr, ExprId, Object, Space, hook};
use crate::extract::syntax::Field;

/// How much of a type is searched for a `_`.
const MAX_TYPE_NODES: usize = 64;

impl<'s> Extractor<'s> {
    pub(super) fn type_of(&mut self, written: Node<'s>) -> ExprId {
        self.builder.exprs.later(written.index, Mode::Type)
    }

    pub(super) fn type_in(&mut self, node: Node<'s>, field: Field) -> ExprId {
        node.field(field).map_or(ExprId::UNKNOWN, |written| self.type_of(written))
    }

    pub(super) fn lower_type(&mut self, node: Node<'s>) -> ExprId {
        match node.kind() {
            Kind::TypeIdentifier if node.text() == "_" => {
                self.builder.exprs.add(Expr::TypeParameter { bound: ExprId::UNKNOWN })
            }
            Kind::TypeIdentifier | Kind::Identifier if node.text() == "Self" => {
                self.self_type(node)
            }
            Kind::TypeIdentifier
            | Kind::Identifier
            | Kind::ScopedTypeIdentifier
            | Kind::ScopedIdentifier
            | Kind::GenericType => self.named_type(node),
            Kind::ReferenceType | Kind::QualifiedType => self.type_in(node, Field::Type),
            Kind::BracketedType => {
                node.first_child().map_or(ExprId::UNKNOWN, |it| self.type_of(it))
            }
            Kind::AbstractType => self.type_in(node, Field::Trait),
            Kind::DynamicType => self.dynamic_type(node),
            Kind::Bounds => {
                let parts = node.elements().map(|part| self.type_of(part)).collect();
                self.builder.exprs.all(parts)
            }
            Kind::ArrayType => {
                let element = self.type_in(node, Field::Element);
                self.builder.exprs.builtin("Vec", vec![element])
            }
            Kind::Tuple => self.tuple(node, Mode::Type),
            Kind::FunctionType => {
                let written = node.list(Field::Parameters).map(|it| match it.kind() {
                    Kind::Parameter => it.field(Field::Type).unwrap_or(it),
                    _ => it,
                });
                let parameters = written.map(|written| self.type_of(written)).collect();
                let returns = self.type_in(node, Field::ReturnType);
                self.add_function(Box::default(), parameters, returns)
            }
            Kind::PrimitiveType => match node.text() {
                "str" => self.builder.exprs.builtin("String", Vec::new()),
                "bool" => self.builder.exprs.builtin("Bool", Vec::new()),
                // Only as an argument does it matter, where it tells impls apart.
                number if node.parent().fills(Field::TypeArguments) => {
                    let name = self.builder.exprs.name(format!("Primitive_{number}"));
                    let class = self.builder.exprs.add(Expr::Builtin(name));
                    self.builder.exprs.add(Expr::InstanceOf(class))
                }
                _ => ExprId::UNKNOWN,
            },
            _ => ExprId::UNKNOWN,
        }
    }

    fn named_type(&mut self, node: Node<'s>) -> ExprId {
        let instance = self.instance_with(node, Vec::new());
        if node.head().last_word() != "Result" {
            return instance;
        }
        // The `Result` of a crate outside the project is, by convention, an alias of the standard one.
        let value = node.list(Field::TypeArguments).take(1).map(|it| self.type_of(it)).collect();
        let standard = self.builder.exprs.builtin("Result", value);
        self.builder.exprs.add(Expr::Prefer(instance, standard))
    }

    /// A `dyn Fn` is an object that can be called, so that a `Box` of one can be called too.
    fn dynamic_type(&mut self, node: Node<'s>) -> ExprId {
        let described = self.type_in(node, Field::Trait);
        if !node.head().is(Kind::FunctionType) {
            return described;
        }
        let call = self.entry(hook::CALL, Space::Value, described);
        let members = self.builder.exprs.table(vec![call]);
        self.builder.exprs.add(Expr::Object(Box::new(Object { members, ..Object::default() })))
    }

    /// A tuple, or with [`Mode::Type`] a tuple type.
    pub(super) fn tuple(&mut self, node: Node<'s>, mode: Mode) -> ExprId {
        let mut entries = Vec::new();
        for (position, element) in node.elements().take(MAX_POSITIONS).enumerate() {
            let value = self.builder.exprs.later(element.index, mode);
            entries.push(self.entry(position.to_string(), FIELDS, value));
        }
        let members = self.builder.exprs.table(entries);
        self.builder.exprs.add(Expr::Object(Box::new(Object { members, ..Object::default() })))
    }

    /// What `Self` is where `node` stands.
    pub(super) fn self_type(&mut self, node: Node<'s>) -> ExprId {
        let container = self.frame(node).container;
        container.map_or(ExprId::UNKNOWN, |it| self.builder.exprs.later(it.index, Mode::SelfType))
    }

    pub(super) fn lower_self_type(&mut self, container: Node<'s>) -> ExprId {
        if container.is(Kind::ImplItem) {
            return self.type_in(container, Field::Type);
        }
        let parameters = self.type_parameters(container);
        let exprs = &mut self.builder.exprs;
        let class = exprs.later(container.index, Mode::Definition);
        if container.is(Kind::TraitItem) {
            return exprs.add(Expr::This(class));
        }
        let applied = exprs.apply(class, parameters);
        exprs.add(Expr::InstanceOf(applied))
    }

    /// The type `written`, with each `_` in it worked out from `value`.
    pub(super) fn ascribed(&mut self, written: Node<'s>, value: ExprId) -> ExprId {
        let described = self.type_of(written);
        let is_hole = |index| {
            self.tree.node(index).is(Kind::TypeIdentifier) && self.tree.node(index).text() == "_"
        };
        if !written.subtree().take(MAX_TYPE_NODES).any(is_hole) {
            return described;
        }
        let callee = self.add_function(Box::default(), [described].into(), described);
        let call = Call {
            callee,
            arguments: [value].into(),
            has_more: false,
            is_new: false,
            ..Call::default()
        };
        self.builder.exprs.add(Expr::Call(Box::new(call)))
    }
}
