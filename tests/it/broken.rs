//! Code as it is while people work.

use crate::fixture::Fixture;

const OWNERS: &str = "SELECT substr(caller_id, instr(caller_id, '#') + 1), target_name FROM v_calls
                      WHERE target_id IS NOT NULL ORDER BY line";

#[test]
fn a_merge_conflict_loses_no_symbol_around_it() {
    let conflict =
        |ours, theirs| format!("<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> topic\n");
    for (path, before, inside, after) in [
        (
            "a.py",
            "def a():\n",
            conflict("    b(1)", "    b(2)"),
            "def b(n):\n    c()\ndef c(): ...\n",
        ),
        ("a.rs", "fn a() {\n", conflict("b(1);", "b(2);"), "}\nfn b(n: u8) { c() }\nfn c() {}\n"),
        (
            "a.ts",
            "function a() {\n",
            conflict("b(1);", "b(2);"),
            "}\nfunction b(n) { c() }\nfunction c() {}\n",
        ),
    ] {
        let project = Fixture::new("");
        project.write(path, [before, &inside, after].concat());
        assert_eq!(project.rows("SELECT name FROM v_symbols ORDER BY line"), "a\nb\nc\n", "{path}");
        assert!(project.rows(OWNERS).ends_with("a b\nb c\n"), "{path}");
        assert_eq!(project.rows("SELECT DISTINCT kind FROM v_diagnostics"), "syntax\n");
    }
}

#[test]
fn an_open_bracket_leaves_later_calls_with_their_owners() {
    for (path, text) in [
        ("a.py", "def a():\n    b(1,\n\ndef b(n):\n    c()\n\ndef c(): ...\n"),
        (
            "a.rs",
            "fn a() {\n    if true {\n        b(1);\n}\n\nfn b(n: u8) {\n    c()\n}\n\nfn c() {}\n",
        ),
        (
            "a.go",
            "package a\n\nfunc a() {\n\tb(1,\n}\n\nfunc b(n int) {\n\tc()\n}\n\nfunc c() {}\n",
        ),
    ] {
        let project = Fixture::new("");
        project.write(path, text);
        assert_eq!(
            project.rows("SELECT qualified_name FROM v_symbols ORDER BY line"),
            "a\nb\nc\n",
            "{path}"
        );
        assert!(project.rows(OWNERS).ends_with("b c\n"), "{path}");
        assert!(
            project.run(&["callers", "c"]).contains("caveat: syntax errors may hide uses in a.")
        );
    }
}

#[test]
fn a_table_of_numbers_is_skipped_with_the_reason() {
    let project = Fixture::new("");
    project.write("table.py", format!("TABLE = [\n{}]\n", "1, 2, 3, 4,\n".repeat(50_000)));
    assert!(
        project
            .rows("SELECT kind, message FROM v_diagnostics")
            .starts_with("skipped a table of data")
    );
}
