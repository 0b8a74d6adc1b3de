//! Collects the members of a class or object, which may be declared and assigned in many places.

use super::Exprs;
use crate::extract::model::{Entry, ExprId, Space, Table};
use std::collections::BTreeMap;

/// Later assignments to a field rarely show a type that the first ones did not.
const MAX_ASSIGNMENTS: usize = 8;

#[derive(Default)]
pub(in crate::extract) struct Members<'s> {
    by_name: BTreeMap<&'s str, Member>,
}

#[derive(Default)]
struct Member {
    declarations: Vec<ExprId>,
    assignments: Vec<ExprId>,
}

impl<'s> Members<'s> {
    /// Adds a declaration that says what the member is, whatever is assigned to it.
    pub(in crate::extract) fn declare(&mut self, name: &'s str, value: ExprId) {
        self.by_name.entry(name).or_default().declarations.push(value);
    }

    /// Adds a value that the member may hold.
    pub(in crate::extract) fn assign(&mut self, name: &'s str, value: ExprId) {
        let assignments = &mut self.by_name.entry(name).or_default().assignments;
        if assignments.len() < MAX_ASSIGNMENTS {
            assignments.push(value);
        }
    }

    pub(in crate::extract) fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    pub(in crate::extract) fn is_declared(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|member| !member.declarations.is_empty())
    }

    pub(in crate::extract) fn into_table<M: Copy + Eq>(self, exprs: &mut Exprs<'s, M>) -> Table {
        let entries = self.by_name.into_iter().map(|(name, member)| Entry {
            name: exprs.name(name),
            space: Space::Value,
            value: if member.declarations.is_empty() {
                exprs.either(member.assignments)
            } else {
                exprs.all(member.declarations)
            },
        });
        Table(entries.collect())
    }
}
