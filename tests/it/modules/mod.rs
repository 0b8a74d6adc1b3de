//! Which file each import names.

mod node;
mod packages;
mod python;
mod tsconfig;
mod updates;

use crate::fixture::Fixture;

/// Indexes `files`, in which each import ends with a comment `-> target`, or `-> none`.
#[track_caller]
fn check(files: &str) -> Fixture {
    let project = Fixture::new(files);
    assert_eq!(links(&project), expected_links(files));
    project
}

fn links(project: &Fixture) -> String {
    project.rows(
        "SELECT DISTINCT path || ':' || line, '->', ifnull(target_path, 'none') FROM v_imports
         ORDER BY path, line, target_path",
    )
}

fn expected_links(files: &str) -> String {
    let mut links = Vec::new();
    for file in files.split("\n--- ").skip(1) {
        let path = file.lines().next().unwrap();
        for (line, text) in file.lines().enumerate() {
            links.extend(text.split_once(" -> ").map(|(_, target)| (path, line, target)));
        }
    }
    links.sort_unstable();
    links.iter().map(|(path, line, target)| format!("{path}:{line} -> {target}\n")).collect()
}

fn problems(project: &Fixture) -> String {
    project
        .rows("SELECT path, line, message FROM v_diagnostics WHERE kind = 'config' ORDER BY 1, 2")
}
