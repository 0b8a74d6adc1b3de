use insta::assert_snapshot;

use super::shop;
use crate::fixture::Fixture;

#[test]
fn a_symbol_comes_with_its_decorators_and_nothing_after_it() {
    let project = Fixture::new("--- a.py\nx = 1\n@cached\ndef f():\n    return 1\ny = 2");
    assert_eq!(project.run(&["source", "f"]), "a.py:2-4\n@cached\ndef f():\n    return 1\n");
}

#[test]
fn a_name_covers_its_value_and_its_type() {
    let project = Fixture::new("--- a.ts\ntype Id = number;\nconst Id = 1;");
    assert_eq!(
        project.run(&["source", "Id", "--format", "plain"]),
        "const Id = 1;\ntype Id = number;\n"
    );
}

#[test]
fn json_has_my_dev_kits_shape() {
    let arguments =
        ["source", "--file", "src/money.ts", "--symbol", "addTax", "--max-lines", "2", "--json"];
    assert_snapshot!(shop().run(&arguments), @r#"
    {
      "status": "ok",
      "mode": "symbol",
      "indexDir": ".cairn",
      "filePath": "src/money.ts",
      "absolutePath": "ROOT/src/money.ts",
      "symbolName": "addTax",
      "startLine": 1,
      "endLine": 2,
      "lineCount": 2,
      "content": "/** Adds value-added tax to a net price. */\nexport function addTax(net: number): number {",
      "warnings": [
        "2 more lines, up to line 4; raise --max-lines"
      ]
    }
    "#);
}

#[test]
fn a_range_is_numbered_and_ends_with_its_file() {
    let arguments = [
        "source",
        "--file",
        "src/money.ts",
        "--start",
        "9",
        "--end",
        "500",
        "--format",
        "numbered",
    ];
    assert_snapshot!(shop().run(&arguments), @r"
     9 | 
    10 | export function formatPrice(amount: number): string {
    11 |   return `€${amount.toFixed(2)}`;
    12 | }
    ");
}

#[test]
fn line_ends_and_marks_do_not_show() {
    let project = Fixture::new("");
    project.write("a.py", "\u{FEFF}def f():\r\n    return 1\r\n");
    assert_eq!(project.run(&["source", "f"]), "a.py:1-2\ndef f():\n    return 1\n");
}

#[test]
fn bad_requests_are_refused() {
    let shop = shop();
    let requests: [&[&str]; 7] = [
        &["src/money.ts:0-2"],
        &["src/money.ts:3-2"],
        &["src/money.ts:50-60"],
        &["src/money.ts:1-9", "--max-lines", "3"],
        &["--file", "src/money.ts"],
        &["addTax", "--format", "plain", "--json"],
        &["src/../../x.ts:1-2"],
    ];
    assert_snapshot!(requests.map(|r| shop.error_of(&[&["source"], r].concat())).concat(), @r"
    error: 0-2 is not a range of lines; count from 1, and give the lower line first
    error: 3-2 is not a range of lines; count from 1, and give the lower line first
    error: src/money.ts has no line 50; give a line from 1 to 12
    error: 9 lines are more than the limit of 3; ask for fewer, or raise --max-lines
    error: give one of TARGET, --node, --file with --symbol, or --file with --start and --end
    error: --json and --format disagree; give one of them
    error: `src/../../x.ts` is not below the root; give a path in the project
    ");
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_root_is_read() {
    let (shop, outside) = (shop(), Fixture::new("--- notes.ts\nprivate words"));
    std::os::unix::fs::symlink(outside.path("notes.ts"), shop.path("link.ts")).unwrap();
    std::os::unix::fs::symlink(outside.root(), shop.path("folder")).unwrap();
    for path in ["link.ts", "folder/notes.ts", outside.path("notes.ts").to_str().unwrap()] {
        let error = shop.error_of(&["source", "--file", path, "--start", "1", "--end", "1"]);
        assert!(!error.contains("private"), "{error}");
    }
}
