//! The shortest ways to some nodes, and how a step that is no edge reads.

use std::collections::VecDeque;

use super::{Arc, Groups, Id, Junction, Link, Web};
use crate::edge::{EdgeKind, spelt};

/// For each node that leads to one of some ends, the next arc on a shortest way there.
pub(crate) struct Ways<'w> {
    web: &'w Web,
    backward: Groups,
    next: Vec<Option<Arc>>,
    /// The ends, and then the nodes that lead to them, the nearest first.
    pub found: Vec<Id>,
}

impl<'w> Ways<'w> {
    pub(crate) fn new(web: &'w Web) -> Self {
        let backward = Groups::new(web.len(), web.arcs.iter().map(|arc| arc.to).zip(0..));
        Self { web, backward, next: vec![None; web.len()], found: Vec::new() }
    }

    /// Searches back from `ends` along the arcs that are `open`, until it finds a node that is `enough`.
    pub(crate) fn search(
        &mut self,
        ends: &[Id],
        open: impl Fn(&Arc) -> bool,
        enough: impl Fn(Id) -> bool,
    ) -> Option<Id> {
        let Self { web, backward, next, found } = self;
        found.drain(..).for_each(|id| next[id as usize] = None);
        let mut is_seen = vec![false; web.len()];
        let mut pending = VecDeque::from_iter(
            ends.iter().copied().filter(|&id| !std::mem::replace(&mut is_seen[id as usize], true)),
        );
        found.extend(&pending);
        while let Some(id) = pending.pop_front() {
            if enough(id) {
                return Some(id);
            }
            let arcs = backward.of(id).iter().map(|&position| web.arcs[position as usize]);
            let mut arcs =
                Vec::from_iter(arcs.filter(|arc| !is_seen[arc.from as usize] && open(arc)));
            // The order of arcs, and the ids of junctions, depend on the history of updates.
            arcs.sort_by_key(|arc| {
                (web.junction_at(arc.from), arc.from, !matches!(arc.link, Link::Edge(_)), arc.guard)
            });
            for arc in arcs
                .into_iter()
                .filter(|arc| !std::mem::replace(&mut is_seen[arc.from as usize], true))
            {
                next[arc.from as usize] = Some(arc);
                found.push(arc.from);
                pending.push_back(arc.from);
            }
        }
        None
    }

    /// The arcs from `id` to the end.
    pub(crate) fn from(&self, id: Id) -> impl Iterator<Item = Arc> {
        std::iter::successors(self.next[id as usize], |arc| self.next[arc.to as usize])
    }
}

impl Web {
    /// The symbols along `way`, each with the kind of step that leads to it and, if that is no edge, with
    /// why it may be taken.
    pub(crate) fn steps(
        &self,
        way: impl Iterator<Item = Arc>,
    ) -> Vec<(Id, &'static str, Option<String>)> {
        let (mut steps, mut passed) = (Vec::new(), None);
        for arc in way {
            if let Some(junction) = self.junction_at(arc.to) {
                passed = passed.or(Some((arc.from, junction)));
                continue;
            }
            let doubt = match passed.take() {
                Some((from, junction)) => Some(self.through(from, junction, arc.to)),
                None => self.doubt(arc),
            };
            let kind =
                if let Link::Edge(kind) = arc.link { kind.shown().into() } else { "may-reach" };
            steps.push((arc.to, kind, doubt));
        }
        steps
    }

    fn doubt(&self, Arc { from, to, link, .. }: Arc) -> Option<String> {
        let (from, to) = (self.nodes.label(from), self.nodes.label(to));
        Some(match link {
            Link::Edge(EdgeKind::Imports) => format!("importing {to} runs its top level"),
            Link::Edge(EdgeKind::Triggers) => format!("{from} may trigger {to}"),
            Link::Edge(_) | Link::Junction | Link::Runs => return None,
            Link::Within => format!("{from} is a part of {to}"),
            Link::Declares => format!("{from} may run its {to}"),
            Link::Loads => format!("loading {from} runs {to}"),
            Link::Implicit => format!("{to} may run wherever {from} is used"),
            Link::Decorated => format!("a decorator may have registered {to}"),
            Link::Override => format!("{to} may run in place of {from}"),
        })
    }

    fn through(&self, from: Id, junction: &Junction, to: Id) -> String {
        let (from, to) = (
            if self.junction_at(from).is_none() { self.nodes.label(from) } else { "" },
            self.nodes.label(to),
        );
        match junction {
            Junction::Name(_, name) => format!("`.{name}` in {from} may be {to}"),
            Junction::Exports(file) => {
                format!("{from} takes all that {} exports", self.nodes.label(*file))
            }
            Junction::Folder(_) => format!("{to} is loaded with its package"),
            Junction::Ambient(..) => format!("{to} is loaded for every test"),
            Junction::Spelt(_, name) if name == spelt::PROCESS => format!("{from} may start {to}"),
            Junction::Spelt(_, name) if name == spelt::BROWSER => {
                format!("{from} drives a browser")
            }
            Junction::Spelt(_, name) if name.contains(' ') => {
                format!("the {name} in {from} may lead to {to}")
            }
            Junction::Spelt(_, name) => format!("`{name}` in {from} may name {to}"),
        }
    }
}
