//! Which overloads a call can mean, judged by the number and the types of its arguments.

use super::Inference;
use super::calls::Signature;
use super::value::{Bound, Place, Value};
use crate::extract::model::{Call, Expr, Function, Primitive, Space, hook};

/// Further overloads are not tried.
const MAX_SIGNATURES: usize = 32;
/// How many members of an object argument are compared with those of its parameter.
const MAX_MEMBERS: usize = 8;

/// Whether an argument can be given for a parameter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    No,
    Maybe,
    Yes,
}

impl<'r> Inference<'r> {
    /// The signatures that `call` may mean, going by its keywords and its first `known` arguments.
    /// If none fits, the model must lack something, and all stay.
    pub(super) fn fitting(
        &mut self,
        mut signatures: Vec<Signature<'r>>,
        place: Place<'r>,
        call: &Call,
        known: usize,
    ) -> Vec<Signature<'r>> {
        let accepts =
            |it: &Signature<'_>| it.function.as_ref().is_none_or(|(_, it)| accepts(it, call));
        if signatures.iter().any(accepts) {
            signatures.retain(accepts);
        }
        signatures.truncate(MAX_SIGNATURES);
        if signatures.len() < 2 {
            return signatures;
        }
        let mut fits = Vec::new();
        for signature in &signatures {
            fits.push(self.signature_fit(signature, place, call, known));
            if fits.last() == Some(&Fit::Yes) {
                break;
            }
        }
        if fits.iter().any(|&fit| fit != Fit::No) {
            let mut fits = fits.into_iter();
            signatures.retain(|_| fits.next().is_some_and(|fit| fit != Fit::No));
        }
        signatures
    }

    fn signature_fit(
        &mut self,
        signature: &Signature<'r>,
        place: Place<'r>,
        call: &Call,
        known: usize,
    ) -> Fit {
        let Some((definition, function)) = &signature.function else { return Fit::Maybe };
        let positional = call.arguments[..known].iter().enumerate().map(|(position, &argument)| {
            (function.parameters.get(position).copied().or(function.rest), argument)
        });
        let named = call.keywords.0.iter().map(|keyword| {
            let name = place.unit.model.name(keyword.name);
            (definition.place.unit.model.find(&function.named, name, Space::Value), keyword.value)
        });
        let lacks_keyword = function.required_keywords.0.iter().any(|keyword| {
            let name = definition.place.unit.model.name(keyword.name);
            place.unit.model.find(&call.keywords, name, Space::Value).is_none()
        });
        if lacks_keyword && !call.has_more {
            return Fit::No;
        }
        let given = call.arguments.len() + call.keywords.0.len();
        let is_whole =
            known == call.arguments.len() && given >= function.required as usize && !lacks_keyword;
        let mut fit = if is_whole { Fit::Yes } else { Fit::Maybe };
        for (parameter, argument) in positional.chain(named) {
            fit = fit.min(parameter.map_or(Fit::Maybe, |parameter| {
                let parameter =
                    Bound { place: definition.place.with(parameter), ..definition.clone() };
                self.argument_fit(&parameter, place.with(argument))
            }));
            if fit == Fit::No {
                break;
            }
        }
        fit
    }

    /// Values leave null out, so it is looked for in the expressions.
    fn argument_fit(&mut self, parameter: &Bound<'r>, argument: Place<'r>) -> Fit {
        let expected = self.evaluate_in(parameter, parameter.place.id);
        let actual = self.evaluate(argument);
        match (parameter.place.is_null(), argument.is_null()) {
            (true, true) => Fit::Yes,
            (true, false) if actual.is_known() => Fit::No,
            _ => self.fit(&expected, &actual),
        }
    }

    pub(super) fn fit(&mut self, expected: &Value<'r>, actual: &Value<'r>) -> Fit {
        self.within_limits(Fit::Maybe, |this| match (expected, actual) {
            (Value::Parameter(parameter), _) => match this.upper_bound(*parameter) {
                Value::Unknown => Fit::Yes,
                bound => this.fit(&bound, actual),
            },
            (Value::Unknown, _) | (_, Value::Unknown | Value::Parameter(_) | Value::All(_)) => {
                Fit::Maybe
            }
            (_, Value::Either(options)) => {
                let fits = options.iter().map(|option| this.fit(expected, option));
                fits.reduce(|a, b| if a == b { a } else { Fit::Maybe }).unwrap_or(Fit::Maybe)
            }
            (Value::Either(options), _) => {
                options.iter().map(|it| this.fit(it, actual)).max().unwrap_or(Fit::Maybe)
            }
            (Value::All(parts), _) => {
                parts.iter().map(|it| this.fit(it, actual)).min().unwrap_or(Fit::Maybe)
            }
            (&Value::Primitive(kind, literal), &Value::Primitive(actual_kind, actual_literal)) => {
                primitive_fit((kind, literal), (actual_kind, actual_literal))
            }
            // A class may derive from a primitive type, as an enumeration of strings does.
            (Value::Primitive(..), Value::Instance(Bound { place, .. }) | Value::This(place))
                if place.unit.file.is_some() && this.inherits_from_outside(*place) =>
            {
                Fit::Maybe
            }
            (Value::Primitive(..), Value::Instance(_) | Value::Function(_) | Value::Class(_)) => {
                Fit::No
            }
            (Value::Instance(class), _) => this.class_fit(class, actual),
            (Value::Function(_), Value::Function(_)) => Fit::Yes,
            (Value::Function(_) | Value::Object(_), Value::Primitive(..)) => Fit::No,
            (Value::Function(_), Value::Instance(_) | Value::Object(_))
                if !this.member(actual, hook::CALL).is_known() =>
            {
                Fit::No
            }
            (Value::Object(_), Value::Object(object)) => this.tags_fit(expected, object),
            _ => Fit::Maybe,
        })
    }

    fn class_fit(&mut self, class: &Bound<'r>, actual: &Value<'r>) -> Fit {
        if let Some(instance) = self.as_instance_of(actual, class.place) {
            let arguments = class.bindings.iter().map(|(parameter, expected)| {
                instance.bindings.get(*parameter).map_or(Fit::Maybe, |it| self.fit(expected, it))
            });
            return arguments.min().unwrap_or(Fit::Yes);
        }
        // A prelude says too little about its types to rule anything out.
        let is_built_in = class.place.unit.file.is_none();
        let is_structural = matches!(class.place.expr(), Expr::Class(it) if it.is_structural);
        match actual {
            Value::Object(object) => self.tags_fit(&Value::Instance(class.clone()), object),
            Value::Function(_) if is_built_in => Fit::No,
            Value::Primitive(..) if !is_built_in => Fit::No,
            Value::Instance(_) | Value::Function(_) if !is_built_in && !is_structural => Fit::No,
            _ => Fit::Maybe,
        }
    }

    /// An object fits unless one of its primitive members does not.
    fn tags_fit(&mut self, expected: &Value<'r>, object: &Bound<'r>) -> Fit {
        let Expr::Object(definition) = object.place.expr() else { return Fit::Maybe };
        let clashes = definition.members.0.iter().take(MAX_MEMBERS).any(|entry| {
            let actual = self.evaluate_in(object, entry.value);
            matches!(actual, Value::Primitive(..)) && {
                let expected = self.member(expected, object.place.unit.model.name(entry.name));
                self.fit(&expected, &actual) == Fit::No
            }
        });
        if clashes { Fit::No } else { Fit::Maybe }
    }
}

