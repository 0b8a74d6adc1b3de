//! The HTTP routes of the project.

use serde::Serialize;

use super::caveat::{Caveat, CaveatKind};
use crate::Result;
use crate::graph::{Endpoint, Graph};
use crate::text::counted;

/// The routes that fit a filter.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Routes {
    /// By pattern, and then by method.
    pub results: Vec<Route>,
    /// How many routes did not fit the limit.
    pub omitted: usize,
    /// Why there may be more.
    pub caveats: Vec<Caveat>,
}

/// A row of `v_routes`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Route {
    /// The whole path, with each parameter as `{name}`.
    pub pattern: String,
    /// In capitals, or `*` for any.
    pub method: String,
    /// The file that registers it.
    pub path: String,
    /// The line that registers it.
    pub line: u32,
    /// The id of the handler.
    pub node_id: String,
    /// The qualified name of the handler.
    pub handler: String,
    /// The name of the rules that found it.
    pub framework: String,
}

pub(crate) fn routes(graph: Graph, text: &str, limit: usize) -> Result<Routes> {
    let mut results = all(graph)?;
    let words = Vec::from_iter(text.split_whitespace().map(str::to_lowercase));
    results.retain(|Route { method, pattern, node_id, .. }| {
        let searched = format!("{method} {pattern} {node_id}").to_lowercase();
        words.iter().all(|word| searched.contains(word))
    });
    let omitted = results.len().saturating_sub(limit);
    results.truncate(limit);
    let caveats = unlisted(graph)?.into_iter().chain(super::caveat::of_wiring(graph)?).collect();
    Ok(Routes { results, omitted, caveats })
}

pub(crate) fn all(graph: Graph) -> Result<Vec<Route>> {
    let mut routes = Vec::new();
    for Endpoint { method, pattern, file, line, handler, framework, .. } in graph.endpoints()? {
        let Some((pattern, handler)) = pattern.zip(handler) else { continue };
        let (path, handler) = (graph.symbol(file)?.path, graph.symbol(handler)?);
        let (handler, node_id) = (handler.label().to_owned(), handler.node_id);
        routes.push(Route { pattern, method, path, line, node_id, handler, framework });
    }
    routes.sort();
    routes.dedup();
    Ok(routes)
}

fn unlisted(graph: Graph) -> Result<Option<Caveat>> {
    let endpoints = graph.endpoints()?;
    let mut unknown = Vec::from_iter(
        endpoints.iter().filter(|it| it.template.contains('*') && it.handler.is_some()),
    );
    unknown.dedup_by_key(|endpoint| (endpoint.file, endpoint.line));
    let Some(first) = unknown.first() else { return Ok(None) };
    let (count, path) = (counted(unknown.len(), "route"), graph.symbol(first.file)?.path);
    let message = format!(
        "{count} left out, whose path or prefix is not in the source, as at {path}:{}",
        first.line
    );
    Ok(Some(Caveat::new(CaveatKind::UnknownPath, message)))
}
