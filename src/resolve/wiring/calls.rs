//! What a call returns.

use std::rc::Rc;

use super::Wiring;
use super::held::{Arguments, At, Closure, Foreign, Frame, Held, Instance, UNKNOWN, URL_OF};
use super::select::Match;
use crate::extract::model::{Expr, ExprId, Primitive};

/// Methods of a string that leave it as it is, or change only the slashes at its ends.
const KEEPING: [&str; 12] = [
    "as_str",
    "into",
    "lstrip",
    "removesuffix",
    "replace",
    "rstrip",
    "strip",
    "to_owned",
    "to_string",
    "toString",
    "trim",
    "trimEnd",
];

impl<'r> Wiring<'_, 'r> {
    pub(super) fn result_of(&mut self, at: &At<'r>) -> Held<'r> {
        let Some(call) = at.call() else { return Held::Unknown };
        if let Expr::Member { object, name, .. } = *at.place.with(call.callee).expr() {
            match (self.hold(&at.with(object)), at.place.unit.model.name(name)) {
                (manager @ Held::Foreign(_), "__enter__" | "__aenter__") => return manager,
                (Held::Text(format, _), "format") => return without_placeholders(&format),
                // A word that is replaced is no placeholder, and no slash at an end.
                (_, "replace")
                    if call.arguments.first().is_some_and(|&replaced| {
                        self.hold(&at.with(replaced)).best_text().starts_with(char::is_alphanumeric)
                    }) => {}
                (text, name)
                    if KEEPING.contains(&name)
                        && text
                            .options()
                            .iter()
                            .any(|it| matches!(it, Held::Text(..) | Held::Given)) =>
                {
                    return text;
                }
                _ => {}
            }
        }
        let callees = self.callees(&at.with(call.callee));
        let results = callees.options().iter().map(|callee| match callee {
            Held::Function(function) => self.function_result(at, function),
            &Held::Class(class, node) => {
                Held::Instance(Rc::new(Instance { class, node, made: Some(at.clone()) }))
            }
            Held::Foreign(foreign) => self.foreign_result(at, foreign),
            _ => Held::Unknown,
        });
        match Held::any(results) {
            Held::Unknown => {
                Foreign { is_value: true, made: Some(at.clone()), ..Foreign::named("") }.into()
            }
            result => result,
        }
    }

    /// To call a module is to call what it is as a whole.
    pub(super) fn callees(&mut self, callee: &At<'r>) -> Held<'r> {
        match self.hold(callee) {
            Held::Module(module) => self.whole(&module).unwrap_or(Held::Unknown),
            other => other,
        }
    }

    fn function_result(&mut self, call: &At<'r>, function: &Closure<'r>) -> Held<'r> {
        let place = function.at.place;
        let Expr::Function(definition) = place.expr() else { return Held::Unknown };
        let inside = inside(function, Arguments::OfCall(call.clone()));
        let mut result = self.hold(&inside.with(definition.returns));
        // Only its code tells which router or text a function of such a type returns.
        let is_text = matches!(
            place.with(definition.returns).expr(),
            Expr::Primitive { kind: Primitive::Text, literal: None }
        );
        let is_typed = matches!(&result, Held::Foreign(it) if it.made.is_none());
        if is_text
            || is_typed
            || self.is_thorough && !matches!(result, Held::Text(..) | Held::Any(_))
        {
            let written = self.body(function).map_or(ExprId::UNKNOWN, |body| body.result);
            let written = self.hold(&inside.with(written));
            result = if written.is_known() { written } else { result };
        }
        match result {
            Held::Function(made) if made.node.is_none() => Held::Function(Rc::new(Closure {
                made: Some(call.clone()),
                ..Closure::clone(&made)
            })),
            result => result,
        }
    }

    pub(super) fn foreign_result(&mut self, call: &At<'r>, callee: &Rc<Foreign<'r>>) -> Held<'r> {
        let mut result = Foreign {
            origin: called(callee),
            is_value: true,
            made: Some(call.clone()),
            ..Foreign::clone(callee)
        };
        for clause in self.book.for_call(&result.origin) {
            let (rule, found) = (clause.rule, Match::call(clause, call, callee));
            if !self.applies(&found) {
                continue;
            }
            if let Some(value) = self.select(&found, rule.value.as_ref()) {
                return value;
            }
            if let Some(name) = self.select(&found, rule.url.as_ref()) {
                return Held::joined(&[Held::text(&URL_OF.to_string()), name]);
            }
            if let Some(router) = rule.router.as_ref().filter(|it| it.of.is_none() && !it.is_scope)
            {
                result.identity = Some(self.new_router(&found, router, None));
            }
            if let Some(client) = &rule.client {
                let base = self.select(&found, client.base.as_ref());
                result.base = base.map(|base| base.best_text()).or(result.base);
                let app = self.select(&found, client.app.as_ref());
                result.identity = app.and_then(|app| self.identity_of(&app)).or(result.identity);
            }
        }
        result.into()
    }
}

/// The origin that rules know a call to `callee` by.
pub(super) fn called(callee: &Foreign<'_>) -> Rc<str> {
    if callee.is_value && !callee.origin.is_empty() {
        format!("{}/()", callee.origin).into()
    } else {
        Rc::clone(&callee.origin)
    }
}

/// The code of `function`, as it runs with `arguments`.
pub(super) fn inside<'r>(function: &Closure<'r>, arguments: Arguments<'r>) -> At<'r> {
    let At { place, frame: outer } = function.at.clone();
    At { place, frame: Some(Rc::new(Frame { function: place, arguments, this: None, outer })) }
}

fn without_placeholders<'r>(format: &str) -> Held<'r> {
    let mut pieces = format.split('{');
    let first = pieces.next().unwrap_or_default().to_owned();
    let after =
        |piece: &str| format!("{UNKNOWN}{}", piece.split_once('}').map_or("", |(_, it)| it));
    Held::text(&pieces.fold(first, |text, piece| text + &after(piece)))
}
