//! Searches through namespaces that take in all the names of others.
//!
//! They form a graph with many cycles. One search passes each namespace once, and its outcome
//! serves every later site of the file.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Inference;
use super::members::{Found, Wanted};
use super::value::Place;
use crate::extract::model::Space;
use crate::hash::stable_hash;

/// The hash of a name, and its space.
type Sought = (u64, Space);

#[derive(Default)]
pub(super) struct Globs<'r> {
    outcomes: FxHashMap<(Place<'r>, Sought), Vec<Found<'r>>>,
    /// The searches under way, each with the namespaces that are open or have failed it.
    open: Vec<(Sought, FxHashSet<Place<'r>>)>,
}

impl<'r> Inference<'r> {
    /// What `search` finds behind the globs of `namespace`.
    pub(super) fn behind_globs(
        &mut self,
        namespace: Place<'r>,
        wanted: Wanted<'_>,
        search: impl FnOnce(&mut Self) -> Vec<Found<'r>>,
    ) -> Vec<Found<'r>> {
        let sought = (stable_hash(wanted.name), wanted.space);
        if let Some(known) = self.globs.outcomes.get(&(namespace, sought)) {
            return known.clone();
        }
        let steps_before = self.globs.open.is_empty().then(|| self.memo.start_search());
        let outer = self.globs.open.iter().position(|&(open, _)| open == sought);
        let position = outer.unwrap_or(self.globs.open.len());
        if outer.is_none() {
            self.globs.open.push((sought, FxHashSet::default()));
        }
        if !self.globs.open[position].1.insert(namespace) {
            return Vec::new();
        }
        let found = search(self);
        if !found.is_empty() {
            self.globs.open[position].1.remove(&namespace);
        }
        // What has used up all its steps would only do so again.
        let is_kept = self.memo.is_uncut() || steps_before.is_some() && self.memo.is_spent();
        if outer.is_none()
            && let Some((_, failed)) = self.globs.open.pop()
            && is_kept
        {
            // One that failed on the way to a success may have done so only by a cycle.
            let failed = failed.into_iter().filter(|_| found.is_empty() && self.memo.is_uncut());
            self.globs.outcomes.extend(failed.map(|it| ((it, sought), Vec::new())));
            self.globs.outcomes.insert((namespace, sought), found.clone());
        }
        if let Some(steps) = steps_before {
            self.memo.end_search(steps, is_kept);
        }
        found
    }
}
