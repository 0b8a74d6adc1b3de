//! The text files that are neither code nor documents.

use std::thread;
use std::time::Duration;

use cairn_index::Index;
use cairn_index::project::Project;
use insta::assert_snapshot;

use super::{PAIR, diagnostics, paths};
use crate::fixture::Fixture;

const TEXTS: &str = "SELECT path, language, lines FROM v_texts ORDER BY 1";

/// Waits until stamps can be trusted.
fn settle() {
    thread::sleep(Duration::from_millis(60));
}

#[test]
fn every_text_that_is_not_ignored_has_a_row() {
    let fixture = Fixture::new(
        "
--- .cairn/config.toml
scope.exclude = ['old']
--- .gitignore
*.log
--- .github/scripts/release.py
def main(): pass
--- .github/workflows/ci.YML
on: push
jobs: {}
--- .hg/hgrc
--- .tox/py/pyvenv.cfg
--- .worktrees/copy/.git
--- .worktrees/copy/Makefile
--- Makefile
--- app.py
--- debug.log
--- node_modules/a/package.json
--- old/data.csv
--- out/.cairn-export
graph.json
--- out/graph.json
--- templates/mail.txt
Hello
",
    );
    fixture.write("logo.png", "");
    fixture.write("model.bin", b"a\0b");
    fixture.write("latin.po", b"caf\xe9\r\n");
    assert_snapshot!(fixture.rows(TEXTS), @r"
    .github/scripts/release.py python 1
    .github/workflows/ci.YML yaml 2
    .gitignore text 1
    Makefile text 0
    latin.po gettext 1
    templates/mail.txt text 1
    ");
    assert_eq!(paths(&fixture), "app.py\n");
    assert_eq!(diagnostics(&fixture), "");
    assert_eq!(fixture.json(&["status"])["files"], 1);
    assert_eq!(fixture.rows("SELECT count(*) FROM v_symbols"), "0\n");
}

#[test]
fn an_update_of_texts_equals_a_fresh_build() {
    let fixture = Fixture::new(&format!("{PAIR}--- .tools/lib.py\nx = 1\n--- a.json\n--- b.j2"));
    let steps: [(&str, &[u8]); 7] = [
        ("a.json", b"[\n]"),
        ("a.json", b"\0"),
        ("b.j2", b"{{ b }}"),
        ("data/new.csv", b"a,b"),
        (".cairn/config.toml", b"scope.hidden = ['.tools']"),
        (".gitignore", b"*.csv"),
        (".cairn/config.toml", b"limits.max_file_bytes = 6"),
    ];
    let everything = "SELECT path, sha256 FROM v_texts UNION ALL SELECT path, role FROM v_files
                      UNION ALL SELECT node_id, end_line FROM symbols ORDER BY 1, 2";
    let mut before = fixture.rows(everything);
    for (path, bytes) in steps {
        fixture.write(path, bytes);
        let updated = fixture.rows(everything);
        fixture.run(&["index", "--full"]);
        assert_eq!(updated, fixture.stored_rows(everything), "{path}");
        assert_ne!(std::mem::replace(&mut before, updated), before, "{path}");
    }
}

#[test]
fn a_question_about_code_checks_no_text_but_templates() {
    let fixture = Fixture::new(&format!("{PAIR}--- data.csv\n--- templates/mail.txt"));
    let project = Project::open(fixture.root()).unwrap();
    // The first run makes the state folder, which changes the root's stamp.
    for _ in 0..2 {
        settle();
        fixture.run(&["index"]);
    }
    let lines_after = |path, open: &dyn Fn() -> cairn_index::Result<Index>| {
        fixture.write(path, fixture.read(path) + "more\n");
        settle();
        open().unwrap();
        fixture.stored_rows(&format!("SELECT lines FROM v_texts WHERE path = '{path}'"))
    };
    assert_eq!(lines_after("data.csv", &|| Index::open(&project)), "0\n");
    assert_eq!(lines_after("data.csv", &|| Index::open_with_texts(&project, &mut |_| {})), "2\n");
    assert_eq!(lines_after("templates/mail.txt", &|| Index::open(&project)), "1\n");
}

#[test]
fn an_index_that_is_kept_among_the_sources_is_no_text() {
    let fixture = Fixture::new("--- notes.txt");
    let db = fixture.path("kept");
    let db = db.to_str().unwrap();
    fixture.run(&["index", "--db", db]);
    fixture.run(&["index", "--db", db]);
    let rows = fixture.json(&["sql", "--db", db, "SELECT path FROM v_texts"]);
    assert_eq!(rows, serde_json::json!([{"path": "notes.txt"}]));
}
