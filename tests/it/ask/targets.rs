use insta::assert_snapshot;
use proptest::prelude::*;

use crate::fixture::Fixture;

const FILES: &str = r#"
--- src/a.ts
export class Cart {
  #secret() {}
  total() {
    return 1;
  }
}
export const Shape = 1;
export type Shape = number;
export function send() {}
--- lib/b.ts
export function send() {}
--- shop/till.py
class Till:
    def open(self): ...
--- README.md
# Cart
"#;

#[test]
fn every_form_names_its_node() {
    let project = Fixture::new(FILES);
    let absolute = project.path("src/a.ts");
    let total = "symbol:src/a.ts#Cart.total";
    for (target, id) in [
        (total, total),
        ("total", total),
        ("Cart.total", total),
        ("src/a.ts#total", total),
        ("a.ts#Cart.total", total),
        ("src/a.ts:4", total),
        ("src/a.ts:4:12", total),
        ("src/a.ts#Cart.#secret", "symbol:src/a.ts#Cart.#secret"),
        ("shop.till.Till.open", "symbol:shop/till.py#Till.open"),
        ("Cart", "symbol:src/a.ts#Cart"),
        ("Shape", "symbol:src/a.ts#Shape"),
        ("src/a.ts#Shape~type", "symbol:src/a.ts#Shape~type"),
        ("src/a.ts", "file:src/a.ts"),
        ("./src/a.ts", "file:src/a.ts"),
        ("src\\a.ts", "file:src/a.ts"),
        (absolute.to_str().unwrap(), "file:src/a.ts"),
    ] {
        assert_eq!(project.json(&["lookup", target])["nodeId"], id, "{target}");
    }
}

#[test]
fn a_folder_comes_before_a_symbol_of_its_name() {
    let project = Fixture::new("--- shop/a.py\nclass Till:\n    shop = 1");
    assert_eq!(project.json(&["impact", "shop"])["subjects"][0], "file:shop/a.py");
}

#[cfg(feature = "outlines")]
#[test]
fn a_definition_comes_before_its_prototypes() {
    let project = Fixture::new(
        "
--- a.h
int add(int a,
        int b);
void start(void);
--- a.c
int add(int a, int b) { return a + b; }
void start(void) {}
--- b.c
extern int add(int, int);
static void start(void) {}
--- db.hpp
class Db {
  int Get() const;
};
--- db.cc
int Db::Get() const { return 1; }
",
    );
    let id = |target| project.json(&["lookup", target])["nodeId"].clone();
    assert_eq!(
        ["add", "a.h#add", "Db::Get"].map(id),
        ["symbol:a.c#add", "symbol:a.h#add", "symbol:db.cc#Db.Get"]
    );
    assert_snapshot!(project.error_of(&["source", "start"]), @r"
    error: `start` is ambiguous; give one of these ids:
      symbol:a.c#start
      symbol:b.c#start
    ");
}

#[test]
fn a_dotted_path_starts_at_the_working_folder() {
    let project = Fixture::new(FILES);
    let mut lookup = project.command(&["lookup", "../lib/b.ts#send"]);
    let output = lookup.current_dir(project.path("src")).unwrap().stdout;
    assert!(output.starts_with(b"symbol:lib/b.ts#send\n"));
}

#[test]
fn a_target_that_names_nothing_or_too_much_says_what_would_work() {
    let project = Fixture::new(FILES);
    let errors = ["send", "totla", "src/a.ts:99", "src"].map(|t| project.error_of(&["callers", t]));
    assert_snapshot!(errors.concat(), @r"
    error: `send` is ambiguous; give one of these ids:
      symbol:lib/b.ts#send
      symbol:src/a.ts#send
    error: nothing is called `totla`; the nearest names are:
      total
    error: src/a.ts has no line 99; give a line from 1 to 9
    error: `src` is a folder; name a file or a symbol in it, which `cairn outline` lists
    ");
}

#[test]
fn no_target_panics() {
    let project = Fixture::new(FILES);
    let index =
        cairn_index::Index::open(&cairn_index::project::Project::open(project.root()).unwrap());
    let index = index.unwrap();
    let targets = r"(src/a\.ts|file:|symbol:|Cart|\.\.|[#:./\\~é0-9\x00-]|4294967295){0,6}";
    let check = |target: String| {
        let source = index.source(&target, 10, &Default::default());
        prop_assert!(!matches!(source, Err(cairn_index::Error::Database(_))));
        Ok(())
    };
    proptest::test_runner::TestRunner::deterministic().run(&targets, check).unwrap();
}
