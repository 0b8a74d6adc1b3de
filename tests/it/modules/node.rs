//! Relative specifiers in TypeScript and JavaScript.

use super::check;

#[test]
fn extensions_are_tried_in_the_compilers_order() {
    check(
        r#"
--- main.ts
import "./both"; // -> both.ts
import "./both.js"; // -> both.ts
import "./both.ts"; // -> both.ts
import "./typed"; // -> typed.d.ts
import "./typed.js"; // -> typed.d.ts
import "./view.jsx"; // -> view.tsx
import "./plain"; // -> plain.mjs
import "./plain.cjs"; // -> none
import "./api.mjs"; // -> api.d.mts
import "./chart.js"; // -> chart.js/index.ts
--- both.ts
--- both.js
--- typed.d.ts
--- typed.js
--- view.tsx
--- plain.mjs
--- api.d.mts
--- chart.js/index.ts
"#,
    );
}

#[test]
fn a_dot_or_a_slash_at_the_end_names_the_folder() {
    check(
        r#"
--- main.ts
import "./cart"; // -> cart.ts
import "./cart/"; // -> cart/index.ts
import "./vendor"; // -> vendor/lib/entry.js
--- cart.ts
--- cart/index.ts
--- cart/add.ts
import "."; // -> cart/index.ts
--- cart/deep/pay.ts
import ".."; // -> cart/index.ts
import "../"; // -> cart/index.ts
--- vendor/package.json
{ "main": "lib/entry" }
--- vendor/index.js
--- vendor/lib/entry.js
"#,
    );
}

#[test]
fn every_form_of_import_is_linked() {
    check(
        r#"
--- main.ts
import type { A } from "./a"; // -> a.ts
import b = require("./a"); // -> a.ts
export * from "./a"; // -> a.ts
const c = require("./a"); // -> a.ts
const d = await import("./a"); // -> a.ts
import worker from "./a?worker"; // -> a.ts
--- a.ts
"#,
    );
}

#[test]
fn no_link_leaves_the_project_or_the_language() {
    check(
        r#"
--- main.ts
import "../util"; // -> none
import "/util"; // -> none
import "util"; // -> none
import "node:util"; // -> none
import "./Util"; // -> none
import "./tool"; // -> none
import "./tool.py"; // -> none
import "./data.json"; // -> none
import "./theme"; // -> none
import "./theme.css"; // -> theme.css
--- tool.py
import util  # -> none
--- util.ts
--- theme.css
--- data.json
{}
"#,
    );
}

#[test]
fn odd_characters_in_paths_are_only_characters() {
    check(
        r#"
--- my app/[id]/tsconfig.json
{ "include": ["(café)"], "compilerOptions": { "paths": { "~/*": ["./(café)/*"] } } }
--- my app/[id]/(café)/page.ts
import "./[...slug]"; // -> my app/[id]/(café)/[...slug].ts
import "~/[...slug]"; // -> my app/[id]/(café)/[...slug].ts
import "./c#/50%"; // -> my app/[id]/(café)/c#/50%.ts
--- my app/[id]/(café)/[...slug].ts
--- my app/[id]/(café)/c#/50%.ts
"#,
    );
}

#[test]
fn an_endless_path_leads_nowhere() {
    let endless = "a/".repeat(100_000);
    check(&format!(
        r#"
--- main.ts
import "./{endless}"; // -> none
import "./deep"; // -> none
--- deep/package.json
{{ "main": "{endless}" }}
"#
    ));
}
