//! Reads the settings that bear on imports out of a config that is a program.

use serde_json::{Map, Value};

use crate::extract::declarations;
use crate::extract::model::{Expr, ExprId, Model, Primitive, Space};
use crate::language::Family;

const SETTINGS: [&str; 6] = ["alias", "moduleNameMapper", "rootDir", "srcDir", "kit", "lib"];
/// How many expressions of one config are looked at.
const MAX_STEPS: u32 = 4096;
const MAX_DEPTH: u32 = 24;

/// The [`SETTINGS`] of any object in `text`, as JSON. A path that is computed starts with `./`.
pub(super) fn settings(text: &str) -> Value {
    let model = declarations(Family::Node, text).model;
    let mut reader = Reader { model: &model, steps: 0 };
    let mut settings = Map::new();
    let objects = model.exprs.iter().filter_map(|expr| match expr {
        Expr::Object(object) => Some(&object.members),
        _ => None,
    });
    for members in objects.chain([&model.exports]) {
        for name in SETTINGS {
            if let Some(value) = model.find(members, name, Space::Value) {
                settings.entry(name).or_insert_with(|| reader.json(value, 0));
            }
        }
    }
    // Vite also takes a list of `{ find, replacement }`.
    if let Some(Value::Array(list)) = settings.get("alias") {
        let pair = |it: &Value| Some((it["find"].as_str()?.to_owned(), it["replacement"].clone()));
        let table = list.iter().filter_map(pair).collect();
        settings.insert("alias".to_owned(), Value::Object(table));
    }
    Value::Object(settings)
}

struct Reader<'m> {
    model: &'m Model,
    steps: u32,
}

impl Reader<'_> {
    fn json(&mut self, id: ExprId, depth: u32) -> Value {
        self.steps += 1;
        if depth > MAX_DEPTH || self.steps > MAX_STEPS {
            return Value::Null;
        }
        let model = self.model;
        let mut json = |id| self.json(id, depth + 1);
        match model.expr(id) {
            &Expr::Primitive { kind: Primitive::Text, literal: Some(text) } => model.name(text).into(),
            &Expr::Declared { value, .. }
            | &Expr::Local(value)
            | &Expr::Typed { value, .. }
            // As in `new URL(…).pathname`.
            | &Expr::Member { object: value, .. } => json(value),
            Expr::Module(_) => false.into(),
            Expr::Items(items) => items.iter().copied().map(json).collect(),
            Expr::Object(object) => {
                let members = object.members.0.iter();
                // Of two names that fit, the longer is the one that was meant.
                members.rev().map(|it| (model.name(it.name), json(it.value))).collect()
            }
            Expr::Call(call) => path(call.arguments.iter().copied().map(json), "/"),
            Expr::Joined(parts) => path(parts.iter().copied().map(json), ""),
            _ => Value::Null,
        }
    }
}

/// The path that the strings among `parts` make. What is not known, such as `__dirname`, is taken for
/// the config's folder, but nothing is assumed about what another module gives.
fn path(parts: impl Iterator<Item = Value>, separator: &str) -> Value {
    let parts = Vec::from_iter(parts);
    let texts = Vec::from_iter(parts.iter().filter_map(Value::as_str));
    match texts.join(separator) {
        _ if parts.contains(&false.into()) => false.into(),
        text if text.starts_with("<rootDir>") => text.into(),
        text => format!("./{text}").into(),
    }
}
