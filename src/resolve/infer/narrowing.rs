//! What is left of a value's type once a test has passed, or failed.

use super::Inference;
use super::members::{Purpose, Wanted};
use super::overloads::Fit;
use super::value::{Place, Value};
use crate::extract::model::{Expr, ExprId};

impl<'r> Inference<'r> {
    pub(super) fn narrowed(
        &mut self,
        value: Value<'r>,
        test: Place<'r>,
        passed: bool,
    ) -> Value<'r> {
        self.within_limits(Value::Unknown, |this| match *test.expr() {
            Expr::Not(inner) => this.narrowed(value, test.with(inner), !passed),
            Expr::Either(ref tests) | Expr::All(ref tests) => {
                // "Or" that has failed, like "and" that has passed, settles each of its tests.
                let is_each = passed == matches!(test.expr(), Expr::All(_));
                let mut narrowed =
                    |value, &id: &ExprId| this.narrowed(value, test.with(id), passed);
                if is_each {
                    tests.iter().fold(value, narrowed)
                } else {
                    Value::either(tests.iter().map(|id| narrowed(value.clone(), id)))
                }
            }
            Expr::Tagged { name, value: Some(tag) } => {
                let tag = this.evaluate(test.with(tag));
                this.with_tag(&value, test.unit.model.name(name), &tag, passed)
            }
            Expr::Tagged { name, value: None } => {
                this.with_member(value, test.unit.model.name(name), passed)
            }
            Expr::Assigned(assigned) if value.options().len() > 1 => {
                let assigned = this.evaluate(test.with(assigned));
                this.holding(value, &assigned)
            }
            Expr::Assigned(_) => value,
            _ => match this.evaluate(test) {
                Value::Unknown => value,
                kind if passed => this.restricted(&value, &kind),
                kind => keep(&value, |option| {
                    !kind.options().iter().any(|kind| this.is_a(option, kind))
                }),
            },
        })
    }

    /// A test for a base class keeps the options that are more specific than that.
    fn restricted(&mut self, value: &Value<'r>, kinds: &Value<'r>) -> Value<'r> {
        Value::either(kinds.options().iter().map(|kind| {
            match (keep(value, |option| self.is_a(option, kind)), kind) {
                (Value::Unknown, Value::Instance(_) | Value::Primitive(..)) => kind.clone(),
                (Value::Unknown, _) => Value::all([kind.clone(), value.clone()]),
                (fitting, _) => fitting,
            }
        }))
    }

    fn is_a(&mut self, value: &Value<'r>, kind: &Value<'r>) -> bool {
        match kind {
            Value::Instance(class) => self.as_instance_of(value, class.place).is_some(),
            Value::Primitive(..) => self.fit(kind, value) == Fit::Yes,
            _ => value == kind,
        }
    }

    /// An option whose tag is not made of literals stays, however the test went.
    fn with_tag(
        &mut self,
        value: &Value<'r>,
        name: &str,
        tag: &Value<'r>,
        passed: bool,
    ) -> Value<'r> {
        let is_literal = |value: &Value<'_>| matches!(value, Value::Primitive(_, Some(_)));
        if value.options().len() == 1 || !tag.options().iter().all(is_literal) {
            return value.clone();
        }
        keep(value, |option| {
            let own = self.member(option, name);
            let may_remain = |own| !is_literal(own) || tag.options().contains(own) == passed;
            own.options().iter().any(may_remain)
        })
    }

    fn with_member(&mut self, value: Value<'r>, name: &str, passed: bool) -> Value<'r> {
        let wanted = Wanted::value(name, Purpose::Target);
        match keep(&value, |option| self.find(option, option, wanted).is_empty() != passed) {
            // The member is optional, or a subclass has it.
            Value::Unknown => value,
            kept => kept,
        }
    }

    /// The options of a union that `assigned` can be.
    fn holding(&mut self, union: Value<'r>, assigned: &Value<'r>) -> Value<'r> {
        let may_hold = |option: &Value<'r>| {
            assigned.options().iter().any(|it| self.fit(option, it) != Fit::No)
        };
        match keep(&union, may_hold) {
            Value::Unknown => union,
            kept => kept,
        }
    }
}

fn keep<'r>(value: &Value<'r>, mut stays: impl FnMut(&Value<'r>) -> bool) -> Value<'r> {
    Value::either(value.options().iter().filter(|option| stays(option)).cloned())
}
