//! What tests prove about a name or a member, and where that holds.

use std::ops::Range;

use super::kind::Kind;
use super::{Extractor, Node};
use crate::extract::build::Assignment;
use crate::extract::model::{Expr, ExprId};
use crate::extract::syntax::Field;

/// How many parts of one condition are looked at.
const MAX_TERMS: usize = 12;
/// How many cases of one `switch` are looked at.
const MAX_CASES: usize = 256;
/// Subjects are compared by their text, and a long one is never tested twice.
const MAX_SUBJECT_BYTES: usize = 80;

impl<'s> Extractor<'s> {
    pub(super) fn visit_branch(&mut self, node: Node<'s>) -> Option<()> {
        if node.is(Kind::BinaryExpression) {
            let outcome = node.has(Kind::And);
            let right = node.field(Field::Right).filter(|_| outcome || node.has(Kind::Or))?;
            return self.assume(node.field(Field::Left)?, outcome, right.range());
        }
        let condition = node.field(Field::Condition)?;
        let consequence = node.field(Field::Consequence).or_else(|| node.field(Field::Body))?;
        let alternative = node.field(Field::Alternative);
        // A branch's test still holds after the statement if the other branch has left.
        let chain = node.descend(|it| {
            Some(it.parent().parent()).filter(|outer| {
                outer.is(Kind::IfStatement)
                    && outer.field(Field::Alternative) == Some(it.parent())
                    && outer.field(Field::Consequence).is_some_and(leaves)
            })
        });
        let rest = chain.parent().end();
        let is_statement = node.is(Kind::IfStatement);
        let goes_on = |other: Option<Node<'_>>| is_statement && other.is_some_and(leaves);
        self.assume(condition, true, consequence.range());
        if goes_on(alternative.and_then(Node::first_child)) {
            self.assume(condition, true, node.end()..rest);
        }
        let end = if goes_on(Some(consequence)) { rest } else { alternative?.end() };
        self.assume(condition, false, consequence.end()..end)
    }

    pub(super) fn visit_switch(&mut self, body: Node<'s>) -> Option<()> {
        let compared = body.parent().field(Field::Value)?.unwrapped();
        // The tests of all cases so far, and of those that fall through to the current one.
        let (mut tried, mut entered, mut subject) = (Vec::new(), Some(Vec::new()), None);
        for case in body.children().take(MAX_CASES) {
            let start = case.field(Field::Value).map_or(case.start(), Node::end);
            let found = case.field(Field::Value).and_then(|it| self.comparison(compared, it));
            let test = match (found, case.kind()) {
                (Some((found, test)), _) => {
                    subject = Some(found);
                    tried.push(test);
                    Some(test)
                }
                (None, Kind::SwitchDefault) if !tried.is_empty() => {
                    let any = self.builder.exprs.either(tried.clone());
                    Some(self.add(Expr::Not(any)))
                }
                (None, _) => None,
            };
            entered = entered.zip(test).map(|(earlier, test)| [earlier, vec![test]].concat());
            let last = case.fields(Field::Body).last();
            if let (Some(subject), Some(tests), Some(_)) = (subject, &entered, last) {
                let value = self.builder.exprs.either(tests.clone());
                self.builder.scopes.narrow(subject, Assignment { value, holds: start..case.end() });
            }
            if last.is_some_and(leaves) {
                entered = Some(Vec::new());
            }
        }
        Some(())
    }

    fn assume(&mut self, condition: Node<'s>, outcome: bool, holds: Range<usize>) -> Option<()> {
        let mut pending = vec![(condition, outcome)];
        for _ in 0..MAX_TERMS {
            let (term, outcome) = pending.pop()?;
            let term = term.unwrapped();
            let conjunction = if outcome { Kind::And } else { Kind::Or };
            if term.is(Kind::UnaryExpression) && term.has(Kind::Not) {
                pending.push((term.first_child()?, !outcome));
            } else if term.is(Kind::BinaryExpression) && term.has(conjunction) {
                pending.extend(term.children().map(|side| (side, outcome)));
            } else if let Some((subject, mut value)) = self.proof(term, MAX_TERMS) {
                if !outcome {
                    value = self.add(Expr::Not(value));
                }
                self.builder.scopes.narrow(subject, Assignment { value, holds: holds.clone() });
            }
        }
        Some(())
    }

