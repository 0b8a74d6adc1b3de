//! HTTP routes that a decorator registers, as in Flask and FastAPI.

use super::kind::{Kind, Node};
use crate::extract::facts::Route;
use crate::extract::syntax::Field;
use crate::text::Lines;

const VERBS: [&str; 7] = ["get", "post", "put", "patch", "delete", "head", "options"];

/// Reads `@app.get("/path")` and `@app.route("/path", methods=["POST"])`.
pub(super) fn route(decorator: Node<'_>, lines: &Lines) -> Option<Route> {
    let call = decorator.first_child().filter(|call| call.is(Kind::Call))?;
    let registry = call.head().field(Field::Object)?.last_word();
    let method = match call.head().last_word() {
        "route" | "api_route" => call
            .keyword("methods")
            .and_then(Node::first_child)
            .and_then(Node::literal)
            .unwrap_or("GET"),
        verb => VERBS.into_iter().find(|&known| known == verb)?,
    };
    let path = call.keyword("path").or_else(|| call.arguments().next())?.literal()?;
    // Blueprints go by any name, so the slash is what tells a route from `@mock.patch("a.b")`.
    if !path.starts_with('/') && !matches!(registry, "app" | "router") {
        return None;
    }
    let handler = decorator.parent().field(Field::Definition)?.field(Field::Name)?;
    Some(Route {
        method: method.to_ascii_uppercase(),
        path: path.to_owned(),
        line: lines.at(decorator.start()),
        handler: Some(handler.text().to_owned()),
    })
}
