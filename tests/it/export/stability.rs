//! The same tree gives the same bytes, and a small edit a small diff.

use std::collections::BTreeMap;

use super::{FORMATS, SHOP};
use crate::fixture::Fixture;

const MORE: &str = r#"
--- README.md
# Shop
--- ui/Button.tsx
export const Button = () => <button />;
--- admin/Button.tsx
export default function Button() { return <form><input /></form>; }
--- api/app.py
from flask import Flask
app = Flask(__name__)
@app.route("/é")
def home(): return broken(
--- tests/cart.test.ts
import { total } from "../src/cart";
test("totals", () => total(1));
"#;

fn exported(project: &Fixture, threads: &str) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for format in FORMATS {
        let mut export = project.command(&["export", "--format", format]);
        export.env("RAYON_NUM_THREADS", threads).assert().success();
        let listing = project.read(&format!(".cairn/export/{format}/.cairn-export"));
        for path in listing.lines().skip(1).chain([".cairn-export"]) {
            let path = format!("{format}/{path}");
            files.insert(path.clone(), project.read(&format!(".cairn/export/{path}")));
        }
    }
    files
}

fn tree() -> String {
    let many = (0..40).map(|n| format!("--- lib/m{n}.ts\nexport function f{n}() {{}}\n"));
    [SHOP.to_owned(), MORE.to_owned()].into_iter().chain(many).collect()
}

#[test]
fn folder_threads_and_line_ends_change_no_byte() {
    let windows = Fixture::new(&tree());
    for path in tree().lines().filter_map(|line| line.strip_prefix("--- ")) {
        windows.write(path, format!("\u{FEFF}{}", windows.read(path).replace('\n', "\r\n")));
    }
    let expected = exported(&Fixture::new(&tree()), "1");
    assert!(expected.len() > 50);
    assert_eq!(exported(&Fixture::new(&tree()), "8"), expected);
    assert_eq!(exported(&windows, "8"), expected);
}

#[test]
fn the_history_of_updates_changes_no_byte() {
    let project =
        Fixture::new(&format!("{MORE}--- src/cart.ts\nexport class Gone {{}}\n--- a.py\nx = 1"));
    exported(&project, "2");
    project.remove("a.py");
    let fresh = Fixture::new(&tree());
    for path in tree().lines().rev().filter_map(|line| line.strip_prefix("--- ")) {
        project.write(path, fresh.read(path));
    }
    assert_eq!(exported(&project, "2"), exported(&fresh, "2"));
}

#[test]
fn an_appended_function_changes_only_its_file_totals_and_digests() {
    let project = Fixture::new(&tree());
    let before = exported(&project, "2");
    project.write("src/money.ts", project.read("src/money.ts") + "export function round() {}\n");
    let mut lost = String::new();
    for (path, text) in exported(&project, "2") {
        let mut kept: Vec<_> = text.lines().map(|line| line.trim_end_matches(',')).collect();
        for line in before[&path].lines().map(|line| line.trim_end_matches(',')) {
            match kept.iter().position(|&other| other == line) {
                Some(at) => _ = kept.remove(at),
                None => lost += &format!("{path}: {}\n", line.split(':').next().unwrap().trim()),
            }
        }
    }
    insta::assert_snapshot!(lost, @r#"
    graph/code-graph.json: "nodeCount"
    graph/code-graph.json: "edgeCount"
    graph/code-graph.json: "symbolNodeCount"
    graph/manifest.json: "symbolCount"
    graph/manifest.json: "edgeCount"
    graph/symbol-index.json: "symbolCount"
    graph/symbol-index.json: "lineCount"
    intel/meta.json: "symbols"
    manifest/files/src/money.ts.meta: Lines
    manifest/files/src/money.ts.meta: Hash
    manifest/systems/system-src.md: | src/money.ts | 3 |  | addTax |
    reuse/project-index.json: "inventory_sha256"
    reuse/project-index.json: "sha256"
    reuse/project-index.json: "bytes"
    reuse/project-index.json: "symbols"
    reuse/project-index.json: "functions_and_hooks"
    "#);
}
