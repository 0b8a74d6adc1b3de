//! What `instanceof` and type guards prove, and where that holds.

use std::ops::Range;

use super::kind::Kind;
use super::{Extractor, Node};
use crate::extract::build::Assignment;
use crate::extract::model::{Expr, ExprId};
use crate::extract::syntax::Field;

/// How many parts of one condition are looked at.
const MAX_TERMS: usize = 12;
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
        self.assume(condition, true, consequence.range());
        let otherwise = match node.field(Field::Alternative) {
            Some(alternative) => alternative.range(),
            None if node.is(Kind::IfStatement) && leaves(consequence) => {
                node.end()..node.parent().end()
            }
            None => return None,
        };
        self.assume(condition, false, otherwise)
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
            } else if outcome && let Some((subject, value)) = self.proof(term) {
                self.builder.scopes.narrow(subject, Assignment { value, holds: holds.clone() });
            }
        }
        Some(())
    }

    fn proof(&mut self, test: Node<'s>) -> Option<(&'s str, ExprId)> {
        let (subject, proof) = match test.kind() {
            Kind::BinaryExpression if test.has(Kind::Instanceof) => {
                let subject = subject_text(test.field(Field::Left)?)?;
                (subject, Expr::InstanceOf(self.value(test.field(Field::Right))))
            }
            Kind::CallExpression => {
                let subject = subject_text(test.arguments().next()?)?;
                (subject, Expr::ProvenBy(self.value(test.callee())))
            }
            _ => return None,
        };
        Some((subject, self.add(proof)))
    }

    /// `value`, under the tests of `this` or of a member that hold at `node`.
    pub(super) fn narrowed(&mut self, node: Node<'s>, value: ExprId) -> ExprId {
        let Some(subject) = subject_text(node) else { return value };
        let since = self.frame(node).function.map_or(0, |it| self.tree.node(it).start());
        self.builder.scopes.narrowed(&mut self.builder.exprs, subject, value, since..node.start())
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
