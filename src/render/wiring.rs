//! Routes, and the ways between two nodes.

use cairn_index::query::routes::Routes;
use cairn_index::query::trace::{Step, Trace};

use super::Surface;
use super::words::{caveats, counted, left_out, line, name_in};

pub(crate) const DEFAULT_ROUTES: usize = 200;
pub(crate) const DEFAULT_WAYS: usize = 3;
pub(crate) const NO_WAY: &str = "no known edges lead from the first to the second";

pub(crate) fn routes_text(routes: &Routes, is_filtered: bool, surface: Surface) -> String {
    let mut text = line(match routes.results.len() + routes.omitted {
        0 if is_filtered => "no route has those words".to_owned(),
        0 => "no route was found; a rule file in .cairn/frameworks can add a framework".to_owned(),
        count => counted(count, "route"),
    });
    for route in &routes.results {
        let (method, pattern, handler) = (&route.method, &route.pattern, &route.handler);
        let file = route.node_id.split([':', '#']).nth(1).filter(|&file| file != route.path);
        let handler = file.map_or(handler.clone(), |file| format!("{file}#{handler}"));
        text += &line(format!("{method} {pattern} {}:{} {handler}", route.path, route.line));
    }
    text + &left_out(routes.omitted, surface) + &caveats(&routes.caveats, surface)
}

/// `absent` is said if there is no way.
pub(crate) fn trace_text(trace: &Trace, absent: &str, surface: Surface) -> String {
    let ways = trace.results.iter().map(|way| way.steps.iter().enumerate().map(row).collect());
    let ways: Vec<String> = ways.collect();
    let text = if ways.is_empty() { line(absent) } else { ways.join("\n") };
    text + &caveats(&trace.caveats, surface)
}

fn row((position, step): (usize, &Step)) -> String {
    let Step { node_id, path, kind, detail, .. } = step;
    let place = match node_id.starts_with("file:") {
        true => path.clone(),
        false => format!("{path}:{} {}", step.line, name_in(node_id)),
    };
    line(match (position, detail) {
        (0, None) => place,
        (0, Some(detail)) => format!("{place} [{kind}: {detail}]"),
        (_, None) => format!("  {kind} {place}"),
        (_, Some(detail)) => format!("  {kind} {place} [{detail}]"),
    })
}
