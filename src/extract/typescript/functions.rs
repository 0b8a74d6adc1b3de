//! Functions of every form: their scopes, parameters and results.

use super::kind::Kind;
use super::shapes::{Owner, Side};
use super::symbols::Parent;
use super::{Extractor, Frame, Mode, Node, Receiver};
use crate::extract::build::{ScopeKind, tidy};
use crate::extract::facts::Parameter;
use crate::extract::model::{Expr, ExprId, Function, Space};
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

/// Later `return`s rarely show a type that the first ones did not.
const MAX_RESULTS: usize = 8;

/// A parameter of either grammar.
#[derive(Clone, Copy)]
pub(super) struct Formal<'s> {
    pub node: Node<'s>,
    pub pattern: Node<'s>,
    default: Option<Node<'s>>,
}

impl<'s> Formal<'s> {
    /// The parameters of `function`, a leading `this` included.
    fn all(function: Node<'s>) -> impl Iterator<Item = Self> {
        let listed = function.field(Field::Parameters).into_iter().flat_map(Node::children);
        listed.chain(function.field(Field::Parameter)).filter_map(|node| {
            let (pattern, default) = match node.kind() {
                Kind::RequiredParameter | Kind::OptionalParameter => {
                    (node.field(Field::Pattern)?, node.field(Field::Value))
                }
                Kind::AssignmentPattern => (node.field(Field::Left)?, node.field(Field::Right)),
                _ => (node, None),
            };
            Some(Self { node, pattern, default })
        })
    }

    pub(super) fn positional(function: Node<'s>) -> impl Iterator<Item = Self> {
        Self::all(function).filter(|formal| !formal.pattern.is(Kind::This))
    }

    fn is_rest(self) -> bool {
        self.pattern.is(Kind::RestPattern)
    }
}

impl<'s> Extractor<'s> {
    pub(super) fn visit_function_declaration(&mut self, function: Node<'s>) -> Option<()> {
        let scope = self.frame(function).scope;
        if let Some(name) = function.name() {
            let variable = self.builder.scopes.bind(scope, name.text, Space::Value);
            let overloaded = variable.symbol.filter(|_| variable.is_overloaded);
            let place = overloaded.map_or(Parent::Here, Parent::Continuing);
            let symbol = self.declare(function, name, SymbolKind::Function, place);
            let variable = self.builder.scopes.bind(scope, name.text, Space::Value);
            variable.symbol = symbol;
            variable.is_overloaded = function.is(Kind::FunctionSignature);

            let value = self.value(function);
            let declared = self.builder.exprs.declared(symbol, value);
            let spaces = if self.is_javascript() { &Space::BOTH[..] } else { &[Space::Value] };
            // Callers see the overloads, and not the signature that implements them.
            if overloaded.is_none() || function.is(Kind::FunctionSignature) {
                self.bind(scope, name.text, spaces, declared);
            }
            if overloaded.is_none() {
                self.export_declared(function, name, spaces, declared);
                self.name_owner(scope, name.text, function);
            }
        }
        self.enter_function(function, None)
    }

    pub(super) fn visit_function_expression(&mut self, function: Node<'s>) -> Option<()> {
        if let Some(name) = function.name() {
            let symbol = self
                .symbol_of(function)
                .or_else(|| self.declare(function, name, SymbolKind::Function, Parent::Here));
            let scope = self.open_scope(function, ScopeKind::Block);
            let value = self.value(function);
            let declared = self.builder.exprs.declared(symbol, value);
            self.bind(scope, name.text, &[Space::Value], declared);
        } else if self.symbol_of(function).is_none() {
            self.declare_handler(function);
        }
        self.enter_function(function, self.owners.get(&function.index).copied())
    }

    /// Opens the scope of a function or function type, and binds its parameters.
    pub(super) fn enter_function(&mut self, function: Node<'s>, of: Option<Owner>) -> Option<()> {
        let outside = self.frame(function);
        let scope = self.builder.scopes.open(outside.scope, ScopeKind::Function);
        let receiver = self.receiver_in(function, of).unwrap_or(outside.receiver);
        let inside = Frame { scope, function: Some(function.index), receiver, ..outside };
        self.frames.set(function.index, inside);
        self.bind_templates(function);

        let body = function.field(Field::Body);
        let signature = self.later(body.map(|_| function), Mode::Signature);
        if let Some(body) = body {
            let is_annotated = function.field(Field::ReturnType).is_some();
            let result = self.later(is_annotated.then_some(function), Mode::Results);
            self.builder.body(signature, body.range(), result);
        }
        let takes_context =
            matches!(function.kind(), Kind::ArrowFunction | Kind::FunctionExpression)
                || function.parent().is(Kind::Object);
        for (position, formal) in (0..).zip(Formal::positional(function)) {
            let mut value = self.parameter_annotation(function, formal, position);
            if value == ExprId::UNKNOWN && !formal.is_rest() {
                if takes_context {
                    let function = self.later(function, Mode::Expected);
                    value = self.add(Expr::Parameter { function, position });
                }
                let default = self.initial(formal.default);
                value = self.prefer(value, default);
            }
            if body.is_some() && !formal.is_rest() {
                value = self.builder.exprs.given(signature, Some(position), "", value);
            }
            self.bind_locals(scope, inside.within, formal.pattern, value);
        }
        Some(())
    }

