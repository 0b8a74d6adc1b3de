//! Type parameters: given explicitly, or worked out from the arguments of a call.

use super::Inference;
use super::value::{Binding, Bound, Place, Value};
use crate::extract::model::{Entry, Expr, ExprId};

/// How many levels of a parameter's type are matched against its argument.
const MAX_NESTING: u32 = 6;
/// How many members of an object type are matched against its argument.
const MAX_MEMBERS: usize = 8;

/// What has been learnt about type parameters. The first evidence for each counts.
pub(super) type Solution<'r> = Vec<Binding<'r>>;

impl<'r> Inference<'r> {
    pub(super) fn apply(&mut self, generic: &Value<'r>, arguments: &[Value<'r>]) -> Value<'r> {
        let mut applied = |definition: &Bound<'r>| {
            let given =
                self.type_parameters(definition.place).into_iter().zip(arguments.iter().cloned());
            Bound {
                place: definition.place,
                bindings: given.chain(definition.bindings.iter().cloned()).collect(),
            }
        };
        generic.map(&mut |generic| match generic {
            Value::Class(class) => Value::Class(applied(class)),
            Value::Function(function) => Value::Function(applied(function)),
            Value::Alias(alias) => Value::Alias(applied(alias)),
            other => other.clone(),
        })
    }

    /// `class` with a placeholder for each type argument that it lacks, so that a call can fill it.
    pub(super) fn with_open_parameters(&mut self, class: &Bound<'r>) -> Bound<'r> {
        let open = self
            .type_parameters(class.place)
            .into_iter()
            .map(|place| (place, Value::Parameter(place)));
        Bound { place: class.place, bindings: class.bindings.iter().cloned().chain(open).collect() }
    }

    fn type_parameters(&mut self, definition: Place<'r>) -> Vec<Place<'r>> {
        let listed = match definition.expr() {
            Expr::Class(class)
                if class.type_parameters.is_empty()
                    && definition.unit.semantics().takes_parameters_from_bases =>
            {
                // The base that lists them all comes last.
                let by_base = class.bases.iter().map(|&base| match definition.with(base).expr() {
                    Expr::Apply { arguments, .. } => self.placeholders(definition, arguments),
                    _ => Vec::new(),
                });
                return by_base.max_by_key(Vec::len).unwrap_or_default();
            }
            Expr::Class(class) => &class.type_parameters,
            Expr::Function(function) => &function.type_parameters,
            Expr::Alias { parameters, .. } => parameters,
            _ => return Vec::new(),
        };
        self.placeholders(definition, listed)
    }

    fn placeholders(&mut self, place: Place<'r>, ids: &[ExprId]) -> Vec<Place<'r>> {
        let values = self.evaluate_each(place, ids).into_iter();
        values
            .filter_map(
                |value| if let Value::Parameter(place) = value { Some(place) } else { None },
            )
            .collect()
    }

    /// Learns what the type parameters in `expected` must be for it to describe `actual`.
    pub(super) fn unify(
        &mut self,
        expected: &Value<'r>,
        actual: &Value<'r>,
        solution: &mut Solution<'r>,
    ) {
        self.unify_at(0, expected, actual, solution);
    }

    fn unify_at(
        &mut self,
        nesting: u32,
        expected: &Value<'r>,
        actual: &Value<'r>,
        solution: &mut Solution<'r>,
    ) {
        if nesting > MAX_NESTING || !actual.is_known() || expected == actual {
            return;
        }
        let pairs = match expected {
            Value::Parameter(parameter) => return solution.push((*parameter, actual.widened())),
            Value::TypeOf(instance) => vec![(Value::clone(instance), self.instance_of(actual))],
            Value::Either(values) | Value::All(values) => {
                // In `T | Promise<T>`, a promise says more about `T` than the bare option would.
                let mut pairs: Vec<_> =
                    values.iter().map(|value| (value.clone(), actual.clone())).collect();
                pairs.sort_by_key(|(value, _)| matches!(value, Value::Parameter(_)));
                pairs
            }
            Value::Instance(class) => match self.as_instance_of(actual, class.place) {
                Some(actual) => (class.bindings.iter())
                    .filter_map(|(place, argument)| {
                        Some((argument.clone(), actual.bindings.get(*place)?.clone()))
                    })
                    .collect(),
                None => self.results(expected, actual),
            },
            Value::Function(_) => self.results(expected, actual),
            Value::Object(object) => {
                let mut pairs = self.results(expected, actual);
                pairs.extend(self.shared_members(object, actual));
                pairs
            }
            _ => return,
        };
        for (expected, actual) in pairs.iter().filter(|(expected, _)| expected.may_be_generic()) {
            self.within_limits((), |this| this.unify_at(nesting + 1, expected, actual, solution));
        }
    }

    /// What the two return when called, and what they make when constructed.
    fn results(&mut self, expected: &Value<'r>, actual: &Value<'r>) -> Vec<(Value<'r>, Value<'r>)> {
        let both = |is_new| {
            let expected = self.first_signature(expected, is_new)?;
            let expected = Some(self.result(&expected)).filter(Value::may_be_generic)?;
            let actual = self.first_signature(actual, is_new)?;
            Some((expected, self.result(&actual)))
        };
        Vec::from_iter([false, true].into_iter().find_map(both))
    }

    fn shared_members(
        &mut self,
        expected: &Bound<'r>,
        actual: &Value<'r>,
    ) -> Vec<(Value<'r>, Value<'r>)> {
        let Expr::Object(object) = expected.place.expr() else { return Vec::new() };
        let both = |entry: &Entry| {
            let member =
                Some(self.evaluate_in(expected, entry.value)).filter(Value::may_be_generic)?;
            Some((member, self.member(actual, expected.place.unit.model.name(entry.name))))
        };
        object.members.0.iter().take(MAX_MEMBERS).filter_map(both).collect()
    }
}
