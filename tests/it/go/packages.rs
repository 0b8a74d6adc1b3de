//! Which folder an import names, and which files see each other.

use insta::assert_snapshot;

use super::check;
use crate::fixture::{Fixture, calls, imports};

#[test]
fn modules_workspaces_replacements_and_vendors() {
    assert_snapshot!(imports(r#"--- go.work
use (
    ./app // the program
    "./lib"
)
--- app/go.mod
module example.com/app
replace example.com/old v1.0.0 => ../fork
replace (
    example.com/far => example.org/far v1.2.3
)
--- app/main.go
package main
import (
    "example.com/app/store"
    "example.com/lib/v2"
    "example.com/old/text"
    "example.com/far"
    "example.com/copied"
    "example.com/beside"
    "example.com/application"
    "fmt"
)
--- app/store/a_test.go
--- app/store/cache.go
--- app/store/store.go
--- app/vendor/example.com/copied/c.go
--- lib/go.mod
module "example.com/lib/v2"
--- lib/_draft.go
--- lib/a_test.go
--- lib/b.go
--- copy/go.mod
module example.com/lib/v2
--- copy/b.go
--- fork/text/t.go
--- far/go.mod
module example.com/far
--- far/f.go
--- beside/go.mod
module example.com/beside
--- beside/b.go
--- app/fmt/f.go"#), @r"
    app/main.go:3 example.com/app/store -> app/store/store.go
    app/main.go:4 example.com/lib/v2 -> lib/b.go
    app/main.go:5 example.com/old/text -> fork/text/t.go
    app/main.go:6 example.com/far -> -
    app/main.go:7 example.com/copied -> app/vendor/example.com/copied/c.go
    app/main.go:8 example.com/beside -> beside/b.go
    app/main.go:9 example.com/application -> -
    app/main.go:10 fmt -> -
    ");
}

#[test]
fn the_standard_library_and_a_gopath_have_no_prefix() {
    assert_snapshot!(imports(r#"--- go/go.mod
module std
--- go/io/io.go
--- go/net/http/h.go
package http
import "io"
--- old/src/shop/cart/c.go
package cart
import "shop/tax"
import "../tax"
--- old/src/shop/tax/t.go"#), @r"
    go/net/http/h.go:2 io -> go/io/io.go
    old/src/shop/cart/c.go:2 shop/tax -> old/src/shop/tax/t.go
    old/src/shop/cart/c.go:3 ../tax -> old/src/shop/tax/t.go
    ");
}

#[test]
fn a_manifest_may_have_a_byte_order_mark_and_crlf_and_a_broken_one_is_reported() {
    let project =
        Fixture::new("--- a.go\npackage a\nimport \"shop/b\"\n--- b/b.go\n--- c/go.mod\ngo 1.22");
    project.write("go.mod", "\u{feff}// Ours.\r\nmodule shop\r\nreplace x\r\n");
    assert_eq!(project.rows("SELECT target_path FROM v_imports"), "b/b.go\n");
    assert_snapshot!(project.rows("SELECT path, message FROM v_diagnostics ORDER BY path"), @r"
    c/go.mod names no module, so imports of it stay unlinked
    go.mod expected `replace MODULE => FOLDER`
    ");
}

#[test]
fn an_import_goes_by_its_alias_or_by_the_name_in_its_package_clause() {
    check(
        r#"--- go.mod
module shop
--- main.go
package main
import (
    m "shop/mail"
    . "shop/dotted"
    "shop/go-yaml"
    "shop/rand/v2"
    "shop/api/v1"
)
func main() {
    m.Send() //> Send
    mail.Send() //>
    Shown() //> Shown
    min(1, 2) //>
    yaml.Load() //> Load
    rand.Next() //> Next
    v1.List() //> List
}
--- mail/m.go
package mail
func Send() {}
--- dotted/d.go
package dotted
func Shown() {}
func min(a, b int) {}
--- go-yaml/y.go
package yaml
func Load() {}
--- rand/v2/r.go
package rand
func Next() {}
--- api/v1/a.go
package v1
func List() {}"#,
    );
}

#[test]
fn the_packages_in_one_folder_stay_apart() {
    assert_snapshot!(calls(r#"--- go.mod
module shop
--- cart.go
package shop
type Cart int
func total() { setup() }
--- setup.go
package shop
func setup() {}
--- generate.go
package main
func setup() {}
--- export_test.go
package shop
var Total = total
func (Cart) Probe() {}
--- setup_test.go
package shop_test
func setup() {}
--- cart_test.go
package shop_test
import "shop"
func use(c shop.Cart) { setup(); shop.Total(); c.Probe() }"#), @r"
    cart.go:3 setup -> setup.go#setup
    cart_test.go:3 Probe -> export_test.go#Cart.Probe
    cart_test.go:3 Total -> export_test.go#Total
    cart_test.go:3 setup -> setup_test.go#setup
    ");
}

#[test]
fn the_declaration_for_each_platform_is_a_target() {
    assert_snapshot!(calls("--- file.go
package file
type File struct{}
func use() { open().close() }
--- file_unix.go
package file
func open() *File
func (*File) close() { open() }
--- file_windows.go
package file
func open() *File
func (*File) close() {}"), @r"
    file.go:3 close -> file_unix.go#File.close
    file.go:3 close -> file_windows.go#File.close
    file.go:3 open -> file_unix.go#open
    file.go:3 open -> file_windows.go#open
    file_unix.go:3 open -> file_unix.go#open
    ");
}

#[test]
fn two_packages_may_export_one_name() {
    let project = Fixture::new(
        "--- go.mod
module shop
--- cart/cart.go
package cart
func NewRequest() {}
--- order/order.go
package order
func NewRequest() {}",
    );
    assert_eq!(project.json(&["doctor"])["warnings"], serde_json::json!([]));
}
