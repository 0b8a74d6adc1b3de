//! What tests prove about a name or a path such as `self.shape`, and where an assignment ends that.
//!
//! A subject is known by its source text, and by the scope that binds its first name.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Assignment, LOOK_BACK, ScopeId, ScopeKind, Scopes};
use crate::extract::build::Exprs;
use crate::extract::model::{Expr, ExprId, Space};

#[derive(Default)]
pub(super) struct Narrowings<'s> {
    /// Each list is sorted by where its items start.
    proofs: FxHashMap<Cow<'s, str>, Vec<Proof>>,
    overwrites: FxHashMap<Cow<'s, str>, Vec<Overwrite>>,
    /// The loops around the place that the pass has reached, outermost first.
    loops: Vec<Range<usize>>,
}

struct Proof {
    to: ExprId,
    holds: Range<usize>,
    /// The first scope that was opened after the test. What it or a later one binds was not tested.
    unseen: ScopeId,
}

struct Overwrite {
    scope: ScopeId,
    /// Where the assignment may have run.
    reaches: Range<usize>,
}

impl<'s> Scopes<'s> {
    /// Records that `subject` has been shown to be a `proof.value`. The pass must have opened the
    /// scope of the test, and none inside `proof.holds` that binds the subject anew.
    pub(in crate::extract) fn narrow(
        &mut self,
        subject: impl Into<Cow<'s, str>>,
        proof: Assignment,
    ) {
        let Assignment { value: to, holds } = proof;
        let unseen = ScopeId(self.scopes.len() as u32);
        let proofs = self.narrowings.proofs.entry(subject.into()).or_default();
        let position = proofs.partition_point(|earlier| earlier.holds.start <= holds.start);
        proofs.insert(position, Proof { to, holds, unseen });
    }

    /// Records that the code in `range` may run again, before the pass enters it.
    pub(in crate::extract) fn repeat(&mut self, range: Range<usize>) {
        let loops = &mut self.narrowings.loops;
        while loops.pop_if(|outer| outer.end <= range.start).is_some() {}
        loops.push(range);
    }

    /// Records an assignment to `subject` in `scope`, which may have run anywhere in `reaches`.
    /// There, earlier tests of the subject and of its members no longer hold.
    pub(in crate::extract) fn overwrite(
        &mut self,
        scope: ScopeId,
        subject: impl Into<Cow<'s, str>>,
        reaches: Range<usize>,
    ) {
        let Narrowings { overwrites, loops, .. } = &mut self.narrowings;
        while loops.pop_if(|outer| outer.end < reaches.start).is_some() {}
        let overwrites = overwrites.entry(subject.into()).or_default();
        // On a loop's next turn, the assignment has run before any of the loop's code.
        let around = loops.iter().rev().take(LOOK_BACK);
        let turns = around.filter(|it| it.start < reaches.start && it.end <= reaches.end);
        for start in turns.map(|it| it.start).chain([reaches.start]) {
            let position = overwrites.partition_point(|earlier| earlier.reaches.start <= start);
            overwrites.insert(position, Overwrite { scope, reaches: start..reaches.end });
        }
    }

    /// `value`, under the tests of `subject` that still hold where it is read, at `at` in `scope`.
    pub(in crate::extract) fn refined<M: Copy + Eq>(
        &self,
        exprs: &mut Exprs<'s, M>,
        scope: ScopeId,
        subject: &str,
        value: ExprId,
        at: usize,
    ) -> ExprId {
        let Some(proofs) = self.narrowings.proofs.get(subject) else { return value };
        let before = &proofs[..proofs.partition_point(|proof| proof.holds.start <= at)];
        let near = &before[before.len().saturating_sub(LOOK_BACK)..];
        let mut open = near.iter().filter(|proof| at < proof.holds.end).peekable();
        if open.peek().is_none() {
            return value;
        }
        let root = subject.split('.').next().unwrap_or(subject);
        let home = self.binder(scope, root);
        let changed = self.last_change(scope, home, subject, at);
        // A function inside the tested stretch runs later, when a member may hold anything.
        let function = self.chain(scope).find(|&it| self.kind(it) == ScopeKind::Function);
        let innermost = if root == subject && home.is_some() { home } else { function };
        let is_seen = |proof: &Proof| {
            [home, innermost].into_iter().flatten().all(|scope| scope.0 < proof.unseen.0)
        };
        open.filter(|proof| proof.holds.start >= changed && is_seen(proof))
            .fold(value, |value, proof| exprs.add(Expr::Narrowed { value, to: proof.to }))
    }

    /// The end of the latest assignment before `at` to `subject`, or to what it is a member of.
    fn last_change(
        &self,
        scope: ScopeId,
        home: Option<ScopeId>,
        subject: &str,
        at: usize,
    ) -> usize {
        let root = subject.split('.').next().unwrap_or(subject);
        let variable = home.and_then(|home| self.bindings.get(&(home, root, Space::Value)));
        let assigned = variable.and_then(|&it| self.variables[it].before(at).last());
        let holders = subject.match_indices('.').map(|(dot, _)| &subject[..dot]);
        let overwritten = holders.chain([subject]).filter_map(|path| {
            let all = self.narrowings.overwrites.get(path)?;
            let before = &all[..all.partition_point(|it| it.reaches.start <= at)];
            let is_same = |it: &Overwrite| it.scope == scope || self.binder(it.scope, root) == home;
            let mut near = before.iter().rev().take(LOOK_BACK);
            near.find(|it| at < it.reaches.end && is_same(it)).map(|it| it.reaches.start)
        });
        overwritten.chain(assigned.map(|latest| latest.holds.start)).max().unwrap_or(0)
    }
}
