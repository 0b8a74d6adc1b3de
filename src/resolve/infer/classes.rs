//! Inheritance: the order of a class's ancestors, and the members that they supply.

use std::collections::VecDeque;
use std::rc::Rc;

use super::Inference;
use super::members::{Found, Purpose, Search};
use super::memo::Question;
use super::value::{Bound, Place, Value};
use crate::extract::model::{Expr, hook};
use crate::resolve::Confidence;

/// Further ancestors are not searched.
const MAX_ANCESTORS: usize = 64;

/// The way in which a receiver leads to a class.
struct Access<'r> {
    class: Bound<'r>,
    is_static: bool,
    is_super: bool,
}

impl<'r> Access<'r> {
    fn of(object: &Value<'r>) -> Option<Self> {
        let direct = |class, is_static| Some(Self { class, is_static, is_super: false });
        match object {
            Value::Instance(class) => direct(class.clone(), false),
            Value::Class(class) => direct(class.clone(), true),
            Value::This(class) => direct(Bound::from(*class), false),
            Value::TypeOf(inner) => {
                Self::of(inner).map(|access| Self { is_static: true, ..access })
            }
            Value::Super(inner) => Self::of(inner).map(|access| Self { is_super: true, ..access }),
            _ => None,
        }
    }
}

impl<'r> Inference<'r> {
    pub(super) fn find_in_class(
        &mut self,
        object: &Value<'r>,
        receiver: &Value<'r>,
        search: Search<'_>,
    ) -> Vec<Found<'r>> {
        let Some(Access { class, is_static, is_super }) = Access::of(object) else {
            return Vec::new();
        };
        let receiver = if let Value::Super(inner) = receiver { inner } else { receiver };
        let this = if is_static { self.instance_of(receiver) } else { receiver.clone() };
        let mut found = Vec::new();
        if !is_super && self.find_declared(&class, &this, is_static, search, &mut found) {
            return found;
        }
        for ancestor in self.ancestors(class.place).iter() {
            let is_settled = match ancestor.under(&class.bindings) {
                Value::Instance(ancestor) => {
                    self.find_declared(&ancestor, &this, is_static, search, &mut found)
                }
                // A base from outside the project most likely has the method that `super` asks for.
                Value::Unknown => is_super,
                _ if is_static => false,
                other => {
                    found.extend(self.find(&other, receiver, search));
                    !found.is_empty()
                }
            };
            if is_settled {
                break;
            }
        }
        found
    }

    /// Adds the member that `class` itself declares, and returns whether that ends the search.
    fn find_declared(
        &mut self,
        class: &Bound<'r>,
        this: &Value<'r>,
        is_static: bool,
        search: Search<'_>,
        found: &mut Vec<Found<'r>>,
    ) -> bool {
        let Expr::Class(definition) = class.place.expr() else { return false };
        let table = if is_static { &definition.statics } else { &definition.members };
        let Some(id) = class.place.unit.model.find(table, search.name, search.space) else {
            return false;
        };
        let place = class.place.with(id);
        let bindings =
            class.bindings.iter().cloned().chain([(class.place, this.clone())]).collect();
        found.push(Found::Entry(Bound { place, bindings }, Confidence::Inferred));
        // A field that is merely assigned here may have its type from a base.
        let is_field =
            matches!(place.expr(), Expr::Declared { symbol: None, .. } | Expr::Either(_));
        search.purpose == Purpose::Target || !is_field || self.evaluate(place).is_known()
    }

    /// `value` seen as an instance of `class`, with that class's type arguments.
    pub(super) fn as_instance_of(
        &mut self,
        value: &Value<'r>,
        class: Place<'r>,
    ) -> Option<Bound<'r>> {
        let own = match value {
            Value::Instance(own) => own.clone(),
            Value::This(own) => self.with_open_parameters(&Bound::from(*own)),
            Value::Either(values) | Value::All(values) => {
                return values.iter().find_map(|value| self.as_instance_of(value, class));
            }
            Value::Parameter(parameter) => {
                let bound = self.upper_bound(*parameter);
                return self.within_limits(None, |this| this.as_instance_of(&bound, class));
            }
            Value::Object(object) => {
                let Expr::Object(definition) = object.place.expr() else { return None };
                let spread = self.evaluate_in(object, *definition.spreads.first()?);
                return self.within_limits(None, |this| this.as_instance_of(&spread, class));
            }
            _ => return None,
        };
        if own.place == class {
            return Some(own);
        }
        let ancestors = self.ancestors(own.place);
        match ancestors
            .iter()
            .find(|ancestor| class_of(ancestor) == Some(class))?
            .under(&own.bindings)
        {
            Value::Instance(ancestor) => Some(ancestor),
            _ => None,
        }
    }

    /// Instances of the ancestors of `class`, in the order in which members are looked up. Each
    /// base that is not known keeps its position.
    fn ancestors(&mut self, class: Place<'r>) -> Rc<[Value<'r>]> {
        let remembered = self.remember(Question::Ancestors(class), |this| {
            let bases = this.bases(class);
            let mut lines: Vec<_> = bases.iter().map(|base| this.line_of(base)).collect();
            lines.push(bases.into_iter().filter(|base| class_of(base).is_some()).collect());
            Value::All(linearize(lines).into())
        });
        if let Value::All(ancestors) = remembered { ancestors } else { Rc::default() }
    }

    fn bases(&mut self, class: Place<'r>) -> Vec<Value<'r>> {
        let Expr::Class(definition) = class.expr() else { return Vec::new() };
        let mut bases = Vec::new();
        for &base in definition.bases.iter().take(MAX_ANCESTORS) {
            let base = self.evaluate(class.with(base));
            let base = &base.options()[0];
            // A class can extend any value that `new` works on.
            let constructor = match base {
                Value::Instance(_) | Value::Object(_) => self.member(base, hook::CONSTRUCT),
                _ => Value::Unknown,
            };
            let instance = match self.plain_result(&constructor) {
                Value::Unknown => self.instance_of(base),
                constructed => constructed,
            };
            bases.extend_from_slice(instance.parts());
        }
        bases
    }

    /// A base, followed by its own ancestors.
    fn line_of(&mut self, base: &Value<'r>) -> VecDeque<Value<'r>> {
        let mut line = VecDeque::from([base.clone()]);
        if let Value::Instance(class) = base {
            line.extend(
                self.ancestors(class.place).iter().map(|ancestor| ancestor.under(&class.bindings)),
            );
        }
        line
    }
}

fn class_of<'r>(ancestor: &Value<'r>) -> Option<Place<'r>> {
    if let Value::Instance(class) = ancestor { Some(class.place) } else { None }
}

/// The C3 merge: a class comes after all that derive from it, and bases keep their order. Where the
/// lines contradict each other, the first has its way.
fn linearize<'r>(mut lines: Vec<VecDeque<Value<'r>>>) -> Vec<Value<'r>> {
    let mut order = Vec::new();
    lines.retain(|line| !line.is_empty());
    while !lines.is_empty() && order.len() < MAX_ANCESTORS {
        let must_wait = |class| {
            lines
                .iter()
                .flat_map(|line| line.range(1..))
                .any(|later| class_of(later) == Some(class))
        };
        let ready = lines.iter().position(|line| !class_of(&line[0]).is_some_and(must_wait));
        let Some(next) = lines[ready.unwrap_or(0)].pop_front() else { break };
        if let Some(class) = class_of(&next) {
            lines.iter_mut().for_each(|line| line.retain(|other| class_of(other) != Some(class)));
        }
        lines.retain(|line| !line.is_empty());
        order.push(next);
    }
    order
}
