//! After any edits, an updated index equals a fresh one.

mod barrels;
mod variants;
mod wiring;

use std::collections::BTreeMap;

use crate::fixture::Fixture;

const VIEWS: [&str; 9] = [
    "v_routes",
    "v_entries",
    "v_texts",
    "v_files",
    "v_symbols",
    "v_imports",
    "v_calls",
    "v_edges",
    "v_diagnostics",
];
const QUERIES: [&str; 2] = ["run", "make shape area"];

/// Set this to try more seeds than the few that keep the suite quick.
const SEEDS_VARIABLE: &str = "CAIRN_TEST_SEEDS";
const STEPS: usize = 12;

#[test]
fn typescript() {
    check_random_edits(variants::TYPESCRIPT);
}

#[test]
fn python() {
    check_random_edits(variants::PYTHON);
}

#[test]
fn an_application() {
    check_random_edits(wiring::APPLICATION);
}

#[test]
fn interfaces_and_routers_of_go() {
    check_random_edits(wiring::GO);
}

#[test]
fn go() {
    check_random_edits(variants::GO);
}

#[test]
fn rust() {
    check_random_edits(variants::RUST);
}

/// A path and the texts that it can have. It starts with the first.
type Variants = [(&'static str, &'static [&'static str])];

fn check_random_edits(variants: &Variants) {
    let seeds = std::env::var(SEEDS_VARIABLE).map_or(2, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut tree: Tree =
            variants.iter().map(|&(path, texts)| (path, texts[0].to_owned())).collect();
        let updated = checkout(&tree);
        let first = snapshot(&updated);
        let is_wired =
            first["v_edges"].contains("requests") || first["v_edges"].contains("overrides");
        assert!(
            is_wired || first["v_calls"].contains("inferred"),
            "the project exercises the resolver"
        );
        for step in 0..STEPS {
            let before = tree.clone();
            // Several edits at once are what a change of branch looks like.
            for _ in 0..random.usize(1..=3) {
                edit(&mut tree, variants, &mut random);
            }
            before
                .keys()
                .filter(|path| !tree.contains_key(*path))
                .for_each(|path| updated.remove(path));
            for (path, text) in tree.iter().filter(|&(path, text)| before.get(path) != Some(text)) {
                updated.write(path, text);
            }
            let (updated, fresh) = (snapshot(&updated), snapshot(&checkout(&tree)));
            for (part, expected) in fresh {
                assert_eq!(
                    updated[part], expected,
                    "{part}, seed {seed}, step {step}\n{before:#?}\n{tree:#?}"
                );
            }
        }
    }
}

type Tree = BTreeMap<&'static str, String>;

fn edit(tree: &mut Tree, variants: &Variants, random: &mut fastrand::Rng) {
    let (path, texts) = *random.choice(variants).unwrap();
    match random.u8(..12) {
        0 => drop(tree.remove(path)),
        1 => {
            let extension = |path: &'static str| path.rsplit('.').next();
            let alike: Vec<_> =
                variants.iter().filter(|(other, _)| extension(other) == extension(path)).collect();
            let (destination, _) = random.choice(alike).unwrap();
            if let Some(text) = tree.remove(path) {
                tree.insert(destination, text);
            }
        }
        2 => tree.entry(path).or_default().insert(0, '\n'),
        3 => {
            let text = tree.entry(path).or_default();
            text.truncate(random.usize(..=text.len()));
        }
        _ => drop(tree.insert(path, random.choice(texts).unwrap().to_string())),
    }
}

fn checkout(tree: &Tree) -> Fixture {
    let fixture = Fixture::new("");
    tree.iter().for_each(|(path, text)| fixture.write(path, text));
    fixture
}

fn snapshot(fixture: &Fixture) -> BTreeMap<&'static str, String> {
    fixture.run(&["index"]);
    let sorted = |query: &str| {
        let rows = fixture.stored_rows(query);
        let mut rows: Vec<_> = rows.lines().collect();
        rows.sort_unstable();
        rows.join("\n")
    };
    let views = VIEWS.map(|view| (view, sorted(&format!("SELECT * FROM {view}"))));
    let chunks = ("v_chunks", sorted("SELECT path, line, node_id FROM v_chunks"));
    let searches =
        QUERIES.map(|query| (query, fixture.json(&["search", query])["results"].to_string()));
    views.into_iter().chain([chunks]).chain(searches).collect()
}

#[test]
fn an_edit_reaches_a_caller_several_files_away() {
    let project = Fixture::new(
        "--- shapes.ts
export class Circle { area() {} }
export class Square { area() {} }
--- make.ts
import { Circle, Square } from './shapes';
export function make() { return new Circle(); }
--- index.ts
export * from './make';
--- app.ts
import { make } from './index';
make().area();",
    );
    let target = || project.rows("SELECT target_id FROM v_calls WHERE callee_name = 'area'");
    assert_eq!(target(), "symbol:shapes.ts#Circle.area\n");
    project.write("make.ts", project.read("make.ts").replace("new Circle", "new Square"));
    assert_eq!(project.json(&["index"])["parsed"], 1);
    assert_eq!(target(), "symbol:shapes.ts#Square.area\n");
}

#[test]
fn an_edit_to_a_followed_function_reaches_its_callers() {
    let project = Fixture::new(
        r#"
--- helpers.py
def prefix() -> str:
    return "/v1"
def add(app, path):
    app.add_url_rule(prefix() + path, view_func=view)
def view(): ...
--- app.py
from flask import Flask
from helpers import add, prefix
app = Flask(__name__)
add(app, "/a")
--- other.py
from app import app
from helpers import prefix
@app.route(prefix() + "/b")
def b(): ...
"#,
    );
    let routes =
        || project.rows("SELECT pattern, line FROM v_routes WHERE pattern GLOB '/v*' ORDER BY 1");
    assert_eq!(routes(), "/v1/a 4\n/v1/b 3\n");
    project.write("helpers.py", project.read("helpers.py").replace("v1", "v2"));
    assert_eq!(routes(), "/v2/a 4\n/v2/b 3\n");
    project.write("helpers.py", format!("\n{}", project.read("helpers.py")));
    assert_eq!(routes(), "/v2/a 5\n/v2/b 3\n");
}
