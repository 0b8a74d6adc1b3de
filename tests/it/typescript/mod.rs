//! What is read from TypeScript and JavaScript.

mod grammar;
mod names;
mod receivers;
mod symbols;

use crate::fixture::Fixture;

/// Checks the calls that are marked in `files`, as in `cart.total(); // total -> Cart.total`.
///
/// A target is a qualified name, with its path if it is in another file, or `-` for none.
#[track_caller]
fn check_calls(files: &str) {
    let found = Fixture::new(files).rows(
        "SELECT path || ':' || line, callee_name, '->',
                replace(substr(target_id, 8), path || '#', '')
         FROM v_calls",
    );
    let (mut actual, mut expected) = (Vec::new(), Vec::new());
    for file in files.split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        for (line, code) in (1..).zip(text.lines()) {
            let Some((_, marks)) = code.split_once(" // ") else { continue };
            for mark in marks.split(", ") {
                let site = format!("{path}:{line} {} ->", mark.split_once(" ->").unwrap().0);
                actual.extend(found.lines().filter(|row| row.starts_with(&site)));
                expected.push(format!("{path}:{line} {mark}"));
            }
        }
    }
    let missing: Vec<_> = expected.iter().filter(|row| !actual.contains(&row.as_str())).collect();
    actual.retain(|row| !expected.iter().any(|wanted| wanted == row));
    assert!(!expected.is_empty(), "no call is marked");
    assert!(missing.is_empty() && actual.is_empty(), "expected {missing:#?}\nfound {actual:#?}");
}
