//! Valid code that the grammars misread, and code that is broken or absurd.

use super::check_calls;
use crate::fixture::Fixture;

#[test]
fn valid_code_has_no_syntax_diagnostic() {
    let project = Fixture::new(
        r#"
--- types.ts
export type * from "./a";
export * from "./data.json" with { type: "json" };
export import legacy = require("./a");
import defer * as lazy from "./a";
export interface Pipe<in out A, out B, const in C> {
  <T>(value: T): Pipe<A, B, T>
  <T>(value: T, more: T): void
  in: string
  abstract?: boolean
}
type Hint<T> = `use \`${T}\``
type Hook = (any) => void
abstract class Valve extends Base {
  abstract override label: string
  static accessor count = 0
}
const shapes = defer<typeof import("./a"), import("./a").Shape[]>()
async function read() {
  await using file = open()
  for (using line of file) {}
}
--- page.tsx
export const Page = <T,>() => <a href="?a=1&b=2">R&D && it's {<b>&more</b>}</a>;
--- page.jsx
export class Page { accessor title = <a href="?a=1&b=2">R&D</a> }
"#,
    );
    assert_eq!(project.rows("SELECT * FROM v_diagnostics"), "");
}

#[test]
fn generic_calls_are_calls_wherever_they_stand() {
    check_calls(
        r#"
--- a.ts
class Row { save() {} }
async function load<T>(): Promise<Row> { return new Row() }
function sql<T>(parts: unknown): Row { return new Row() }
async function main() {
  const row = await load<string>(); // load -> load
  row.save(); // save -> Row.save
  !load<string>(); // load -> load
  1 + load<string>(); // load -> load
  sql<{ id: number }>`select`.save(); // sql -> sql, save -> Row.save
  using held = new Row();
  held.save(); // save -> Row.save
}
--- b.ts
export class Shape { draw() {} }
--- c.ts
function draw(shape: import("./b").Shape, all: typeof import("./b")) {
  shape.draw(); // draw -> b.ts#Shape.draw
  new all.Shape(); // Shape -> b.ts#Shape
}
"#,
    );
}

#[test]
fn broken_code_keeps_what_can_be_read() {
    let project = Fixture::new("--- a.ts\nfunction before() {}\nconst = ;\nfunction after() {}");
    assert_eq!(project.rows("SELECT name FROM v_symbols ORDER BY line"), "before\nafter\n");
    assert_eq!(project.rows("SELECT line, kind FROM v_diagnostics"), "2 syntax\n");
}

#[test]
fn code_with_a_token_missing_is_indexed() {
    let code = "import a , { b as c } from 'm' ; @ d export class E < T > extends F implements G { \
        @ h ( ) static get i ( ) { } constructor ( private j : T [ 'k' ] ) { super ( ) } } \
        namespace l . m { export enum N { O } } const { p , q : [ r = 1 ] } = s ; \
        /** @param {T} t */ module . exports = { u ( t ) { for ( const v of t ) < W x = { y } /> } }";
    let tokens: Vec<_> = code.split(' ').collect();
    let project = Fixture::new("");
    for gap in 0..tokens.len() {
        let text = [&tokens[..gap], &tokens[gap + 1..]].concat().join(" ");
        project.write(&format!("{gap}.tsx"), &text);
        project.write(&format!("{gap}.js"), &text);
    }
    assert_eq!(project.rows("SELECT count(*) FROM v_files"), format!("{}\n", 2 * tokens.len()));
}

#[test]
fn deep_nesting_is_read_or_refused() {
    let project = Fixture::new("");
    let shapes = [("(", ")"), ("[", "]"), ("f(", ")"), ("() =>", ""), ("{a:", "}"), ("", ".b()")];
    for (index, (open, close)) in shapes.iter().enumerate() {
        let nest = |part: &str| format!("{}\n", part.repeat(10)).repeat(2_000);
        project.write(&format!("{index}.ts"), format!("const x = {}y{}", nest(open), nest(close)));
    }
    let handled = "SELECT count(*) FROM (SELECT path FROM v_symbols WHERE name = 'x'
                   UNION SELECT path FROM v_diagnostics WHERE kind = 'skipped')";
    assert_eq!(project.rows(handled), format!("{}\n", shapes.len()));
}

#[test]
fn keywords_as_names_and_rare_forms_parse() {
    let project = Fixture::new("--- this.jsx\nconst row = <this.Row>this</this.Row>;");
    let forms = [
        "class A { static readonly [k: string]: 1; static [k: number]: 1; static declare b: 1 }",
        "let satisfies = 1; let as = 2; let using = 3; using = 4; using(a); abstract.b();",
        "class A { abstract() {} accessor = 1 } interface B { abstract(): void }",
        "export { type }; export { type as kind };",
        "interface A { onChange: ({ value, name }) => void\n onPick: (symbol) => void }",
        "type A = ({ a }, b) => void; type B = ({ a }, b: string, c?: D<E>) => void;",
        "f<<T>(x: T) => T>(); new F<<T extends A<B>, U>(x: T) => U>();",
        "type Row = [symbol: string, readonly: boolean, object?: 1];",
        "export * from 'm' with { type: 'json', mode: 'a', };",
        "let a: Set<import('m', { with: { 'resolution-mode': 'require' } }).B<C>>;",
        "declare module 'm' { global { var a: 1 } }",
    ];
    for (index, form) in forms.iter().enumerate() {
        project.write(&format!("{index}.ts"), form);
    }
    assert_eq!(project.rows("SELECT * FROM v_diagnostics"), "");
}

#[test]
fn a_name_that_is_a_keyword_elsewhere_is_still_followed() {
    check_calls(
        r#"
--- a.ts
export function using() {}
function type() {}
export { type as kind };
--- b.ts
import { using, kind } from "./a";
using(); // using -> a.ts#using
kind(); // kind -> a.ts#type
"#,
    );
}
