//! The library, as another crate uses it.

use std::time::Duration;

use cairn_index::query::Scope;
use cairn_index::query::sql::{Limits, Value};
use cairn_index::{Direction, Edge, Error, Index, Project, Symbol};
use insta::assert_snapshot;

use crate::fixture::Fixture;

const SHOP: &str = "
--- shop/base.py
class Item:
    def __init__(self): ...
    def price(self): ...
--- shop/book.py
from shop.base import Item
class Book(Item):
    def price(self):
        return super().price()
--- tests/test_book.py
from shop.book import Book
from shop.book import Book as Again
def test_price():
    Book().price()
";

fn open(project: &Fixture) -> Index {
    Index::open(&Project::open(project.root()).unwrap()).unwrap()
}

fn labels(symbols: &[Symbol]) -> Vec<&str> {
    symbols.iter().map(Symbol::label).collect()
}

fn count(index: &Index, view: &str) -> Value {
    let table = index.sql(&format!("SELECT count(*) FROM {view}"), Limits::default()).unwrap();
    table.rows[0][0].clone()
}

#[test]
fn symbols_are_listed_for_a_folder_a_file_or_a_class() {
    let project = Fixture::new(SHOP);
    let index = open(&project);
    let listed = |target| index.symbols(target).unwrap();
    assert_eq!(
        labels(&listed("shop")),
        ["Item", "Item.__init__", "Item.price", "Book", "Book.price"]
    );
    assert_eq!(labels(&listed("test_book.py")), ["test_price"]);
    assert_eq!(labels(&listed("Book")), ["Book", "Book.price"]);
}

#[test]
fn the_edges_of_all_nodes_are_those_of_the_view() {
    let project = Fixture::new(SHOP);
    let index = open(&project);
    let view = project.rows("SELECT source_id, target_id, kind, line FROM v_edges");
    let mut view = Vec::from_iter(view.lines());
    view.sort_unstable();

    let files = ["shop/base.py", "shop/book.py", "tests/test_book.py"];
    let mut nodes = index.symbols(".").unwrap();
    nodes.extend(files.map(|path| index.resolve(path).unwrap()));
    for direction in [Direction::Incoming, Direction::Outgoing] {
        let edges = nodes.iter().flat_map(|node| index.edges(node, direction).unwrap());
        let row = |Edge { source, target, kind, line, .. }| {
            format!("{} {} {kind} {line}", source.node_id, target.node_id)
        };
        let mut rows = Vec::from_iter(edges.map(row));
        rows.sort_unstable();
        assert_eq!(rows, view, "{direction}");
    }
    assert!(view.iter().any(|row| row.contains(" overrides ")));
}

#[test]
fn a_walk_gives_the_nearest_first() {
    let project = Fixture::new(SHOP);
    let index = open(&project);
    let test = index.resolve("test_price").unwrap();
    let walk = |depth| index.walk(&test, Direction::Outgoing, depth).unwrap();
    assert_eq!(labels(&walk(1)), ["Book", "Book.price"]);
    assert_eq!(labels(&walk(u32::MAX))[2..], ["Item", "Item.__init__", "Item.price"]);
}

#[test]
fn a_symbol_of_another_index_is_found_by_its_id() {
    let (first, second) = (Fixture::new(SHOP), Fixture::new(SHOP));
    second.write("a.py", "def shifts_the_rows(): ...\n");
    let (first, second) = (open(&first), open(&second));
    let edges = second.edges(&first.resolve("Book.price").unwrap(), Direction::Outgoing).unwrap();
    assert_eq!(edges[0].target.label(), "Item.price");

    let stranger = second.resolve("shifts_the_rows").unwrap();
    assert!(matches!(first.edges(&stranger, Direction::Both), Err(Error::UnknownTarget { .. })));
}

#[test]
fn sql_sees_the_same_state_as_other_questions() {
    let project = Fixture::new(SHOP);
    let index = open(&project);
    project.write("new.py", "def later(): ...\n");
    project.run(&["index"]);
    assert!(index.resolve("later").is_err());
    assert_eq!(count(&index, "v_files"), Value::Integer(3));
    assert_eq!(count(&open(&project), "v_files"), Value::Integer(4));
}

#[test]
fn a_query_that_fails_leaves_the_index_as_it_was() {
    let project = Fixture::new(SHOP);
    let index = open(&project);
    let mut hurried = Limits::default();
    hurried.time = Some(Duration::ZERO);
    let endless =
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(i) FROM n";
    assert!(matches!(index.sql(endless, hurried), Err(Error::QueryTimedOut)));
    assert!(matches!(index.sql("SELECT nothing_", hurried), Err(Error::BadSql { .. })));
    assert!(index.sql("COMMIT", Limits::default()).is_err());

    project.remove("shop/base.py");
    project.run(&["index"]);
    assert_eq!(index.status().unwrap().files, 3);
    assert_eq!(index.symbols(".").unwrap().len(), 6);
}

#[test]
fn what_a_caller_can_act_on_is_a_variant() {
    let project = Fixture::new(SHOP);
    let unindexed = Index::open_as_is(&Project::open(project.root()).unwrap());
    assert!(matches!(unindexed, Err(Error::NoIndex { .. })));

    let index = open(&project);
    let source = |target, scope: &Scope| index.source(target, 2, scope).unwrap_err();
    let (all, tests) = (Scope::default(), Scope::below(vec!["tests".to_owned()]));
    assert!(matches!(source("price", &all), Error::AmbiguousTarget { .. }));
    assert!(matches!(source("shop", &all), Error::IsFolder { .. }));
    assert!(matches!(source("Book", &tests), Error::OutOfScope { .. }));
    assert!(matches!(source("base.py:9", &all), Error::NoSuchLine { line: 9, last: 3, .. }));
    assert!(matches!(source("shop/base.py:1-3", &all), Error::TooManyLines { lines: 3, .. }));
}

#[test]
fn an_unknown_target_names_the_broken_files_that_hold_its_name() {
    let project = Fixture::new(
        "
--- a.py
x = ) shipping_cost (
--- b.py
x = ) shipping_costs (
--- c.py
# shipping_cost
",
    );
    assert_snapshot!(open(&project).resolve("shipping_cost").unwrap_err(), @r"
    nothing is called `shipping_cost`; but the name is in these files, whose syntax errors may hide it:
      a.py
    ");
}
