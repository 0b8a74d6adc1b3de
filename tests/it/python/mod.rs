//! What cairn makes of Python.

mod grammar;
mod names;
mod receivers;
mod symbols;

#[track_caller]
fn check(files: &str) {
    crate::marks::check("#>", files);
}