    /// `None` if the function keeps the `this` of its surroundings.
    fn receiver_in(&mut self, function: Node<'s>, of: Option<Owner>) -> Option<Receiver> {
        if let Some(this) = Formal::all(function).next().filter(|it| it.pattern.is(Kind::This)) {
            // Unless the annotation mentions the type `this`, which would then be its own meaning.
            if of.is_none() || !this.node.text().ends_with("this") {
                return Some(Receiver::Annotated(self.described(this.node.field(Field::Type))));
            }
        }
        if matches!(
            function.kind(),
            Kind::ArrowFunction | Kind::FunctionType | Kind::ConstructorType
        ) {
            return None;
        }
        if let Some(annotation) = self.documented(function, &["this"]) {
            return Some(Receiver::Annotated(annotation));
        }
        let may_construct = self.is_javascript()
            && self.symbol_of(function).is_some_and(|symbol| {
                self.builder.symbols.get(symbol).name.starts_with(char::is_uppercase)
            });
        let own = may_construct.then_some(Owner { node: function.index, side: Side::Instance });
        Some(own.or(of).map_or(Receiver::Unknown, Receiver::Of))
    }

    pub(super) fn parameter_annotation(
        &mut self,
        function: Node<'s>,
        formal: Formal<'s>,
        position: u32,
    ) -> ExprId {
        match formal.node.field(Field::Type) {
            Some(annotation) => self.described(annotation),
            None => self.documented_parameter(function, formal.pattern, position),
        }
    }

    pub(super) fn visit_result(&mut self, node: Node<'s>) -> Option<()> {
        let function = self.tree.node(self.frame(node).function?);
        let result = node.first_child().filter(|result| !result.is_nullish())?;
        if function.has(Kind::Star) != node.is(Kind::YieldExpression) {
            return None;
        }
        let mut value = self.value(result);
        if node.has(Kind::Star) {
            value = self.element_of(value);
        }
        let results = self.results.entry(function.index).or_default();
        (results.len() < MAX_RESULTS).then(|| results.push(value))
    }

    pub(super) fn lower_signature(&mut self, node: Node<'s>) -> ExprId {
        let mut function = Function {
            type_parameters: self.type_parameters(node),
            returns: self.later(node, Mode::Returns),
            proves: self.proven_by(node).unwrap_or_default(),
            ..Function::default()
        };
        let mut parameters = Vec::new();
        for (position, formal) in (0..).zip(Formal::positional(node)) {
            let annotation = self.parameter_annotation(node, formal, position);
            if formal.is_rest() {
                function.rest = Some(self.element_of(annotation));
                break;
            }
            parameters.push(annotation);
            if formal.default.is_none() && !formal.node.is(Kind::OptionalParameter) {
                function.required = position + 1;
            }
        }
        function.parameters = parameters.into();
        self.add(Expr::Function(Box::new(function)))
    }

    /// The `T` of a result written `first is T`.
    fn proven_by(&mut self, function: Node<'s>) -> Option<ExprId> {
        let predicate = return_type(function).filter(|result| result.is(Kind::TypePredicate))?;
        let first = Formal::positional(function).next()?.pattern;
        (predicate.name()?.text == first.text())
            .then(|| self.described(predicate.field(Field::Type)))
    }

    /// The result that a function's annotation or doc comment promises.
    pub(super) fn declared_result(&mut self, function: Node<'s>) -> Option<ExprId> {
        match return_type(function) {
            Some(annotation) => Some(self.described(annotation)),
            None => self.documented(function, &["returns", "return"]),
        }
    }

    /// What the code of a function returns, or else yields.
    pub(super) fn lower_results(&mut self, function: Node<'s>) -> Option<ExprId> {
        Some(match function.field(Field::Body)? {
            body if body.is(Kind::StatementBlock) => {
                let results = self.results.get(&function.index).cloned().unwrap_or_default();
                self.builder.exprs.either(results)
            }
            expression => self.value(expression),
        })
    }

    pub(super) fn lower_returns(&mut self, function: Node<'s>) -> Option<ExprId> {
        let declared = self.declared_result(function);
        if declared.is_some() && !self.is_javascript() {
            return declared;
        }
        let mut result = self.lower_results(function)?;
        if function.has(Kind::Star) {
            result = self.builder.exprs.builtin("Generator", vec![result]);
        } else if function.has(Kind::Async) {
            let awaited = self.builder.exprs.awaited(result);
            result = self.builder.exprs.builtin("Promise", vec![awaited]);
        }
        // Nothing checks a doc comment, which often names a type that the file does not import.
        Some(self.prefer(declared.unwrap_or_default(), result))
    }

    /// Records a function's parameters and result as they are written.
    pub(super) fn describe_signature(&mut self, symbol: SymbolId, function: Node<'s>) {
        let written = |node: Node<'_>| tidy(node.text().trim_start_matches(':'));
        let parameters = Formal::all(function).map(|formal| Parameter {
            name: match formal.pattern.kind() {
                Kind::ObjectPattern => "{...}".to_owned(),
                Kind::ArrayPattern => "[...]".to_owned(),
                _ => written(formal.pattern),
            },
            annotation: formal.node.field(Field::Type).map(written),
            default: formal.default.map(written),
        });
        let symbol = self.builder.symbols.get(symbol);
        symbol.parameters = Some(parameters.collect());
        symbol.returns = function.field(Field::ReturnType).map(written);
    }
}

fn return_type(function: Node<'_>) -> Option<Node<'_>> {
    let written = function.field(Field::ReturnType).or_else(|| function.field(Field::Type))?;
    if written.is(Kind::WrappedType) { written.first_child() } else { Some(written) }
}
