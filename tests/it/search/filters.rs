use insta::assert_snapshot;

use super::{SHOP, ids};
use crate::fixture::Fixture;

#[test]
fn filters_apply_before_the_limit() {
    let shop = Fixture::new(SHOP);
    for i in 0..300 {
        shop.write(&format!("src/tax/tax{i}.js"), "export const tax = 'tax';");
    }
    for (filter, value, id) in [
        ("--kind", "method", "symbol:src/cart.ts#Cart.total"),
        ("--language", "Python", "symbol:till/drawer.py#add_tax"),
        ("--role", "doc", "symbol:docs/guide.md#Tax"),
        ("--system", "system-till", "symbol:till/drawer.py#add_tax"),
        ("--path", "./till/", "symbol:till/drawer.py#add_tax"),
        ("--path", "*.py", "symbol:till/drawer.py#add_tax"),
        ("--path", "src/m*", "symbol:src/money.ts#addTax"),
        ("--path", "money.ts", "symbol:src/money.ts#addTax"),
    ] {
        assert_eq!(ids(&shop, &["tax", filter, value, "--limit", "1"]).trim_end(), id);
    }
}

#[test]
fn a_path_is_whole_segments_and_may_look_like_a_glob() {
    let project = Fixture::new("--- app/[id]/a.js\n// tax\n--- apple/b.js\n// tax");
    for path in ["app", "app/[id]"] {
        assert_eq!(ids(&project, &["tax", "--path", path]), "file:app/[id]/a.js\n");
    }
}

#[test]
fn a_file_matches_by_any_of_its_symbols() {
    assert_snapshot!(Fixture::new(SHOP).run(&["search", "wrong key", "--kind", "file"]), @r#"till/drawer.py:5 raise PermissionError("wrong key")"#);
}

#[test]
fn edges_appear_only_when_asked_for() {
    let shop = Fixture::new(SHOP);
    assert!(!ids(&shop, &["calls addTax"]).contains("-->"));
    assert_snapshot!(shop.run(&["search", "calls addTax", "--kind", "edge", "--limit", "2"]), @"
    src/cart.ts:6 edge symbol:src/cart.ts#Cart.total --calls--> symbol:src/money.ts#addTax
    src/cart.ts:5 edge file:src/cart.ts --defines--> symbol:src/cart.ts#Cart.total
    12 weaker not shown; raise the limit or add a filter
    ");
}

#[test]
fn an_unknown_kind_lists_the_known_ones() {
    let (_, error) = Fixture::new(SHOP).exits(2, &["search", "tax", "--kind", "widget"]);
    assert!(error.contains("use file, function, method"), "{error}");
}

#[test]
fn an_export_folder_finds_its_project_and_keeps_to_its_source_roots() {
    let shop = Fixture::new(SHOP);
    shop.run(&["index", "--src", "till", "--out", ".my-dev-kit"]);
    let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_cairn"))
        .args(["search", "--query", "tax", "--index"])
        .arg(shop.path(".my-dev-kit"))
        .unwrap();
    assert_snapshot!(String::from_utf8(output.stdout).unwrap(), @"till/drawer.py:1 function add_tax(amount)");
}
