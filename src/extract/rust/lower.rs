//! Lowers expressions, one node at a time.

use super::Extractor;
use super::data::FIELDS;
use super::kind::{Kind, Node};
use super::patterns::MAX_POSITIONS;
use crate::extract::build::{Builder, Lowering};
use crate::extract::model::{Call, Expr, ExprId, Primitive, Space};
use crate::extract::syntax::Field;

/// The branches of an expression have one type, which the first few mostly show.
const MAX_BRANCHES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Value,
    /// The value that a type describes.
    Type,
    /// The type, trait or module that a path names.
    TypeName,
    /// The macro that a path names.
    Macro,
    /// A call itself, whatever else is known about its result.
    Call,
    /// What an item declares.
    Definition,
    /// A function as it is called on a receiver.
    Method,
    /// The value of a struct's name.
    Constructor,
    /// What `Self` is in an impl, a trait or a type.
    SelfType,
    /// All the bounds of a type parameter.
    Bounds,
    /// The value that a pattern is matched against.
    Matched,
    /// What a `use` names. It is given by its position in `uses`, rather than by a node.
    Use(Space),
    /// The path in this stretch of the text, as it is read at the node.
    Spelt {
        start: u32,
        end: u32,
    },
}

impl<'s> Lowering<'s> for Extractor<'s> {
    type Mode = Mode;

    fn builder(&mut self) -> &mut Builder<'s, Mode> {
        &mut self.builder
    }

    fn lower(&mut self, index: usize, mode: Mode) -> ExprId {
        let node = self.tree.node(index);
        match mode {
            Mode::Value => self.lower_value(node).unwrap_or_default(),
            Mode::Type => self.lower_type(node),
            Mode::TypeName => self.lower_path(node, Space::Type),
            Mode::Macro => self.lower_macro_name(node),
            Mode::Call => self.lower_call(node),
            Mode::Definition => self.lower_definition(node),
            Mode::Method => self.lower_function(node, false),
            Mode::Constructor => self.lower_constructor(node),
            Mode::SelfType => self.lower_self_type(node),
            Mode::Bounds => self.lower_bounds(node),
            Mode::Matched => self.lower_matched(node).unwrap_or_default(),
            Mode::Spelt { start, end } => self.lower_spelt(node, start as usize..end as usize),
            Mode::Use(space) => self.lower_use(index, space),
        }
    }
}

impl<'s> Extractor<'s> {
    pub(super) fn value(&mut self, node: Node<'s>) -> ExprId {
        self.builder.exprs.later(node.index, Mode::Value)
    }

    pub(super) fn value_in(&mut self, node: Node<'s>, field: Field) -> ExprId {
        node.field(field).map_or(ExprId::UNKNOWN, |child| self.value(child))
    }

    fn lower_definition(&mut self, node: Node<'s>) -> ExprId {
        match node.kind() {
            Kind::ModItem => self.lower_module(node),
            Kind::Function => self.lower_function(node, true),
            Kind::StructItem | Kind::EnumItem => self.lower_data_type(node),
            Kind::EnumVariant => self.lower_constructor(node),
            Kind::TraitItem => self.lower_trait(node),
            Kind::TypeItem => self.lower_alias(node),
            Kind::TypeParameter | Kind::AssociatedType => self.lower_type_parameter(node),
            Kind::ConstItem | Kind::StaticItem => {
                let described = self.type_in(node, Field::Type);
                let text = node.field(Field::Value).filter(|value| value.is(Kind::String));
                let text = text.map(|text| self.value(text)).unwrap_or_default();
                self.builder.exprs.typed(described, text)
            }
            _ => ExprId::UNKNOWN,
        }
    }

    fn lower_value(&mut self, node: Node<'s>) -> Option<ExprId> {
        Some(match node.kind() {
            Kind::Identifier
            | Kind::TypeIdentifier
            | Kind::SelfKeyword
            | Kind::ScopedIdentifier
            | Kind::ScopedTypeIdentifier => self.lower_path(node, Space::Value),
            Kind::FieldExpression => {
                let object = self.value_in(node, Field::Value);
                let space = if node.fills(Field::Function) { Space::Value } else { FIELDS };
                self.builder.exprs.member_in(object, node.last_word(), space)
            }
            Kind::GenericFunction => {
                let function = self.value_in(node, Field::Function);
                let arguments =
                    node.list(Field::TypeArguments).map(|it| self.type_of(it)).collect();
                self.builder.exprs.apply(function, arguments)
            }
            Kind::CallExpression => self.result(node)?,
            Kind::StructExpression => self.type_in(node, Field::Name),
            Kind::TypeCastExpression => self.type_in(node, Field::Type),
            Kind::ClosureExpression => self.lower_closure(node),
            Kind::Tuple => self.tuple(node, Mode::Value),
            Kind::ArrayExpression => self.holding("Vec", node.elements().next()),
            Kind::AsyncBlock => self.holding("Future", node.first_child()),
            Kind::RangeExpression => self.holding("Iterator", node.first_child()),
            Kind::String => {
                let described = self.holding("String", None);
                let literal = self.builder.exprs.literal(Primitive::Text, node.string()?);
                self.builder.exprs.typed(described, literal)
            }
            Kind::BinaryExpression => self.operation(node)?,
            Kind::IndexExpression => self.indexed(node)?,
            Kind::TryExpression => {
                let object = self.value(node.first_child()?);
                let otherwise = self.builder.exprs.member_in(object, "Some.0", FIELDS);
                let name = self.builder.exprs.name("Ok.0");
                self.builder.exprs.add(Expr::MemberOr { object, name, space: FIELDS, otherwise })
            }
            Kind::AwaitExpression => {
                let future = self.value(node.first_child()?);
                self.builder.exprs.member_in(future, "Output", Space::Type)
            }
            Kind::ExpressionStatement if node.text().ends_with(';') => return None,
            Kind::Wrapper | Kind::Block | Kind::ExpressionStatement => {
                self.value(node.children().last()?)
            }
            Kind::IfExpression => self.any_of(node.children().skip(1)),
            Kind::MatchExpression => {
                self.any_of(node.list(Field::Body).filter_map(|arm| arm.field(Field::Value)))
            }
            _ => return None,
        })
    }

