//! What cairn makes of Go.

mod names;
mod packages;
mod receivers;
mod symbols;

/// Checks the calls on lines that end in `//> targets`.
#[track_caller]
fn check(files: &str) {
    crate::marks::check("//>", files);
}
