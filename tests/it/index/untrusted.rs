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
