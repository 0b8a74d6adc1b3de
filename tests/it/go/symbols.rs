//! What counts as a symbol, and how it is described.

use insta::assert_snapshot;

use crate::fixture::{Fixture, symbols};

#[test]
fn declarations() {
    assert_snapshot!(symbols("--- a.go
package a
func (l *List[T]) Push() {}
type List[T any] struct {
    Head, tail *T
    sync.Mutex
}
type (
    Reader interface{ Read() }
    id = int
)
const Max, _ = 1, 2
var hook = func() { var local int; type inner int }
func init() {}
func init() {}
func _() {}
func Été() {}"), @r"
    a.go#List.Push method 2-2 exported
    a.go#List struct 3-6 exported
    a.go#List.Head property 4-4 exported
    a.go#List.tail property 4-4
    a.go#Reader interface 8-8 exported
    a.go#Reader.Read method 8-8 exported
    a.go#id type 9-9
    a.go#Max const 11-11 exported
    a.go#hook function 12-12
    a.go#init function 13-13
    a.go#init~2 function 14-14
    a.go#Été function 16-16 exported
    ");
}

#[test]
fn tests_are_what_go_test_would_run() {
    let project = Fixture::new(
        "--- a_test.go
package a
func TestRun(t *testing.T) {}
func BenchmarkRun(b *testing.B) {}
func FuzzRun(f *testing.F) {}
func Example_run() {}
func TestMain(m *testing.M) {}
func Testify(t *testing.T) {}
func TestHelper(t *testing.T, name string) {}",
    );
    assert_snapshot!(project.rows("SELECT name FROM v_symbols WHERE kind = 'test' ORDER BY line"), @r"
    TestRun
    BenchmarkRun
    FuzzRun
    Example_run
    ");
    project.write("testdata/b.go", "package b\n");
    assert_eq!(project.rows("SELECT DISTINCT language, role FROM v_files"), "go test\n");
}

#[test]
fn signatures_and_comments() {
    let project = Fixture::new(
        "--- a.go
package a

// Cart holds items.
type Cart struct {
    size int // How many.
}

// Add adds one.
//
//go:noinline
func (c *Cart) Add(
    name string,
) (int, error) {
}

const (
    // Low is least.
    Low Level = iota
    High // Most.
)

var prices = map[string]int{
    \"tea\": 1,
}",
    );
    assert_snapshot!(project.rows("SELECT signature, '|', doc FROM v_symbols ORDER BY line"), @r"
    type Cart struct | Cart holds items.
    size int | How many.
    func (c *Cart) Add(name string) (int, error) | Add adds one.
    const Low Level = iota | Low is least.
    const High | Most.
    var prices = map[string]int | -
    ");
}

#[test]
fn a_file_as_users_save_it_gives_the_same_rows() {
    let text = "package a\n\n// Run runs.\nfunc Run() { Run() }\n\ntype Last struct{}\n";
    let rows = |text: &str| {
        let project = Fixture::new("");
        project.write("a.go", text);
        ["v_symbols", "v_calls", "v_diagnostics"]
            .map(|view| project.rows(&format!("SELECT * FROM {view}")))
    };
    assert_eq!(rows(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), rows(text));
    assert_eq!(rows(text.trim_end()), rows(text));
}

#[test]
fn broken_and_deeply_nested_code_yields_what_can_be_read() {
    let project = Fixture::new("--- broken.go\npackage a\nfunc Before() {}\nfunc Broken( {");
    let (open, close) = ("x := func() { ".repeat(5000), "}; ".repeat(5000));
    project.write("deep.go", format!("package a\nfunc deep() {{ {open}Before(); {close} }}\n"));
    assert_eq!(project.rows("SELECT DISTINCT path, kind FROM v_diagnostics"), "broken.go syntax\n");
    assert_eq!(project.rows("SELECT target_id FROM v_calls"), "symbol:broken.go#Before\n");
}

#[test]
fn only_the_first_names_of_a_long_declaration_copy_its_comment() {
    let names = Vec::from_iter((0..1000).map(|number| format!("a{number}"))).join(",\n");
    let project = Fixture::new(&format!("--- a.go\npackage a\n// Shared.\nvar {names} int"));
    let query = "SELECT name, doc FROM v_symbols WHERE name IN ('a0', 'a50', 'a999') ORDER BY line";
    assert_eq!(project.rows(query), "a0 Shared.\na50 Shared.\na999 -\n");
}
