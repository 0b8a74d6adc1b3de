//! Projects whose files each come in several versions, chosen so that a change in one file alters
//! what is resolved in others.

use super::Variants;

pub const TYPESCRIPT: &Variants = &[
    (
        "src/app.ts",
        &["import { make, pick, run, Circle, Square } from './lib';
           import { helper } from '@app/helper';
           import tool, { Gadget } from 'tool';
           make().area(); make().describe(); run(); helper(); tool();
           pick(new Circle(), new Square()).area(); new Gadget().spin();"],
    ),
    (
        "src/app.test.ts",
        &["import * as lib from './lib/index.js'; test('run', () => lib.make().area());"],
    ),
    ("src/lib.ts", &["export * from './lib/index';", "export function run() {}"]),
    (
        "src/lib/index.ts",
        &[
            "export * from './inner'; export * from './shapes';",
            "export * from './shapes'; export * from './inner';",
            "export { make, pick } from './make'; export { Square as Circle } from './shapes';",
        ],
    ),
    (
        "src/lib/inner.ts",
        &["export * from './make'; export * from './index';", "export * from './run';", "export const run = () => 1;"],
    ),
    ("src/lib/run.ts", &["export function run() {}", "export function walk() {}", "export * from './make';"]),
    (
        "src/lib/make.ts",
        &[
            "import { Circle } from './shapes'; export function make() { return new Circle(); }
             export function pick<A, B>(a: A, b: B): A { return a; }",
            "import { Square } from './shapes'; export function make(): Square { return null!; }
             export function pick<A, B>(a: A, b: B): B { return b; }",
        ],
    ),
    (
        "src/lib/shapes.ts",
        &[
            "import { Shape } from './base';
             export class Circle extends Shape { area() {} } export class Square extends Shape { area() {} }",
            "import { Shape } from './base'; export function run() {}
             export class Circle extends Shape {} export class Square { describe() {} }",
        ],
    ),
    (
        "src/lib/base.ts",
        &[
            "export class Shape { area() {} describe() {} }",
            "export interface Shape { describe(): void } export class Shape { area() {} }",
            "export { Circle as Shape } from './shapes';",
        ],
    ),
    ("src/helper.ts", &["export function helper() {}", "export { run as helper } from './lib';"]),
    ("other/helper.ts", &["export function helper() {}"]),
    ("other/helper/index.js", &["exports.helper = function () {};", "module.exports = require('../../src/helper');"]),
    (
        "tsconfig.json",
        &[
            r#"{ "extends": "./config/base.json" }"#,
            r#"{ "compilerOptions": { "paths": { "@app/*": ["./other/*"] } } }"#,
        ],
    ),
    (
        "config/base.json",
        &[
            r#"{ "compilerOptions": { "paths": { "@app/*": ["../src/*"] } } }"#,
            r#"{ "compilerOptions": { "baseUrl": "../other", "paths": { "@app/*": ["*"] } } }"#,
        ],
    ),
    ("package.json", &[r#"{ "workspaces": ["packages/*"] }"#, r#"{ "name": "tool", "exports": "./src/helper.ts" }"#]),
    (
        "packages/tool/package.json",
        &[
            r#"{ "name": "tool", "main": "one.ts" }"#,
            r#"{ "name": "tool", "exports": { ".": "./two.ts" } }"#,
            r#"{ "name": "renamed" }"#,
        ],
    ),
    ("packages/tool/one.ts", &["export default function one() {} export class Gadget { spin() {} }"]),
    ("packages/tool/two.ts", &["export default () => 2; export { Gadget } from './one';"]),
    (".gitignore", &["", "other/\n", "lib.ts\nbase.*\n"]),
    ("README.md", &["# Run\nMake a shape.\n", "# Area\n## Run\n"]),
];

pub const PYTHON: &Variants = &[
    (
        "scripts/app.py",
        &["import json, shop.shapes\nfrom shop import *\nfrom shop import make, tools\n\
           make().area()\nmake().describe()\nrun()\ntools.run()\njson.loads('')\n\
           shop.shapes.Circle().area()\nlen([])\n"],
    ),
    ("scripts/json.py", &["def loads(text): pass\n"]),
    ("scripts/__init__.py", &[""]),
    ("tests/test_app.py", &["from shop.factory import make\ndef test_run():\n    make().area()\n"]),
    (
        "src/shop/__init__.py",
        &[
            "from .factory import *\nfrom .tools import *\n",
            "from .tools import *\nfrom .factory import *\nfrom . import tools\n",
            "from .factory import make, run\nfrom . import shapes as tools\n__all__ = ['make']\n",
        ],
    ),
    (
        "src/shop/factory.py",
        &[
            "from .shapes import Circle\ndef make():\n    return Circle()\ndef run(): pass\n",
            "from . import shapes\n__all__ = ['make', 'len']\n\
             def make() -> 'shapes.Square': ...\ndef run(): pass\ndef len(x): pass\n",
        ],
    ),
    (
        "src/shop/shapes.py",
        &[
            "from .base import Shape, Named\nclass Circle(Shape, Named):\n    def area(self): super().area()\n\
             class Square(Shape): pass\n",
            "from .base import *\nclass Circle(Named, Shape): pass\nclass Square(Circle): pass\ndef run(): pass\n",
        ],
    ),
    (
        "src/shop/base.py",
        &[
            "class Shape:\n    def area(self): pass\n    def describe(self): pass\n\
             class Named:\n    def describe(self): pass\n",
            "from .shapes import Circle as Shape\nclass Named:\n    def area(self): pass\n",
        ],
    ),
    ("src/shop/tools.py", &["def run(): pass\n", "from shop import *\n", "def _run(): pass\n"]),
    ("src/shop/tools/__init__.py", &["def run(): pass\n", "from ..shapes import *\n"]),
    ("lib/shop/__init__.py", &["def make(): pass\ndef run(): pass\n"]),
    ("pyproject.toml", &["", "[tool.setuptools.packages.find]\nwhere = ['lib']\n"]),
    (".gitignore", &["", "src/\n", "tools/\nbase.py\n"]),
];

pub const RUST: &Variants = &[
    (
        "Cargo.toml",
        &[
            "package = { name = 'shop', edition = '2021' }\ndependencies.kit.path = 'kit'",
            "package = { name = 'shop' }\nlib.path = 'src/cart.rs'",
        ],
    ),
    ("kit/Cargo.toml", &["package.name = 'kit'", "package.name = 'kit'\nlib.name = 'tools'"]),
    (
        "kit/src/lib.rs",
        &["pub fn make() {}", "pub struct Cart; impl Cart { pub fn total(&self) {} }"],
    ),
    (
        "src/lib.rs",
        &[
            "mod cart; mod more; mod app; pub use cart::*;",
            "mod cart; mod app; pub use kit::*;",
            "#[path = \"more.rs\"] mod cart; mod app; pub use cart::Cart;",
        ],
    ),
    ("src/main.rs", &["mod app; fn make() {}", "fn main() { shop::make().total(); }"]),
    (
        "src/cart.rs",
        &[
            "pub struct Cart; pub fn make() -> Cart {}",
            "pub struct Cart; fn make() {} impl Cart { pub fn total(&self) {} }",
        ],
    ),
    ("src/cart/mod.rs", &["pub use crate::more::*;"]),
    (
        "src/more.rs",
        &[
            "impl crate::Cart { pub fn total(&self) {} } macro_rules! log { () => {} }",
            "pub struct Cart; impl Cart { pub fn total(&self) {} } pub fn make() -> Cart {}",
            "pub trait Sum { fn total(&self) {} } impl Sum for super::Cart {}",
        ],
    ),
    (
        "src/app.rs",
        &[
            "use crate::*; fn run(cart: Cart) { cart.total(); make().total(); log!(); }",
            "use super::cart::Cart; fn run() { Cart.total(); kit::make(); crate::make(); }",
        ],
    ),
];

pub const GO: &Variants = &[
    (
        "cmd/app/main.go",
        &["package main\nimport \"shop/shapes\"\nimport . \"kit/tools\"\n\
           func main() { shapes.Make().Area(); forms.Make().Describe(); Run(); run(); min(1) }\n"],
    ),
    (
        "cmd/app/run.go",
        &[
            "package main\nfunc run() {}\n",
            "package other\nfunc run() {}\n",
            "package main\nfunc min(int) {}\n",
        ],
    ),
    (
        "shapes/make.go",
        &[
            "package shapes\nfunc Make() *Circle { return nil }\n",
            "package shapes\nfunc Make() Square { return Square{} }\n",
            "package forms\nfunc Make() Circle { return Circle{} }\n",
        ],
    ),
    (
        "shapes/shapes.go",
        &[
            "package shapes\ntype Circle struct{ Shape }\ntype Square struct{ *Circle }\n",
            "package shapes\ntype Circle = Shape\ntype Square interface{ Area() }\n",
        ],
    ),
    (
        "shapes/area.go",
        &[
            "package shapes\ntype Shape int\nfunc (Shape) Area() {}\nfunc (Shape) Describe() {}\n",
            "package shapes\ntype Shape struct{ Square }\nfunc (*Circle) Area() {}\n",
        ],
    ),
    ("shapes/area_windows.go", &["package shapes\n", "package shapes\nfunc (Circle) Area() {}\n"]),
    (
        "shapes/export_test.go",
        &[
            "package shapes\nfunc (Circle) Probe() {}\nvar New = Make\n",
            "package shapes_test\nfunc run() {}\n",
        ],
    ),
    (
        "shapes/shapes_test.go",
        &[
            "package shapes_test\nimport \"shop/shapes\"\nfunc TestRun(t *T) { shapes.New().Probe(); run() }\n",
        ],
    ),
    (
        "go.mod",
        &[
            "module shop\nreplace kit => ./kit\n",
            "module shop\nreplace kit => ./fork\n",
            "module shop\n",
            "module kit\n",
        ],
    ),
    ("go.work", &["use .\n", "use (\n.\n./fork\n)\n"]),
    ("kit/go.mod", &["module kit\n", "module shop\n"]),
    ("kit/tools/tools.go", &["package tools\nfunc Run() {}\n", "package tools\nfunc Walk() {}\n"]),
    ("fork/go.mod", &["module kit\n", "module fork\n"]),
    ("fork/tools/run.go", &["package tools\nfunc Run() {}\n"]),
    ("vendor/kit/tools/tools.go", &["package tools\nfunc Run() {}\n"]),
    (".gitignore", &["", "vendor/\ngo.work\n", "kit/\narea.go\n"]),
];
