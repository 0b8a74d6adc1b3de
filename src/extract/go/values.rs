//! What an expression stands for.

use super::Extractor;
use super::kind::{Kind, Node};
use super::types::{FIRST, SECOND};
use crate::extract::build::{Builder, Lowering};
use crate::extract::model::{Call, Expr, ExprId, Primitive};
use crate::extract::syntax::Field;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// An expression, or the name of a type as that type itself.
    Value,
    /// A type, as a value of that type.
    Described,
    /// What a declaration of a function or a type defines.
    Definition,
    /// What the code of a function returns.
    Returned,
}

impl<'s> Lowering<'s> for Extractor<'s> {
    type Mode = Mode;

    fn builder(&mut self) -> &mut Builder<'s, Mode> {
        &mut self.builder
    }

    fn lower(&mut self, node: usize, mode: Mode) -> ExprId {
        let node = self.tree.node(node);
        let lowered = match (mode, node.kind()) {
            (Mode::Value, _) => self.lower_value(node),
            (Mode::Described, _) => self.lower_type(node),
            (Mode::Returned, _) => Some(self.lower_returned(node)),
            (Mode::Definition, Kind::TypeSpec) => self.defined_type(node),
            (Mode::Definition, Kind::TypeAlias) => self.alias(node),
            (Mode::Definition, _) => Some(self.signature(node)),
        };
        lowered.unwrap_or(ExprId::UNKNOWN)
    }
}

impl<'s> Extractor<'s> {
    pub(super) fn value(&mut self, node: Node<'s>) -> ExprId {
        self.builder.exprs.later(node.index, Mode::Value)
    }

    fn lower_value(&mut self, node: Node<'s>) -> Option<ExprId> {
        if node.is(Kind::Identifier) {
            let local = self.locals.meaning(node);
            let is_qualifier = node.parent().is(Kind::Selector);
            return local.or_else(|| Some(self.package_level(node.text(), is_qualifier)));
        }
        // A constant has no type of its own, so only wiring sees it.
        if let Some(text) = node.string() {
            let literal = self.builder.exprs.literal(Primitive::Text, text);
            return Some(self.builder.exprs.changeable(literal));
        }
        let first = node.first_child()?;
        Some(match node.kind() {
            Kind::Selector => {
                let object = self.value(first);
                self.builder.exprs.member(object, node.last_name()?.text())
            }
            Kind::CallExpression => self.call_result(node, first)?,
            // The grammar takes `f[T](x)` and `handlers[i](x)` for conversions too.
            Kind::TypeConversionExpression if first.is(Kind::Generic) => {
                let callee = self.value(first);
                self.result_with(callee, node.fields(Field::Operand).collect())
            }
            Kind::CompositeLiteral => self.lower_composite(node)?,
            Kind::TypeAssertionExpression | Kind::TypeConversionExpression => {
                self.described(node.field(Field::Type)?)
            }
            Kind::FuncLiteral => {
                let definition = self.builder.exprs.later(node.index, Mode::Definition);
                let symbol = self.handlers.get(&node.index);
                symbol.map_or(definition, |&it| self.builder.exprs.declared(Some(it), definition))
            }
            Kind::IndexExpression if !node.fills(Field::Function) => self.part_of(first, SECOND),
            Kind::IndexExpression | Kind::Generic => self.subscript(first, node.subscripts()),
            Kind::UnaryExpression if node.has(Kind::Arrow) => self.part_of(first, FIRST),
            Kind::Parenthesized | Kind::PointerType => self.value(first),
            Kind::BinaryExpression if node.has(Kind::Comparison) => return None,
            Kind::BinaryExpression if !node.has(Kind::Shift) => {
                // One side may be a constant with no type.
                let (left, right) = (self.value(first), self.value(node.field(Field::Right)?));
                let mut either = self.builder.exprs.add(Expr::Prefer(left, right));
                if node.has(Kind::Plus) {
                    let text = self.builder.exprs.joined(vec![left, right]);
                    either = self.builder.exprs.typed(either, text);
                }
                self.builder.exprs.declared(None, either)
            }
            Kind::BinaryExpression | Kind::UnaryExpression | Kind::SliceExpression => {
                // Of the same type as its operand, but not another name for it.
                let operand = self.value(first);
                self.builder.exprs.declared(None, operand)
            }
            Kind::VariadicArgument => self.part_of(first, SECOND),
            _ => return None,
        })
    }

    /// A framework's struct is read as a call with keywords, and a slice of strings as a list.
    fn lower_composite(&mut self, literal: Node<'s>) -> Option<ExprId> {
        let written = literal.field(Field::Type)?;
        let described = self.described(written);
        let elements = literal.list(Field::Body);
        let content = if written.is(Kind::Selector) {
            let field = |element: Node<'s>| {
                let value = self.value(element.field(Field::Value)?.first_child()?);
                Some((element.field(Field::Key)?.text(), value))
            };
            let fields = elements.filter_map(field).collect();
            let (callee, keywords) = (self.value(written), self.builder.exprs.keywords(fields));
            self.builder.exprs.add(Expr::Call(Box::new(Call {
                callee,
                keywords,
                ..Call::default()
            })))
        } else if written.text() == "[]string" {
            let items = elements.filter_map(Node::first_child).map(|it| self.value(it)).collect();
            self.builder.exprs.items(items)
        } else {
            return Some(described);
        };
        Some(self.builder.exprs.typed(described, content))
    }

    fn part_of(&mut self, collection: Node<'s>, part: &'static str) -> ExprId {
        let collection = self.value(collection);
        self.builder.exprs.member(collection, part)
    }

    /// `a[b]` is an element if `a` has any, and else a generic with its type arguments.
    fn subscript(&mut self, head: Node<'s>, subscripts: Vec<Node<'s>>) -> ExprId {
        let applied = self.instantiated(head, subscripts);
        let head = self.value(head);
        self.builder.exprs.member_or(head, SECOND, applied)
    }

    fn call_result(&mut self, call: Node<'s>, callee: Node<'s>) -> Option<ExprId> {
        if matches!(callee.text(), "new" | "make")
            && self.locals.meaning(callee).is_none()
            && !self.package.declares(callee.text())
        {
            return Some(self.described(call.list(Field::Arguments).next()?));
        }
        let callee = match call.field(Field::TypeArguments) {
            Some(arguments) => self.subscript(callee, arguments.children().collect()),
            None => self.value(callee),
        };
        Some(self.result_with(callee, call.list(Field::Arguments).collect()))
    }

    fn result_with(&mut self, callee: ExprId, arguments: Vec<Node<'s>>) -> ExprId {
        let mut values = Vec::from_iter(arguments.iter().map(|&argument| self.value(argument)));
        // In `Must(Find())`, the results of one call are all the arguments of another.
        if let [only] = arguments[..]
            && only.is(Kind::CallExpression)
        {
            let first = self.builder.exprs.member_or(values[0], "0", values[0]);
            values[0] = self.builder.exprs.typed(first, values[0]);
        }
        let call = Call { callee, arguments: values.into(), ..Call::default() };
        self.builder.exprs.add(Expr::Call(Box::new(call)))
    }
}
