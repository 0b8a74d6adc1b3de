//! Aliases, and the configs that they come from.

use insta::assert_snapshot;

use super::{check, links, problems};

#[test]
fn only_the_best_alias_applies_and_then_the_base_url() {
    check(
        r#"
--- tsconfig.json
{ "compilerOptions": { "baseUrl": "src", "paths": {
  "@/*": ["missing/*", "app/*"], "@/ui/*": ["kit/*"], "@/ui/root": ["app/home"], "*.icon": ["icons/*"]
} } }
--- src/main.ts
import "@/home"; // -> src/app/home.ts
import "@/home.js"; // -> src/app/home.ts
import "@/ui/button"; // -> src/kit/button.ts
import "@/ui/root"; // -> src/app/home.ts
import "@/ui/hidden"; // -> none
import "star.icon"; // -> src/icons/star.ts
import "kit/button"; // -> src/kit/button.ts
import "react"; // -> none
--- src/app/home.ts
--- src/app/ui/hidden.ts
--- src/kit/button.ts
--- src/icons/star.ts
"#,
    );
}

#[test]
fn the_nearest_config_applies_and_a_tsconfig_hides_a_jsconfig() {
    check(
        r#"
--- jsconfig.json
{ "compilerOptions": { "paths": { "it": ["./one"], "outer": ["./one"] } } }
--- main.js
import "it"; // -> one.js
--- web/tsconfig.json
{ "include": ["src"], "compilerOptions": { "paths": { "it": ["../two"], "inner": ["../two"] } } }
--- web/jsconfig.json
{ "compilerOptions": { "paths": { "it": ["../one"] } } }
--- web/src/main.ts
import "it"; // -> two.js
import "outer"; // -> none
--- web/test/left-out.ts
import "inner"; // -> two.js
import "outer"; // -> one.js
--- one.js
--- two.js
"#,
    );
}

#[test]
fn a_referenced_config_applies_to_the_files_that_it_includes() {
    check(
        r#"
--- tsconfig.json
{ "files": [], "references": [{ "path": "./tsconfig.app.json" }, { "path": "./config/node.json" }] }
--- tsconfig.app.json
{ "include": ["src/**/*.ts"], "exclude": ["**/*.spec.ts"], "references": [{ "path": "./tsconfig.json" }],
  "compilerOptions": { "paths": { "env": ["./browser"] } } }
--- config/node.json
{ "files": ["../vite.config.ts"], "include": ["../src"], "compilerOptions": { "paths": { "env": ["../server"] } } }
--- src/main.ts
import "env"; // -> browser.ts
--- src/main.spec.ts
import "env"; // -> server.ts
--- vite.config.ts
import "env"; // -> server.ts
--- stray.ts
import "env"; // -> none
--- browser.ts
--- server.ts
"#,
    );
}

#[test]
fn later_bases_override_earlier_ones() {
    check(
        r#"
--- base/one.json
{ "compilerOptions": { "baseUrl": "../lib", "paths": { "it": ["one"] } } }
--- base/two.json
{ "compilerOptions": { "paths": { "it": ["two"], "~/*": ["${configDir}/*"] } } }
--- app/tsconfig.json
{ "extends": ["../base/one", "..\\base\\two.json"] }
--- app/main.ts
import "it"; // -> lib/two.ts
import "~/main"; // -> app/main.ts
--- reset/tsconfig.json
{ "extends": "../base/one", "compilerOptions": { "paths": null } }
--- reset/main.ts
import "it"; // -> none
import "one"; // -> lib/one.ts
--- lib/one.ts
--- lib/two.ts
"#,
    );
}

#[test]
fn a_base_can_be_a_workspace_package() {
    let project = check(
        r#"
--- package.json
{ "workspaces": ["config"] }
--- config/package.json
{ "name": "@shop/config", "exports": { "./web": "./presets/web.json" } }
--- config/tsconfig.json
{ "compilerOptions": { "paths": { "it": ["../one"] } } }
--- config/presets/web.json
{ "compilerOptions": { "paths": { "it": ["../../two"] } } }
--- a/tsconfig.json
{ "extends": "@shop/config" }
--- a/main.ts
import "it"; // -> one.ts
--- b/tsconfig.json
{ "extends": "@shop/config/web" }
--- b/main.ts
import "it"; // -> two.ts
--- one.ts
--- two.ts
"#,
    );
    assert_eq!(problems(&project), "");
}

#[test]
fn a_base_that_is_missing_or_circular_is_reported_and_the_rest_applies() {
    let project = check(
        r#"
--- tsconfig.json
{
  "extends": ["@tsconfig/node22", "../outside.json", "./loop.json"],
  "compilerOptions": { "baseUrl": "lib" }
}
--- loop.json
{ "extends": "./tsconfig.json", "compilerOptions": { "paths": { "it": ["one"] } } }
--- main.ts
import "it"; // -> lib/one.ts
--- lib/one.ts
"#,
    );
    assert_snapshot!(problems(&project), @r"
    loop.json 1 extends `./tsconfig.json`, which leads back to this file; the other settings apply
    tsconfig.json 2 extends `../outside.json`, which is not in the project; the other settings apply
    tsconfig.json 2 extends `@tsconfig/node22`, which is not in the project; the other settings apply
    ");
}

#[test]
fn a_broken_config_is_reported_with_its_line() {
    let project = check(
        r#"
--- tsconfig.json
/* two
   lines */
{ "compilerOptions" 1 }
--- empty/tsconfig.json
// nothing yet
--- odd/tsconfig.json
{ "extends": 1, "references": {}, "include": [null], "compilerOptions": { "paths": [], "baseUrl": 2 } }
--- odd/package.json
[]
--- pnpm-workspace.yaml
packages:
  - "open
--- pyproject.toml
[project]
name =
--- odd/main.ts
import "../one"; // -> one.ts
import "one"; // -> none
--- one.ts
"#,
    );
    let query = "SELECT path, line, substr(message, 1, 14) FROM v_diagnostics ORDER BY path";
    assert_snapshot!(project.rows(query), @r"
    pnpm-workspace.yaml 2 not valid YAML
    pyproject.toml 2 not valid TOML
    tsconfig.json 3 not valid JSON
    ");
}

#[test]
fn a_config_reads_the_same_however_it_was_saved() {
    let config = "// aliases\n{ \"compilerOptions\": { \"paths\": { \"it\": [\"./one\"], } } }\n";
    let project = check(&format!(
        "\n--- tsconfig.json\n{config}--- one.ts\n--- main.ts\nimport 'it'; // -> one.ts"
    ));
    let marked = format!("\u{feff}{}", config.replace('\n', "\r\n"));
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.as_bytes(), &utf16] {
        project.write("tsconfig.json", bytes);
        assert_eq!(links(&project), "main.ts:1 -> one.ts\n");
    }
}
