use insta::assert_snapshot;

use super::{PAIR, diagnostics, parsed, paths};
use crate::fixture::Fixture;

#[test]
fn dry_run_gives_a_reason_for_everything_left_out() {
    let fixture = Fixture::new(
        "
--- .gitignore
{gen}/
--- {gen}/a.py
--- gen/a.py
--- .docs/guide.md
--- .idea/a.py
--- build/a.py
--- cache/CACHEDIR.TAG
--- env/pyvenv.cfg
--- node_modules/a/index.js
--- old/a.py
--- out/.cairn-export
# written by cairn
manifest.md
--- out/manifest.md
--- out/notes.md
--- vendor.min.js
",
    );
    assert_snapshot!(fixture.run(&["index", "--dry-run", "--exclude", "old"]), @r"
    scope: the whole tree, without old
    take 4 files, 2 markdown, 2 python
      .docs/guide.md
      build/a.py
      gen/a.py
      out/notes.md
    skip 1: ignored by git
      {gen}/
    skip 1: excluded
      old/
    skip 1: hidden folder
      .idea/
    skip 3: installed packages or a cache
      cache/
      env/
      node_modules/
    skip 1: written by cairn export
      out/manifest.md
    skip 2: not a supported language
      .gitignore
      out/.cairn-export
    skip 1: minified
      vendor.min.js
    ");
    assert!(!fixture.path(".cairn").exists());
}

#[test]
fn ignore_files_count_up_to_the_top_of_the_repository() {
    let fixture = Fixture::new(
        "
--- .gitignore
above.py
--- repo/.git/info/exclude
local.py
--- repo/.gitignore
/app/top.py
scratch/
--- repo/app/above.py
--- repo/app/local.py
--- repo/app/top.py
--- repo/app/nested/.git/HEAD
--- repo/app/nested/local.py
--- repo/scratch/local.py
",
    );
    let taken = |root| {
        let project = cairn_index::project::Project::open(fixture.path(root)).unwrap();
        let preview = cairn_index::Index::preview(&project, &Default::default()).unwrap();
        Vec::from_iter(preview.taken.into_iter().map(|file| file.path))
    };
    assert_eq!(taken("repo/app"), ["above.py", "nested/local.py"]);
    assert_eq!(taken("repo/scratch"), ["local.py"]);
}

#[test]
fn an_edited_ignore_file_takes_effect_however_it_is_saved() {
    let fixture = Fixture::new(PAIR);
    fixture.write(".gitignore", "");
    assert_eq!(paths(&fixture), "app.py\nlib.py\n");
    fixture.write(".gitignore", "\u{FEFF}lib.py\r\n");
    assert_eq!(paths(&fixture), "app.py\n");
}

#[test]
fn flags_narrow_one_run_unless_saved() {
    let fixture = Fixture::new("--- a/x.py\n--- a/x_gen.py\n--- b/x.py");
    let settings = "# Ours.\n[scope]\nexclude = [\"old\"] # Too slow.\n";
    fixture.write(".cairn/config.toml", settings);
    let flags = ["index", "--json", "--src", "./a/", "--exclude", "*_gen.py"];
    let (summary, notes) = fixture.exits(0, &flags);
    assert!(summary.contains("\"files\": 1,") && notes.contains("--save"), "{summary}{notes}");
    assert_eq!(paths(&fixture), "a/x.py\na/x_gen.py\nb/x.py\n");

    fixture.run(&[&flags[..], &["--save"]].concat());
    assert_eq!(paths(&fixture), "a/x.py\n");
    assert_snapshot!(fixture.read(".cairn/config.toml"), @r#"
    version = 1
    # Ours.
    [scope]
    exclude = ["old", "*_gen.py"] # Too slow.
    src = ["a"]
    "#);
}

#[test]
fn settings_name_hidden_folders_and_the_size_limit() {
    let fixture = Fixture::new("--- .github/a.py\n--- .idea/a.py\n--- big.py\nx = 1234567890");
    assert_eq!(paths(&fixture), "big.py\n");
    let settings = "\u{FEFF}scope.hidden = ['.github']\r\nlimits.max_file_bytes = 10\r\n";
    fixture.write(".cairn/config.toml", settings);
    assert_eq!(paths(&fixture), ".github/a.py\n");
    assert_snapshot!(diagnostics(&fixture), @"big.py - skipped larger than 10 bytes (the setting limits.max_file_bytes)");
}

#[test]
fn systems_follow_their_rules_without_a_parse() {
    let fixture = Fixture::new(
        "--- a.py\n--- backend/api/a.py\n--- lib/a.py\n--- lib/tax/a.py\n--- services/pay/a.py",
    );
    let systems = || fixture.rows("SELECT group_concat(system, ' ' ORDER BY path) FROM v_files");
    assert_snapshot!(systems(), @"unassigned system-backend-api system-lib system-lib system-pay");
    let rules = r#"{"rules": [{"prefix": "lib/", "system": "shared"}], "default": "rest"}"#;
    fixture.write(".smith/index/config/system-paths.json", rules);
    fixture.write(".specify/systems/api/spec.md", "---\npaths:\n  - backend/\n---\n# API\n");
    fixture.write(".cairn/config.toml", "[systems.tax]\npaths = ['lib/tax/']");
    assert_eq!(parsed(&fixture, &[]), 0);
    assert_snapshot!(systems(), @"rest api shared tax rest");
    assert_eq!(parsed(&fixture, &["--system", "rest"]), 2);
    fixture.exits(2, &["index", "--system", "nothing"]);
}

#[test]
fn bad_files_are_diagnostics_that_go_when_the_files_are_mended() {
    let fixture = Fixture::new("--- broken.py\ndef kept(): pass\ndef (");
    fixture.write("latin.py", b"x = 1\n# caf\xe9\n");
    fixture.write("video.ts", b"G\x40\x00\x10");
    fixture.write("bundle.js", "a();".repeat(1000));
    fixture.write("huge.js", "a();".repeat(5 << 20));
    let kinds = || fixture.rows("SELECT DISTINCT path, line, kind FROM v_diagnostics ORDER BY 1");
    assert_snapshot!(kinds(), @r"
    broken.py 2 syntax
    bundle.js - skipped
    huge.js - skipped
    latin.py 2 encoding
    video.ts - skipped
    ");
    assert_eq!(paths(&fixture), "broken.py\nlatin.py\n");
    assert_eq!(fixture.json(&["check"])["fresh"], 2);

    fixture.remove("huge.js");
    for path in ["broken.py", "bundle.js", "latin.py", "video.ts"] {
        fixture.write(path, "a()\n");
    }
    assert_eq!(kinds(), "");
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_rows() {
    let text = "def größe():\n    pass\n";
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let rows = |bytes: &[u8]| {
        let fixture = Fixture::new("");
        fixture.write("mes données/é.py", bytes);
        fixture.rows("SELECT * FROM v_files JOIN v_symbols USING (path)")
    };
    let clean = rows(text.as_bytes());
    assert!(clean.contains("symbol:mes données/é.py#größe"), "{clean}");
    assert_eq!([rows(windows.as_bytes()), rows(&utf16)], [&*clean, &clean]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_fifo_and_a_name_that_is_not_text_are_skipped() {
    use std::os::unix::ffi::OsStrExt as _;
    let fixture = Fixture::new("");
    assert_cmd::Command::new("mkfifo").arg(fixture.path("x.ts")).assert().success();
    std::fs::write(fixture.root().join(std::ffi::OsStr::from_bytes(b"caf\xe9.py")), "").unwrap();
    assert_snapshot!(diagnostics(&fixture), @r"
    caf�.py - skipped its name is not UTF-8
    x.ts - skipped not a regular file
    ");
}
