//! The foreign modules that frameworks' rules declare types for.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::link::Module;
use super::units::Unit;
use crate::extract;
use crate::language::Family;

pub(super) struct Stubs {
    family: Family,
    /// By module, its declarations, which are read when they are first needed.
    modules: BTreeMap<String, (String, OnceLock<Unit>)>,
}

impl Stubs {
    pub(super) fn new(family: Family, texts: impl Iterator<Item = (String, String)>) -> Self {
        let modules = texts.map(|(module, text)| (module, (text, OnceLock::new()))).collect();
        Self { family, modules }
    }

    /// The stub of that name, or the package above one.
    pub(super) fn module(&self, name: &str) -> Option<Module> {
        let leads_to = |stub: &String| {
            stub.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.modules.keys().any(leads_to).then(|| Module::Stub(self.family, name.into()))
    }

    pub(super) fn unit(&self, name: &str) -> Option<&Unit> {
        let (text, unit) = self.modules.get(name)?;
        let read = || extract::declarations(self.family, text).model;
        Some(unit.get_or_init(|| Unit::new(None, Some(self.family), read())))
    }

    pub(super) fn module_of(&self, unit: &Unit) -> Option<Module> {
        let (name, _) = self.modules.iter().find(|(_, (_, read))| read.get() == Some(unit))?;
        Some(Module::Stub(self.family, name.as_str().into()))
    }
}
