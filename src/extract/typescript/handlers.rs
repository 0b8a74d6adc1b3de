//! Functions that are written inline where a route is registered. Each is a symbol, so that its calls
//! have an owner. Whether it really handles a route is for the rules of frameworks to say.

use super::kind::Kind;
use super::{Extractor, Node};
use crate::extract::SymbolKind;
use crate::extract::build::Declaration;
use crate::extract::syntax::Field;

const VERBS: [&str; 9] = ["get", "post", "put", "patch", "delete", "del", "head", "options", "all"];
const PROCEDURES: [&str; 3] = ["query", "mutation", "subscription"];

impl<'s> Extractor<'s> {
    pub(super) fn declare_handler(&mut self, function: Node<'s>) -> Option<()> {
        let (name, start) = handler_name(function)?;
        let body = function.field(Field::Body)?;
        let symbol = self.builder.symbols.declare(Declaration {
            name: &name,
            kind: SymbolKind::Function,
            parent: self.frame(function).owner,
            name_at: function.start(),
            head: start..body.start(),
            extent: function.range(),
            doc: None,
            decorators: Vec::new(),
            continues: None,
        })?;
        self.builder.symbols.make_modest(symbol);
        self.describe_signature(symbol, function);
        self.handlers.insert(function.index, symbol);
        // What it declares keeps the name that it has without it.
        self.reframe(function, |frame| frame.within = symbol);
        Some(())
    }
}

/// The name for `function` if it is placed like a handler, and where its registration starts.
fn handler_name(function: Node<'_>) -> Option<(String, usize)> {
    let holder = function.parent();
    if holder.is(Kind::Pair) && holder.name()?.text == "handler" {
        let option = |name| {
            holder.parent().children().find(|it| it.name().is_some_and(|it| it.text == name))
        };
        let path = path_in(option("url").or_else(|| option("path"))?.held()?)?;
        let method = option("method").and_then(Node::held).and_then(Node::string);
        return Some((
            format!("{} {path}", method.unwrap_or("all").to_uppercase()),
            holder.start(),
        ));
    }
    let call = Some(holder).filter(|it| it.is(Kind::Arguments))?.parent();
    // As in `app.get("/", catchErrors(async () => …))`.
    if call.callee()?.is(Kind::Identifier)
        && holder.children().count() == 1
        && function.is_function()
    {
        return handler_name(call);
    }
    let callee = call.callee().filter(|it| it.is(Kind::MemberExpression))?;
    let method = callee.name().filter(|_| function.next_sibling().is_none())?;
    if PROCEDURES.contains(&method.text) && holder.first_child() == Some(function) {
        let key = Some(call.parent()).filter(|it| it.is(Kind::Pair))?;
        return Some((format!("{} {}", method.text, key.name()?.text), key.start()));
    }
    VERBS.contains(&method.text).then_some(())?;
    // As in `app.route("/a").get(…).post(…)`.
    let chain = std::iter::successors(Some(call), |call| {
        call.callee()?.field(Field::Object).filter(|it| it.is(Kind::CallExpression))
    });
    let path = chain.take(VERBS.len()).find_map(|call| path_in(call.arguments().next()?))?;
    Some((format!("{} {path}", method.text.to_uppercase()), method.at))
}

fn path_in(written: Node<'_>) -> Option<&str> {
    let text = written.text();
    let path = matches!(written.kind(), Kind::String | Kind::TemplateString)
        .then(|| text.get(1..text.len() - 1))??;
    (path.starts_with(['/', '*']) || path.starts_with("${") && path.contains('/')).then_some(path)
}
