//! Edits that look harmless, and the tests that they must select.

use crate::fixture::Fixture;

/// Each edit is a file, a text in it, what replaces that, and the test files that are then selected.
#[track_caller]
fn check(files: &str, edits: &[[&str; 4]]) {
    let project = Fixture::new(files);
    project.commit_all();
    for &[path, old, new, expected] in edits {
        let before = project.read(path);
        assert!(before.contains(old), "{old}");
        project.write(path, before.replacen(old, new, 1));
        let (selected, _) = project.exits(0, &["tests", "--diff", "--paths"]);
        let mut selected = Vec::from_iter(selected.lines());
        selected.sort_unstable();
        assert_eq!(selected.join(" "), expected, "{path}: {old:?} to {new:?}");
        project.write(path, before);
    }
}

#[test]
fn order_blanks_in_strings_and_the_files_that_code_reads() {
    check(
        r#"
--- lib.py
class Point:
    x: int
    y: int
def banner():

    return """a

b"""
def prompt():
    return open("prompt.md")
def first():
    return open("data/a.json")
def every(folder):
    return folder.glob("*.json")
--- prompt.md
hello
--- notes.md
hello
--- data/a.json
{}
--- test_point.py
from lib import Point
def test(): Point(1, 2)
--- test_text.py
from lib import banner, prompt
def test(): banner(), prompt()
--- test_every.py
from lib import every
def test(): every(None)
"#,
        &[
            ["lib.py", "x: int\n    y", "y: int\n    x", "test_point.py"],
            ["lib.py", "a\n\nb", "a\nb", "test_text.py"],
            ["lib.py", "\"a\n", "\"a \n", "test_text.py"],
            ["lib.py", "banner():\n\n", "banner():\n", ""],
            ["prompt.md", "hello", "bye", "test_text.py"],
            ["notes.md", "hello", "bye", ""],
            ["data/a.json", "{}", "[]", "test_every.py"],
        ],
    );
}

#[test]
fn a_route_that_moves_selects_the_tests_of_its_old_path() {
    check(
        r#"
--- app.py
from flask import Flask
app = Flask(__name__)
@app.route("/about")
def about(): ...
--- test_live.py
import requests
def test(): requests.get("http://localhost/about")
"#,
        &[
            ["app.py", "/about", "/about-us", "test_live.py"],
            ["app.py", "@app.route(\"/about\")\n", "", "test_live.py"],
        ],
    );
}

#[test]
fn counted_constants_and_the_output_of_an_example() {
    check(
        r#"
--- go.mod
module m
--- a/a.go
package a
const (
	Red = iota
	Green
	Blue
)
--- b/b_test.go
package b
import "m/a"
func Example() {
	println(a.Blue)
	// Output:
	// 2
}
"#,
        &[
            ["a/a.go", "iota", "iota + 1", "b/b_test.go"],
            ["a/a.go", "\tGreen\n", "\tGreen\n\tPink\n", "b/b_test.go"],
            ["b/b_test.go", "// 2", "// 3", "b/b_test.go"],
        ],
    );
}

#[test]
fn set_up_files_mocks_globs_and_exports() {
    check(
        r#"
--- package.json
{ "private": true }
--- vitest.config.ts
import { defineConfig } from "vitest/config";
export default defineConfig({ test: { setupFiles: ["prepare.ts"] } });
--- prepare.ts
globalThis.answer = 1;
--- __mocks__/axios.ts
export function get() { return 1; }
--- plugins/one.ts
export default function one() { return 1; }
--- spare.ts
export function spare() {}
--- all.ts
import { spare } from "./spare";
export const all = import.meta.glob("./plugins/*.{js,ts}");
--- all.test.ts
import { all } from "./all";
test("all", () => all);
--- other.test.ts
test("other", () => {});
"#,
        &[
            ["prepare.ts", "1", "2", "all.test.ts other.test.ts"],
            ["__mocks__/axios.ts", "1", "2", "all.test.ts other.test.ts"],
            ["plugins/one.ts", "1", "2", "all.test.ts"],
            ["spare.ts", "export ", "", "all.test.ts"],
        ],
    );
}

#[test]
fn a_method_that_a_template_calls() {
    check(
        r#"
--- views.py
from django.shortcuts import render
class Cart:
    def total(self): return 1
def home(request): return render(request, "home.html", {"cart": Cart()})
--- templates/home.html
<style>a {{ </style>{% if x %}{{ cart.total }}{% endif %}
--- test_home.py
from views import home
def test(): home(None)
"#,
        &[["views.py", "return 1", "return 2", "test_home.py"]],
    );
}

#[test]
fn a_binary_file_is_compared_by_its_bytes() {
    let project = Fixture::new("--- test_a.py\ndef test(): ...\n");
    project.write("logo.png", b"\0\x80");
    project.commit_all();
    project.write("logo.png", b"\0\x81");
    assert_eq!(project.exits(0, &["tests", "--diff", "--paths"]).0, "test_a.py\n");
}

#[test]
fn a_record_does_not_speak_for_another_process() {
    let project = Fixture::new(
        r#"
--- cli.py
def work():
    return 1
if __name__ == "__main__":
    work()
--- test_inside.py
from cli import work
def test(): work()
--- test_outside.py
import subprocess
def test(): subprocess.run(["python", "cli.py"])
"#,
    );
    project.write("inside.lcov", "TN:test_inside\nSF:cli.py\nDA:2,1\nend_of_record\n");
    project.write("outside.lcov", "SF:test_outside.py\nDA:2,1\nend_of_record\n");
    let [inside, outside] = ["inside.lcov", "outside.lcov"].map(|it| project.path(it));
    project.run(&["tests", "--learn", inside.to_str().unwrap(), outside.to_str().unwrap()]);
    let (paths, caveats) = project.exits(0, &["tests", "work", "--paths"]);
    assert_eq!(paths, "test_inside.py\ntest_outside.py\n");
    assert!(caveats.contains("goes by the run"), "{caveats}");
}
