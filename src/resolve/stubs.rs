//! The foreign modules that frameworks' rules declare types for.

use std::marker::PhantomData;

use super::Layout;
use super::link::Module;
use super::units::Unit;
use crate::language::Family;

pub(super) struct Stubs<'a>(PhantomData<&'a Layout>);

impl<'a> Stubs<'a> {
    pub(super) fn new(_: &'a Layout) -> Self {
        Self(PhantomData)
    }

    pub(super) fn module(&self, _: Family, _: &str) -> Option<Module> {
        None
    }

    pub(super) fn unit(&self, _: Family, _: &str) -> Option<&Unit> {
        None
    }

    pub(super) fn module_of(&self, _: &Unit) -> Option<Module> {
        None
    }
}
