//! Patterns: the variables that they bind, and the part of a value that each one gets.
//!
//! The pattern of a `matches!` has been parsed as an expression, so those kinds occur here too.

use super::data::FIELDS;
use super::kind::{Kind, Node};
use super::lower::Mode;
use super::{Extractor, Frame};
use crate::extract::model::{Expr, ExprId};
use crate::extract::syntax::Field;

/// Later elements of a tuple, or of a list of arguments, have no known type.
pub(super) const MAX_POSITIONS: usize = 16;

impl<'s> Extractor<'s> {
    pub(super) fn let_pattern(&mut self, node: Node<'s>) -> Option<()> {
        self.enter_pattern(node.field(Field::Pattern)?, self.frame(node), node.end());
        Some(())
    }

    pub(super) fn arm_pattern(&mut self, node: Node<'s>) -> Option<()> {
        let pattern = node.first_child().filter(|first| !first.fills(Field::Condition))?;
        self.enter_pattern(pattern, self.frame(node), pattern.end());
        Some(())
    }

    /// What the condition of an `if` or a `while` binds is not seen in its `else`.
    pub(super) fn branch(&mut self, node: Node<'s>) -> Option<()> {
        let condition = node.field(Field::Condition)?;
        if matches!(condition.kind(), Kind::LetCondition | Kind::LetChain) {
            let frame = self.inner_frame(node);
            self.frames.set(condition.index, frame);
            self.frames.set(condition.next_sibling()?.index, frame);
        }
        Some(())
    }

    pub(super) fn for_loop(&mut self, node: Node<'s>) -> Option<()> {
        let (frame, body) = (self.inner_frame(node), node.field(Field::Body)?);
        self.frames.set(body.index, frame);
        self.enter_pattern(node.field(Field::Pattern)?, frame, body.start());
        Some(())
    }

    pub(super) fn enter_pattern(&mut self, pattern: Node<'s>, frame: Frame<'s>, from: usize) {
        self.frames.set(pattern.index, Frame { binds_from: Some(from), ..frame });
    }

    pub(super) fn bind_variable(&mut self, pattern: Node<'s>, name: &'s str, from: usize) {
        self.frames.inherit(pattern.index, pattern.parent().index);
        let matched = self.matched(pattern);
        let value = self.builder.exprs.declared(None, matched);
        self.names.bind_variable(self.frame(pattern).scope, name, from, value);
    }

    fn matched(&mut self, pattern: Node<'s>) -> ExprId {
        self.builder.exprs.later(pattern.index, Mode::Matched)
    }

    /// The value that `pattern` is matched against.
    pub(super) fn lower_matched(&mut self, pattern: Node<'s>) -> Option<ExprId> {
        let parent = pattern.parent();
        Some(match parent.kind() {
            _ if pattern.is(Kind::SelfParameter) => self.self_type(pattern),
            Kind::Parameter => {
                let written = parent.field(Field::Type)?;
                let given = self.closure_argument(parent).unwrap_or_default();
                let value = self.ascribed(written, given);
                let function = parent.parent().parent();
                if !function.is(Kind::Function) || !pattern.is(Kind::Identifier) {
                    return Some(value);
                }
                let function = self.builder.exprs.later(function.index, Mode::Definition);
                let position = position_of(parent).map(|position| position as u32);
                self.builder.exprs.given(function, position, pattern.word(), value)
            }
            Kind::ClosureParameters => self.closure_argument(pattern)?,
            Kind::LetDeclaration | Kind::LetCondition => {
                let value = self.value_in(parent, Field::Value);
                parent.field(Field::Type).map_or(value, |written| self.ascribed(written, value))
            }
            Kind::MatchPattern => self.value_in(parent.parent().parent().parent(), Field::Value),
            Kind::ForExpression => {
                let items = self.value_in(parent, Field::Value);
                self.item_of(items)
            }
            Kind::Tuple => {
                let tuple = self.matched(parent);
                self.builder.exprs.member_in(tuple, position_of(pattern)?.to_string(), FIELDS)
            }
            Kind::TupleStructPattern => {
                self.field_of(parent, &position_of(pattern)?.checked_sub(1)?.to_string())?
            }
            Kind::Arguments if self.frame(parent).binds_from.is_none() => {
                self.value(parent.first_child()?)
            }
            Kind::Arguments => {
                self.field_of(parent.parent(), &position_of(pattern)?.to_string())?
            }
            Kind::FieldUse => {
                let list = parent.parent();
                let whole = if list.is(Kind::StructPattern) { list } else { list.parent() };
                let name = parent.field(Field::Name).or(parent.first_child())?;
                self.field_of(whole, name.word())?
            }
            // In `[first, rest @ ..]`, the rest is a slice like the whole.
            Kind::SlicePattern | Kind::ArrayExpression if !pattern.text().ends_with("..") => {
                let slice = self.matched(parent);
                self.item_of(slice)
            }
            _ if parent == pattern => return None,
            _ => self.matched(parent),
        })
    }

    fn closure_argument(&mut self, parameter: Node<'s>) -> Option<ExprId> {
        let list = Some(parameter.parent()).filter(|list| list.is(Kind::ClosureParameters))?;
        Some(self.given_parameter(list.parent(), position_of(parameter)?))
    }

    /// A field of what a struct's or variant's pattern is matched against. Failing that, the
    /// pattern's own path tells the type, though not its type arguments.
    fn field_of(&mut self, pattern: Node<'s>, field: &str) -> Option<ExprId> {
        let path = pattern.first_child()?.head();
        let subjects = [self.matched(pattern), self.type_of(path)];
        let exprs = &mut self.builder.exprs;
        let name = exprs.name(format!("{}.{field}", path.last_word()));
        let [matched, named] = subjects.map(|object| {
            let otherwise = exprs.member_in(object, field.to_owned(), FIELDS);
            exprs.add(Expr::MemberOr { object, name, space: FIELDS, otherwise })
        });
        Some(exprs.add(Expr::Prefer(matched, named)))
    }
}

/// The position of `element` in its list, unless a `..` before it leaves that open.
pub(super) fn position_of(element: Node<'_>) -> Option<usize> {
    let elements = element.parent().elements().take(MAX_POSITIONS);
    elements.take_while(|earlier| earlier.text() != "..").position(|it| it == element)
}
