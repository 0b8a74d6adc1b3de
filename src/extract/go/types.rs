//! What a type says about its values.

use super::Extractor;
use super::kind::{Kind, Node};
use super::package::is_integer;
use super::type_specs::embedded;
use super::values::Mode;
use crate::extract::build::Members;
use crate::extract::model::{Class, Entry, Expr, ExprId, Object, Space, Table, hook};
use crate::extract::syntax::Field;

/// The field of the prelude's collections that is the first variable of a `range`: a key, or what
/// a channel carries.
pub(super) const FIRST: &str = "__first";
/// The second variable of a `range`, which is also what an index gives.
pub(super) const SECOND: &str = "__second";

impl<'s> Extractor<'s> {
    pub(super) fn described(&mut self, node: Node<'s>) -> ExprId {
        self.builder.exprs.later(node.index, Mode::Described)
    }

    pub(super) fn slice_of(&mut self, element: ExprId) -> ExprId {
        self.builder.exprs.builtin("__slice", vec![element])
    }

    /// Type arguments can reach here as expressions, which is how the grammar reads `f[*T]`.
    pub(super) fn lower_type(&mut self, node: Node<'s>) -> Option<ExprId> {
        let mut part = |field| Some(self.described(node.field(field)?));
        Some(match node.kind() {
            Kind::SliceType => {
                let element = part(Field::Element)?;
                self.slice_of(element)
            }
            Kind::MapType => {
                let arguments = vec![part(Field::Key)?, part(Field::Value)?];
                self.builder.exprs.builtin("__map", arguments)
            }
            Kind::ChannelType => {
                let arguments = vec![part(Field::Value)?];
                self.builder.exprs.builtin("__channel", arguments)
            }
            Kind::FunctionType => self.signature(node),
            Kind::StructType | Kind::InterfaceType => {
                let (members, spreads) = self.members(node);
                let object = Object { members, spreads, is_namespace: false };
                self.builder.exprs.add(Expr::Object(Box::new(object)))
            }
            Kind::PointerType | Kind::Parenthesized | Kind::NegatedType => {
                self.described(node.first_child()?)
            }
            Kind::TypeElem => {
                let options = node.children().map(|option| self.described(option)).collect();
                self.builder.exprs.either(options)
            }
            Kind::Generic | Kind::IndexExpression => {
                let applied = self.instantiated(node.first_child()?, node.subscripts());
                self.builder.exprs.add(Expr::InstanceOf(applied))
            }
            Kind::Identifier
                if self.locals.meaning(node).is_none() && self.package.is_plain(node.text()) =>
            {
                return None;
            }
            _ => {
                let named = self.value(node);
                self.builder.exprs.add(Expr::InstanceOf(named))
            }
        })
    }

    pub(super) fn instantiated(&mut self, generic: Node<'s>, arguments: Vec<Node<'s>>) -> ExprId {
        let generic = self.value(generic);
        let arguments = arguments.into_iter().map(|argument| self.described(argument)).collect();
        self.builder.exprs.apply(generic, arguments)
    }

    /// `type A B`. What `B` is made of, or embeds, comes after the methods of `A`.
    pub(super) fn defined_type(&mut self, spec: Node<'s>) -> Option<ExprId> {
        let (name, underlying) = (spec.field(Field::Name)?, spec.field(Field::Type)?.bare());
        let mut class = Class::default();
        match underlying.kind() {
            Kind::StructType | Kind::InterfaceType => {
                (class.members, class.bases) = self.members(underlying);
            }
            Kind::FunctionType => {
                let mut members = Members::default();
                members.declare(hook::CALL, self.signature(underlying));
                class.members = members.into_table(&mut self.builder.exprs);
            }
            _ => {
                class.bases = Box::new([self.described(underlying)]);
                class.is_redefinition = true;
            }
        }
        class.type_parameters = self.type_parameters.get(&spec.index).cloned().unwrap_or_default();
        if underlying.is(Kind::InterfaceType) {
            class.statics = class.members.clone();
        } else if self.frame(spec).is_top_level() {
            class.statics = self.by_position(&class.type_parameters);
            class.extensions = self.methods_of(name.text());
        }
        if is_integer(underlying.text()) {
            // A range over it counts in its own type.
            let exprs = &mut self.builder.exprs;
            let definition = exprs.later(spec.index, Mode::Definition);
            let own = exprs.add(Expr::InstanceOf(definition));
            class.members = exprs.keywords(vec![(FIRST, own)]);
        }
        Some(self.builder.exprs.add(Expr::Class(Box::new(class))))
    }

    /// Lets a method in another file find the constraints of its receiver's type parameters.
    fn by_position(&mut self, type_parameters: &[ExprId]) -> Table {
        let exprs = &mut self.builder.exprs;
        let entries = type_parameters.iter().enumerate().map(|(position, &value)| Entry {
            name: exprs.name(position.to_string()),
            space: Space::Value,
            value,
        });
        let entries = entries.collect();
        exprs.table(entries)
    }

    /// `type A = B`
    pub(super) fn alias(&mut self, spec: Node<'s>) -> Option<ExprId> {
        let aliased = spec.field(Field::Type)?;
        let parameters = self.type_parameters.get(&spec.index).cloned().unwrap_or_default();
        if parameters.is_empty() && aliased.core().last_name().is_some() {
            return Some(self.value(aliased));
        }
        let body = self.described(aliased);
        Some(self.builder.exprs.add(Expr::Alias { parameters, body }))
    }

    /// The members of a struct or an interface, and the types that it embeds.
    fn members(&mut self, body: Node<'s>) -> (Table, Box<[ExprId]>) {
        let list = if body.is(Kind::StructType) { body.first_child() } else { Some(body) };
        let (mut members, mut bases) = (Members::default(), Vec::new());
        for member in list.into_iter().flat_map(Node::children) {
            let mut names: Vec<_> = member.fields(Field::Name).collect();
            let value = match (member.kind(), member.field(Field::Type)) {
                (Kind::MethodElem, _) => self.signature(member),
                (_, annotation) => self.described(annotation.unwrap_or(member)),
            };
            if names.is_empty() {
                bases.push(value);
            }
            if member.is(Kind::FieldDeclaration) {
                // An embedded type is also a field of that name.
                names.extend(embedded(member).and_then(|embedded| embedded.core().last_name()));
            }
            for name in names {
                let symbol = self.member_symbols.get(&name.index).copied();
                members.declare(name.text(), self.builder.exprs.declared(symbol, value));
            }
        }
        (members.into_table(&mut self.builder.exprs), bases.into())
    }
}
