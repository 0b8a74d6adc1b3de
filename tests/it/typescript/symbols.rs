//! Which declarations are symbols, and what is recorded about them.

use crate::fixture::{Fixture, symbols};

#[test]
fn declarations_are_symbols_and_locals_are_not() {
    let files = r#"
--- a.ts
export function parse(text: string): void;
export function parse(text: unknown) {
  const local = 1, helper = () => {};
  interface Hidden { member(): void }
}
export const Size = 1, { width, height: tall } = measure();
export type Size = { area(): number };
enum Colour { Red, Green = 2 }
const Model = class {
  constructor(readonly id: string, plain: number) {}
  get name() { return ""; }
  set name(value) {}
  #secret = () => {};
};
export default { limit: 1, users: { list() {} } };
describe("parse", () => {
  it.each([1])("reads %d", () => {});
});
"#;
    insta::assert_snapshot!(symbols(files), @r#"
    a.ts#parse function 1-5 exported
    a.ts#parse.helper function 3-3
    a.ts#Size const 6-6 exported
    a.ts#tall const 6-6 exported
    a.ts#width const 6-6 exported
    a.ts#Size~type type 7-7 exported
    a.ts#Colour enum 8-8
    a.ts#Colour.Green property 8-8
    a.ts#Colour.Red property 8-8
    a.ts#Model class 9-14
    a.ts#Model.constructor method 10-10
    a.ts#Model.id property 10-10
    a.ts#Model.name property 11-12
    a.ts#Model.#secret method 13-13
    a.ts#default const 15-15 exported
    a.ts#default.users property 15-15
    a.ts#default.users.list method 15-15
    a.ts#parse~2 test 16-18
    a.ts#parse.reads %d test 17-17
    "#);
}

#[test]
fn signatures_docs_and_decorators() {
    let project = Fixture::new(
        r#"
--- a.ts
/** Sells things. */
@Injectable()
export class Shop<T> extends Base {
  // Finds one.
  @Get(":id") @Cached
  async find(
    id: string,
    { deep } = {},
  ): Promise<T> {}
}
export const double = (n: number, ...rest): number => n * 2;
const table = {
  a: 1,
};
"#,
    );
    let query = "SELECT start_line, signature, '|', doc, decorators, parameters, returns
                 FROM symbols WHERE kind <> 'file' ORDER BY line";
    insta::assert_snapshot!(project.rows(query), @r#"
    1 export class Shop<T> extends Base | Sells things. ["@Injectable()"] - -
    4 async find(id: string, { deep } = {}): Promise<T> | Finds one. ["@Get(\":id\")","@Cached"] [["id","string",null],["{...}",null,"{}"]] Promise<T>
    11 export const double = (n: number, ...rest): number | - - [["n","number",null],["...rest",null,null]] number
    12 const table | - - - -
    "#);
    let callers = "SELECT callee_name, caller_id FROM v_calls ORDER BY 1";
    insta::assert_snapshot!(project.rows(callers), @r#"
    Cached symbol:a.ts#Shop.find
    Get symbol:a.ts#Shop.find
    Injectable symbol:a.ts#Shop
    "#);
}

#[test]
fn form_controls_and_the_doc_of_a_file() {
    let project = Fixture::new(
        r#"
--- a.jsx
// Copyright the authors.

// Serves
// the shop.
import app from "./app";
app.get("/items", guard, items.list);
userRouter.post("/", () => <form><Button /><input /></form>);
app.get("port");
cache.get("/items", fallback);
"#,
    );
    assert_eq!(project.rows("SELECT tag, line FROM elements"), "form 7\ninput 7\n");
    assert_eq!(project.rows("SELECT doc FROM symbols WHERE kind = 'file'"), "Serves\nthe shop.\n");
}

#[test]
fn a_declaration_keeps_the_bare_id_from_what_is_named_after_it() {
    let files = r#"
--- a.test.ts
test("parse", () => {});
namespace parse {}
function parse() {}
test("Shape", () => {});
type Shape = 1;
"#;
    insta::assert_snapshot!(symbols(files), @r"
    a.test.ts#parse~3 test 1-1
    a.test.ts#parse~2 namespace 2-2
    a.test.ts#parse function 3-3
    a.test.ts#Shape~2 test 4-4
    a.test.ts#Shape type 5-5
    ");
}

#[test]
fn only_the_first_names_of_a_long_declaration_copy_its_comment() {
    let names = Vec::from_iter((0..1000).map(|number| format!("a{number}"))).join(",\n");
    let project = Fixture::new(&format!("--- a.ts\n// Shared.\nconst {{{names}}} = all"));
    let query = "SELECT name, doc FROM v_symbols WHERE name IN ('a0', 'a50', 'a999') ORDER BY line";
    assert_eq!(project.rows(query), "a0 Shared.\na50 Shared.\na999 -\n");
}
