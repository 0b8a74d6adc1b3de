//! Svelte's template syntax.

use super::code::Code;
use super::markup::{Attribute, Tag};
use super::spans::{around, is_whole, outermost, split_first};

/// The names under which blocks are open. No element has them.
const BLOCKS: [&str; 5] = ["#if", "#each", "#await", "#key", "#snippet"];

pub(super) fn open<'s>(code: &mut Code<'s>, tag: &Tag<'s>) {
    let binds = tag.attributes.iter().any(|attribute| attribute.name.starts_with("let:"));
    code.element(tag, binds, |code| {
        if tag.name.starts_with(char::is_uppercase) || tag.name.contains('.') {
            code.component(tag.name);
        }
        for attribute in &tag.attributes {
            write_attribute(code, attribute);
        }
    });
}

fn write_attribute<'s>(code: &mut Code<'s>, attribute: &Attribute<'s>) {
    let written = attribute.name.split('|').next().unwrap_or_default();
    match written.split_once(':') {
        Some(("let", name)) => return code.bind(attribute.braced.first().unwrap_or(&name)),
        Some(("use" | "transition" | "in" | "out" | "animate", name)) => code.name(name, true),
        Some(("bind" | "class" | "style", name)) if attribute.value.is_none() => {
            code.name(name, false);
        }
        _ => {}
    }
    for inside in attribute.braced.iter().map(|inside| inside.trim_start()) {
        let marked = inside.strip_prefix("...").or_else(|| inside.strip_prefix("@attach"));
        code.expression(marked.unwrap_or(inside));
    }
}

pub(super) fn braced<'s>(code: &mut Code<'s>, inside: &'s str) {
    let inside = inside.trim_start();
    if !inside.starts_with(['#', ':', '/', '@']) || inside[1..].starts_with(['/', '*']) {
        return code.expression(inside);
    }
    let length = inside[1..].find(|c: char| !c.is_alphabetic()).map_or(inside.len(), |it| it + 1);
    let (keyword, rest) = inside.split_at(length);
    match keyword {
        "#if" => branch(code, rest),
        ":else" => otherwise(code, rest),
        "#each" => each(code, rest),
        "#await" => {
            code.block("#await");
            match (around(rest, "then").next(), around(rest, "catch").next()) {
                (Some((promise, value)), _) if is_whole(promise) && is_whole(value) => {
                    code.bind_to(value, "await(", promise, ");");
                }
                (Some((promise, pattern)), _) | (None, Some((promise, pattern))) => {
                    code.expression(promise);
                    code.bind(pattern);
                }
                (None, None) => code.expression(rest),
            }
        }
        ":then" | ":catch" => {
            code.close("#await");
            code.block("#await");
            code.bind(rest);
        }
        "#key" => {
            code.expression(rest);
            code.block("#key");
        }
        "#snippet" => {
            code.wrap("function ", rest, "");
            code.block("#snippet");
        }
        "@const" => _ = code.wrap("const ", rest, ";"),
        "@html" | "@render" | "@debug" => code.expression(rest),
        _ => {
            let ended = BLOCKS.iter().find(|block| keyword.strip_prefix('/') == Some(&block[1..]));
            ended.into_iter().for_each(|block| code.close(block));
        }
    }
}

/// Every branch is an `if`, so that an `else` may follow it.
fn branch<'s>(code: &mut Code<'s>, condition: &'s str) {
    if !code.wrap("if(", condition, ")") {
        code.write("if(0)");
    }
    code.block("#if");
}

fn otherwise<'s>(code: &mut Code<'s>, rest: &'s str) {
    match code.close_any(&["#if", "#each"]) {
        Some("#if") => {
            code.write("else ");
            branch(code, rest.trim_start().strip_prefix("if").unwrap_or(rest));
        }
        Some(block) => code.block(block),
        None => {}
    }
}

/// `list as item, index (key)`, where all but the list may be left out.
fn each<'s>(code: &mut Code<'s>, head: &'s str) {
    code.block("#each");
    let Some((list, names)) = around(head, "as").last() else {
        let (list, index) = split_first(head);
        code.expression(list);
        return code.bind(index);
    };
    let (names, key) = names.split_at(outermost(names, b'(').next().unwrap_or(names.len()));
    code.iterate(names, list);
    code.expression(key);
}
