//! Function literals that stand where a route is registered. Each is a symbol, so that its calls
//! have an owner. Whether it really handles a route is for the rules of frameworks to say.

use super::Extractor;
use super::kind::{Kind, Node};
use crate::extract::build::Declaration;
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

const VERBS: [&str; 8] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "ANY"];

impl<'s> Extractor<'s> {
    pub(super) fn declare_handler(&mut self, function: Node<'s>) -> Option<SymbolId> {
        let symbol = self.builder.symbols.declare(Declaration {
            name: &handler_name(function)?,
            kind: SymbolKind::Function,
            parent: self.frame(function).within,
            name_at: function.start(),
            head: function.start()..function.field(Field::Body)?.start(),
            extent: function.range(),
            doc: None,
            decorators: Vec::new(),
            continues: None,
        })?;
        self.describe_function(symbol, function);
        self.handlers.insert(function.index, symbol);
        Some(symbol)
    }
}

fn handler_name(function: Node<'_>) -> Option<String> {
    // The second is for `mux.Handle("/", http.HandlerFunc(func…))`.
    let calls = std::iter::successors(Some(function), |argument| {
        argument.parent().fills(Field::Arguments).then(|| argument.parent().parent())
    });
    calls.skip(1).take(2).find_map(|call| {
        let callee = call.field(Field::Function).filter(|it| it.is(Kind::Selector))?;
        let method = callee.last_name()?.text().to_uppercase();
        let pattern = call.list(Field::Arguments).next()?.string()?;
        match method.as_str() {
            "HANDLE" | "HANDLEFUNC" if pattern.starts_with('/') => Some(format!("ALL {pattern}")),
            "HANDLE" | "HANDLEFUNC" if pattern.contains(" /") => Some(pattern.to_owned()),
            verb if VERBS.contains(&verb) && pattern.starts_with('/') => {
                Some(format!("{verb} {pattern}"))
            }
            _ => None,
        }
    })
}
