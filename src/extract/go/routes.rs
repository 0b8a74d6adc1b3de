//! HTTP routes, as `net/http`, chi, Echo and Gin register them.

use super::kind::{Kind, Node};
use crate::extract::facts::Route;
use crate::extract::syntax::Field;
use crate::text::Lines;

const VERBS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

/// Reads `mux.HandleFunc("GET /path", handler)` and `router.Get("/path", handler)`.
pub(super) fn route(call: Node<'_>, lines: &Lines) -> Option<Route> {
    let name = call.field(Field::Function)?.field(Field::Field)?.text();
    let mut arguments = call.list(Field::Arguments);
    let pattern = arguments.next()?.string()?;
    let (method, path) = match name {
        "Handle" | "HandleFunc" => pattern.split_once(' ').unwrap_or(("ALL", pattern)),
        _ => (VERBS.into_iter().find(|verb| verb.eq_ignore_ascii_case(name))?, pattern),
    };
    let handler = arguments.last()?;
    let may_be_handler = matches!(
        handler.kind(),
        Kind::Identifier | Kind::Selector | Kind::FuncLiteral | Kind::CallExpression
    );
    (may_be_handler && path.trim_start().starts_with('/')).then(|| Route {
        method: method.to_owned(),
        path: path.trim_start().to_owned(),
        line: lines.at(call.start()),
        handler: handler.last_name().map(|name| name.text().to_owned()),
    })
}
