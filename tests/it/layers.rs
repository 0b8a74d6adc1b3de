//! cairn's own modules keep to the order of `docs/architecture.md`, as cairn itself sees them.

use std::path::Path;

use crate::fixture::Fixture;

/// A module may use those on lower rows.
const ROWS: &[&[&str]] = &[
    &["main"],
    &["cli"],
    &["mcp"],
    &["render"],
    &["api"],
    &["export"],
    &["reuse", "conventions", "describe", "setup"],
    &["query"],
    &["semantic"],
    &["graph"],
    &["index"],
    &["store"],
    &["resolve"],
    &["extract"],
    &["scan", "authored"],
    &["project"],
    &["git"],
    &["edge", "error", "hash", "language", "route", "text", "words"],
];

/// The top-level module of a path in `src/`.
fn module(path: &str) -> &str {
    path.split(['/', '.']).nth(1).unwrap()
}

fn row(module: &str) -> usize {
    ROWS.iter().position(|row| row.contains(&module)).unwrap_or_else(|| panic!("place `{module}`"))
}

fn own_source() -> Fixture {
    let (root, copy) = (Path::new(env!("CARGO_MANIFEST_DIR")), Fixture::new(""));
    let sources = ignore::Walk::new(root.join("src")).map(|entry| entry.unwrap().into_path());
    for path in sources.filter(|path| path.is_file()).chain([root.join("Cargo.toml")]) {
        let name = path.strip_prefix(root).unwrap().to_str().unwrap();
        copy.write(name, std::fs::read(&path).unwrap());
    }
    copy
}

#[test]
fn modules_use_only_lower_ones_and_only_two_hold_sql() {
    let source = own_source();
    let uses = source.rows(
        "SELECT DISTINCT e.path, coalesce(s.path, substr(e.target_id, 6)) AS target
         FROM v_edges e LEFT JOIN v_symbols s ON s.node_id = e.target_id
         WHERE e.path <> 'src/lib.rs' AND target NOT IN ('src/lib.rs', 'src/main.rs')
           AND e.kind NOT IN ('overrides', 'constructs')",
    );
    let pairs = Vec::from_iter(uses.lines().map(|line| line.split_once(' ').unwrap()));
    assert!(pairs.contains(&("src/cli/session.rs", "src/index/mod.rs")), "uses are found");
    let is_upward = |&&(user, used): &&(&str, &str)| {
        module(user) != module(used) && row(module(user)) >= row(module(used))
    };
    let upward = Vec::from_iter(pairs.iter().filter(is_upward));
    assert!(upward.is_empty(), "{upward:#?}");

    let users = source.stored_rows("SELECT path FROM v_imports WHERE specifier GLOB 'rusqlite*'");
    let mut modules = Vec::from_iter(users.lines().map(module));
    modules.sort_unstable();
    modules.dedup();
    // `error` converts SQLite's errors, and `semantic` has a database of its own.
    modules.retain(|module| !["error", "semantic"].contains(module));
    assert_eq!(modules, ["graph", "store"]);
}
