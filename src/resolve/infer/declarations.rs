//! Ties a file of mere declarations, such as a `.d.ts` or a `.pyi`, to the code that it describes.
//!
//! Importers are linked to the declarations, so each of those is an alias of its implementation.

use super::Inference;
use super::relations::{Relation, declared};
use super::value::{Place, Value};
use crate::edge::EdgeKind;
use crate::extract::SymbolId;
use crate::extract::model::{Expr, Space, Table, hook};
use crate::resolve::NodeKey;
use crate::resolve::link::Module;
use crate::resolve::units::Unit;

impl<'r> Inference<'r> {
    pub(super) fn implementations(&mut self, unit: &'r Unit, relations: &mut Vec<Relation>) {
        let Some(link) = unit.file.map(|file| self.units.linker.implementation(file)) else {
            return;
        };
        self.keys.extend(link.probes);
        let Some(Module::File(file)) = link.module else { return };
        let target = NodeKey { file, key: 0 };
        relations.push(Relation { source: SymbolId::FILE, kind: EdgeKind::References, target });

        let code = self.units.get(file);
        let exports = Place { unit, id: Default::default() };
        self.pair_members(exports, &unit.model.exports, &Value::Module(code), relations);
        if let Some(whole) = self.find_whole_module(unit, Space::Value)
            && let Some(implemented) = self.find_whole_module(code, Space::Value)
        {
            let targets = self.targets(code, implemented.id).into_iter().map(|(target, _)| target);
            let targets = Vec::from_iter(targets);
            let implemented = self.evaluate(implemented);
            self.pair(whole, &implemented, &targets, relations);
        }
    }

    /// `table` is in the file of `beside`, and describes the members of `code`.
    fn pair_members(
        &mut self,
        beside: Place<'r>,
        table: &Table,
        code: &Value<'r>,
        relations: &mut Vec<Relation>,
    ) {
        for entry in table.0.iter().filter(|entry| entry.space == Space::Value) {
            let name = beside.unit.model.name(entry.name);
            if name != hook::WHOLE_MODULE {
                let (targets, member) = (self.member_targets(code, name), self.member(code, name));
                self.pair(beside.with(entry.value), &member, &targets, relations);
            }
        }
    }

    fn pair(
        &mut self,
        declaration: Place<'r>,
        code: &Value<'r>,
        targets: &[NodeKey],
        relations: &mut Vec<Relation>,
    ) {
        let Place { unit, id } = declaration;
        let known = relations.len();
        for source in declared(&unit.model, id) {
            let alias = |&target| Relation { source, kind: EdgeKind::Aliases, target };
            relations.extend(targets.iter().map(alias));
        }
        if relations.len() == known {
            return;
        }
        self.memo.start_site();
        for part in self.evaluate(declaration).parts() {
            // Only a symbol's own members, so that no cycle of types is followed.
            let (Value::Class(own) | Value::Object(own)) = part else { continue };
            let is_own = |table: &Table| {
                let members = table.0.iter().flat_map(|entry| declared(&unit.model, entry.value));
                let mut parents = members.map(|member| unit.model.outline[member.index()].parent);
                parents.any(|parent| declared(&unit.model, id).any(|symbol| symbol == parent))
            };
            let tables = match own.place.expr() {
                Expr::Class(class) => {
                    vec![(&class.members, self.instance_of(code)), (&class.statics, code.clone())]
                }
                Expr::Object(object) => vec![(&object.members, code.clone())],
                _ => Vec::new(),
            };
            for (table, code) in
                tables.iter().filter(|(table, _)| own.place.unit == unit && is_own(table))
            {
                self.pair_members(own.place, table, code, relations);
            }
        }
    }
}
