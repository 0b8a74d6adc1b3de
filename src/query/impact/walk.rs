//! A breadth-first walk from symbols to those that depend on them.
//!
//! It follows symbols. A file that is reached on the way leads no further, or every barrel would
//! tie all its exports to all its importers.

use std::iter::successors;

use rustc_hash::FxHashSet;

use super::{Dependant, Origin};
use crate::edge::{Confidence, EdgeKind, EntryKind};
use crate::graph::{Graph, Key, Mention, Mentions, Symbol};
use crate::{Result, SymbolKind};

pub(super) struct Walk<'i> {
    graph: Graph<'i>,
    purpose: Purpose,
    /// By depth. A step is known by its position here.
    steps: Vec<Step>,
    seen: FxHashSet<(Key, Part)>,
    /// Steps of depth 1 that the index cannot find by itself.
    grafts: Vec<(usize, Key)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Impact,
    /// To register a handler is not to run it.
    Tests,
    /// Nor is it certain which of its commands a group runs.
    CertainTests,
}

struct Step {
    symbol: Symbol,
    part: Part,
    depth: u32,
    previous: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    Affected,
    /// A base member, which is not affected itself, but whose callers may run an override that is.
    Overridden,
    /// A symbol of another revision.
    Deleted,
}

impl<'i> Walk<'i> {
    pub(super) fn new(
        graph: Graph<'i>,
        origin: &Origin,
        purpose: Purpose,
        max_depth: u32,
    ) -> Result<Self> {
        let _span = tracing::debug_span!("walk").entered();
        let (steps, seen, grafts) = Default::default();
        let mut walk = Self { graph, purpose, steps, seen, grafts };
        origin.symbols.iter().for_each(|symbol| walk.start_at(symbol.clone()));
        for (symbol, dependants) in &origin.deleted {
            walk.start_at_deleted(symbol.clone(), dependants);
        }
        walk.run(max_depth)?;
        Ok(walk)
    }

    fn start_at(&mut self, symbol: Symbol) {
        if self.seen.insert((symbol.key, Part::Affected)) {
            self.steps.push(Step { symbol, part: Part::Affected, depth: 0, previous: None });
        }
    }

    fn start_at_deleted(&mut self, symbol: Symbol, dependants: &[Key]) {
        self.grafts.extend(dependants.iter().map(|&key| (self.steps.len(), key)));
        self.steps.push(Step { symbol, part: Part::Deleted, depth: 0, previous: None });
    }

    fn run(&mut self, max_depth: u32) -> Result<()> {
        let mut level = 0..self.steps.len();
        for depth in 1..=max_depth {
            let grafts = self.grafts.drain(..);
            let mut found: Vec<_> = grafts.map(|(step, key)| (step, key, Part::Affected)).collect();
            for step in level.clone() {
                found.extend(self.next(step)?.into_iter().map(|(key, part)| (step, key, part)));
            }
            for (previous, key, part) in found {
                if self.seen.insert((key, part)) {
                    let symbol = self.graph.symbol(key)?;
                    self.steps.push(Step { symbol, part, depth, previous: Some(previous) });
                }
            }
            level = level.end..self.steps.len();
            if level.is_empty() {
                break;
            }
            self.steps[level.clone()].sort_by(|a, b| a.rank().cmp(&b.rank()));
        }
        Ok(())
    }

