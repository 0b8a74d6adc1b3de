//! After any edit, an update gives what a fresh build gives.

use crate::fixture::Fixture;

/// What each file may hold. It may also be missing.
const VERSIONS: &[(&str, &[&str])] = &[
    (
        "Cargo.toml",
        &[
            "package = { name = 'shop', edition = '2021' }\ndependencies.kit.path = 'kit'",
            "package = { name = 'shop' }\nlib.path = 'src/cart.rs'",
        ],
    ),
    ("kit/Cargo.toml", &["package.name = 'kit'", "package.name = 'kit'\nlib.name = 'tools'"]),
    (
        "kit/src/lib.rs",
        &["pub fn make() {}", "pub struct Cart; impl Cart { pub fn total(&self) {} }"],
    ),
    (
        "src/lib.rs",
        &[
            "mod cart; mod more; mod app; pub use cart::*;",
            "mod cart; mod app; pub use kit::*;",
            "#[path = \"more.rs\"] mod cart; mod app; pub use cart::Cart;",
        ],
    ),
    ("src/main.rs", &["mod app; fn make() {}", "fn main() { shop::make().total(); }"]),
    (
        "src/cart.rs",
        &[
            "pub struct Cart; pub fn make() -> Cart {}",
            "pub struct Cart; fn make() {} impl Cart { pub fn total(&self) {} }",
        ],
    ),
    ("src/cart/mod.rs", &["pub use crate::more::*;"]),
    (
        "src/more.rs",
        &[
            "impl crate::Cart { pub fn total(&self) {} } macro_rules! log { () => {} }",
            "pub struct Cart; impl Cart { pub fn total(&self) {} } pub fn make() -> Cart {}",
            "pub trait Sum { fn total(&self) {} } impl Sum for super::Cart {}",
        ],
    ),
    (
        "src/app.rs",
        &[
            "use crate::*; fn run(cart: Cart) { cart.total(); make().total(); log!(); }",
            "use super::cart::Cart; fn run() { Cart.total(); kit::make(); crate::make(); }",
        ],
    ),
];

fn resolved(fixture: &Fixture) -> String {
    fixture.rows(
        "SELECT source_id, target_id, kind, line FROM v_edges
         UNION ALL SELECT path, specifier, target_path, line FROM v_imports ORDER BY 1, 2, 3, 4",
    )
}

#[test]
fn random_edits() {
    let mut random = fastrand::Rng::with_seed(7);
    let updated = Fixture::new("");
    for (path, versions) in VERSIONS {
        updated.write(path, versions[0]);
    }
    assert!(resolved(&updated).contains("app.rs#run symbol:src/more.rs#Cart.total calls"));
    for step in 0..40 {
        let (path, versions) = VERSIONS[random.usize(..VERSIONS.len())];
        match versions.get(random.usize(..=versions.len())) {
            None if updated.path(path).exists() => updated.remove(path),
            version => updated.write(path, version.unwrap_or(&versions[0])),
        }
        let fresh = Fixture::new("");
        for (path, _) in VERSIONS.iter().filter(|(path, _)| updated.path(path).exists()) {
            fresh.write(path, updated.read(path));
        }
        assert_eq!(resolved(&updated), resolved(&fresh), "after step {step}, on {path}");
    }
}
