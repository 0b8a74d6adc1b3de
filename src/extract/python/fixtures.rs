//! pytest's fixtures: the functions that provide one, and every way of asking for one.

use super::declarations::decorators;
use super::kind::{Kind, Node};
use super::lower::Mode;
use super::{Extractor, Frame};
use crate::extract::SymbolId;
use crate::extract::build::ScopeId;
use crate::extract::model::{Entry, Expr, ExprId, SiteKind, Space, hook};
use crate::extract::syntax::Field;

/// A fixture that is not found by the name of its function.
pub(super) struct Provider {
    scope: ScopeId,
    key: String,
    value: ExprId,
}

/// The `@fixture` of a function.
pub(super) fn fixture_decorator(definition: Node<'_>) -> Option<Node<'_>> {
    decorators(definition).find(|it| matches!(it.head().last_word(), "fixture" | "yield_fixture"))
}

/// Whether pytest fills the parameters of this function.
pub(super) fn takes_fixtures(definition: Node<'_>, name: &str) -> bool {
    name.starts_with("test") || fixture_decorator(definition).is_some()
}

impl<'s> Extractor<'s> {
    /// `function`, with what it provides if it is a fixture.
    pub(super) fn with_provision(
        &mut self,
        frame: Frame<'s>,
        definition: Node<'s>,
        symbol: Option<SymbolId>,
        function: ExprId,
    ) -> ExprId {
        let Some(decorator) = fixture_decorator(definition) else { return function };
        let provided = self.builder.exprs.later(definition.index, Mode::Provided);
        let value = self.builder.exprs.declared(symbol, provided);
        let scope = frame.scope;
        if decorator.keyword("autouse").is_some_and(|flag| flag.text() != "False") {
            self.providers.push(Provider { scope, key: hook::UNASKED.to_owned(), value });
        }
        if let Some(name) = decorator.keyword("name").and_then(Node::literal) {
            self.providers.push(Provider { scope, key: hook::provided(name), value });
            return function;
        }
        let provision = self.builder.exprs.record(vec![(hook::PROVIDES, value)], Vec::new());
        self.builder.exprs.all(vec![function, provision])
    }

    /// What a fixture returns or yields.
    pub(super) fn lower_provided(&mut self, definition: Node<'s>) -> ExprId {
        let written = self.written_results(definition);
        let Some(annotation) = definition.field(Field::ReturnType) else { return written };
        let mut described = self.annotation(annotation);
        if self.results.get(&definition.index).is_some_and(|results| results.is_generator) {
            described = self.item_of(described, definition.has(Kind::Async));
        }
        self.builder.exprs.add(Expr::Prefer(described, written))
    }

    /// The entries by which the fixtures of a module or a class body are found.
    pub(super) fn provider_entries(&mut self, scope: ScopeId) -> Vec<Entry> {
        let mut own = Vec::from_iter(self.providers.iter().filter(|it| it.scope == scope));
        own.sort_by_key(|provider| &provider.key);
        let exprs = &mut self.builder.exprs;
        let entry = |alike: &[&Provider]| Entry {
            name: exprs.name(alike[0].key.clone()),
            space: Space::Value,
            value: exprs.either(alike.iter().map(|provider| provider.value).collect()),
        };
        own.chunk_by(|a, b| a.key == b.key).map(entry).collect()
    }

    /// Notes that the code in `frame` asks for the fixture `name`, and returns that.
    pub(super) fn ask_for(
        &mut self,
        frame: Frame<'s>,
        asker: Option<Node<'s>>,
        name: &'s str,
        at: usize,
    ) -> ExprId {
        let provider = asker.filter(|&asker| fixture_decorator(asker).is_some());
        let exprs = &mut self.builder.exprs;
        let provider = provider.map_or(ExprId::UNKNOWN, |it| exprs.later(it.index, Mode::Provided));
        let injected =
            Expr::Injected { name: exprs.name(name), receiver: self.this(frame), provider };
        let injected = self.builder.exprs.add(injected);
        let written = Some(name).filter(|&name| name != hook::UNASKED);
        self.builder.site(SiteKind::Inject, written, at, frame.within, injected);
        injected
    }

    /// `usefixtures("a", "b")` and `request.getfixturevalue("a")`.
    pub(super) fn ask_by_string(&mut self, call: Node<'s>, callee: Node<'s>) {
        if matches!(callee.last_word(), "usefixtures" | "getfixturevalue" | "lazy_fixture") {
            let frame = self.frame(call);
            for argument in call.arguments() {
                let Some(name) = argument.literal() else { continue };
                let injected = self.ask_for(frame, frame.function, name, argument.start());
                self.asked.insert(call.index, injected);
            }
        }
    }

    /// The modules in `pytest_plugins`, and the marks in `pytestmark`.
    pub(super) fn note_pytest_setting(
        &mut self,
        frame: Frame<'s>,
        target: Node<'s>,
        list: Node<'s>,
    ) {
        if frame.scope == ScopeId::MODULE && target.text() == "pytestmark" {
            self.marks = list.children().chain([list]).filter(|it| it.is(Kind::Call)).collect();
        }
        if frame.scope == ScopeId::MODULE && target.text() == "pytest_plugins" {
            for name in list.children().chain([list]).filter_map(Node::literal) {
                let (key, value) = (hook::PLUGINS.to_owned(), self.builder.module(name));
                self.providers.push(Provider { scope: frame.scope, key, value });
            }
        }
    }
}

/// How many of the first parameters are filled by `@patch`.
pub(super) fn patched_parameters(definition: Node<'_>, class: Option<Node<'_>>) -> usize {
    let gives_mock = |decorator: &Node<'_>| {
        let (callee, given) = (decorator.head().text(), decorator.arguments());
        let positional = given.filter(|it| !it.is(Kind::KeywordArgument)).count();
        decorator.keyword("new").is_none()
            && (callee.ends_with("patch") && positional == 1
                || callee.ends_with("patch.object") && positional == 2)
    };
    decorators(definition).chain(class.into_iter().flat_map(decorators)).filter(gives_mock).count()
}

/// Whether a mark on the function, its class or its module gives the parameter `name` its values.
pub(super) fn is_parametrized<'s>(
    definition: Node<'s>,
    class: Option<Node<'s>>,
    of_module: &[Node<'s>],
    name: &str,
) -> bool {
    let marks = decorators(definition).chain(class.into_iter().flat_map(decorators));
    let marks = marks.chain(of_module.iter().copied());
    let mut marks = marks.filter(|mark| mark.head().last_word() == "parametrize");
    marks.any(|mark| {
        let names = mark.arguments().next().map_or("", Node::text);
        let mut names = names.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        mark.keyword("indirect").is_none() && names.any(|listed| listed == name)
    })
}
