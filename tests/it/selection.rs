//! What `tests` says beyond its list, and what it learns from a run.

use std::collections::BTreeSet;

use insta::assert_snapshot;

use crate::fixture::Fixture;

fn shapes() -> Fixture {
    let project = Fixture::new(
        "
--- shapes.py
class Circle:
    def area(self):
        return 3
    def spare(self):
        return 0
def measure(shape, wanted):
    if wanted:
        return shape.area()
--- tests/test_direct.py
from shapes import Circle
def test_direct():
    Circle().area()
--- tests/test_measured.py
from shapes import Circle, measure
def test_measured():
    measure(Circle(), True)
--- tests/test_skipped.py
from shapes import Circle, measure
def test_skipped():
    measure(Circle(), False)
--- tests/test_other.py
from shapes import measure
def test_other():
    measure(None, False)
",
    );
    project.commit_all();
    project
}

fn selected(project: &Fixture, target: &str) -> String {
    let (paths, _) = project.exits(0, &["tests", target, "--paths"]);
    let names = BTreeSet::from_iter(paths.lines().map(|path| path.rsplit('/').next().unwrap()));
    Vec::from_iter(names).join(" ")
}

#[test]
fn certain_tests_come_first_and_the_others_show_their_doubt() {
    let project = shapes();
    assert_snapshot!(project.run(&["tests", "area"]), @r"
    3 tests in 3 files for shapes.py#Circle.area
    tests/test_direct.py:2 test_direct > Circle.area
    tests/test_measured.py:2 test_measured > measure > Circle.area [possible: `.area` in measure may be Circle.area]
    tests/test_skipped.py:2 test_skipped > measure > Circle.area [possible: `.area` in measure may be Circle.area]
    ");
    let direct = project.json(&["tests", "area", "--direct"]);
    assert_eq!(direct["results"].as_array().unwrap().len(), 1);
    assert_eq!(
        (&direct["results"][0]["certain"], &direct["caveats"][0]["kind"]),
        (&true.into(), &"unresolved".into())
    );
}

#[test]
fn a_diff_is_answered_for_each_symbol() {
    let project = shapes();
    project.write("shapes.py", project.read("shapes.py").replace("3", "4").replace("0", "1"));
    let text = project.run(&["tests", "--diff"]);
    assert!(text.ends_with("  3 shapes.py#Circle.area\n  0 shapes.py#Circle.spare\ncaveat: no test reaches `Circle.spare`\n"), "{text}");
}

#[test]
fn a_file_that_cannot_be_followed_selects_everything_and_says_why_on_stderr() {
    for (path, reason) in [
        ("db/migrations/1.sql", "is a migration"),
        ("uv.lock", "governs its package"),
        ("rates.csv", "is named by no code"),
    ] {
        let project = shapes();
        project.write(path, "1\n");
        let (paths, remarks) = project.exits(0, &["tests", "--diff", "--paths"]);
        assert_eq!(paths.lines().count(), 4, "{path}");
        assert!(
            remarks.contains(&format!("{path} {reason}, so every test is selected")),
            "{remarks}"
        );
    }
}

#[test]
fn a_recorded_run_rules_tests_out_until_they_or_what_they_ran_change() {
    let project = shapes();
    let data = tempfile::tempdir().unwrap();
    let coverage = data.path().join(".coverage");
    let db = rusqlite::Connection::open(&coverage).unwrap();
    // Bit N of `numbits` is line N.
    db.execute_batch(
        "CREATE TABLE file (id, path); CREATE TABLE context (id, context);
         CREATE TABLE line_bits (file_id, context_id, numbits); CREATE TABLE arc (file_id, context_id, fromno, tono);
         INSERT INTO file VALUES (1, '/elsewhere/shapes.py');
         INSERT INTO context VALUES (1, ''), (2, 'tests/test_direct.py::test_direct|run'),
             (3, 'test_measured.test_measured'), (4, 'tests/test_skipped.py::test_skipped|run');
         INSERT INTO line_bits VALUES (1, 1, x'56'), (1, 2, x'08'), (1, 3, x'8801');
         INSERT INTO arc VALUES (1, 4, -6, 7), (1, 4, 7, -6);",
    )
    .unwrap();
    assert_eq!(project.json(&["tests", "--learn", coverage.to_str().unwrap()])["functions"], 2);
    project.run(&["index", "--full"]);
    assert_eq!(selected(&project, "area"), "test_direct.py test_measured.py");
    assert!(project.run(&["tests", "area"]).contains("0 days old"));
    assert_eq!(project.git(&["status", "--porcelain"]), "");

    let original = project.read("shapes.py");
    project.write("shapes.py", original.replace("if wanted", "if True"));
    assert_eq!(selected(&project, "area"), "test_direct.py test_measured.py test_skipped.py");
    project.write("shapes.py", original);
    project.write(
        "tests/test_skipped.py",
        project.read("tests/test_skipped.py").replace("False", "True"),
    );
    assert_eq!(selected(&project, "area"), "test_direct.py test_measured.py test_skipped.py");
}

#[test]
fn v8_and_lcov_name_the_test_file_that_they_measure() {
    let code = "// é\nexport class Cart {\n  total() {\n    return 1;\n  }\n}\n";
    let start = code[..code.find("total").unwrap()].chars().count();
    let v8 = |test, count| {
        let functions = format!(
            r#"[{{"ranges":[]}},{{"ranges":[{{"startOffset":{start},"count":{count}}}]}}]"#
        );
        format!(
            r#"{{"result":[{{"url":"file:///a%20b/cart.js","functions":{functions}}},{{"url":"file:///a%20b/{test}.test.js","functions":[]}}]}}"#
        )
    };
    let lcov = |test, count| {
        format!(
            "TN:{test}_test\nSF:cart.js\nFN:3,total\nFNDA:{count},total\nDA:3,1\nDA:4,{count}\nend_of_record\n"
        )
    };
    for reports in [[v8("used", 1), v8("idle", 0)], [lcov("used", 1), lcov("idle", 0)]] {
        let project = Fixture::new("");
        project.write("cart.js", code);
        for (test, report) in ["used", "idle"].into_iter().zip(reports) {
            let text = "import { Cart } from './cart.js';\ntest('t', (any) => { new Cart(); any.total(); });";
            project.write(&format!("{test}.test.js"), text);
            project.write(&format!("{test}.out"), report);
        }
        assert_eq!(selected(&project, "total"), "idle.test.js used.test.js");
        project.run(&["tests", "--learn", "used.out", "idle.out"]);
        assert_eq!(selected(&project, "total"), "used.test.js");
    }
}

#[test]
fn coverage_that_teaches_nothing_is_refused() {
    let project = shapes();
    for (text, cause) in [
        ("<xml/>", "format is not known"),
        ("{\"files\":{}}", "does not say which test file"),
        ("{", "EOF"),
    ] {
        project.write("report", text);
        assert!(project.exits(2, &["tests", "--learn", "report"]).1.contains(cause), "{text}");
    }
    assert!(!project.path(".cairn/test-runs.json").exists());
}

#[test]
fn a_test_of_a_group_only_may_run_each_of_its_commands() {
    let project = Fixture::new(
        r#"
--- tool.py
import click
@click.group()
def cli(): ...
@cli.command()
def vacuum(): ...
--- test_tool.py
from click.testing import CliRunner
from tool import cli
def test_help(): CliRunner().invoke(cli, ["--help"])
"#,
    );
    assert_snapshot!(project.run(&["tests", "vacuum"]), @r"
    1 test in 1 file for tool.py#vacuum
    test_tool.py:3 test_help > cli > vacuum [possible: cli may trigger vacuum]
    ");
}