    fn result(&mut self, call: Node<'s>) -> Option<ExprId> {
        let written = call.field(Field::Function)?;
        let (callee, first) = (written.head(), call.list(Field::Arguments).next());
        if self.is_macro(callee) {
            return match callee.last_word() {
                "vec" => Some(self.holding("Vec", first)),
                "format" => Some(self.holding("String", None)),
                "matches" => Some(self.holding("Bool", None)),
                "dbg" | "pin" => Some(self.value(first?)),
                _ => None,
            };
        }
        let result = self.builder.exprs.later(call.index, Mode::Call);
        Some(match (callee.last_word(), written.list(Field::TypeArguments).next()) {
            ("collect", Some(target)) => {
                let collected = match target.head().last_word() {
                    "Option" => self.collected_in("Option", result),
                    "Result" => self.collected_in("Result", result),
                    _ => result,
                };
                self.ascribed(target, collected)
            }
            // The prelude has no way to speak of the items of items.
            ("flatten", _) if let Some(receiver) = callee.field(Field::Value) => {
                let nested = self.value(receiver);
                let item = self.innermost_item(nested);
                let flat = self.builder.exprs.builtin("Iterator", vec![item]);
                self.builder.exprs.add(Expr::Prefer(result, flat))
            }
            // Tuples and type parameters can be cloned too.
            ("clone", _) if let Some(receiver) = callee.field(Field::Value) => {
                let receiver = self.value(receiver);
                self.builder.exprs.add(Expr::Prefer(result, receiver))
            }
            _ => result,
        })
    }

    /// What collecting `attempts` gives, if each is an `Option` or a `Result` and so is the whole.
    fn collected_in(&mut self, wrapper: &'static str, attempts: ExprId) -> ExprId {
        let item = self.innermost_item(attempts);
        let items = self.builder.exprs.builtin("Vec", vec![item]);
        self.builder.exprs.builtin(wrapper, vec![items])
    }

    fn innermost_item(&mut self, nested: ExprId) -> ExprId {
        let inner = self.item_of(nested);
        self.item_of(inner)
    }

    /// What a `for` loop over `items` gets.
    pub(super) fn item_of(&mut self, items: ExprId) -> ExprId {
        self.builder.exprs.member_in(items, "Item", Space::Type)
    }

    fn lower_call(&mut self, call: Node<'s>) -> ExprId {
        let callee = self.value_in(call, Field::Function);
        let arguments =
            call.list(Field::Arguments).take(MAX_POSITIONS).map(|it| self.value(it)).collect();
        let call = Call { callee, arguments, ..Call::default() };
        self.builder.exprs.add(Expr::Call(Box::new(call)))
    }

    fn operation(&mut self, node: Node<'s>) -> Option<ExprId> {
        let (left, right) = (node.field(Field::Left)?, node.field(Field::Right)?);
        let method = match self.tree.text[left.end()..right.start()].trim() {
            "+" => "add",
            "-" => "sub",
            "*" => "mul",
            "/" => "div",
            "%" => "rem",
            "&" => "bitand",
            "|" => "bitor",
            "^" => "bitxor",
            "<<" => "shl",
            ">>" => "shr",
            _ => return Some(self.holding("Bool", None)),
        };
        let left = self.value(left);
        Some(self.builder.exprs.method_result(left, method))
    }

    fn indexed(&mut self, node: Node<'s>) -> Option<ExprId> {
        let container = self.value(node.first_child()?);
        Some(match node.children().nth(1)?.kind() {
            Kind::RangeExpression => container,
            _ => self.builder.exprs.method_result(container, "index"),
        })
    }

    /// An instance of a type of the prelude, whose type argument is that of `content`.
    fn holding(&mut self, name: &'static str, content: Option<Node<'s>>) -> ExprId {
        let arguments = Vec::from_iter(content.map(|content| self.value(content)));
        self.builder.exprs.builtin(name, arguments)
    }

    fn any_of(&mut self, branches: impl Iterator<Item = Node<'s>>) -> ExprId {
        let telling = branches.filter(|branch| branch.text() != "None").take(MAX_BRANCHES);
        let values = telling.map(|branch| self.value(branch)).collect();
        self.builder.exprs.either(values)
    }
}
