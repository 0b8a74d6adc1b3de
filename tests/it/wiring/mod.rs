//! Routes, requests and entries, for the frameworks that `tests/cases/` has no case of.

mod requests;
mod routes;
mod rules;

use crate::fixture::Fixture;

fn routes(project: &Fixture) -> String {
    project.rows("SELECT method, pattern, substr(handler_id, instr(handler_id, '#') + 1) FROM v_routes ORDER BY 2, 1")
}

/// Each edge of `kind`, by the names of its ends.
fn edges(project: &Fixture, kind: &str) -> String {
    project.rows(&format!(
        "SELECT DISTINCT substr(source_id, instr(source_id, '#') + 1), '->', substr(target_id, instr(target_id, '#') + 1)
         FROM v_edges WHERE kind = '{kind}' ORDER BY 1, 3"
    ))
}
