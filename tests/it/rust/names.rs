//! Scopes, modules and `use`: which item a path means.

use super::check;

#[test]
fn every_pattern_hides_an_item_from_where_it_binds() {
    check(
        "
--- lib.rs
fn send() {}
fn parameter(send: fn()) { send() } //>
fn shadowed() {
    let send = send(); //> send
    send(); //>
}
fn scoped(it: Option<fn()>) {
    { let (_, send) = it; send() } //>
    if let Some(send) = it && send() { send() } //>
    else { send() } //> send
    for Row { send, .. } in it { send() } //>
    match it { Some(send @ _) if send() => send(), //>
        _ => send() } //> send
    let run = |send| send(); //>
    let Some(send) = it else { return send() }; //> send
}
fn typed(callback: fn(send: u32)) { send() } //> send
fn nested() {
    send(); //> nested.send
    fn send() {}
}
",
    );
}

#[test]
fn a_module_sees_only_what_it_imports() {
    check(
        "
--- lib.rs
fn send() {}
mod apart { fn run() { send() } } //>
mod tests {
    use super::*;
    fn run() { send() } //> send
    mod deep {
        fn run() { super::super::send(); super::run() } //> send tests.run
        fn own() { self::run(); crate::send() } //> send tests.deep.run
    }
}
",
    );
}

#[test]
fn use_trees_renames_and_reexports() {
    check(
        "
--- lib.rs
mod app;
mod parse;
mod shop { pub mod cart; pub use self::cart::{add as put, Cart}; }
pub use parse::parse;
--- parse.rs
pub fn parse() {}
pub fn check() {}
--- shop/cart.rs
pub struct Cart;
impl Cart { pub fn new() {} }
pub fn add() { crate::parse() } //> parse.rs#parse
--- app.rs
use crate::{parse, shop::{self as store, cart::{self, Cart as Basket}}};
fn run() {
    parse(); //> parse.rs#parse
    parse::check(); //> check
    store::put(); //> add
    cart::add(); //> add
    Basket::new(); //> Cart.new
    use store::Cart;
    Cart::new(); //> Cart.new
}
",
    );
}

#[test]
fn globs_yield_to_items_and_take_only_what_is_public() {
    check(
        "
--- lib.rs
mod a;
mod b;
use a::*;
use b::*;
use Mode::*;
fn own() {}
fn run() {
    own(); //> own
    shared(); //> inner.shared
    Fast(1).go(); //> Mode.go
    missing(); //>
}
--- a.rs
pub use crate::b::*;
fn shared() {}
pub mod nested { pub fn own() {} }
pub use nested::*;
--- b.rs
pub use crate::a::*;
mod inner { pub fn shared() {} }
pub use inner::*;
pub enum Mode { Fast(u32) }
impl Mode { pub fn go(self) {} }
",
    );
}

#[test]
fn both_sides_of_a_cfg_are_targets() {
    check(
        "
--- lib.rs
#[cfg(unix)]
fn open() {}
#[cfg(windows)]
fn open() {}
fn run() { open() } //> open open~2
",
    );
}

#[test]
fn a_long_search_that_fails_leaves_a_site_its_steps() {
    let globs = String::from_iter((0..80).map(|n| format!("pub use crate::m{n}::*;")));
    let modules = String::from_iter((0..80).map(|n| format!("pub mod m{n} {{ {globs} }}\n")));
    crate::marks::check(
        "//>",
        &format!(
            "
--- src/lib.rs
{globs}
{modules}
mod tools {{ pub fn tool() {{}} }}
mod user {{
    use crate::made_by_a_macro::*;
    use crate::tools::*;
    fn run() {{
        tool(); //> tools.tool
    }}
}}
"
        ),
    );
}
