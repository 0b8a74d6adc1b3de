//! The time of each stage of indexing.

fn main() {
    divan::main();
}
