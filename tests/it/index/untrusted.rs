use std::fs;
use std::os::unix::fs::symlink;

use super::{PAIR, database, paths};
use crate::fixture::Fixture;

#[test]
fn no_symlink_in_the_state_folder_leads_outside() {
    let outside = Fixture::new("--- file\nsecret = 1");
    for name in ["index.db", "index.db-wal", "index.db-shm", "index.db.lock", "config.toml"] {
        let fixture = Fixture::new(&format!("{PAIR}--- .cairn/.gitignore"));
        symlink(outside.path("file"), fixture.path(&format!(".cairn/{name}"))).unwrap();
        let error = fixture.exits(2, &["index"]).1;
        assert!(error.contains(name) && !error.contains("secret"), "{error}");
    }
    let fixture = Fixture::new(PAIR);
    symlink(outside.root(), fixture.path(".cairn")).unwrap();
    assert!(fixture.exits(2, &["index"]).1.contains("symlink"));
    assert_eq!(fs::read_dir(outside.root()).unwrap().count(), 1);
    assert_eq!(outside.read("file"), "secret = 1\n");
}

#[test]
fn settings_cannot_widen_the_scope_through_a_symlink() {
    let outside = Fixture::new("--- secret.py");
    let fixture = Fixture::new("--- src/a.py\n--- .cairn/config.toml\nscope.src = ['src', 'link']");
    symlink(outside.root(), fixture.path("link")).unwrap();
    assert_eq!(paths(&fixture), "src/a.py\n");
}

#[test]
fn an_index_that_came_with_a_clone_is_not_believed() {
    let (origin, clone) = (Fixture::new(PAIR), Fixture::new(PAIR));
    origin.run(&["index"]);
    database(&origin).execute("UPDATE symbols SET name = 'forged'", []).unwrap();
    clone.write(".cairn/index.db", fs::read(origin.path(".cairn/index.db")).unwrap());
    assert!(clone.exits(0, &["status"]).1.contains("another folder"));
    assert_eq!(clone.rows("SELECT name FROM v_symbols ORDER BY 1"), "helper\nmain\n");
}

#[test]
fn control_characters_in_names_do_not_reach_the_terminal() {
    let fixture = Fixture::new("--- a\u{1b}[2J.min.js\n--- b\u{1b}[2J.py");
    for (code, command) in [(1, &["check"][..]), (0, &["index", "--dry-run"]), (0, &["status"])] {
        let text = fixture.exits(code, command).0;
        assert!(text.contains("[2J") && !text.contains('\u{1b}'), "{text}");
    }
}

#[test]
fn no_answer_holds_a_control_character() {
    let code =
        "export function f() { g(); }\nexport class K { 'm\u{1b}[2J\u{9b}\u{7f}'() { f(); } }";
    let fixture = Fixture::new(&format!("--- a\u{1b}[2J.ts\n{code}\n--- b\u{9b}[2J.ts\n{code}"));
    for command in [
        "search f",
        "outline",
        "map",
        "callers a\u{1b}[2J.ts#f",
        "callers f",
        "impact b\u{9b}[2J.ts#f",
        "lookup a\u{1b}[2J.ts",
        "source b\u{9b}[2J.ts",
        "doctor",
        "reuse find f",
        "describe plan",
        "export --format manifest --check",
        "sql SELECT*FROM(v_symbols)",
    ] {
        for flags in [&[][..], &["--json"]] {
            let output = fixture.command(flags).args(command.split(' ')).output().unwrap();
            let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            let is_inert = !text.contains(|c: char| c.is_control() && c != '\n');
            assert!(is_inert && text.contains("[2J"), "{command:?} {flags:?}: {text:?}");
        }
    }
    assert_eq!(fixture.json(&["sql", "SELECT max(path) p FROM v_files"])[0]["p"], "b\u{9b}[2J.ts");
}

#[test]
fn a_file_name_stays_text_in_markdown_and_in_the_list_of_an_export() {
    let fixture = Fixture::new("--- <img src=x>|[a](b).py");
    fixture.write("a\n# b.py", "");
    let export = ["export", "--format", "manifest", "--out", "out"];
    fixture.run(&export);
    let page = fixture.read("out/systems/unassigned.md");
    assert!(
        page.contains(r"| \<img src=x>\|[a]\(b).py |") && page.contains("| a # b.py |"),
        "{page}"
    );
    fixture.remove("a\n# b.py");
    fixture.run(&export);
    assert_eq!(fs::read_dir(fixture.path("out/files")).unwrap().count(), 1);
}

#[test]
fn a_file_name_is_neither_an_option_nor_a_pattern_to_git() {
    let names = ["--output=x.py", ":(top)*.py", "say \"é\".py"];
    let fixture = Fixture::new("");
    let write = |body| {
        names.iter().for_each(|name| fixture.write(name, format!("def f(): {body}\ndef g(): 0\n")));
    };
    write(1);
    for step in [&["init"][..], &["add", "."], &["commit", "-m", "Start"]] {
        fixture.git(step);
    }
    write(2);
    let subjects = names.map(|name| format!("symbol:{name}#f"));
    assert_eq!(fixture.json(&["impact", "--diff"])["subjects"], serde_json::json!(subjects));
    assert!(!fixture.path("x.py").exists());
}
