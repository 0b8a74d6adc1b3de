//! Which declarations are symbols, and what is recorded about them.

use insta::assert_snapshot;

use crate::fixture::{Fixture, edges, symbols};

#[test]
fn declarations_and_their_kinds() {
    let found = symbols(
        "
--- app.py
from typing import Final, TypeAlias, overload
LIMIT = 1
count, _hidden = 0, 0
count = 2
name: Final[str] = 'a'
Id: TypeAlias = int
type Ids = list[Id]
double = lambda n: n * 2
for index in range(3): pass
class Cart:
    size: int
    def __init__(self):
        self.field = local = 1
    @property
    def total(self): ...
    @total.setter
    def total(self, value): ...
    class Meta: ...
@overload
def parse(text: str): ...
@overload
def parse(text: bytes): ...
async def parse(text):
    def inner(): ...
def parse(): ...
",
    );
    assert_snapshot!(found, @"
    app.py#LIMIT const 2-2 exported
    app.py#_hidden variable 3-3
    app.py#count variable 3-3 exported
    app.py#name const 5-5 exported
    app.py#Id type 6-6 exported
    app.py#Ids type 7-7 exported
    app.py#double function 8-8 exported
    app.py#Cart class 10-18 exported
    app.py#Cart.size property 11-11
    app.py#Cart.__init__ method 12-13
    app.py#Cart.total property 15-17
    app.py#Cart.Meta class 18-18
    app.py#parse function 20-24 exported
    app.py#parse.inner function 24-24
    app.py#parse~2 function 25-25 exported
    ");
}

#[test]
fn all_decides_what_is_exported() {
    let found = edges(
        &["exports"],
        "
--- api.py
from impl import helper, other
__all__ = ['_kept', 'helper']
def _kept(): ...
def dropped(): ...
--- impl.pyi
import os
def helper(): ...
def _private(): ...
",
    );
    assert_snapshot!(found, @"
    api.py exports api.py#_kept
    api.py exports impl.pyi#helper
    impl.pyi exports impl.pyi#helper
    ");
}

#[test]
fn signatures_docs_and_decorators() {
    let fixture = Fixture::new(
        r#"
--- app.py
#: How often to try.
TRIES: int = 3
TABLE = {
    1: 2,
}
"Maps codes."

@cache(size=1)  # why
async def fetch(
    url: str,
    *rest, retries=TRIES,
) -> bytes:  # why not
    """Gets a page.

    Tries again on failure.
    """
"#,
    );
    let query =
        "SELECT start_line, signature, '|', doc, '|', decorators FROM v_symbols ORDER BY line";
    assert_snapshot!(fixture.rows(query), @r#"
    1 TRIES: int = 3 | How often to try. | -
    3 TABLE | Maps codes. | -
    8 async def fetch(url: str, *rest, retries=TRIES) -> bytes | Gets a page.

    Tries again on failure. | ["@cache(size=1)"]
    "#);
    assert_snapshot!(
        fixture.rows("SELECT parameters, returns FROM symbols WHERE name = 'fetch'"),
        @r#"[["url","str",null],["*rest",null,null],["retries",null,"TRIES"]] bytes"#
    );
}

#[test]
fn a_call_belongs_to_the_innermost_symbol() {
    let fixture = Fixture::new(
        "
--- app.py
top()
VALUE = initial()
@decorate
class Cart:
    size = measure()
    def add(self, item=default()):
        local = lambda: inside()
",
    );
    assert_snapshot!(fixture.rows("SELECT callee_name, caller_id FROM v_calls ORDER BY line"), @"
    top file:app.py
    initial symbol:app.py#VALUE
    decorate symbol:app.py#Cart
    measure symbol:app.py#Cart.size
    default symbol:app.py#Cart.add
    inside symbol:app.py#Cart.add
    ");
}

#[test]
fn what_only_a_script_defines_is_not_exported() {
    let files = r#"
--- a.py
if __name__ == "__main__":
    with open("log"):
        def demo(): ...
else:
    def imported(): ...
if __name__ != "__main__":
    def also(): ...
"#;
    assert_snapshot!(symbols(files), @r"
    a.py#demo function 3-3
    a.py#imported function 5-5 exported
    a.py#also function 7-7 exported
    ");
}
