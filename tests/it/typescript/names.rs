//! Names, followed through scopes and modules.

use super::check_calls;
use crate::fixture::edges;

#[test]
fn scopes_hide_and_hoist() {
    check_calls(
        r#"
--- a.js
function run() {}
function byVar() { run(); { var run; } } // run -> -
function byBlock() { { let run; } run(); } // run -> run
function byCatch() { try {} catch (run) { run(); } } // run -> -
function byPattern({ a: [, run] }) { run(); } // run -> -
function nested() { run(); function run() {} } // run -> nested.run
const again = function self() { self(); }; // self -> again
const alias = run;
alias(); // alias -> alias
run.call(null); // call -> run
(0, run)(); // run -> run
"#,
    );
}

#[test]
fn values_and_types_have_their_own_spaces() {
    check_calls(
        r#"
--- shape.ts
export interface Shape { area(): number }
export namespace Shape { export function unit(): Shape {} function hidden() {} }
export function Shape(): Shape {}
export declare namespace outer.inner { function deep(): void }
export default function () {}
--- use.ts
import anonymous, { Shape, outer } from "./shape";
Shape().area(); // Shape -> shape.ts#Shape, area -> shape.ts#Shape.area
Shape.unit(); // unit -> shape.ts#Shape.unit
Shape.hidden(); // hidden -> -
outer.inner.deep(); // deep -> shape.ts#outer.inner.deep
anonymous(); // anonymous -> shape.ts#default
const { Shape: lazy } = await import("./shape");
lazy(); // lazy -> shape.ts#Shape
"#,
    );
}

#[test]
fn commonjs_exports_in_every_style() {
    check_calls(
        r#"
--- literal.js
function plain() {}
module.exports = { plain, method() {}, arrow: () => {}, ...require("./compiled") };
--- compiled.js
exports.first = exports.second = void 0;
exports.first = function () { exports.second(); }; // second -> second
function second() {}
Object.defineProperty(exports, "second", { get: function () { return second; } });
--- app.js
var app = exports = module.exports = {};
app.listen = function () { this.boot(); }; // boot -> app.boot
app.boot = function () {};
--- whole.js
module.exports = class Store { save() {} };
--- use.js
const all = require("./literal"), Store = require("./whole");
all.plain(); // plain -> literal.js#plain
all.method(); // method -> literal.js#method
all.arrow(); // arrow -> literal.js#arrow
all.first(); // first -> compiled.js#first
require("./app").listen(); // listen -> app.js#app.listen
new Store().save(); // Store -> whole.js#Store, save -> whole.js#Store.save
--- use.mjs
import all from "./literal.js";
import Store from "./whole.js";
all.plain(); // plain -> literal.js#plain
new Store(); // Store -> whole.js#Store
"#,
    );
}

#[test]
fn components_decorators_and_tags_are_calls() {
    check_calls(
        r#"
--- a.tsx
function Card() {}
function div() {}
function logged() {}
const ui = { Row() {} };
<Card><div /><ui.Row /></Card>; // Card -> Card, Row -> ui.Row
div`text`; // div -> div
@logged // logged -> logged
class Panel {}
"#,
    );
}

#[test]
fn heritage_and_references() {
    let files = r#"
--- a.ts
interface Named {}
interface Pet<T> extends Named {}
class Animal {}
class Cat extends Animal implements Pet<Toy> {}
type Toy = { owner: Cat };
function feed() {}
function schedule<Animal>(pet: Animal) { setTimeout(feed); }
--- b.js
function Base() {}
function Child() {}
Child.prototype = Object.create(Base.prototype);
"#;
    insta::assert_snapshot!(edges(&["extends", "implements", "references"], files), @r#"
    a.ts#Cat extends a.ts#Animal
    a.ts#Cat implements a.ts#Pet
    a.ts#Cat references a.ts#Toy
    a.ts#Pet extends a.ts#Named
    a.ts#Toy references a.ts#Cat
    a.ts#schedule references a.ts#feed
    b.js references b.js#Base
    b.js references b.js#Child
    b.js#Child extends b.js#Base
    "#);
}

#[test]
fn blocks_of_a_namespace_see_what_the_others_export() {
    check_calls(
        r#"
--- a.ts
function draw() {}
function hide() {}
namespace Shapes {
  draw(); // draw -> Shapes.draw
  hide(); // hide -> hide
  function paint(pen: Pen) { pen.lift() } // lift -> Shapes.Pen.lift
}
namespace Shapes {
  export function draw() {}
  export class Pen { lift() {} }
  function hide() {}
}
namespace Other { draw() } // draw -> draw
"#,
    );
}
