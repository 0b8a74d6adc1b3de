//! Valid code that the grammar rejects or misreads, broken code, and code of hostile size.

use insta::assert_snapshot;

use super::check;
use crate::fixture::{Fixture, calls};

#[test]
fn valid_code_that_the_grammar_rejects() {
    check(
        r##"
--- app.py
def one(): ...
class Crate[T: int = bool, *Ts = *tuple[int], **P = [int]]:
    def total(self):
        return (self.base() +  # a ) in a comment
"#(" + """
)""" +
    one()) #> one
    def base(self):
        return *[one()], *(self.total() or ()) #> Crate.total one
type Boxed[T = int] = list[T]
"##,
    );
}

#[test]
fn valid_code_that_the_grammar_misreads() {
    let found = calls(
        "
--- app.py
def make(): ...
class Cart:
    def items(self):
        type(self).count = make()
        print(1, *make())
        return *self.items(), \\
            make \\
            ()
",
    );
    assert_snapshot!(found, @"
    app.py:4 make -> app.py#make
    app.py:4 type -> -
    app.py:5 make -> app.py#make
    app.py:5 print -> -
    app.py:6 items -> app.py#Cart.items
    app.py:7 make -> app.py#make
    ");
}

#[test]
fn broken_code_keeps_what_can_be_read() {
    let fixture = Fixture::new("--- app.py\ndef good(): ...\nx = 1 $ 2\ndef after(): good()");
    assert_eq!(fixture.rows("SELECT line, kind FROM v_diagnostics"), "2 syntax\n");
    assert_eq!(
        fixture.rows("SELECT caller_id, target_name FROM v_calls"),
        "symbol:app.py#after good\n"
    );
}

#[test]
fn deep_and_long_expressions_are_read_or_refused() {
    let nested =
        |open: &str, close: &str, depth| format!("{}a{}", open.repeat(depth), close.repeat(depth));
    let sources = [
        format!("x = {}", nested("(", ")", 100_000)),
        format!("x = {}", nested("f(", ")", 16_000)),
        format!("x: {}", nested("A[", "]", 16_000)),
        format!("x = {}", nested("lambda: ", "", 16_000)),
        format!("x = {}", nested("", ".b()", 16_000)),
        format!("x = {}", nested("a + ", "", 16_000)),
        format!("x = {}", nested("f(a) and ", "", 16_000)),
        format!("{} = 1", nested("[", "]", 16_000)),
        nested("a = ", "", 16_000),
    ];
    let fixture = Fixture::new("");
    for (number, source) in sources.iter().enumerate() {
        fixture.write(&format!("{number}.py"), format!("{source}\ndef last(): ...\n"));
    }
    let accounted_for = fixture.rows(
        "SELECT path FROM v_symbols WHERE name = 'last'
         UNION SELECT path FROM v_diagnostics WHERE kind = 'skipped'",
    );
    assert_eq!(accounted_for.lines().count(), sources.len(), "{accounted_for}");
}
