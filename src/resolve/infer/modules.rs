//! Looks up names in other modules, and records each look-up.

use std::sync::Arc;

use super::Inference;
use super::members::{Found, Wanted};
use super::value::{Place, Value};
use crate::extract::model::{Expr, Import, Space, SpecifierId, hook};
use crate::hash::stable_hash;
use crate::resolve::FileId;
use crate::resolve::dependencies::Key;
use crate::resolve::link::Module;
use crate::resolve::units::{Stars, Unit};

impl<'r> Inference<'r> {
    /// The file that an import names.
    pub(in crate::resolve) fn imported_file(
        &mut self,
        unit: &'r Unit,
        import: &Import,
    ) -> Option<FileId> {
        self.memo.start_site();
        let module = self.link(unit, import.specifier)?;
        if let Some(name) = import.member.map(|member| unit.model.name(member))
            && let Some(Module::File(submodule)) = self.submodule(module, name)
        {
            // A package's own attribute hides a submodule of the same name.
            let package = self.module_value(unit, module);
            if matches!(self.member(&package, name), Value::Module(found) if found.file == Some(submodule))
            {
                return Some(submodule);
            }
        }
        match *module {
            Module::File(file) => Some(file),
            _ => self.units.link(unit, import.specifier).face,
        }
    }

    pub(super) fn follow(&mut self, from: &'r Unit, specifier: SpecifierId) -> Value<'r> {
        self.link(from, specifier).map_or(Value::Unknown, |module| self.module_value(from, module))
    }

    fn link(&mut self, from: &'r Unit, specifier: SpecifierId) -> Option<&'r Module> {
        let link = self.units.link(from, specifier);
        self.keys.extend(&link.probes);
        link.module.as_ref()
    }

    fn submodule(&mut self, package: &Module, name: &str) -> Option<Module> {
        if let Module::Stub(family, package) = package {
            return self.units.rules.of(*family).stubs.module(&format!("{package}.{name}"));
        }
        let link = self.units.linker.submodule(package, name);
        self.keys.extend(link.probes);
        link.module
    }

    pub(super) fn stub_module(&self, unit: &Unit) -> Option<Module> {
        self.units.rules.of(unit.family.filter(|_| unit.file.is_none())?).stubs.module_of(unit)
    }

    fn module_value(&self, from: &Unit, module: &Module) -> Value<'r> {
        match module {
            Module::Prelude => from.prelude().map_or(Value::Unknown, Value::Module),
            in_project => self.project_module(in_project),
        }
    }

    pub(super) fn project_module(&self, module: &Module) -> Value<'r> {
        match module {
            Module::File(file) => Value::Module(self.units.get(*file)),
            Module::Folder(_) | Module::Group(_) => Value::Package(module.clone()),
            Module::Stub(family, name) => (self.units.rules.of(*family).stubs.unit(name))
                .map_or_else(|| Value::Package(module.clone()), Value::Module),
            Module::Prelude => Value::Unknown,
        }
    }