fn accepts(function: &Function, call: &Call) -> bool {
    let count = call.arguments.len();
    (call.has_more || count >= function.required as usize)
        && (function.rest.is_some() || count <= function.parameters.len())
}

fn primitive_fit(expected: (Primitive, Option<&str>), actual: (Primitive, Option<&str>)) -> Fit {
    use Primitive::{Boolean, Float, Integer};
    match (expected, actual) {
        ((Float, None), (Integer, _)) => Fit::Yes,
        ((Integer, None), (Boolean, _)) => Fit::Maybe,
        ((kind, _), (actual_kind, _)) if kind != actual_kind => Fit::No,
        ((_, None), _) => Fit::Yes,
        (_, (_, None)) => Fit::Maybe,
        _ if expected == actual => Fit::Yes,
        _ => Fit::No,
    }
}

/// The first of the results that overloads may give, unless another has other members.
pub(super) fn agreed<'r>(results: impl Iterator<Item = Value<'r>>) -> Value<'r> {
    let definition = |value: &Value<'r>| match value {
        Value::Instance(class) | Value::Class(class) => Some(class.place),
        Value::This(class) => Some(*class),
        _ => None,
    };
    let mut results = Vec::from_iter(results.filter(Value::is_known));
    // A primitive has no members to confuse with another's.
    results.sort_by_key(|result| matches!(result, Value::Primitive(..)));
    let Some((first, others)) = results.split_first() else { return Value::Unknown };
    let has_all_of_first = |other: &Value<'r>| {
        let classes = Vec::from_iter(other.options().iter().filter_map(definition));
        classes.is_empty()
            || first.options().iter().filter_map(definition).all(|class| classes.contains(&class))
    };
    match first {
        Value::Primitive(..) if others.iter().any(|other| other != first) => Value::Unknown,
        _ if others.iter().all(has_all_of_first) => first.clone(),
        _ => Value::Unknown,
    }
}
