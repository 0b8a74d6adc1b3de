//! All that *may* run: the edges of the index, and the steps that no edge can show.
//!
//! `tests` and `unused` share this web. It is worked out when asked, and is never stored. A step by
//! name leads to a member only for those starts that also reach the member's class, as in rapid type
//! analysis, so each node carries the set of starts that reach it.

mod arcs;
mod flow;
mod nodes;
mod spelt;
mod structure;
mod ways;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::flow::Reach;
pub(crate) use self::nodes::{Nodes, SourceFile};
pub(crate) use self::spelt::Dictionary;
pub(crate) use self::ways::Ways;
use crate::Result;
use crate::edge::EdgeKind;
use crate::edge::spelt::{BROWSER, PROCESS};
use crate::graph::{Endpoint, Entry, Graph};
use crate::language::Family;
use crate::resolve::Packages;
use crate::scan::Role;

/// A position among the symbols, or after them among the junctions.
pub(crate) type Id = u32;

/// Why one node may lead to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// An edge of the index.
    Edge(EdgeKind),
    /// To a junction, and from there on.
    Junction,
    /// From a symbol to its class or its file.
    Within,
    /// From a function or a value to what is declared in it.
    Declares,
    /// From a file to what runs when it is loaded.
    Loads,
    /// From a class to what runs without being named.
    Implicit,
    /// To what a decorator may have put anywhere.
    Decorated,
    /// From a member to one that overrides it.
    Override,
    /// From a test file to all that it declares or inherits.
    Runs,
}

/// A node that is no symbol, where many ways meet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Junction {
    /// The members of a name. A `*` in it stands for any text.
    Name(Family, String),
    /// What a string or a macro's token may name. See [`crate::edge::spelt`].
    Spelt(Family, String),
    /// All that a file exports.
    Exports(Id),
    /// The files of a folder that is one package.
    Folder(String),
    /// What is loaded for every test of the package in a folder.
    Ambient(Family, String),
}

#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub from: Id,
    pub to: Id,
    /// What a start must reach as well, for this arc to count for it.
    pub guard: Option<Id>,
    pub link: Link,
}

pub(crate) struct Web {
    pub nodes: Nodes,
    pub entries: Vec<Entry>,
    pub packages: Packages,
    pub endpoints: Vec<Endpoint>,
    /// The templates that read members.
    pub templates: BTreeSet<Id>,
    /// The symbols that ask another object for a member by a name that is not known.
    pub computing: Vec<Id>,
    junctions: Vec<Junction>,
    junction_ids: FxHashMap<Junction, Id>,
    arcs: Vec<Arc>,
    /// Each class with each of its bases, in order.
    bases: Vec<(Id, Id)>,
    /// The symbols that make calls as their file is loaded.
    active: FxHashSet<Id>,
    overriding: FxHashSet<Id>,
}

impl Web {
    pub(crate) fn load(graph: Graph) -> Result<Self> {
        let _span = tracing::debug_span!("web").entered();
        let (junctions, junction_ids, arcs, bases, active, overriding) = Default::default();
        let mut web = Self {
            nodes: Nodes::load(graph)?,
            entries: graph.entries()?,
            packages: graph.packages()?,
            endpoints: graph.endpoints()?,
            templates: BTreeSet::new(),
            computing: Vec::new(),
            junctions,
            junction_ids,
            arcs,
            bases,
            active,
            overriding,
        };
        web.add_edges(graph)?;
        web.add_imports(graph)?;
        web.add_structure();
        web.add_junction_arcs();
        Ok(web)
    }

    fn len(&self) -> usize {
        self.nodes.len() + self.junctions.len()
    }

    pub(crate) fn junction_at(&self, id: Id) -> Option<&Junction> {
        self.junctions.get((id as usize).checked_sub(self.nodes.len())?)
    }

    /// Whether any arc leads to `id`.
    pub(crate) fn is_used(&self, id: Id) -> bool {
        self.arcs.iter().any(|arc| arc.to == id)
    }

    /// Whether loading the file of `id` runs any of its own code.
    pub(crate) fn acts_on_loading(&self, id: Id) -> bool {
        self.active.contains(&id)
    }

    /// Whether this replaces or implements a member, which it cannot be deleted without.
    pub(crate) fn overrides(&self, id: Id) -> bool {
        self.overriding.contains(&id)
    }

    /// Whether some code takes all that a file exports, rather than names.
    pub(crate) fn is_taken_whole(&self, file: Id) -> bool {
        self.junction_ids
            .get(&Junction::Exports(file))
            .is_some_and(|&exports| self.is_used(exports))
    }

