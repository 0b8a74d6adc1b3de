//! `package.json`, workspaces and build output.

use super::{check, links};

#[test]
fn a_package_reaches_itself_through_exports_and_imports() {
    check(
        r##"
--- package.json
{ "name": "@shop/cart", "workspaces": ["log"],
  "exports": { ".": "./src/index.js", "./parts/*": "./src/parts/*.js", "./parts/secret": null },
  "imports": { "#parts/*": "./src/parts/*.js", "#log": "log", "#fs": { "node": "fs" } } }
--- test/cart.ts
import "@shop/cart"; // -> src/index.ts
import "@shop/cart/parts/tax"; // -> src/parts/tax.ts
import "@shop/cart/parts/secret"; // -> none
import "@shop/cart/src/index"; // -> none
import "#parts/secret"; // -> src/parts/secret.ts
import "#log"; // -> log/index.ts
import "#fs"; // -> none
import "#unknown"; // -> none
--- log/package.json
{ "name": "log" }
--- log/index.ts
import "#parts/tax"; // -> none
--- src/index.ts
--- src/parts/tax.ts
--- src/parts/secret.ts
"##,
    );
}

#[test]
fn conditions_prefer_sources_and_pass_over_missing_targets() {
    check(
        r#"
--- package.json
{ "name": "kit", "exports": {
  "./sourced": { "import": "./built.js", "@kit/source": "./a.ts" },
  "./custom": { "live": "./a.ts", "default": "./built.js" },
  "./untyped": { "types": "./dist/a.d.ts", "default": "./a.js" },
  "./dual": { "require": "./b.ts", "import": "./a.ts" },
  "./old": { "require": "./b.ts" },
  "./source": "./b.ts"
} }
--- tsconfig.json
{ "compilerOptions": { "customConditions": ["live"] } }
--- main.ts
import "kit/sourced"; // -> a.ts
import "kit/custom"; // -> a.ts
import "kit/untyped"; // -> a.ts
import "kit/dual"; // -> a.ts
import "kit/old"; // -> b.ts
import "kit/source"; // -> b.ts
--- main.cjs
require("kit/dual"); // -> b.ts
--- a.ts
--- b.ts
--- built.js
"#,
    );
}

#[test]
fn each_package_manager_declares_members_its_own_way() {
    for declaration in [
        "package.json\n{ \"workspaces\": [\"./libs/**\", \"!**/fixtures/**\"] }",
        "package.json\n{ \"workspaces\": { \"packages\": [\"libs/{a,b}/\"] } }",
        "pnpm-workspace.yaml\ncatalog:\n  x: '**'\npackages:\n  - 'libs/*' # all\nonly:\n  - '**'",
        "lerna.json\n{ \"packages\": [\"libs/*\"] }",
        "package.json\n{ \"dependencies\": { \"a\": \"file:libs/a\" } }",
    ] {
        check(&format!(
            r#"
--- {declaration}
--- main.ts
import "a"; // -> libs/a/index.ts
import "a/deep/part"; // -> libs/a/deep/part.ts
import "fixture"; // -> none
--- libs/a/package.json
{{ "name": "a" }}
--- libs/a/index.ts
--- libs/a/deep/part.ts
--- libs/a/fixtures/package.json
{{ "name": "fixture" }}
--- libs/a/fixtures/index.ts
"#
        ));
    }
}

#[test]
fn the_nearest_workspace_wins() {
    check(
        r#"
--- package.json
{ "workspaces": ["ui", "log"] }
--- main.ts
import "ui"; // -> ui/index.ts
import "alias"; // -> none
--- demo/package.json
{ "workspaces": ["ui"], "dependencies": { "alias": "link:../log" } }
--- demo/main.ts
import "ui"; // -> demo/ui/index.ts
import "log"; // -> log/write.ts
import "alias"; // -> log/write.ts
--- ui/package.json
{ "name": "ui" }
--- ui/index.ts
--- demo/ui/package.json
{ "name": "ui" }
--- demo/ui/index.ts
--- log/package.json
{ "name": "log", "exports": "./write.ts" }
--- log/write.ts
"#,
    );
}

#[test]
fn a_built_target_is_its_source_with_or_without_the_build() {
    let project = check(
        r#"
--- package.json
{ "workspaces": ["*"] }
--- main.ts
import "a"; // -> a/code/index.ts
import "a/view"; // -> a/code/view.tsx
import "./a/dist/esm/view"; // -> a/code/view.tsx
import "b"; // -> b/lib/index.ts
import "c"; // -> c/src/entry.ts
import "d"; // -> d/src/index.ts
--- a/package.json
{ "name": "a", "exports": { ".": { "types": "./dist/esm/index.d.ts" }, "./*": "./dist/esm/*.mjs" } }
--- a/tsconfig.build.json
{ "compilerOptions": { "outDir": "dist/esm", "rootDir": "code" } }
--- a/code/index.ts
--- a/code/view.tsx
--- b/package.json
{ "name": "b", "main": "out" }
--- b/tsconfig.json
{ "include": ["lib/**/*"], "compilerOptions": { "outDir": "./out/" } }
--- b/lib/index.ts
--- c/package.json
{ "name": "c", "source": "src/entry.ts", "exports": "./bundle.js" }
--- c/src/entry.ts
--- d/package.json
{ "name": "d", "main": "dist/index.js" }
--- d/src/index.ts
"#,
    );
    let unbuilt = links(&project);
    for path in ["a/dist/esm/index.d.ts", "a/dist/esm/view.mjs", "b/out/index.js", "c/bundle.js"] {
        project.write(path, "");
    }
    project.write("node_modules/d/index.js", "");
    assert_eq!(links(&project), unbuilt);
}

#[test]
fn the_environment_changes_no_link() {
    let project = check(
        r##"
--- package.json
{ "workspaces": ["log"], "imports": { "#log": "log" } }
--- map.json
{ "packages": { "app": { "url": ".", "dependencies": { "log": "other" } }, "other": { "url": "./lib" } } }
--- main.ts
import "#log"; // -> log/index.ts
import "other"; // -> none
--- log/package.json
{ "name": "log" }
--- log/index.ts
--- lib/other.ts
"##,
    );
    let plain = links(&project);
    let mut index = project.command(&["index", "--full"]);
    index.env("NODE_PATH", project.path("lib"));
    index.env("NODE_OPTIONS", "--experimental-package-map=map.json").assert().success();
    assert_eq!(links(&project), plain);
}
