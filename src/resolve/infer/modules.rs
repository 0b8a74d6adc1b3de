//! Looks up names in other modules, and records each look-up.

use super::Inference;
use super::members::Found;
use super::value::{Place, Value};
use crate::extract::model::{Expr, Import, Space, SpecifierId, hook};
use crate::resolve::FileId;
use crate::resolve::dependencies::Key;
use crate::resolve::link::Module;
use crate::resolve::units::Unit;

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
        if let Module::File(file) = *module { Some(file) } else { None }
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
        let link = self.units.linker.submodule(package, name);
        self.keys.extend(link.probes);
        link.module
    }

    fn module_value(&self, from: &Unit, module: &Module) -> Value<'r> {
        match module {
            Module::Prelude => from.prelude().map_or(Value::Unknown, Value::Module),
            in_project => self.project_module(in_project),
        }
    }

    fn project_module(&self, module: &Module) -> Value<'r> {
        match module {
            Module::File(file) => Value::Module(self.units.get(*file)),
            Module::Folder(path) => Value::Folder(path.clone()),
            Module::Group(_) | Module::Prelude => Value::Unknown,
        }
    }

    pub(super) fn find_submodule(&mut self, package: &Module, name: &str) -> Option<Found<'r>> {
        self.submodule(package, name).map(|module| Found::Module(self.project_module(&module)))
    }

    /// A name that no scope of `unit` binds.
    pub(super) fn find_global(
        &mut self,
        unit: &'r Unit,
        name: &str,
        space: Space,
    ) -> Option<Found<'r>> {
        let starred = if unit.binds_stars() { self.find_starred(unit, name, space) } else { None };
        starred.or_else(|| self.find_builtin(unit, name, space))
    }

    pub(super) fn find_builtin(
        &mut self,
        unit: &Unit,
        name: &str,
        space: Space,
    ) -> Option<Found<'r>> {
        self.own_export(unit.prelude()?, name, space).map(Found::by_scope)
    }

    pub(super) fn find_export(
        &mut self,
        unit: &'r Unit,
        name: &str,
        space: Space,
    ) -> Option<Found<'r>> {
        let own =
            self.own_export(unit, name, space).filter(|&place| !self.imports_itself(place, name));
        own.map(Found::by_scope)
            .or_else(|| self.find_starred(unit, name, space))
            .or_else(|| self.find_submodule(&Module::File(unit.file?), name))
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

    fn find_starred(&mut self, barrel: &'r Unit, name: &str, space: Space) -> Option<Found<'r>> {
        self.keys.push(Key::stars(self.units.files.path(barrel.file?)));
        if barrel.model.stars.is_empty() {
            return None;
        }
        self.keys.push(Key::offer(name));
        let owner = self.units.get(self.units.stars(barrel).owner(name)?);
        self.within_limits(None, |this| this.find_export(owner, name, space))
    }

    /// Whether this is a package's `from . import name`, which asks for the submodule.
    fn imports_itself(&mut self, export: Place<'r>, name: &str) -> bool {
        let Expr::Member { object, name: imported, .. } = *export.expr() else { return false };
        let Expr::Module(specifier) = *export.with(object).expr() else { return false };
        export.unit.model.name(imported) == name
            && self.link(export.unit, specifier) == export.unit.file.map(Module::File).as_ref()
    }
}