    /// The subject of a test, and what it is if the test passes.
    fn proof(&mut self, test: Node<'s>, room: usize) -> Option<(&'s str, ExprId)> {
        let test = test.unwrapped();
        if test.is(Kind::CallExpression) {
            let (subject, guard) =
                (subject_text(test.arguments().next()?)?, self.value(test.callee()));
            return Some((subject, self.add(Expr::ProvenBy(guard))));
        }
        test.is(Kind::BinaryExpression).then_some(())?;
        let (left, right) = (test.field(Field::Left)?, test.field(Field::Right)?);
        let (subject, proof) = match test.parts().nth(1)?.kind() {
            Kind::Instanceof => (subject_text(left)?, Expr::InstanceOf(self.value(right))),
            Kind::In => {
                let name = self.builder.exprs.name(left.string()?);
                (subject_text(right)?, Expr::Tagged { name, value: None })
            }
            Kind::Same => {
                return self.comparison(left, right).or_else(|| self.comparison(right, left));
            }
            Kind::Different => {
                let (subject, same) =
                    self.comparison(left, right).or_else(|| self.comparison(right, left))?;
                (subject, Expr::Not(same))
            }
            operator @ (Kind::And | Kind::Or) => {
                let room = room.checked_sub(1)?;
                let ((subject, first), (other, second)) =
                    (self.proof(left, room)?, self.proof(right, room / 2)?);
                let combine = if operator == Kind::And { Expr::All } else { Expr::Either };
                ((subject == other).then_some(subject)?, combine(Box::new([first, second])))
            }
            _ => return None,
        };
        Some((subject, self.add(proof)))
    }

    /// `typeof subject === "string"`, or `subject.tag === literal`.
    fn comparison(&mut self, compared: Node<'s>, with: Node<'s>) -> Option<(&'s str, ExprId)> {
        if compared.is(Kind::UnaryExpression) && compared.has(Kind::Typeof) {
            let subject = subject_text(compared.first_child()?)?;
            return Some((subject, self.lower_predefined(with.string()?)?));
        }
        let is_constant = with.is_literal() || with.is(Kind::MemberExpression);
        let subject = subject_text(compared.field(Field::Object).filter(|_| is_constant)?)?;
        let name = self.builder.exprs.name(compared.name()?.text);
        let value = Some(self.value(with));
        Some((subject, self.add(Expr::Tagged { name, value })))
    }

    /// An assignment ends what was proven of its target, and picks among that one's types.
    pub(super) fn narrow_assigned(&mut self, assignment: Node<'s>, target: Node<'s>) -> Option<()> {
        let (subject, frame) = (subject_text(target)?, self.frame(assignment));
        let end = frame.function.map_or(usize::MAX, |function| self.tree.node(function).end());
        let statement = assignment.parent();
        let block = Some(statement.parent()).filter(|block| {
            statement.is(Kind::ExpressionStatement)
                && matches!(block.kind(), Kind::StatementBlock | Kind::Program | Kind::SwitchCase)
        });
        let end = block.filter(|&block| leaves(block)).map_or(end, Node::end);
        self.builder.scopes.overwrite(frame.scope, subject, assignment.end()..end);
        let holds =
            assignment.end()..block.filter(|_| assignment.is(Kind::AssignmentExpression))?.end();
        let assigned = self.value(assignment.field(Field::Right));
        let value = self.add(Expr::Assigned(assigned));
        self.builder.scopes.narrow(subject, Assignment { value, holds });
        Some(())
    }

    /// `value`, under the tests of `this` or of a member that hold at `node`.
    pub(super) fn narrowed(&mut self, node: Node<'s>, value: ExprId) -> ExprId {
        let Some(subject) = subject_text(node) else { return value };
        let scope = self.frame(node).scope;
        self.builder.scopes.refined(&mut self.builder.exprs, scope, subject, value, node.start())
    }
}

fn subject_text(node: Node<'_>) -> Option<&str> {
    let is_subject = node.is_name() || node.is(Kind::This);
    (is_subject && node.range().len() <= MAX_SUBJECT_BYTES).then(|| node.text())
}

/// Whether the code after `statement` cannot be reached through it.
fn leaves(statement: Node<'_>) -> bool {
    let last = statement.descend(|it| it.is(Kind::StatementBlock).then(|| it.children().last())?);
    matches!(last.kind(), Kind::ReturnStatement | Kind::Jump)
}
