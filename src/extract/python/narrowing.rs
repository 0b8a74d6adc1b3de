//! What `isinstance`, tags and type guards prove about a name, and in which stretch of the code.

use std::ops::Range;

use super::kind::{Kind, Node};
use super::lower::Mode;
use super::{Extractor, Frame};
use crate::extract::build::Assignment;
use crate::extract::model::{Expr, ExprId};
use crate::extract::syntax::Field;

/// How many parts of one condition are looked at.
const MAX_CONDITION_NODES: usize = 24;
/// A longer condition is generated code, and proves nothing.
const MAX_CONDITION_BYTES: usize = 2000;
/// Subjects are told apart by their text, so a longer one is not followed.
pub(super) const MAX_SUBJECT_BYTES: usize = 100;

impl<'s> Extractor<'s> {
    /// An `if`, `elif` or `while`.
    pub(super) fn narrow_branch(&mut self, branch: Node<'s>) {
        let frame = self.frame(branch);
        let mut parts = branch.children();
        let (Some(condition), Some(body)) = (parts.next(), parts.next()) else { return };
        self.assume(frame, condition, true, condition.end()..body.end());
        let leaves = |last: Node<'s>| matches!(last.kind(), Kind::ReturnStatement | Kind::Jump);
        let end = match branch.kind() {
            Kind::ElifClause => branch.parent().end(),
            Kind::IfStatement if !body.children().last().is_some_and(leaves) => branch.end(),
            Kind::IfStatement => frame.block.end(),
            // A loop may be left while its condition holds.
            _ if body.text().contains("break") => branch.end(),
            _ => frame.block.end(),
        };
        self.assume(frame, condition, false, body.end()..end);
    }

    pub(super) fn narrow_conditional(&mut self, node: Node<'s>) {
        let frame = self.frame(node);
        let mut parts = node.children();
        let (Some(chosen), Some(condition)) = (parts.next(), parts.next()) else { return };
        self.assume(frame, condition, true, chosen.range());
        self.assume(frame, condition, false, condition.end()..node.end());
    }

    /// The right side of `and` runs only if the left was true, and that of `or` if it was false.
    pub(super) fn narrow_operand(&mut self, node: Node<'s>) {
        if let Some(left) = node.first_child() {
            self.assume(
                self.frame(node),
                left,
                self.operator(node) == "and",
                left.end()..node.end(),
            );
        }
    }

    pub(super) fn narrow_asserted(&mut self, statement: Node<'s>) {
        if let Some(condition) = statement.first_child() {
            let frame = self.frame(statement);
            self.assume(frame, condition, true, statement.end()..frame.block.end());
        }
    }

    /// A comprehension's `if` holds for its element and for the clauses that follow.
    pub(super) fn narrow_filtered(&mut self, comprehension: Node<'s>, clause: Node<'s>) {
        if let (Some(element), Some(condition)) =
            (comprehension.first_child(), clause.first_child())
        {
            let frame = self.frame(comprehension);
            self.assume(frame, condition, true, element.range());
            self.assume(frame, condition, true, clause.end()..comprehension.end());
        }
    }

    /// Records what follows from `condition` having had `outcome`.
    fn assume(
        &mut self,
        frame: Frame<'s>,
        condition: Node<'s>,
        outcome: bool,
        holds: Range<usize>,
    ) {
        if holds.is_empty() || condition.range().len() > MAX_CONDITION_BYTES {
            return;
        }
        let mut pending = Vec::new();
        let mut next = Some((condition, outcome));
        for _ in 0..MAX_CONDITION_NODES {
            let Some((node, outcome)) = next else { break };
            match node.kind() {
                Kind::Call => _ = self.assume_test(frame, node, outcome, holds.clone()),
                Kind::ComparisonOperator => {
                    _ = self.assume_comparison(frame, node, outcome, holds.clone());
                }
                Kind::NotOperator => pending.extend(node.children().map(|it| (it, !outcome))),
                Kind::ParenthesizedExpression => {
                    pending.extend(node.children().map(|it| (it, outcome)))
                }
                Kind::BooleanOperator if (self.operator(node) == "and") == outcome => {
                    pending.extend(node.children().map(|it| (it, outcome)));
                }
                _ => {}
            }
            next = pending.pop();
        }
    }