    /// Returns a function that lists what a file exports, through any chain of re-exports.
    pub(crate) fn exports(&self) -> impl Fn(Id) -> Vec<Id> + Sync {
        let mut next = FxHashMap::<Id, Vec<Id>>::default();
        for arc in &self.arcs {
            if matches!(self.junction_at(arc.from), Some(Junction::Exports(_))) {
                next.entry(arc.from).or_default().push(arc.to);
            }
        }
        move |file| {
            let start = self.junction_ids.get(&Junction::Exports(file)).copied();
            let (mut pending, mut seen) = (Vec::from_iter(start), BTreeSet::new());
            while let Some(id) = pending.pop() {
                pending.extend(next.get(&id).into_iter().flatten().filter(|&&to| seen.insert(to)));
            }
            seen.into_iter().filter(|&id| self.junction_at(id).is_none()).collect()
        }
    }

    /// The code of tests that starts a process or drives a browser.
    pub(crate) fn tests_with_processes(&self) -> Vec<Id> {
        let is_outside = |id| matches!(self.junction_at(id), Some(Junction::Spelt(_, name)) if [PROCESS, BROWSER].contains(&&**name));
        let starters = self.arcs.iter().filter(|arc| is_outside(arc.to)).map(|arc| arc.from);
        starters.filter(|&id| self.nodes.file(id).role == Role::Test).collect()
    }

    /// The junction of the unresolved uses of a name, if there are any.
    pub(crate) fn uses_of_name(&self, family: Family, name: &str) -> Option<Id> {
        self.junction_ids.get(&Junction::Name(family, name.to_owned())).copied()
    }

    fn junction(&mut self, junction: Junction) -> Id {
        let next = self.len() as Id;
        *self.junction_ids.entry(junction).or_insert_with_key(|junction| {
            self.junctions.push(junction.clone());
            next
        })
    }

    fn add(&mut self, from: Id, to: Id, link: Link) {
        self.add_if(from, to, None, link);
    }

    fn add_if(&mut self, from: Id, to: Id, guard: Option<Id>, link: Link) {
        let is_repeated =
            self.arcs.last().is_some_and(|it| (it.from, it.to, it.guard) == (from, to, guard));
        if from != to && !is_repeated {
            self.arcs.push(Arc { from, to, guard, link });
        }
    }

    fn add_to_junction(&mut self, from: Id, junction: Junction) {
        let junction = self.junction(junction);
        self.add(from, junction, Link::Junction);
    }
}

/// The positions of some items, grouped by a node.
struct Groups {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Groups {
    /// `start`, and all that following the groups from it leads to.
    fn closure(&self, start: Id) -> Vec<Id> {
        let (mut found, mut seen, mut next) = (vec![start], FxHashSet::from_iter([start]), 0);
        while let Some(&known) = found.get(next) {
            next += 1;
            found.extend(self.of(known).iter().filter(|&&other| seen.insert(other)));
        }
        found
    }

    fn new(nodes: usize, pairs: impl Iterator<Item = (Id, u32)> + Clone) -> Self {
        let mut starts = vec![0; nodes + 2];
        pairs.clone().for_each(|(node, _)| starts[node as usize + 2] += 1);
        (1..starts.len()).for_each(|position| starts[position] += starts[position - 1]);
        let mut items = vec![0; starts[nodes + 1] as usize];
        for (node, item) in pairs {
            let next = &mut starts[node as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        Self { starts, items }
    }

    fn of(&self, node: Id) -> &[u32] {
        &self.items[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

impl Web {
    /// The files in which a runner finds tests, by path, each with the nodes that running it starts at.
    pub(crate) fn test_files(&self) -> (Vec<&SourceFile>, Vec<Vec<Id>>) {
        let files = Vec::from_iter(self.nodes.files.iter().filter(|file| file.has_tests));
        let starts = files.iter().map(|file| {
            let is_start = |&id: &Id| {
                file.role == Role::Test
                    || id == file.id()
                    || self.nodes.is_case(id)
                    || self.is_in_test_module(id)
            };
            file.ids.clone().filter(is_start).collect()
        });
        let starts = starts.collect();
        (files, starts)
    }

    /// Whether this is, or stands in, the `mod tests` of a source file.
    pub(crate) fn is_in_test_module(&self, id: Id) -> bool {
        self.nodes.file(id).family == Some(Family::Rust)
            && matches!(self.nodes.label(id).split('.').next(), Some("test" | "tests"))
    }
}
