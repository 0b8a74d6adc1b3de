//! The scripts of Vue and Svelte components.

use super::facts;
use crate::fixture::Fixture;

#[test]
fn vue_blocks_form_one_module() {
    let facts = facts(
        r#"
--- Cart.vue
<template>
  <template v-if="a > b">Größe</template>
  <script>function inTemplate() {}</script>
</template>
<!--
<script>function commented() {}</script>
-->
<script>export const limit = 10</script>
<script setup generic="T extends Map<string, number>" lang='ts'>
import Line from "./Line.vue"
import { total } from "./total"
/** Pays. */
function pay(items: T[]): number { return total(limit) }
</script>
<style>a > b { color: red }</style>
--- Line.vue
<script src="./line.js" />
--- total.ts
import Cart, { limit } from "./Cart.vue"
import Line from "./Line"
export function total(count: number) {}
"#,
    );
    insta::assert_snapshot!(facts, @r"
    1-1 function* Cart: <Cart>
    8-8 const* limit: export const limit = 10
    12-13 function pay: function pay(items: T[]): number // Pays.
    1-1 function* Line: <Line>
    3-3 function* total: export function total(count: number)
    import ./Line.vue -> Line.vue
    import ./total -> total.ts
    import ./line.js
    import ./Cart.vue -> Cart.vue
    import ./Line -> Line.vue
    13 pay calls total -> symbol:total.ts#total
    ");
}

#[test]
fn svelte_scripts_import_and_are_imported() {
    let facts = facts(
        r#"
--- Cart.svelte
<script context="module" lang="ts">
  export function load(id: string) {}
</script>
<svelte:head><script>function tracker() {}</script></svelte:head>
<script type="application/ld+json">{ "a": 1, "b": 2 }</script>
<p>{@html "<script>"} it's {a < b}</p>
<SCRIPT>
  import Line from "./Line.svelte";
  load("a");
</SCRIPT>
--- Line.svelte
<p>No script</p>
--- main.js
import { load } from "./Cart.svelte";
load("b");
"#,
    );
    insta::assert_snapshot!(facts, @r"
    1-1 function* Cart: <Cart>
    2-2 function* load: export function load(id: string)
    1-1 function* Line: <Line>
    import ./Line.svelte -> Line.svelte
    import ./Cart.svelte -> Cart.svelte
    9 file:Cart.svelte calls load -> symbol:Cart.svelte#load
    2 file:main.js calls load -> symbol:Cart.svelte#load
    ");
}

#[test]
fn markup_is_searched() {
    let fixture = Fixture::new("--- A.vue\n<script>let a</script>\n<template>Checkout</template>");
    assert_eq!(fixture.json(&["search", "checkout"])["results"][0]["path"], "A.vue");
}

#[test]
fn a_component_may_stop_anywhere() {
    let text = "<!-- é --><template a='>'/><script lang = \"ts\" b=é>let é</script ><style>";
    let fixture = Fixture::new("");
    for (end, _) in text.char_indices() {
        fixture.write(&format!("{end}.vue"), &text[..end]);
    }
    assert_eq!(fixture.rows("SELECT * FROM v_diagnostics WHERE kind <> 'syntax'"), "");
}
