//! `.cairn/decisions.toml`: waivers, careful edits, and imports.

use insta::assert_snapshot;
use serde_json::json;

use super::gate::{RENAMED, TOTAL, findings};
use super::{SHOP, read_json};
use crate::fixture::Fixture;

const FILE: &str = ".cairn/decisions.toml";
const EXPORT: [&str; 5] = ["export", "--format", "reuse", "--out", ".selective-intelligence"];
const INDEX: &str = ".selective-intelligence/project-index.json";

#[test]
fn a_waiver_covers_its_paths_and_outlives_the_index() {
    let project = Fixture::new(&format!("--- a.js{TOTAL}\n--- b.js{TOTAL}"));
    project.run(&["reuse", "waive", "pi001", "./b.js", "--reason", "generated"]);
    project.remove(".cairn/index.db");
    assert_snapshot!(project.run(&["doctor", "--strict"]), @"ready: 0 errors, 0 warnings and 1 waived in 2 files");
    project.write("c.js", project.read("a.js"));
    assert_snapshot!(findings(&project), @"error PI001 3 files are identical [a.js,b.js,c.js]");
}

#[test]
fn a_baseline_does_not_cover_a_further_copy_in_the_same_file() {
    let project = Fixture::new(&format!("--- a.js{TOTAL}\n--- b.js{RENAMED}"));
    project.run(&["reuse", "waive", "--all"]);
    assert_snapshot!(project.read(FILE), @r#"
    # What this project has settled about reuse and conventions. Commit this file, and edit it by hand
    # or with `cairn reuse` and `cairn conventions feedback`, which keep comments.
    version = 1

    [[waiver]]
    code = "PI006"
    paths = [
        "a.js#total",
        "b.js#cost",
    ]
    reason = "baseline"
    "#);
    project.write("b.js", format!("\n\n{RENAMED}"));
    assert_eq!(findings(&project), "");
    project.write("b.js", RENAMED.to_owned() + &RENAMED.replace("cost", "again"));
    assert_snapshot!(findings(&project), @"warning PI006 3 functions are near copies (97% alike) [a.js,b.js]");
}

#[test]
fn a_waiver_must_name_one_finding() {
    let project = Fixture::new(
        "--- a.ts\nexport class A {}\nexport class B {}\n--- b.ts\nexport class B {}\nexport class A {}",
    );
    assert_snapshot!(project.exits(2, &["reuse", "waive", "PI002", "a.ts", "--reason", "x"]).1, @r"
    error: 2 findings fit; add a path or a name, or give --all
      2 files export the class `A`: a.ts, b.ts
      2 files export the class `B`: a.ts, b.ts
    ");
    assert_snapshot!(project.exits(2, &["reuse", "waive", "PI001", "--reason", "x"]).1, @"error: no open finding fits; `cairn doctor` lists them");
    project.run(&["reuse", "waive", "PI002", "B", "--reason", "x"]);
    assert_snapshot!(findings(&project), @"warning PI002 2 files export the class `A` [a.ts,b.ts]");
}

#[test]
fn edits_keep_comments_and_line_ends_and_add_nothing_twice() {
    let project = Fixture::new(SHOP);
    let text = "\u{FEFF}# Ours.\nversion = 1\n\n[[canonical]] # Agreed.\nkind = 'directory'\npath = './src/'\n\n\
                # Later.\n[[waiver]]\ncode = 'PI001'\npaths = []\nreason = 'x'\n";
    project.write(FILE, text.replace('\n', "\r\n"));
    for _ in 0..2 {
        project.run(&["reuse", "declare", "directory", "src"]);
        project.run(&[
            "reuse",
            "declare",
            "shared-symbol",
            "addTax",
            "--reason",
            "say \"no\"\n[[x]]",
        ]);
        project.run(&[
            "reuse",
            "decide",
            "extend",
            "tax",
            "--path",
            "src/money.ts",
            "--reason",
            "one rule",
        ]);
    }
    let text = project.read(FILE);
    assert!(!text.replace("\r\n", "").contains(['\r', '\n']), "{text:?}");
    assert_snapshot!(text.replace("\r\n", "\n"), @r#"
    # Ours.
    version = 1

    [[canonical]] # Agreed.
    kind = 'directory'
    path = './src/'

    [[canonical]]
    kind = "shared-symbol"
    path = "src/money.ts"
    name = "addTax"
    reason = """
    say "no"
    [[x]]"""

    # Later.
    [[waiver]]
    code = 'PI001'
    paths = []
    reason = 'x'

    [[decision]]
    disposition = "extend"
    subject = "tax"
    paths = ["src/money.ts"]
    reason = "one rule"
    "#);
}

#[test]
fn a_broken_file_is_refused_by_line_and_left_alone() {
    let project = Fixture::new(SHOP);
    let broken: [&[u8]; 5] = [
        b"version = 1\n\n[[waiver]\n",
        b"version = 1\n[[waivers]]\n",
        b"[[canonical]]\nkind = 'folder'\npath = 'a'\n",
        b"version = 1\n# caf\xE9\n",
        b"version = 2\nnew = true\n",
    ];
    let mut errors = String::new();
    for bytes in broken {
        project.write(FILE, bytes);
        errors += &project.exits(2, &["reuse", "decide", "create", "a", "--reason", "b"]).1;
        project.exits(2, &["doctor"]);
        assert_eq!(std::fs::read(project.path(FILE)).unwrap(), bytes);
    }
    assert_snapshot!(errors, @r"
    error: .cairn/decisions.toml:3: unclosed array table, expected `]`; correct that line, as cairn will not change the file until then
    error: .cairn/decisions.toml:2: unknown field `waivers`, expected one of `version`, `canonical`, `decision`, `waiver`, `rule`, `feedback`; correct that line, as cairn will not change the file until then
    error: .cairn/decisions.toml:2: unknown variant `folder`, expected one of `directory`, `ui-primitive`, `shared-symbol`; correct that line, as cairn will not change the file until then
    error: .cairn/decisions.toml:2: this is not UTF-8; correct that line, as cairn will not change the file until then
    error: .cairn/decisions.toml has format version 2, but this cairn reads up to 1; upgrade cairn
    ");
}

#[test]
fn another_tools_entries_are_protected_until_they_are_imported() {
    let project = Fixture::new(SHOP);
    let canonical = json!({
        "directories": [{ "path": "src", "owner": null }],
        "ui_primitives": [],
        "shared_symbols": [{ "path": "src/money.ts", "name": "addTax" }],
    });
    let decisions =
        json!([{ "disposition": "reuse", "why": { "a": [1, null] } }, { "disposition": "odd" }]);
    let foreign =
        json!({ "schema_version": 1, "canonical": canonical, "reuse_decisions": decisions });
    project.write(INDEX, foreign.to_string());

    assert_snapshot!(project.exits(2, &EXPORT).1, @"error: .selective-intelligence/project-index.json holds declarations or descriptions that cairn lacks; run `cairn import .selective-intelligence` to keep them");
    assert_eq!(read_json(&project, INDEX), foreign);
    assert_snapshot!(project.run(&["import", ".selective-intelligence"]), @"imported 2 declarations, 2 decisions and 0 descriptions");
    assert!(project.exits(1, &["doctor"]).0.starts_with("stale"));
    project.run(&EXPORT);
    project.run(&["doctor"]);
    let mut ours = read_json(&project, INDEX);
    assert_eq!((&ours["canonical"], &ours["reuse_decisions"]), (&canonical, &decisions));
    assert_eq!(project.json(&["import", ".selective-intelligence"])["decisions"], 0);

    // What is added to cairn's own export by hand is protected too.
    let written = project.read(INDEX);
    ours["canonical"]["ui_primitives"] = json!(["src/cart.ts"]);
    project.write(INDEX, ours.to_string());
    project.exits(2, &EXPORT);

    // What is taken out of decisions.toml leaves the export.
    project.write(INDEX, written);
    project.remove(FILE);
    project.run(&EXPORT);
    assert_eq!(read_json(&project, INDEX)["reuse_decisions"], json!([]));
}

#[test]
fn an_index_that_does_not_parse_is_not_replaced() {
    let project = Fixture::new(&format!("{SHOP}--- {INDEX}\n{{\"canonical\": {{\n,"));
    assert_snapshot!(project.exits(2, &EXPORT).1, @"error: .selective-intelligence/project-index.json cannot be read, and may hold declarations: key must be a string at line 2 column 1; correct it, or delete it if it holds none");
    assert_snapshot!(project.exits(2, &["import", "src"]).1, @"error: src holds neither project-index.json nor a folder `files`; name a folder such as .selective-intelligence or .smith/index, relative to the root");
}
