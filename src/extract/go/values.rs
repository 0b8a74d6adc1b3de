//! What an expression stands for.

use super::Extractor;
use super::kind::{Kind, Node};
use super::types::{FIRST, SECOND};
use crate::extract::build::{Builder, Lowering};
use crate::extract::model::{Call, Expr, ExprId};
use crate::extract::syntax::Field;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// An expression, or the name of a type as that type itself.
    Value,
    /// A type, as a value of that type.
    Described,
    /// What a declaration of a function or a type defines.
    Definition,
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
            Kind::CompositeLiteral
            | Kind::TypeAssertionExpression
            | Kind::TypeConversionExpression => self.described(node.field(Field::Type)?),
            Kind::FuncLiteral => self.signature(node),
            Kind::IndexExpression if !node.fills(Field::Function) => self.part_of(first, SECOND),
            Kind::IndexExpression | Kind::Generic => self.subscript(first, node.subscripts()),
            Kind::UnaryExpression if node.has(Kind::Arrow) => self.part_of(first, FIRST),
            Kind::Parenthesized | Kind::PointerType => self.value(first),
            Kind::BinaryExpression if node.has(Kind::Comparison) => return None,
            Kind::BinaryExpression if !node.has(Kind::Shift) => {
                // One side may be a constant with no type.
                let (left, right) = (self.value(first), self.value(node.field(Field::Right)?));
                let either = self.builder.exprs.add(Expr::Prefer(left, right));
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
        let arguments = arguments.into_iter().map(|argument| self.value(argument)).collect();
        let call = Call { callee, arguments, has_more: false, is_new: false, ..Call::default() };
        self.builder.exprs.add(Expr::Call(Box::new(call)))
    }
}
