//! Vue's template syntax.

use super::code::Code;
use super::markup::{Attribute, Tag};
use super::spans::{around, outermost};

#[rustfmt::skip]
const BUILT_IN_DIRECTIVES: [&str; 14] = [
    "v-bind", "v-cloak", "v-else", "v-else-if", "v-for", "v-html", "v-if", "v-memo", "v-model",
    "v-on", "v-once", "v-show", "v-slot", "v-text",
];

/// Whether Vue compiles nothing in this element: a custom block, another language or `v-pre`.
pub(super) fn is_raw(code: &Code<'_>, tag: &Tag<'_>) -> bool {
    let is_html = || tag.is("template") && tag.value("lang").is_none_or(|lang| lang == "html");
    tag.has("v-pre") || (code.is_at_top() && !is_html())
}

pub(super) fn interpolation<'s>(code: &mut Code<'s>, inside: &'s str) {
    if !code.is_at_top() {
        code.expression(inside);
    }
}

pub(super) fn open<'s>(code: &mut Code<'s>, tag: &Tag<'s>) {
    let binds = |attribute| matches!(directive(attribute), Some("v-for" | "v-slot"));
    code.element(tag, tag.attributes.iter().any(binds), |code| {
        if tag.name.starts_with(char::is_uppercase) || tag.name.contains(['-', '.']) {
            code.component(tag.name);
        }
        for attribute in &tag.attributes {
            write_attribute(code, attribute);
        }
    });
}

/// The directive that an attribute is, under its long name and without argument or modifiers.
fn directive<'s>(attribute: &Attribute<'s>) -> Option<&'s str> {
    match attribute.name.as_bytes() {
        [b':' | b'.', ..] => Some("v-bind"),
        [b'@', ..] => Some("v-on"),
        [b'#', ..] | b"slot-scope" => Some("v-slot"),
        [b'v', b'-', ..] => attribute.name.split([':', '.']).next(),
        _ => None,
    }
}

fn write_attribute<'s>(code: &mut Code<'s>, attribute: &Attribute<'s>) -> Option<()> {
    let directive = directive(attribute)?;
    if !BUILT_IN_DIRECTIVES.contains(&directive) {
        code.name(directive, false);
    }
    let argument = attribute.name.split_once([':', '@', '#']).map(|(_, argument)| argument);
    let computed = argument.and_then(|it| it.strip_prefix('[')?.rsplit_once(']'));
    if let Some((computed, _)) = computed {
        code.expression(computed);
    }
    match (directive, attribute.value) {
        ("v-for", Some(value)) => {
            let (names, list) = around(value, "in").chain(around(value, "of")).next()?;
            let listed = names.trim().strip_prefix('(').and_then(|it| it.strip_suffix(')'));
            code.iterate(listed.unwrap_or(names), list);
        }
        ("v-slot", Some(pattern)) => code.bind(pattern),
        ("v-on", Some(value)) if is_statements(value) => _ = code.wrap("{", value, "}"),
        (_, Some(value)) => code.expression(value),
        // `:title` is short for `:title="title"`.
        ("v-bind", None) => code.name(argument?.split('.').next()?, false),
        (_, None) => {}
    }
    Some(())
}

fn is_statements(handler: &str) -> bool {
    let after_if = handler.trim_start().strip_prefix("if");
    after_if.is_some_and(|rest| rest.trim_start().starts_with('('))
        || (outermost(handler, b';').next().is_some() && !handler.contains("&amp;"))
}
