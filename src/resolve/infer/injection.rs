//! Finds the providers that a test framework fills a parameter with.

use super::Inference;
use super::members::{Found, Purpose, Wanted};
use super::value::{Place, Value};
use crate::extract::model::{Expr, ExprId, hook};
use crate::resolve::units::Unit;
use crate::scan::Role;

impl<'r> Inference<'r> {
    /// What an [`Expr::Injected`] stands for: the nearest provider, or all that run unasked.
    pub(in crate::resolve) fn injected(&mut self, asked: Place<'r>) -> Vec<Place<'r>> {
        let Expr::Injected { name, receiver, provider } = *asked.expr() else { return Vec::new() };
        let is_test = |file| Role::of(self.units.files.path(file)) == Role::Test;
        if provider == ExprId::UNKNOWN && !asked.unit.file.is_some_and(is_test) {
            return Vec::new();
        }
        let name = asked.unit.model.name(name);
        let is_asker = |found: &Place<'r>| {
            provider != ExprId::UNKNOWN
                && found.unit == asked.unit
                && matches!(*found.expr(), Expr::Declared { value, .. } if value == provider)
        };
        let mut providers = Vec::new();
        for holder in self.holders(asked.with(receiver)) {
            providers
                .extend(self.provided_by(&holder, name).into_iter().filter(|it| !is_asker(it)));
            if name != hook::UNASKED && !providers.is_empty() {
                break;
            }
        }
        providers
    }

    /// The classes and modules whose providers the code of `receiver` sees, nearest first.
    fn holders(&mut self, receiver: Place<'r>) -> Vec<Value<'r>> {
        let mut holders = Vec::new();
        if let Value::This(class) = self.evaluate(receiver) {
            holders.push(Value::This(class));
            holders.extend(self.ancestors(class).iter().cloned());
        }
        let first_module = holders.len();
        holders.extend(self.modules_around(receiver.unit).into_iter().map(Value::Module));
        for position in first_module..holders.len() {
            let plugins = self.member(&holders[position].clone(), hook::PLUGINS);
            holders.extend(plugins.options().iter().filter(|it| it.is_known()).cloned());
        }
        holders
    }

    fn modules_around(&mut self, unit: &'r Unit) -> Vec<&'r Unit> {
        let (files, probes) = self.units.providers(unit);
        self.keys.extend(probes);
        [unit].into_iter().chain(files.iter().map(|&file| self.units.get(file))).collect()
    }

    fn provided_by(&mut self, holder: &Value<'r>, name: &str) -> Vec<Place<'r>> {
        if name == hook::UNASKED {
            return self.entries(holder, name);
        }
        let renamed = self.entries(holder, &hook::provided(name));
        if !renamed.is_empty() {
            return renamed;
        }
        let function = self.member(holder, name);
        self.entries(&function, hook::PROVIDES)
    }

    fn entries(&mut self, object: &Value<'r>, name: &str) -> Vec<Place<'r>> {
        let mut entries = Vec::new();
        for found in self.find(object, object, Wanted::value(name, Purpose::Target)) {
            let Found::Entry(entry, _) = found else { continue };
            match entry.place.expr() {
                Expr::Either(options) => {
                    entries.extend(options.iter().map(|&it| entry.place.with(it)))
                }
                _ => entries.push(entry.place),
            }
        }
        entries
    }
}
