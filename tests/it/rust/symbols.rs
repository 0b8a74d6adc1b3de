//! Items as symbols, and the edges between them.

use insta::assert_snapshot;

use crate::fixture::{Fixture, calls, edges, symbols};

#[test]
fn every_kind_of_item() {
    let found = symbols(
        "
--- lib.rs
pub struct Cart<T> { items: Vec<T> }
enum Shape { Dot, Line(u32) }
pub trait Priced { type Money; const TAX: u32; fn price(&self); }
type Id = u32;
pub(crate) const LIMIT: u32 = 1;
static mut COUNT: u32 = 0;
#[macro_export]
macro_rules! log { () => { fn hidden() {} } }
impl<T> Cart<T> {
    pub fn new() { fn helper() {} let local = || 1; }
}
impl Priced for &other::Order { fn price(&self) {} }
impl Priced for [u8] { fn price(&self) {} }
extern \"C\" { fn r#abs(); }
const _: () = ();
mod other;
#[cfg(test)]
mod tests {
    #[tokio::test]
    async fn adds() {}
    impl super::Shape { fn sample() {} }
}
",
    );
    assert_snapshot!(found, @"
    lib.rs#Cart struct 1-1 exported
    lib.rs#Shape enum 2-2
    lib.rs#Shape.Dot property 2-2
    lib.rs#Shape.Line property 2-2
    lib.rs#Priced trait 3-3 exported
    lib.rs#Priced.Money type 3-3 exported
    lib.rs#Priced.TAX const 3-3 exported
    lib.rs#Priced.price method 3-3 exported
    lib.rs#Id type 4-4
    lib.rs#LIMIT const 5-5 exported
    lib.rs#COUNT variable 6-6
    lib.rs#log macro 8-8 exported
    lib.rs#Cart.new method 10-10 exported
    lib.rs#Cart.new.helper function 10-10
    lib.rs#Order.price method 12-12 exported
    lib.rs#[u8].price method 13-13 exported
    lib.rs#abs function 14-14
    lib.rs#other namespace 16-16
    lib.rs#tests namespace 18-22
    lib.rs#tests.adds test 20-20
    lib.rs#tests.Shape.sample method 21-21
    ");
}

#[test]
fn docs_and_signatures() {
    let fixture = Fixture::new(
        "
--- lib.rs
//! The crate.

fn bare() {}
/// Adds.
///
/// # Panics
///     indented
#[inline]
/// Never.
pub async fn add<T>(
    first: T,
    (a, b): (u8, u8),
) -> T where T: Copy {}
// A plain comment.
const LIMIT: u32 = 1 + 1;
/** A block. */
struct Id(u32);
",
    );
    let rows = fixture
        .rows("SELECT signature, '|', replace(doc, char(10), '/') FROM v_symbols ORDER BY line");
    assert_snapshot!(rows, @"
    fn bare() | -
    pub async fn add<T>(first: T, (a, b): (u8, u8)) -> T where T: Copy | Adds.//# Panics/    indented/Never.
    const LIMIT: u32 | A plain comment.
    struct Id(u32) | A block.
    ");
}

#[test]
fn supertraits_impls_and_references() {
    let found = edges(
        &["extends", "implements", "references", "exports"],
        "
--- lib.rs
mod inner;
pub use inner::Named as Titled;
pub trait Shape: Titled + Send {}
struct Dot { kind: Kind }
enum Kind { Small(u32) }
impl Shape for Dot {}
impl !Titled for Dot {}
const LIMIT: u32 = 1;
fn size(dot: Dot) { match dot.kind { Kind::Small(LIMIT) => [1].map(size), _ => {} } }
--- inner.rs
pub trait Named {}
",
    );
    assert_snapshot!(found, @"
    inner.rs exports inner.rs#Named
    lib.rs exports inner.rs#Named
    lib.rs exports lib.rs#Shape
    lib.rs#Dot implements lib.rs#Shape
    lib.rs#Dot references inner.rs#Named
    lib.rs#Dot references lib.rs#Kind
    lib.rs#Shape extends inner.rs#Named
    lib.rs#size references lib.rs#Dot
    lib.rs#size references lib.rs#Kind
    lib.rs#size references lib.rs#Kind.Small
    lib.rs#size references lib.rs#LIMIT
    lib.rs#size references lib.rs#size
    ");
}

#[test]
fn a_literal_calls_its_struct_or_variant_and_a_pattern_does_not() {
    let found = calls(
        "
--- lib.rs
struct Id(u32);
enum Event { Key(Id), Move { x: u32 } }
impl Id { fn new() -> Self { Self(1) } }
fn events(Id(raw): Id) {
    let Event::Move { x } = Event::Move { x: 1 } else { return };
    Event::Key(Id(2));
    (events)(x);
}
",
    );
    assert_snapshot!(found, @"
    lib.rs:3 Self -> lib.rs#Id
    lib.rs:5 Move -> lib.rs#Event.Move
    lib.rs:6 Id -> lib.rs#Id
    lib.rs:6 Key -> lib.rs#Event.Key
    lib.rs:7 - -> -
    ");
}

#[test]
fn a_target_can_be_written_as_a_path() {
    let fixture = Fixture::new("--- src/cart.rs\nstruct Cart;\nimpl Cart { fn total() {} }");
    for target in ["Cart::total", "crate::cart::Cart::total"] {
        assert!(fixture.run(&["source", target]).contains("fn total"), "{target}");
    }
}

#[test]
fn broken_code_keeps_what_can_be_read() {
    let fixture = Fixture::new(
        "
--- lib.rs
fn first() {}
fn broken() { first(); let = ; }
fn last() { assert!(first()); }
fn open() { \"
",
    );
    let calls = fixture
        .rows("SELECT line, target_name FROM v_calls WHERE callee_name <> 'assert' ORDER BY 1");
    assert_eq!(calls, "2 first\n3 first\n");
    assert_eq!(fixture.rows("SELECT min(line), kind FROM v_diagnostics"), "2 syntax\n");
}

#[test]
fn deep_nesting_is_ordinary_input() {
    let nested =
        |open: &str, close: &str| format!("{} f() {}", open.repeat(2000), close.repeat(2000));
    let fixture = Fixture::new("");
    for (name, text) in [
        ("blocks", format!("fn f() {{ {} }}", nested("{", "}"))),
        ("macros", format!("fn f() {{ {} }}", nested("vec![", "]"))),
        ("chain", format!("fn f() {{ f(){} }}", ".a()\n".repeat(2000))),
        ("modules", format!("fn f() {{ f() }} {}{}", "mod a {\n".repeat(2000), "}".repeat(2000))),
        ("uses", format!("fn f() {{ f() }} use {}b{};", "a::{".repeat(2000), "}".repeat(2000))),
    ] {
        fixture.write(&format!("{name}.rs"), text);
    }
    assert_eq!(fixture.rows("SELECT count(*) FROM v_calls WHERE target_name = 'f'"), "5\n");
}
