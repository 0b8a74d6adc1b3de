//! Evaluates expressions as far as it takes to tell which declaration a site names.
//!
//! Evaluation is on demand and crosses files freely. Each file that is being resolved has an
//! [`Inference`] of its own, so its result depends only on the keys which that one recorded.

mod ancestors;
mod calls;
mod classes;
mod generics;
mod members;
mod memo;
mod modules;
mod reasons;
mod relations;
mod targets;
mod value;

use std::rc::Rc;

use self::members::Purpose;
use self::memo::{Memo, Question};
use self::value::{Bound, Place, Value};
use super::dependencies::Key;
use super::units::{Unit, Units};
use crate::extract::model::{Expr, ExprId, Space};

pub(super) struct Inference<'r> {
    units: &'r Units<'r>,
    memo: Memo<'r>,
    /// All that was looked at outside the file itself.
    keys: Vec<Key>,
    /// The modules being searched, with the hash of the name that each is searched for.
    open_searches: Vec<(&'r Unit, u64, Space)>,
}

impl<'r> Inference<'r> {
    pub(super) fn new(units: &'r Units<'r>, sites: usize) -> Self {
        Self {
            units,
            memo: Memo::with_capacity(sites),
            keys: Vec::new(),
            open_searches: Vec::new(),
        }
    }

    pub(super) fn into_keys(self) -> Vec<Key> {
        self.keys
    }

    fn evaluate(&mut self, place: Place<'r>) -> Value<'r> {
        match place.expr() {
            Expr::Unknown => Value::Unknown,
            Expr::Class(_) => Value::Class(place.into()),
            Expr::Function(_) => Value::Function(place.into()),
            Expr::Object(_) => Value::Object(place.into()),
            Expr::Alias { .. } => Value::Alias(place.into()),
            Expr::TypeParameter { .. } => Value::Parameter(place),
            _ => self.remember(Question::Value(place), |this| this.compute(place)),
        }
    }

    /// A part of a definition, such as a function's return type.
    fn evaluate_in(&mut self, definition: &Bound<'r>, part: ExprId) -> Value<'r> {
        self.evaluate(definition.place.with(part)).under(&definition.bindings)
    }

    fn evaluate_each(&mut self, place: Place<'r>, ids: &[ExprId]) -> Vec<Value<'r>> {
        ids.iter().map(|&id| self.evaluate(place.with(id))).collect()
    }

    fn compute(&mut self, place: Place<'r>) -> Value<'r> {
        let mut operand = |id| self.evaluate(place.with(id));
        match *place.expr() {
            Expr::Declared { value, .. } => operand(value),
            Expr::Either(ref options) => Value::either(options.iter().copied().map(operand)),
            Expr::All(ref parts) => Value::all(parts.iter().copied().map(operand)),
            Expr::Prefer(first, second) => match operand(first) {
                Value::Unknown => operand(second),
                known => known,
            },
            Expr::Narrowed { value, to } if let Expr::Not(excluded) = *place.with(to).expr() => {
                let (value, excluded) = (operand(value), operand(excluded));
                self.exclude(&value, &excluded)
            }
            Expr::Not(_) => Value::Unknown,
            Expr::Narrowed { value, to } => {
                let (value, to) = (operand(value), operand(to));
                self.narrow(value, to)
            }
            Expr::TypeOf(instance) => operand(instance).class(),
            Expr::Super(receiver) => Value::Super(Rc::new(operand(receiver))),
            Expr::This(owner) => operand(owner).map(&mut |owner| match owner {
                Value::Class(class) => Value::This(class.place),
                other => other.clone(),
            }),
            Expr::InstanceOf(described) => {
                let described = operand(described);
                self.instance_of(&described)
            }
            Expr::Apply { generic, ref arguments } => {
                let generic = operand(generic);
                let arguments = self.evaluate_each(place, arguments);
                self.apply(&generic, &arguments)
            }
            Expr::ProvenBy(guard) => {
                let guard = operand(guard);
                self.proven_by(&guard)
            }
            Expr::Parameter { function, position } => {
                let function = operand(function);
                self.given_parameter(&function, position as usize)
            }
            Expr::ExpectedArgument { call, position } => {
                self.expected_argument(place.with(call), position as usize)
            }
            Expr::Call(ref call) => self.result_of(place, call),
            Expr::Module(specifier) => self.follow(place.unit, specifier),
            Expr::Global { .. }
            | Expr::Builtin(_)
            | Expr::Member { .. }
            | Expr::MemberOr { .. } => {
                let found = self.look_up(place, Purpose::Value);
                self.value_of(found)
            }
            Expr::Unknown
            | Expr::Class(_)
            | Expr::Function(_)
            | Expr::Object(_)
            | Expr::Alias { .. }
            | Expr::TypeParameter { .. } => self.evaluate(place),
        }
    }

    /// What an annotation that names `described` stands for.
    fn instance_of(&mut self, described: &Value<'r>) -> Value<'r> {
        described.map(&mut |described| match described {
            Value::Class(class) => Value::Instance(class.clone()),
            Value::TypeOf(instance) => Value::clone(instance),
            Value::Alias(alias) => match *alias.place.expr() {
                Expr::Alias { body, .. } => self.evaluate_in(alias, body),
                _ => Value::Unknown,
            },
            Value::Module(unit) => self.within_limits(Value::Unknown, |this| {
                let whole = this.whole_module(unit, Space::Type);
                this.instance_of(&whole)
            }),
            other => other.clone(),
        })
    }

    /// The options of `value` that are instances of none of the classes in `excluded`.
    fn exclude(&mut self, value: &Value<'r>, excluded: &Value<'r>) -> Value<'r> {
        let mut is_excluded = |option: &Value<'r>| {
            excluded.options().iter().any(|excluded| {
                matches!(excluded, Value::Instance(class) if self.as_instance_of(option, class.place).is_some())
            })
        };
        Value::either(value.options().iter().filter(|option| !is_excluded(option)).cloned())
    }

    /// A test for a base class keeps the options that are more specific than that.
    fn narrow(&mut self, value: Value<'r>, to: Value<'r>) -> Value<'r> {
        if !to.is_known() {
            return value;
        }
        Value::either(to.options().iter().map(|to| {
            let Value::Instance(class) = to else { return Value::all([to.clone(), value.clone()]) };
            let fitting = value
                .options()
                .iter()
                .filter(|option| self.as_instance_of(option, class.place).is_some());
            match Value::either(fitting.cloned()) {
                Value::Unknown => to.clone(),
                fitting => fitting,
            }
        }))
    }
}
