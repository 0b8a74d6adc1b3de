//! Languages that are outlined, and components with scripts inside.

#[cfg(feature = "outlines")]
mod c;
#[cfg(feature = "outlines")]
mod commands;
mod components;
#[cfg(feature = "outlines")]
mod languages;

use crate::fixture::Fixture;

/// Each symbol with its lines, signature and doc, then the imports, calls and diagnostics.
fn facts(files: &str) -> String {
    let fixture = Fixture::new(files);
    let symbols = fixture.rows(
        "SELECT start_line || '-' || end_line, kind || iif(exported, '*', ''),
                substr(node_id, instr(node_id, '#') + 1) || ':', signature || ifnull(' // ' || doc, '')
         FROM v_symbols ORDER BY path, line, node_id",
    );
    let rest = [
        "SELECT 'import', specifier || ifnull(' -> ' || target_path, '') FROM v_imports
         ORDER BY path, line, specifier",
        "SELECT line, substr(caller_id, instr(caller_id, '#') + 1), 'calls',
                callee_name || ifnull(' -> ' || target_id, '')
         FROM v_calls ORDER BY path, line, callee_name",
        "SELECT * FROM v_diagnostics",
    ];
    symbols + &rest.map(|query| fixture.stored_rows(query)).concat()
}

#[test]
fn tests_are_told_by_their_usual_names() {
    let tests = "CartTest.java CartTests.cs Shop.Tests/Cart.cs cart_spec.rb cart_test.cc \
        cart_unittest.cc test_cart.c test-cart.sh lib/CartTest.php";
    let sources = "Contest.java latest.c open_spec.c Testing/Cart.cs";
    let files: String =
        [tests, sources].join(" ").split(' ').map(|it| format!("--- {it}\n")).collect();
    let fixture = Fixture::new(&files);
    let mut expected: Vec<_> = tests.split(' ').collect();
    expected.sort_unstable();
    let found = fixture.rows("SELECT path FROM v_files WHERE role = 'test' ORDER BY path");
    assert_eq!(Vec::from_iter(found.lines()), expected);
}
