use insta::assert_snapshot;

use super::{column, shop};
use crate::fixture::Fixture;

#[test]
fn each_result_has_its_depth_and_its_chain() {
    let answer = shop().json(&["impact", "round", "--depth", "2"]);
    assert_snapshot!(format!("{:#}", answer["results"]), @r#"
    [
      {
        "path": "src/money.ts",
        "line": 2,
        "nodeId": "symbol:src/money.ts#addTax",
        "depth": 1,
        "via": [
          "symbol:src/money.ts#round"
        ],
        "certain": true
      },
      {
        "path": "src/cart.ts",
        "line": 12,
        "nodeId": "symbol:src/cart.ts#Cart.total",
        "depth": 2,
        "via": [
          "symbol:src/money.ts#round",
          "symbol:src/money.ts#addTax"
        ],
        "certain": true
      }
    ]
    "#);
}

#[test]
fn a_barrel_does_not_tie_every_test_to_every_file() {
    let shop = shop();
    assert_eq!(
        shop.run(&["tests", "src/discount.ts", "--paths", "--direct"]),
        "test/cart.test.ts\n"
    );
    assert_eq!(shop.run(&["tests", "Coupon", "--paths"]), "test/cart.test.ts\n");
    assert_eq!(shop.run(&["tests", "formatPrice", "--paths"]), "test/money.test.ts\n");
}

#[test]
fn an_implementation_is_reached_through_its_interface() {
    assert_snapshot!(shop().run(&["impact", "Coupon.apply"]), @r"
    3 dependants in 3 files for src/discount.ts#Coupon.apply
    depth 2
    src/cart.ts:12 Cart.total > Discount.apply > Coupon.apply
    depth 3
    src/checkout.ts:4 receipt > Cart.total > Discount.apply > Coupon.apply
    test/cart.test.ts:3 takes a coupon off > Cart.total > Discount.apply > Coupon.apply
    caveat: 1 place with no known target may mean `total`
    ");
}

#[test]
fn tests_are_reached_through_constructors_fixtures_and_set_up() {
    let project = Fixture::new(
        "
--- app.py
def connect(): ...
class App:
    def __init__(self):
        connect()
    def unrelated(self): ...
--- tests/web/conftest.py
import pytest
from app import App
@pytest.fixture
def app():
    return App()
--- tests/web/test_pages.py
def test_home(app): ...
def test_static(): ...
--- tests/test_elsewhere.py
def test_other(app): ...
--- tests/test_unit.py
from app import connect
class Unit:
    def setUp(self):
        connect()
    def test_it(self): ...
",
    );
    assert_snapshot!(project.run(&["tests", "connect"]), @r"
    2 tests in 2 files for app.py#connect
    tests/test_unit.py:3 Unit.setUp > connect
    tests/web/test_pages.py:1 test_home > app > App > App.__init__ > connect
    ");
}

#[test]
fn a_limit_shows_every_file_before_any_twice_and_never_cuts_the_paths() {
    let project = Fixture::new(
        "
--- lib.py
def f(): ...
--- test_a.py
from lib import f
def test_1(): f()
def test_2(): f()
--- test_b.py
from lib import f
def test_3(): f()
",
    );
    let shown = project.json(&["tests", "f", "--limit", "2"]);
    assert_eq!(column(&shown["results"], "path"), "test_a.py\ntest_b.py\n");
    assert_snapshot!(project.run(&["tests", "f", "--limit", "1"]), @r"
    3 tests in 2 files for lib.py#f
    test_a.py:2 test_1 > f
    ... 2 more, and 1 more file; raise --limit, or list every file with --paths
    ");
}

#[test]
fn an_empty_answer_is_explained_but_not_among_the_paths() {
    let (paths, warning) = shop().exits(0, &["tests", "preview", "--paths"]);
    assert_eq!(paths, "");
    assert_snapshot!(warning, @r"
    warning: no test is known to reach src/checkout.ts#preview
    caveat: no test reaches `preview`
    ");
}
