//! Finds the file that the name of a template stands for.

use rustc_hash::FxHashMap;

use super::{JoinedEdge, nearest};
use crate::edge::{EdgeKind, spelt};
use crate::resolve::wiring::Contribution;
use crate::resolve::{Files, NodeKey};
use crate::scan::template_names;

pub(super) fn edges(files: &Files, all: &[Contribution]) -> Vec<JoinedEdge> {
    let mut uses = all.iter().flat_map(|it| &it.templates).peekable();
    if uses.peek().is_none() {
        return Vec::new();
    }
    let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (file, path) in files.iter().chain(files.texts()) {
        template_names(path).for_each(|name| by_name.entry(name).or_default().push(file));
    }
    let mut edges = Vec::new();
    for (name, spot) in uses {
        let mut candidates =
            by_name.get(name.trim_start_matches("./")).cloned().unwrap_or_default();
        // A template that extends its own name means the one that it overrides.
        candidates.retain(|&file| file != spot.source.file);
        let is_only = candidates.len() == 1;
        if let [file] = nearest(files.path(spot.source.file), candidates, |&it| files.path(it))[..]
        {
            edges.push(JoinedEdge::written(*spot, EdgeKind::Renders, NodeKey { file, key: 0 }));
        }
        if !is_only {
            edges.push(JoinedEdge::spelt(*spot, [spelt::TEMPLATE, name].concat()));
        }
    }
    edges
}
