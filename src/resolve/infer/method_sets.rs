//! The methods of each type, in languages where having an interface's methods is to implement it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Inference;
use super::value::{Place, Value};
use crate::extract::SymbolKind;
use crate::extract::model::{Expr, ExprId};
use crate::hash::stable_hash_of;
use crate::resolve::NodeKey;
use crate::resolve::units::Unit;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::resolve) struct MethodSet {
    pub owner: NodeKey,
    pub is_interface: bool,
    /// Each by a hash of its name and its types, in the order of those.
    pub methods: Vec<(u64, NodeKey)>,
}

impl<'r> Inference<'r> {
    /// An interface that embeds a foreign one is left out, since not all that it asks for is known.
    pub(in crate::resolve) fn method_sets(&mut self, unit: &'r Unit) -> Vec<MethodSet> {
        if !unit.semantics().implements_implicitly {
            return Vec::new();
        }
        let sets = unit.model.exprs.iter().filter_map(|expr| {
            let Expr::Declared { symbol: Some(symbol), value } = *expr else { return None };
            let class =
                Some(Place { unit, id: value }).filter(|it| matches!(it.expr(), Expr::Class(_)))?;
            self.memo.start_site();
            let is_interface = unit.model.kind(symbol) == SymbolKind::Interface;
            let ancestors = self.ancestors(class);
            let parts = ancestors.iter().map(|ancestor| match ancestor {
                Value::Instance(ancestor) => Some(ancestor.place),
                _ => None,
            });
            if is_interface && parts.clone().any(|part| part.is_none()) {
                return None;
            }
            let methods = self.methods([class].into_iter().chain(parts.flatten()));
            let owner = unit.node(symbol).filter(|_| !methods.is_empty())?;
            Some(MethodSet { owner, is_interface, methods })
        });
        sets.collect()
    }

    /// Of members with one name, that of the first class counts.
    fn methods(&self, classes: impl Iterator<Item = Place<'r>>) -> Vec<(u64, NodeKey)> {
        let mut by_name = BTreeMap::new();
        for place in classes {
            let Expr::Class(class) = place.expr() else { continue };
            for entry in &class.members.0 {
                let name = place.unit.model.name(entry.name);
                by_name.entry(name).or_insert_with(|| self.method(place.unit, name, entry.value));
            }
        }
        let mut methods = Vec::from_iter(by_name.into_values().flatten());
        methods.sort_unstable_by_key(|&(shape, _)| shape);
        methods
    }

    fn method(&self, unit: &Unit, name: &str, member: ExprId) -> Option<(u64, NodeKey)> {
        let Expr::Declared { symbol, value } = *unit.model.expr(member) else { return None };
        let Expr::Function(function) = unit.model.expr(value) else { return None };
        let folder = self.units.files.path(unit.file?).rsplit_once('/').map(|(folder, _)| folder);
        let package = folder.filter(|_| (unit.semantics().is_package_private)(name));
        Some((
            stable_hash_of(&(name, unit.model.name(function.shape?), package)),
            unit.node(symbol?)?,
        ))
    }
}
