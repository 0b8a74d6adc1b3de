//! Finds what a framework fills a parameter with.

use std::marker::PhantomData;

use super::Inference;
use super::value::Place;

#[derive(Default)]
pub(super) struct Injections<'r>(PhantomData<Place<'r>>);

impl<'r> Inference<'r> {
    /// What an `Expr::Injected` or an `Expr::Injectable` stands for.
    pub(in crate::resolve) fn injected(&mut self, _: Place<'r>) -> Vec<Place<'r>> {
        Vec::new()
    }
}
