//! The names that functions declare.
//!
//! A local is in scope from its declaration on, and never changes its type. So what a name means is
//! settled as the pass meets it, and `x := x.next()` reads the outer `x`.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::kind::Node;
use crate::extract::model::ExprId;

/// How many declarations of one name are considered, innermost first.
const LOOK_BACK: usize = 64;

/// Nodes must be given in source order.
#[derive(Default)]
pub(super) struct Locals<'s> {
    /// Innermost last.
    by_name: FxHashMap<&'s str, Vec<Local>>,
    /// By the node of each name that reads a local.
    meanings: FxHashMap<usize, ExprId>,
}

/// A local, or one of the values that it is given later.
#[derive(Clone)]
pub(super) struct Local {
    scope: usize,
    visible: Range<usize>,
    /// What gives it its type.
    pub declared: ExprId,
    pub value: ExprId,
    /// Where its own scope ends.
    pub end: usize,
}

impl<'s> Locals<'s> {
    /// Binds `name` from offset `from` to the end of `scope`. If that scope has the name already,
    /// as with `err` in a second `a, err := …`, it stays what it was.
    pub(super) fn bind(&mut self, name: Node<'s>, scope: Node<'s>, from: usize, value: ExprId) {
        let locals = self.by_name.entry(name.text()).or_default();
        drop_ended(locals, scope.start().max(name.start()));
        if name.text() != "_" && locals.last().is_none_or(|last| last.scope != scope.index) {
            locals.push(Local {
                scope: scope.index,
                visible: from..scope.end(),
                declared: value,
                value,
                end: scope.end(),
            });
        }
    }

    /// Notes which local `name` reads, and says whether there is one.
    pub(super) fn read(&mut self, name: Node<'s>) -> bool {
        let value = self.find(name).map(|local| local.value);
        self.meanings.extend(value.map(|value| (name.index, value)));
        value.is_some()
    }

    pub(super) fn find(&mut self, name: Node<'s>) -> Option<&Local> {
        let locals = self.by_name.get_mut(name.text())?;
        drop_ended(locals, name.start());
        locals.iter().rev().take(LOOK_BACK).find(|local| local.visible.contains(&name.start()))
    }

    /// Gives `local` another value for a stretch.
    pub(super) fn change(
        &mut self,
        name: Node<'s>,
        local: &Local,
        value: ExprId,
        visible: Range<usize>,
    ) {
        self.by_name.entry(name.text()).or_default().push(Local { value, visible, ..*local });
    }

    pub(super) fn meaning(&self, name: Node<'s>) -> Option<ExprId> {
        self.meanings.get(&name.index).copied()
    }
}

fn drop_ended(locals: &mut Vec<Local>, at: usize) {
    while locals.pop_if(|local| local.visible.end <= at).is_some() {}
}