    /// The steps whose symbols are affected, nearest first.
    pub(super) fn reached(&self) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter(|&step| self.steps[step].part == Part::Affected)
    }

    pub(super) fn symbol(&self, step: usize) -> &Symbol {
        &self.steps[step].symbol
    }

    pub(super) fn depth(&self, step: usize) -> u32 {
        self.steps[step].depth
    }

    pub(super) fn dependant(&self, step: usize) -> Dependant {
        let Symbol { path, line, node_id, .. } = self.symbol(step);
        let (path, node_id, via) = (path.clone(), node_id.clone(), self.way_to(step));
        Dependant {
            path,
            line: *line,
            node_id,
            depth: self.depth(step),
            via,
            certain: true,
            doubt: None,
        }
    }

    fn way_to(&self, step: usize) -> Vec<String> {
        let back = successors(self.steps[step].previous, |&step| self.steps[step].previous);
        let mut way: Vec<_> = back.map(|step| self.symbol(step).node_id.clone()).collect();
        way.reverse();
        way
    }

    fn next(&self, step: usize) -> Result<Vec<(Key, Part)>> {
        let Step { symbol, part, depth, .. } = &self.steps[step];
        let graph = self.graph;
        let users = match part {
            Part::Deleted => return Ok(Vec::new()),
            // A template, and the declarations of a script, pass on all that happens to them.
            _ if symbol.key.is_file() && *depth > 0 && !is_go_between(symbol) => {
                return Ok(Vec::new());
            }
            Part::Overridden => virtual_users(graph, symbol.key)?,
            Part::Affected => dependants(graph, symbol, self.purpose)?,
        };
        let bases = graph
            .targets(symbol.key, EdgeKind::Overrides)?
            .into_iter()
            .map(|key| (key, Part::Overridden));
        Ok(users.into_iter().map(|key| (key, Part::Affected)).chain(bases).collect())
    }
}

impl Step {
    fn rank(&self) -> impl Ord {
        let Symbol { in_test_file, path, line, node_id, .. } = &self.symbol;
        (in_test_file, path, line, node_id, self.part)
    }
}

fn is_go_between(file: &Symbol) -> bool {
    matches!(&*file.language, "html" | "text") || file.path.contains(".d.")
}

/// What can run `symbol` in one step: by naming it, by importing its file, or as a part of itself.
pub(super) fn dependants(graph: Graph, symbol: &Symbol, purpose: Purpose) -> Result<Vec<Key>> {
    let mentions = graph.mentions(Mentions::Of(symbol.key))?.into_iter();
    if symbol.kind == SymbolKind::File {
        let importers = graph.importers(symbol.key)?.into_iter().map(|importer| importer.file);
        return Ok(importers.chain(mentions.map(|mention| mention.source)).collect());
    }
    let is_only_registered =
        |it: &Mention| purpose != Purpose::Impact && it.kind == EdgeKind::Registers;
    let runs_it = |it: &Mention| it.kind.is_use() || it.kind == EdgeKind::Constructs;
    let mut users = Vec::from_iter(mentions.filter(|it| runs_it(it) && !is_only_registered(it)));
    let is_trigger = |it: &Mention| it.kind == EdgeKind::Triggers;
    if purpose == Purpose::CertainTests
        && users.iter().any(is_trigger)
        && graph.entry_at(symbol.key)?.is_some_and(|entry| entry.kind == EntryKind::Command)
    {
        users.retain(|it| !is_trigger(it));
    }
    let mut owner = dependent_owner(graph, symbol)?;
    if owner.is_some() && purpose != Purpose::Impact && graph.is_handler(symbol.key)? {
        owner = None;
    }
    Ok(users.iter().map(|mention| mention.source).chain(owner).collect())
}

/// What names a member through a receiver, whose class may be a derived one.
fn virtual_users(graph: Graph, member: Key) -> Result<Vec<Key>> {
    let is_virtual = |it: &Mention| it.kind.is_use() && it.confidence != Some(Confidence::Exact);
    let users = graph.mentions(Mentions::Of(member))?.into_iter().filter(is_virtual);
    Ok(users.map(|mention| mention.source).collect())
}

/// The symbol around `symbol`, if using that one can run this one without naming it.
fn dependent_owner(graph: Graph, symbol: &Symbol) -> Result<Option<Key>> {
    let Some(owner) = symbol.parent.filter(|owner| !owner.is_file()) else { return Ok(None) };
    let depends = match graph.kind_of(owner)? {
        SymbolKind::Class => {
            let is_special = symbol.name.starts_with("__") && symbol.name.ends_with("__");
            symbol.kind == SymbolKind::Property || is_special
        }
        SymbolKind::Namespace | SymbolKind::Interface | SymbolKind::Section => false,
        _ => symbol.kind != SymbolKind::Test,
    };
    Ok(depends.then_some(owner))
}
