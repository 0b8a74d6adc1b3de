//! Method calls, resolved through the type of their receiver.

use super::check_calls;

#[test]
fn this_super_and_statics() {
    check_calls(
        r#"
--- a.ts
class Engine { start() {} }
class Base {
  static make() { return new this(); }
  chain(): this { return this; }
  stop() {}
}
class Car extends Base {
  spare = new Engine();
  constructor(private engine: Engine) { super(); } // super -> Base
  get main() { return this.engine; }
  stop() { super.stop(); } // stop -> Base.stop
  drive = () => this.main.start(); // start -> Engine.start
  detached() { return function () { this.stop(); }; } // stop -> -
}
Car.make().chain().stop(); // make -> Base.make, stop -> Car.stop
new Car().spare.start(); // start -> Engine.start
function bound(this: Car) { this.drive(); } // drive -> Car.drive
"#,
    );
}

#[test]
fn collections_promises_and_callbacks() {
    check_calls(
        r#"
--- a.ts
class Job { run() {} }
declare function fetchJobs(): Promise<Job[]>;
async function main(byName: Map<string, Job>, table: Record<string, Job>, pair: [string, Job?]) {
  for (const job of await fetchJobs()) job.run(); // run -> Job.run
  for (const [, job] of byName) job.run(); // run -> Job.run
  byName.get("a")?.run(); // get -> -, run -> Job.run
  table[pair[0]].run(); // run -> Job.run
  pair[1]!.run(); // run -> Job.run
  Object.values(table).map((job) => ({ job }))[0].job.run(); // run -> Job.run
  fetchJobs().then(([first]) => first.run()); // run -> Job.run
}
const hooks: { done(job: Job): void } = { done: (job) => job.run() }; // run -> Job.run
function* jobs() { yield new Job(); }
function last(all: ReturnType<typeof jobs>) { [...all].pop().run(); } // run -> Job.run
function untyped(job) { job.run(); } // run -> -
"#,
    );
}

#[test]
fn tests_and_assignments_narrow() {
    check_calls(
        r#"
--- a.ts
class Cat { speak() {} }
class Dog { speak() {} }
declare function isDog(pet: unknown): pet is Dog;
function greet(pet: Cat | Dog, some: Cat | Cat[], other: unknown) {
  pet.speak(); // speak -> Cat.speak, speak -> Dog.speak
  if (pet instanceof Cat) pet.speak(); // speak -> Cat.speak
  isDog(other) && other.speak(); // speak -> Dog.speak
  other.speak(); // speak -> -
  if (!isDog(pet)) return;
  pet.speak(); // speak -> Dog.speak
  if (Array.isArray(some)) some.speak(); // speak -> -
  let later;
  later = new Cat();
  later.speak(); // speak -> Cat.speak
}
"#,
    );
}

#[test]
fn jsdoc_types_count_in_javascript_only() {
    check_calls(
        r#"
--- point.js
export class Point { move() {} }
--- a.js
/** @import { Point } from "./point.js" */
/**
 * @typedef {Object} Line
 * @property {Point} start
 */
/** @template T */
class Box {
  /** @returns {T} */
  open() {}
}
/** @extends {Box<Point>} */
class PointBox extends Box {}
/**
 * @param {Line} line
 * @param {?Array<import("./point.js").Point>} [points]
 */
export const draw = (line, points, other) => {
  line.start.move(); // move -> point.js#Point.move
  points[0].move(); // move -> point.js#Point.move
  /** @type {Point} */ (other).move(); // move -> point.js#Point.move
  new PointBox().open().move(); // move -> point.js#Point.move
};
--- b.ts
import { Point } from "./point.js";
/** @param {Point} point */
function draw(point) { point.move(); } // move -> -
"#,
    );
}

#[test]
fn constructor_functions_are_classes() {
    check_calls(
        r#"
--- a.js
class Log { write() {} }
function Base() { this.log = new Log(); }
Base.prototype.open = function () { this.log.write(); }; // write -> Log.write
Base.create = function () { return new Base(); };
function Child() {
  const self = this;
  self.close = function () { self.open(); }; // open -> Base.open
}
util.inherits(Child, Base);
Object.assign(Child.prototype, { reset() { this.close(); } }); // close -> Child.close
new Child().reset(); // reset -> Child.reset
Base.create().open(); // create -> Base.create, open -> Base.open
Base.prototype.open.call(new Child()); // call -> Base.open
"#,
    );
}
