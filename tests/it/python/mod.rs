//! What cairn makes of Python.

mod grammar;
mod names;
mod receivers;
mod symbols;

#[track_caller]
fn check(files: &str) {
    crate::marks::check("#>", files);
}

#[test]
fn a_module_that_imports_from_itself_keeps_its_names() {
    let calls = crate::fixture::calls(
        "--- p/__init__.py
try:
    from . import table
except ImportError:
    table = None
--- p/table.py
class Table: pass
if __name__ == '__main__':
    from p.table import Table
--- app.py
from p import table
table.Table()",
    );
    assert_eq!(calls, "app.py:2 Table -> p/table.py#Table\n");
}
