//! What depends on a target or on a change, and which tests reach it.

mod changes;
mod diff;
mod tests;
mod walk;

use rustc_hash::FxHashSet;
use serde::Serialize;

use self::walk::Walk;
use crate::Result;
use crate::graph::Graph;

/// Where a search for dependants starts.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Subject<'a> {
    /// A target or a folder, with everything that is declared in it.
    Target(&'a str),
    /// What differs between a git revision and the working tree, or across `A..B` or `A...B`.
    Diff(&'a str),
}

/// The dependants of a [`Subject`], or the tests among them.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Impact {
    /// The ids of what the target names, or of what the diff changes.
    pub subjects: Vec<String>,
    /// Changed files that are not indexed, so that their effect is unknown.
    pub unindexed: Vec<String>,
    /// Nearest first, source before tests, and then by path and line.
    pub results: Vec<Dependant>,
    /// How many results did not fit the limit.
    pub omitted: usize,
    /// The files of all results, omitted ones included, nearest first.
    #[serde(skip)]
    pub paths: Vec<String>,
}

/// A file or a symbol that a change to the subject can affect.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Dependant {
    /// The file, relative to the root.
    pub path: String,
    /// The line of its name.
    pub line: u32,
    /// Its id.
    pub node_id: String,
    /// How many steps lead from the subject to it.
    pub depth: u32,
    /// The ids along one shortest way, from the subject up to the last one before this.
    pub via: Vec<String>,
}

pub(crate) fn impact(
    graph: Graph,
    subject: Subject<'_>,
    max_depth: u32,
    limit: usize,
) -> Result<Impact> {
    let (walk, impact) = walk_from(graph, subject, max_depth)?;
    let found: Vec<_> = walk.reached().filter(|&step| walk.depth(step) > 0).collect();
    Ok(impact.with_results(&walk, &found, &found[..found.len().min(limit)]))
}

pub(crate) fn tests(
    graph: Graph,
    subject: Subject<'_>,
    max_depth: u32,
    limit: usize,
) -> Result<Impact> {
    let (walk, impact) = walk_from(graph, subject, max_depth)?;
    let found = tests::among(graph, &walk)?;
    Ok(impact.with_results(&walk, &found, &tests::spread(&walk, &found, limit)))
}

fn walk_from<'i>(
    graph: Graph<'i>,
    subject: Subject<'_>,
    max_depth: u32,
) -> Result<(Walk<'i>, Impact)> {
    let mut walk = Walk::new(graph);
    let (subjects, unindexed) = match subject {
        Subject::Target(target) => {
            let targets = graph.resolve_target_or_folder(target)?;
            graph.with_members(&targets)?.into_iter().for_each(|symbol| walk.start_at(symbol));
            (targets.into_iter().map(|target| target.node_id).collect(), Vec::new())
        }
        Subject::Diff(revisions) => diff::start(graph, revisions, &mut walk)?,
    };
    walk.run(max_depth)?;
    Ok((walk, Impact { subjects, unindexed, results: Vec::new(), omitted: 0, paths: Vec::new() }))
}

impl Impact {
    fn with_results(self, walk: &Walk<'_>, found: &[usize], shown: &[usize]) -> Self {
        let dependant = |&step: &usize| {
            let symbol = walk.symbol(step);
            Dependant {
                path: symbol.path.clone(),
                line: symbol.line,
                node_id: symbol.node_id.clone(),
                depth: walk.depth(step),
                via: walk.way_to(step),
            }
        };
        let mut files = FxHashSet::default();
        let symbols = found.iter().map(|&step| walk.symbol(step));
        Self {
            results: shown.iter().map(dependant).collect(),
            omitted: found.len() - shown.len(),
            paths: symbols.filter(|s| files.insert(s.key.file())).map(|s| s.path.clone()).collect(),
            ..self
        }
    }
}
