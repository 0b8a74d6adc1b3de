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

struct Local {
    scope: usize,
    visible: Range<usize>,
    value: ExprId,
}

impl<'s> Locals<'s> {
    /// Binds `name` from offset `from` to the end of `scope`. If that scope has the name already,
    /// as with `err` in a second `a, err := …`, it stays what it was.
    pub(super) fn bind(&mut self, name: Node<'s>, scope: Node<'s>, from: usize, value: ExprId) {
        let locals = self.by_name.entry(name.text()).or_default();
        drop_ended(locals, scope.start().max(name.start()));
        if name.text() != "_" && locals.last().is_none_or(|last| last.scope != scope.index) {
            locals.push(Local { scope: scope.index, visible: from..scope.end(), value });
        }
    }

    /// Notes which local `name` reads, and says whether there is one.
    pub(super) fn read(&mut self, name: Node<'s>) -> bool {
        let Some(locals) = self.by_name.get_mut(name.text()) else { return false };
        drop_ended(locals, name.start());
        let mut near = locals.iter().rev().take(LOOK_BACK);
        let local = near.find(|local| local.visible.contains(&name.start()));
        self.meanings.extend(local.map(|local| (name.index, local.value)));
        local.is_some()
    }

    pub(super) fn meaning(&self, name: Node<'s>) -> Option<ExprId> {
        self.meanings.get(&name.index).copied()
    }
}

fn drop_ended(locals: &mut Vec<Local>, at: usize) {
    while locals.pop_if(|local| local.visible.end <= at).is_some() {}
}