    pub(super) fn find_in_package(
        &mut self,
        package: &Module,
        name: &str,
        space: Space,
    ) -> Vec<Found<'r>> {
        if let Module::Group(group) = package {
            return self.find_in_group(group, name, space);
        }
        Vec::from_iter(
            self.submodule(package, name).map(|module| Found::Module(self.project_module(&module))),
        )
    }

    fn find_in_group(&mut self, group: &Arc<str>, name: &str, space: Space) -> Vec<Found<'r>> {
        let group = self.units.group(group);
        self.keys.extend(&group.keys);
        self.keys.push(Key::offer(name));
        let exports = group
            .owners(name)
            .iter()
            .filter_map(|&owner| self.own_export(self.units.get(owner), name, space));
        exports.map(Found::by_scope).collect()
    }

    /// A name that no scope of `unit` binds.
    pub(super) fn find_global(
        &mut self,
        unit: &'r Unit,
        name: &str,
        space: Space,
    ) -> Vec<Found<'r>> {
        let mut found = if unit.semantics().binds_stars {
            self.find_starred(unit, name, space)
        } else {
            Vec::new()
        };
        if found.is_empty() {
            found.extend(self.find_builtin(unit, name, space));
        }
        found
    }

    pub(super) fn find_builtin(
        &mut self,
        unit: &Unit,
        name: &str,
        space: Space,
    ) -> Option<Found<'r>> {
        self.own_export(unit.prelude()?, name, space).map(Found::by_scope)
    }

    pub(super) fn find_in_module(&mut self, unit: &'r Unit, wanted: Wanted<'_>) -> Vec<Found<'r>> {
        // Modules that import all of each other's names would otherwise be searched without end.
        let this_search = (unit, stable_hash(wanted.name), wanted.space);
        if self.open_searches.contains(&this_search) {
            return Vec::new();
        }
        let mut found = self.find_export(unit, wanted.name, wanted.space);
        if found.is_empty() {
            let whole = self.whole_module(unit, wanted.space);
            self.open_searches.push(this_search);
            found = self.find(&whole, &whole, wanted);
            self.open_searches.pop();
        }
        found
    }

    fn find_export(&mut self, unit: &'r Unit, name: &str, space: Space) -> Vec<Found<'r>> {
        let own = self.own_export(unit, name, space);
        let mut found = match own {
            Some(own) if !self.imports_itself(own, name) => return vec![Found::by_scope(own)],
            _ => self.find_starred(unit, name, space),
        };
        if found.is_empty()
            && let Some(package) = unit.file.map(Module::File).or_else(|| self.stub_module(unit))
        {
            found = self.find_in_package(&package, name, space);
        }
        if found.is_empty() {
            found.extend(own.map(Found::by_scope));
        }
        found
    }

    /// What a module is as a whole, if it says so with the like of `module.exports = …`.
    pub(super) fn find_whole_module(&mut self, unit: &'r Unit, space: Space) -> Option<Place<'r>> {
        self.own_export(unit, hook::WHOLE_MODULE, space)
            .or_else(|| self.own_export(unit, hook::WHOLE_MODULE, Space::Value))
    }

    pub(super) fn whole_module(&mut self, unit: &'r Unit, space: Space) -> Value<'r> {
        self.find_whole_module(unit, space).map_or(Value::Unknown, |whole| self.evaluate(whole))
    }

    fn own_export(&mut self, unit: &'r Unit, name: &str, space: Space) -> Option<Place<'r>> {
        self.keys.extend(unit.file.map(|file| Key::export(self.units.files.path(file), name)));
        Some(Place { unit, id: unit.model.find(&unit.model.exports, name, space)? })
    }

    fn find_starred(&mut self, barrel: &'r Unit, name: &str, space: Space) -> Vec<Found<'r>> {
        self.keys.extend(barrel.file.map(|file| Key::stars(self.units.files.path(file))));
        if barrel.model.stars.is_empty() {
            return Vec::new();
        }
        self.keys.push(Key::offer(name));
        self.find_in_tables(&self.units.stars(barrel), name, space)
    }

    /// What one `*` in `unit` takes from `module`.
    pub(super) fn find_offered(
        &mut self,
        unit: &'r Unit,
        module: SpecifierId,
        name: &str,
    ) -> Vec<Found<'r>> {
        let Some(&Module::File(file)) = self.link(unit, module) else { return Vec::new() };
        self.keys.extend([Key::stars(self.units.files.path(file)), Key::offer(name)]);
        self.find_in_tables(&[self.units.offer(file)], name, Space::Value)
    }

    fn find_in_tables(&mut self, tables: &[&Stars], name: &str, space: Space) -> Vec<Found<'r>> {
        match tables.iter().find_map(|table| table.owner(name)) {
            Some(owner) => {
                let owner = self.units.get(owner);
                self.within_limits(Vec::new(), |this| this.find_export(owner, name, space))
            }
            None => tables
                .iter()
                .flat_map(|table| &table.groups)
                .flat_map(|group| self.find_in_group(group, name, space))
                .collect(),
        }
    }

    /// Whether this is a package's `from . import name`, which asks for the submodule. It may be
    /// one option of several, as in a `try` with a fallback.
    fn imports_itself(&mut self, export: Place<'r>, name: &str) -> bool {
        let Place { unit, id } = export;
        if let Expr::Starred { otherwise, .. } = *export.expr() {
            return self
                .within_limits(false, |this| this.imports_itself(export.with(otherwise), name));
        }
        let options = if let Expr::Either(options) = export.expr() { &**options } else { &[id] };
        options.iter().any(|&option| {
            let Expr::Member { object, name: imported, .. } = *unit.model.expr(option) else {
                return false;
            };
            let Expr::Module(specifier) = *unit.model.expr(object) else { return false };
            unit.model.name(imported) == name
                && self.link(unit, specifier) == unit.file.map(Module::File).as_ref()
        })
    }
}
