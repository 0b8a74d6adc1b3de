//! What cairn makes of Rust.

mod crates;
mod macros;
mod names;
mod receivers;
mod symbols;

#[track_caller]
fn check(files: &str) {
    crate::marks::check("//>", files);
}