    /// `shape.kind == "circle"`, `shape.kind in ("a", "b")` and `type(shape) is Circle`.
    fn assume_comparison(
        &mut self,
        frame: Frame<'s>,
        comparison: Node<'s>,
        outcome: bool,
        holds: Range<usize>,
    ) -> Option<()> {
        let mut sides = comparison.children();
        let (left, right) = (sides.next()?, sides.next().filter(|_| sides.next().is_none())?);
        let passed = match self.operator(comparison) {
            "==" | "is" | "in" => outcome,
            "!=" | "is not" | "not in" => !outcome,
            _ => return None,
        };
        if left.is(Kind::Call) && left.head().text() == "type" && passed {
            let instance = self.builder.exprs.later(right.index, Mode::Instance);
            self.narrow(frame, left.arguments().next()?, instance, holds);
            return Some(());
        }
        let subject = left.field(Field::Object)?;
        let tag = match (right.kind(), self.operator(comparison).ends_with("in")) {
            (Kind::String | Kind::Integer | Kind::Boolean, false) => self.value(right),
            (Kind::Tuple | Kind::List | Kind::Set, true)
                if right.children().all(Node::is_literal) =>
            {
                self.any_of(right.children())
            }
            _ => return None,
        };
        let test = self.tagged(left.last_word(), tag, passed);
        self.narrow(frame, subject, test, holds);
        Some(())
    }

    pub(super) fn tagged(&mut self, name: &'s str, tag: ExprId, passed: bool) -> ExprId {
        let exprs = &mut self.builder.exprs;
        let name = exprs.name(name);
        let test = exprs.add(Expr::Tagged { name, value: Some(tag) });
        if passed { test } else { exprs.add(Expr::Not(test)) }
    }

    /// An assignment to an attribute ends what was proven of it, and picks among its types.
    pub(super) fn narrow_assigned(
        &mut self,
        frame: Frame<'s>,
        target: Node<'s>,
        value: ExprId,
        from: usize,
    ) {
        if target.range().len() <= MAX_SUBJECT_BYTES {
            let end = frame.function.map_or(usize::MAX, Node::end);
            self.builder.scopes.overwrite(frame.scope, target.text(), from..end);
            let assigned = self.builder.exprs.add(Expr::Assigned(value));
            self.narrow(frame, target, assigned, from..frame.block.end());
        }
    }

    fn assume_test(
        &mut self,
        frame: Frame<'s>,
        call: Node<'s>,
        outcome: bool,
        holds: Range<usize>,
    ) -> Option<()> {
        let mut arguments = call.arguments();
        let subject = arguments.next()?;
        let proven = match (call.head().text(), arguments.next()) {
            ("isinstance", Some(class)) => {
                let instance = self.builder.exprs.later(class.index, Mode::Instance);
                if outcome { instance } else { self.builder.exprs.add(Expr::Not(instance)) }
            }
            _ if !outcome => return None,
            ("issubclass", Some(class)) => {
                let instance = self.builder.exprs.later(class.index, Mode::Instance);
                self.builder.exprs.add(Expr::TypeOf(instance))
            }
            (_, None) => {
                let guard = self.value(call.head());
                self.builder.exprs.add(Expr::ProvenBy(guard))
            }
            _ => return None,
        };
        self.narrow(frame, subject, proven, holds);
        Some(())
    }

    pub(super) fn narrow(
        &mut self,
        frame: Frame<'s>,
        subject: Node<'s>,
        value: ExprId,
        holds: Range<usize>,
    ) {
        let subject = subject.bare();
        let subject = subject
            .field(Field::Name)
            .filter(|_| subject.is(Kind::NamedExpression))
            .unwrap_or(subject);
        let is_followed =
            subject.last_name().is_some() && subject.range().len() <= MAX_SUBJECT_BYTES;
        if is_followed && value != ExprId::UNKNOWN {
            let subject = self.mangled(frame, subject.text());
            self.builder.scopes.narrow(subject, Assignment { value, holds });
        }
    }
}
