//! Finds the types that implement an interface by having its methods.

use rustc_hash::{FxHashMap, FxHashSet};

use super::JoinedEdge;
use crate::edge::EdgeKind;
use crate::resolve::infer::MethodSet;
use crate::resolve::wiring::Contribution;

pub(super) fn edges(all: &[Contribution]) -> Vec<JoinedEdge> {
    let sets = || all.iter().flat_map(|it| &it.method_sets);
    let asserted = FxHashSet::from_iter(all.iter().flat_map(|it| &it.asserted).copied());
    let mut by_method: FxHashMap<u64, Vec<&MethodSet>> = FxHashMap::default();
    for set in sets().filter(|set| !set.is_interface) {
        set.methods.iter().for_each(|&(shape, _)| by_method.entry(shape).or_default().push(set));
    }
    let mut edges = Vec::new();
    for interface in sets().filter(|set| set.is_interface) {
        let having = interface
            .methods
            .iter()
            .map(|(shape, _)| by_method.get(shape).map_or(&[][..], Vec::as_slice));
        for set in having.min_by_key(|sets| sets.len()).unwrap_or_default() {
            let own = |&(shape, wanted): &(u64, _)| {
                let position =
                    set.methods.binary_search_by_key(&shape, |&(shape, _)| shape).ok()?;
                Some((set.methods[position].1, wanted))
            };
            let Some(pairs) = interface.methods.iter().map(own).collect::<Option<Vec<_>>>() else {
                continue;
            };
            if !asserted.contains(&(set.owner, interface.owner)) {
                edges.push(JoinedEdge::declared(set.owner, EdgeKind::Implements, interface.owner));
            }
            // A type that embeds the interface has its very methods.
            let pairs = pairs.into_iter().filter(|(own, wanted)| own != wanted);
            edges.extend(
                pairs.map(|(own, wanted)| JoinedEdge::declared(own, EdgeKind::Overrides, wanted)),
            );
        }
    }
    edges
}
