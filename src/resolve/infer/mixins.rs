//! Bases that a function makes, as in `class Yacht extends WithSail(Boat)`.

use super::Inference;
use super::value::{Place, Value};
use crate::extract::model::Expr;

impl<'r> Inference<'r> {
    /// `base`, and after it each argument that the class which it makes extends in turn.
    pub(super) fn with_mixed_in(&mut self, base: Place<'r>) -> Vec<Place<'r>> {
        let mut bases = vec![base];
        let Expr::Call(call) = held(base).expr() else { return bases };
        let (mixin, made) = (self.evaluate(base.with(call.callee)), self.evaluate(base));
        let (Value::Function(mixin), Value::Class(made)) = (&mixin, &made.parts()[0]) else {
            return bases;
        };
        let Expr::Class(class) = made.place.expr() else { return bases };
        for &inherited in &class.bases {
            if let Expr::Given { function, position: Some(position), .. } =
                *held(made.place.with(inherited)).expr()
                && made.place.with(function) == mixin.place
                && let Some(&argument) = call.arguments.get(position as usize)
            {
                bases.extend(
                    self.within_limits(Vec::new(), |this| this.with_mixed_in(base.with(argument))),
                );
            }
        }
        bases
    }
}

/// What a variable of the same file holds.
fn held(place: Place<'_>) -> Place<'_> {
    match *place.expr() {
        Expr::Declared { value, .. } | Expr::Local(value) => place.with(value),
        _ => place,
    }
}
