//! Scopes, and what a name in them means.

use insta::assert_snapshot;

use super::check;
use crate::fixture::{Fixture, calls, edges};

#[test]
fn a_local_hides_a_function_from_its_declaration_to_the_end_of_its_block() {
    check(
        "--- a.go
package a
func send() func() { return nil }
func parameter(send func()) { send() } //>
func result() (send func()) { send(); return } //>
func block() {
    send() //> send
    {
        send := send() //> send
        send() //>
    }
    if send := func() { send() }; true { //> send
        send() //>
    } else {
        send() //>
    }
    for _, send := range []func(){} { send() } //>
    switch {
    case true:
        var send func()
        send() //>
    default:
        send() //> send
    }
    _ = func(send func()) { send() } //>
    defer send() //> send
}",
    );
}

#[test]
fn a_second_short_declaration_keeps_the_first_type() {
    check(
        "--- a.go
package a
type Runner interface{ Run() }
type Job struct{}
func (Job) Run() {}
func open() (Job, error)
func use(r Runner) {
    r, err := open()
    r.Run() //> Runner.Run
    if r, err := open(); err == nil {
        r.Run() //> Job.Run
    }
}",
    );
}

#[test]
fn a_package_can_redefine_what_is_built_in() {
    check(
        "--- a.go
package a
func use() {
    make(1 - 1) //> make
    min(1, 2) //> min
    max(1, 2) //>
}
--- b.go
package a
func min(a, b int) int
func make(size int)
--- b_test.go
package a
func max(a, b int) int",
    );
}

#[test]
fn every_call_has_a_row() {
    assert_snapshot!(calls("--- a.go
package a
type ID int
type Point struct{ move func() }
var hook = func() {}
func use(p Point) {
    _ = ID(1)
    _ = &Point{}
    p.move()
    hook()
    func() {}()
    _ = []byte(\"\")
    println()
}"), @r"
    a.go:6 ID -> a.go#ID
    a.go:7 Point -> a.go#Point
    a.go:8 move -> a.go#Point.move
    a.go:9 hook -> a.go#hook
    a.go:10 - -> -
    a.go:12 println -> -
    ");
}

#[test]
fn a_key_is_a_field_or_a_value_by_the_type_of_its_literal() {
    assert_snapshot!(edges(&["references"], "--- a.go
package a
import \"net/http\"
const Size, Addr = 1, 2
type Box struct{ Size int }
func fields() { _ = []*Box{{Size: 1}} }
func keys() { _ = []map[int]int{{Size: 1}} }
func outside() { _ = http.Server{Addr: \"\"} }"), @r"
    a.go#fields references a.go#Box
    a.go#fields references a.go#Box.Size
    a.go#keys references a.go#Size
    ");
}

const SHAPES: &str = "--- a.go
package a
type Sized interface{ Area() }
type Shape interface{ Sized }
type Base struct{}
func (Base) Name() {}
type Circle struct{ *Base }
func (Circle) Area() {}
func (Circle) Name() {}
type Square int
var _ Shape = (*Circle)(nil)
var _ Sized = new(Square)
func measure(s Shape, b Base) { s.Area(); b.Name() }";

#[test]
fn embedding_extends_and_an_assertion_implements() {
    assert_snapshot!(edges(&["extends", "implements"], SHAPES), @r"
    a.go#Circle extends a.go#Base
    a.go#Circle implements a.go#Shape
    a.go#Circle implements a.go#Sized
    a.go#Shape extends a.go#Sized
    a.go#Square implements a.go#Sized
    ");
}

#[test]
fn a_call_reaches_a_method_through_an_interface_but_not_through_an_embedded_struct() {
    let project = Fixture::new(SHAPES);
    assert!(project.run(&["callers", "Circle.Area"]).contains("measure"));
    assert!(!project.run(&["callers", "Circle.Name"]).contains("measure"));
}
