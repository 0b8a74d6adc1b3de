//! Cargo's packages and targets, and the files of the module tree.

use insta::assert_snapshot;

use super::check;
use crate::fixture::{Fixture, imports};

#[test]
fn a_workspace_with_renamed_inherited_and_patched_dependencies() {
    check(
        r#"
--- Cargo.toml
[workspace.dependencies]
shop-core = { path = "core" }
[patch.crates-io]
log = { path = "vendored/log" }
--- core/Cargo.toml
[package]
name = "shop-core"
[lib]
path = "code/root.rs"
--- core/code/root.rs
pub mod cart;
pub fn core() {}
#[macro_export]
macro_rules! price { () => {} }
--- core/code/cart.rs
pub fn add() { crate::core() } //> core
--- util/Cargo.toml
package = { name = "util" }
lib = { name = "tools" }
--- util/src/lib.rs
pub fn tool() {}
--- vendored/log/Cargo.toml
package = { name = "log" }
--- vendored/log/src/lib.rs
pub fn log() {}
pub fn flush() {}
--- app/Cargo.toml
[package]
name = "app"
edition = "2021"
[dependencies]
shop-core.workspace = true
log = "0.4"
[target.'cfg(unix)'.dev-dependencies]
my-kit = { package = "util", path = "../util" }
--- app/src/main.rs
use {log::log, shop_core::price};
extern crate my_kit as kit;
fn main() {
    shop_core::cart::add(); //> add
    ::my_kit::tool(); //> tool
    kit::tool(); //> tool
    tools::tool(); //>
    log(); log::flush(); //> flush log
    price!(); //> price
}
"#,
    );
}

#[test]
fn each_target_is_a_crate_of_its_own() {
    check(
        r#"
--- Cargo.toml
package = { name = "my-app", edition = "2024" }
--- src/lib.rs
mod store;
pub fn library() {}
--- src/store.rs
fn save() { crate::library() } //> library
--- src/main.rs
mod cli;
fn binary() { my_app::library() } //> library
fn main() { crate::library() } //>
--- src/cli/mod.rs
fn run() { crate::binary(); super::main() } //> binary main
--- src/bin/tool/main.rs
mod flags;
fn tool() {}
--- src/bin/tool/flags.rs
fn read() { crate::tool(); crate::library() } //> tool
--- tests/api.rs
mod common;
fn api() { common::set_up(); crate::api(); my_app::library() } //> api library set_up
--- tests/common/mod.rs
pub fn set_up() { crate::api() } //>
"#,
    );
}

#[test]
fn imports_name_the_last_file_along_their_path() {
    let found = imports(
        r#"
--- Cargo.toml
package = { name = "shop", edition = "2021" }
--- src/lib.rs
mod cart;
#[path = "sys/linux.rs"]
mod os;
mod inline { mod leaf; use self::leaf::Own; }
mod missing;
pub use cart::{Cart, lines::*};
use std::fmt;
--- src/cart.rs
mod lines;
use super::Root;
mod tests { use super::*; use super::lines::Line; use super::super::Root; }
--- src/cart/lines.rs
use crate::cart::{self, Cart};
--- src/inline/leaf.rs
--- src/sys/linux.rs
mod calls;
--- src/sys/calls.rs
--- examples/demo.rs
use shop::cart::Cart;
"#,
    );
    assert_snapshot!(found, @"
    examples/demo.rs:1 shop::cart::Cart -> src/cart.rs
    src/cart.rs:1 mod lines -> src/cart/lines.rs
    src/cart.rs:2 super::Root -> src/lib.rs
    src/cart.rs:3 self::lines::Line -> src/cart/lines.rs
    src/cart.rs:3 super::Root -> src/lib.rs
    src/cart/lines.rs:1 crate::cart -> src/cart.rs
    src/cart/lines.rs:1 crate::cart::Cart -> src/cart.rs
    src/lib.rs:1 mod cart -> src/cart.rs
    src/lib.rs:3 mod ./sys/linux.rs -> src/sys/linux.rs
    src/lib.rs:4 mod inline::leaf -> src/inline/leaf.rs
    src/lib.rs:5 mod missing -> -
    src/lib.rs:6 self::cart::Cart -> src/cart.rs
    src/lib.rs:6 self::cart::lines::* -> src/cart/lines.rs
    src/lib.rs:7 std::fmt -> -
    src/sys/linux.rs:1 mod calls -> src/sys/calls.rs
    ");
}

#[test]
fn a_path_attribute_is_followed() {
    check(
        r#"
--- src/lib.rs
#[path = "../generated/v2.rs"]
mod api;
fn run() { api::get() } //> get
--- generated/v2.rs
pub fn get() {}
"#,
    );
}

#[test]
fn a_use_of_2015_starts_at_the_root() {
    check(
        r#"
--- Cargo.toml
package = { name = "old" }
--- src/lib.rs
mod a;
mod b;
--- src/a.rs
use b::run;
fn start() { run() } //> run
--- src/b.rs
pub fn run() {}
"#,
    );
}

#[test]
fn a_broken_manifest_is_reported() {
    let fixture =
        Fixture::new("--- Cargo.toml\n[package]\nname = \n--- src/lib.rs\nfn a() { crate::a() }");
    assert_eq!(fixture.rows("SELECT path, line, kind FROM v_diagnostics"), "Cargo.toml 2 config\n");
    assert_eq!(fixture.rows("SELECT target_name FROM v_calls"), "a\n");
}
