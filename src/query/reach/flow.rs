//! Which starts reach which nodes.

use super::{Arc, Groups, Id, Web};

/// For each node, the set of starts that reach it.
pub(crate) struct Reach {
    /// Of one set.
    words: usize,
    bits: Vec<u64>,
}

impl Reach {
    /// Each start is a list of nodes. Only the nodes that `matter` get their whole sets.
    pub(crate) fn new(web: &Web, starts: &[Vec<Id>], matter: Option<&[Id]>) -> Self {
        let _span =
            tracing::debug_span!("flow", starts = starts.len(), arcs = web.arcs.len()).entered();
        let words = starts.len().div_ceil(64).max(1);
        let mut reach = Self { words, bits: vec![0; web.len() * words] };
        let needed = matter.map(|ends| bearing_on(web, ends));
        let arcs = Vec::from_iter(
            web.arcs
                .iter()
                .filter(|arc| needed.as_ref().is_none_or(|it| it[arc.to as usize]))
                .copied(),
        );
        let ends = arcs.iter().zip(0..).flat_map(|(arc, position)| {
            [Some(arc.from), arc.guard].into_iter().flatten().map(move |it| (it, position))
        });
        let onward = Groups::new(web.len(), ends);
        let mut is_changed = vec![false; web.len()];
        for (start, id) in starts
            .iter()
            .enumerate()
            .flat_map(|(start, ids)| ids.iter().map(move |&id| (start, id)))
        {
            reach.bits[id as usize * words + start / 64] |= 1 << (start % 64);
            is_changed[id as usize] = true;
        }
        let order = users_first(&arcs, &onward, starts.iter().flatten().copied(), web.len());
        while is_changed.contains(&true) {
            for &id in &order {
                if std::mem::take(&mut is_changed[id as usize]) {
                    for arc in onward.of(id).iter().map(|&position| &arcs[position as usize]) {
                        is_changed[arc.to as usize] |= reach.pass_on(arc);
                    }
                }
            }
        }
        reach
    }

    /// Whether the end of `arc` has gained a start.
    fn pass_on(&mut self, arc: &Arc) -> bool {
        let [from, guard, to] =
            [arc.from, arc.guard.unwrap_or(arc.from), arc.to].map(|id| id as usize * self.words);
        let mut gained = 0;
        for word in 0..self.words {
            let new = self.bits[from + word] & self.bits[guard + word] & !self.bits[to + word];
            self.bits[to + word] |= new;
            gained |= new;
        }
        gained != 0
    }

    pub(crate) fn has(&self, id: Id, start: usize) -> bool {
        self.bits[id as usize * self.words + start / 64] & 1 << (start % 64) != 0
    }
}

/// For each node, whether the sets of `ends` can depend on its own.
fn bearing_on(web: &Web, ends: &[Id]) -> Vec<bool> {
    let backward = Groups::new(web.len(), web.arcs.iter().map(|arc| arc.to).zip(0..));
    let (mut is_needed, mut pending) = (vec![false; web.len()], ends.to_vec());
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_needed[id as usize], true) {
            let arcs = backward.of(id).iter().map(|&position| web.arcs[position as usize]);
            pending.extend(
                arcs.flat_map(|arc| [Some(arc.from), arc.guard])
                    .flatten()
                    .filter(|&it| !is_needed[it as usize]),
            );
        }
    }
    is_needed
}

/// What `starts` lead to, each before what it leads to as far as cycles allow. Few rounds then do.
fn users_first(
    arcs: &[Arc],
    onward: &Groups,
    starts: impl Iterator<Item = Id>,
    nodes: usize,
) -> Vec<Id> {
    let (mut is_seen, mut order, mut stack) = (vec![false; nodes], Vec::new(), Vec::new());
    for start in starts {
        if !std::mem::replace(&mut is_seen[start as usize], true) {
            stack.push((start, onward.of(start).iter()));
        }
        while let Some((id, rest)) = stack.last_mut() {
            match rest.map(|&position| arcs[position as usize].to).find(|&to| !is_seen[to as usize])
            {
                Some(next) => {
                    is_seen[next as usize] = true;
                    stack.push((next, onward.of(next).iter()));
                }
                None => {
                    order.push(*id);
                    stack.pop();
                }
            }
        }
    }
    order.reverse();
    order
}
