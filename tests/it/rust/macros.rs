//! Macros as targets, and the code in their arguments.

use super::check;

#[test]
fn arguments_that_are_expressions() {
    check(
        r##"
--- lib.rs
struct Cat;
impl Cat { fn new() -> Self { Cat } fn run(&self) -> bool { true } }
enum Pet { One(Cat), Named { cat: Cat, age: u8 } }
fn one() {}
fn run<'a>(pet: Pet) {
    assert_eq!(one(), 1, "{} one() )", Cat::new().run()); //> Cat.new Cat.run one
    println!("{a}", a = format!(r#"")"#, /* ) */ ')', one())); //> one
    vec![Cat; 2][0].run(); //> Cat.run
    tracing::info!(?pet, id = %one(), "text"); //> one
    hashmap!("a" => one()); //> one
    matches!(pet, Pet::One(ref cat) if cat.run()); //> Cat.run
    matches!(pet, Pet::Named { cat, .. } if cat.run()); //> Cat.run
    assert_eq!(0, json!({ "a": [Cat::new()], "b": { "c": one() } })); //> Cat.new one
    if !(one()) {} //> one
}
"##,
    );
}

#[test]
fn arguments_that_are_not_code_cost_nothing_around_them() {
    check(
        r#"
--- lib.rs
fn one() {}
fn run() {
    assert_eq!(html!(<a href="b">), one()); //> one
    stringify!(one()); //>
    quote! { one() }; //>
    assert!(one()); //> one
}
macro_rules! body { () => { one() } } //>
bitflags! { pub struct Flags: u32 { const A = 1; } }
fn last() { assert!(one()) } //> one
"#,
    );
}

#[test]
fn arguments_that_are_items() {
    check(
        "
--- lib.rs
macro_rules! on_unix { ($($item:item)*) => { $($item)* } }
on_unix! { //> on_unix
    mod unix;
    pub fn open() { assert!(unix::call()) } //> call
}
cfg_if::cfg_if! {
    if #[cfg(unix)] { fn close() {} } else if #[cfg(windows)] { fn close() {} } else {}
}
fn run() { open(); close() } //> close close~2 open
--- unix.rs
pub fn call() {}
",
    );
}

#[test]
fn a_macro_is_the_nearest_above_or_else_the_packages() {
    check(
        "
--- lib.rs
#[macro_use]
mod macros;
mod app;
--- macros.rs
macro_rules! debug { () => {} }
macro_rules! shared { () => {} }
--- app.rs
use log::debug;
fn shared() {}
fn run() {
    shared!(); //> macros.rs#shared
    debug!(); //>
    macro_rules! shared { () => {} }
    shared! {} //> run.shared
}
",
    );
}
