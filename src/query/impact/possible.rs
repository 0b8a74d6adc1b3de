//! The tests that the web of all that may run leads to.

use rustc_hash::FxHashSet;

use super::Dependant;
use crate::Result;
use crate::graph::{Graph, Key};
use crate::query::reach::{Arc, Id, Reach, SourceFile, Ways, Web};

/// A test, or a test file as a whole, that is selected although no edges lead to it.
pub(super) struct Candidate<'w> {
    pub file: &'w SourceFile,
    pub id: Id,
    pub grounds: Grounds,
}

pub(super) enum Grounds {
    /// The test file at this position may reach an end.
    Reaches(usize),
    Stated(String),
}

/// Which test files reach which of some ends.
pub(super) struct Possible<'w> {
    web: &'w Web,
    pub files: Vec<&'w SourceFile>,
    starts: Vec<Vec<Id>>,
    reach: Reach,
    ways: Ways<'w>,
    ends: Vec<Id>,
}

impl<'w> Possible<'w> {
    pub(super) fn new(web: &'w Web, ends: Vec<Id>) -> Self {
        let (files, starts) = web.test_files();
        let reach = Reach::new(web, &starts, Some(&ends));
        Self { web, files, starts, reach, ways: Ways::new(web), ends }
    }

    pub(super) fn reaches(&self, file: usize, ends: &[Id]) -> bool {
        ends.iter().any(|&end| self.reach.has(end, file))
    }

    /// For each file, whether its way to an end may lie through another process, which no record sees.
    pub(super) fn leaving_process(&self) -> Vec<bool> {
        let starters = self.web.tests_with_processes();
        (0..self.files.len()).map(|file| self.reaches(file, &starters)).collect()
    }

    /// The symbols from which one step may lead to an end.
    pub(super) fn next_to_ends(&mut self) -> Vec<Key> {
        let is_junction = |id| self.web.junction_at(id).is_some();
        let ends = FxHashSet::from_iter(&self.ends);
        self.ways.search(
            &self.ends,
            |arc| is_junction(arc.to) || ends.contains(&arc.to),
            |_| false,
        );
        let near = self.ways.found.iter().filter(|id| !is_junction(**id) && !ends.contains(id));
        near.map(|&id| self.web.nodes[id].key).collect()
    }

    /// The tests of the files that are `wanted`, the nearest first. A file in which none is singled out
    /// stands for all of them.
    pub(super) fn candidates(&mut self, wanted: &[bool], max_depth: u32) -> Vec<Candidate<'w>> {
        self.ways.search(&self.ends, |_| true, |_| false);
        let nodes = &self.web.nodes;
        let mut is_represented = vec![false; self.files.len()];
        let mut found = Vec::new();
        for &id in self.ways.found.iter().filter(|&&id| (id as usize) < nodes.len()) {
            let file = nodes.file(id);
            let position = self.files.binary_search_by_key(&file.id(), |it| it.id()).ok();
            let Some(position) = position.filter(|&it| wanted[it] && nodes.is_case(id)) else {
                continue;
            };
            let mut way = self.ways.from(id).peekable();
            // What all the tests of a file share is said once, of the file.
            let is_own = way.peek().is_none_or(|first| first.to != file.id());
            let (mut depth, mut is_open) = (0, true);
            for arc in way {
                depth += u32::from((arc.to as usize) < nodes.len());
                is_open &= self.is_open(&arc, position);
            }
            if is_own && is_open && depth <= max_depth {
                is_represented[position] = true;
                found.push(Candidate { file, id, grounds: Grounds::Reaches(position) });
            }
        }
        for (position, &file) in self.files.iter().enumerate() {
            let is_near =
                || max_depth == u32::MAX || self.ways.from(file.id()).count() as u32 <= max_depth;
            if wanted[position] && !is_represented[position] && is_near() {
                found.push(Candidate { file, id: file.id(), grounds: Grounds::Reaches(position) });
            }
        }
        found
    }

    fn is_open(&self, arc: &Arc, file: usize) -> bool {
        self.reach.has(arc.from, file) && arc.guard.is_none_or(|guard| self.reach.has(guard, file))
    }

    /// The tests must come before the whole files, each of which takes a search of its own.
    pub(super) fn explain(&mut self, graph: Graph, candidate: &Candidate<'w>) -> Result<Dependant> {
        let nodes = &self.web.nodes;
        let (steps, stated) = match candidate.grounds {
            Grounds::Stated(ref reason) => (Vec::new(), Some(reason.clone())),
            Grounds::Reaches(_) if candidate.id != candidate.file.id() => {
                (self.web.steps(self.ways.from(candidate.id)), None)
            }
            Grounds::Reaches(file) => {
                let (reach, starts) = (&self.reach, &self.starts[file]);
                let is_open = |arc: &Arc| {
                    reach.has(arc.from, file) && arc.guard.is_none_or(|it| reach.has(it, file))
                };
                let start =
                    self.ways.search(&self.ends, is_open, |id| starts.binary_search(&id).is_ok());
                (start.map(|start| self.web.steps(self.ways.from(start))).unwrap_or_default(), None)
            }
        };
        let symbol = graph.symbol(nodes[candidate.id].key)?;
        let via = steps
            .iter()
            .rev()
            .map(|&(id, ..)| Ok(graph.node_id(nodes[id].key)?.unwrap_or_default()));
        let doubt = steps.iter().rev().find_map(|(.., doubt)| doubt.clone());
        Ok(Dependant {
            path: symbol.path,
            line: symbol.line,
            node_id: symbol.node_id,
            depth: steps.len() as u32,
            via: via.collect::<Result<_>>()?,
            certain: false,
            doubt: stated
                .or(doubt)
                .or_else(|| Some("the file inherits or shares what runs it".to_owned())),
        })
    }
}
