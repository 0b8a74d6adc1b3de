//! The patterns of a `match`: the names that they capture, and the classes that they test for.

use super::kind::{Kind, Node};
use super::lower::{MAX_SAMPLES, Mode};
use super::{Extractor, Frame};
use crate::extract::model::{Expr, ExprId, SiteKind};
use crate::extract::syntax::Field;

impl<'s> Extractor<'s> {
    pub(super) fn case_clause(&mut self, clause: Node<'s>) {
        let frame = Frame { block: clause, ..self.frame(clause) };
        let subject = clause.parent().parent().first_child();
        let value = self.value_of(subject);
        let mut pending: Vec<_> =
            clause.children().filter(|it| it.is(Kind::CasePattern)).map(|it| (it, value)).collect();
        match (subject, &mut pending[..]) {
            (Some(subject), [(only, _)]) => {
                let tested = self.tested_by(*only);
                self.narrow(frame, subject, tested, only.end()..clause.end());
                self.narrow_by_case(frame, subject, *only);
            }
            (_, several) => several.iter_mut().for_each(|(_, value)| *value = ExprId::UNKNOWN),
        }
        while let Some((pattern, value)) = pending.pop() {
            self.match_pattern(frame, pattern, value, &mut pending);
        }
    }

    /// What a case shows about the object whose tag is matched, and about the subject in later cases.
    fn narrow_by_case(
        &mut self,
        frame: Frame<'s>,
        subject: Node<'s>,
        pattern: Node<'s>,
    ) -> Option<()> {
        let (clause, only) = (pattern.parent(), pattern.first_child()?);
        let later = clause.end()..clause.parent().end();
        let is_guarded = clause.has(Kind::IfClause);
        if only.is(Kind::ClassPattern) && only.children().nth(1).is_none() && !is_guarded {
            let tested = self.tested_by(pattern);
            let failed = self.builder.exprs.add(Expr::Not(tested));
            self.narrow(frame, subject, failed, later);
        } else if only.is_literal() {
            let (object, tag) = (subject.field(Field::Object)?, self.value(only));
            let passed = self.tagged(subject.last_word(), tag, true);
            self.narrow(frame, object, passed, pattern.end()..clause.end());
            let failed = (!is_guarded).then(|| self.tagged(subject.last_word(), tag, false))?;
            self.narrow(frame, object, failed, later);
        }
        Some(())
    }

    /// Reads one `pattern` that is matched against `value`, and adds its parts to `pending`.
    fn match_pattern(
        &mut self,
        frame: Frame<'s>,
        pattern: Node<'s>,
        value: ExprId,
        pending: &mut Vec<(Node<'s>, ExprId)>,
    ) {
        let parts = pattern.children();
        match pattern.kind() {
            Kind::Identifier => self.bind_local(frame, pattern, value, pattern.end()),
            Kind::DottedName
                if pattern.parent().is(Kind::ClassPattern) || pattern.children().count() > 1 =>
            {
                let target = self.value(pattern);
                let name = parts.last().unwrap_or(pattern);
                self.builder.site(
                    SiteKind::Reference,
                    Some(name.text()),
                    name.start(),
                    frame.within,
                    target,
                );
            }
            Kind::CasePattern | Kind::DottedName | Kind::UnionPattern | Kind::SplatPattern => {
                pending.extend(parts.map(|part| (part, value)));
            }
            Kind::AsPattern => {
                let tested = pattern.first_child().map_or(ExprId::UNKNOWN, |it| self.tested_by(it));
                let value = self.builder.exprs.add(Expr::Prefer(tested, value));
                pending.extend(parts.map(|part| (part, value)));
            }
            Kind::ClassPattern => {
                let instance = self.tested_by(pattern);
                let value_of = |part: Node<'s>| match part.first_child() {
                    Some(inner) if inner.is(Kind::KeywordPattern) => instance,
                    _ => ExprId::UNKNOWN,
                };
                pending.extend(parts.map(|part| (part, value_of(part))));
            }
            Kind::KeywordPattern => {
                let Some(key) = pattern.first_child() else { return };
                self.claim(key);
                let member = self.builder.exprs.member(value, key.text());
                self.builder.site(
                    SiteKind::Read,
                    Some(key.text()),
                    key.start(),
                    frame.within,
                    member,
                );
                pending.extend(parts.skip(1).map(|part| (part, member)));
            }
            Kind::Tuple | Kind::List => pending.extend(self.unpack(pattern, value)),
            _ => pending.extend(parts.map(|part| (part, ExprId::UNKNOWN))),
        }
    }

    /// The instance that matching `pattern` proves a value to be.
    fn tested_by(&mut self, pattern: Node<'s>) -> ExprId {
        let mut instances = Vec::new();
        let mut pending = vec![pattern];
        for _ in 0..4 * MAX_SAMPLES {
            let Some(pattern) = pending.pop() else { break };
            match (pattern.kind(), pattern.first_child()) {
                (Kind::CasePattern | Kind::AsPattern, Some(inner)) => pending.push(inner),
                (Kind::UnionPattern, _) => pending.extend(pattern.children().take(MAX_SAMPLES)),
                (Kind::ClassPattern, Some(class)) => {
                    instances.push(self.builder.exprs.later(class.index, Mode::Instance));
                }
                _ => {}
            }
        }
        instances.reverse();
        self.builder.exprs.either(instances)
    }
}
