//! Functions, methods and closures.

use super::declarations::container_of;
use super::kind::{Kind, Node};
use super::lower::Mode;
use super::patterns::position_of;
use super::{Extractor, Frame};
use crate::extract::SymbolKind;
use crate::extract::build::tidy;
use crate::extract::facts::Parameter;
use crate::extract::model::{Expr, ExprId, Function, Space};
use crate::extract::syntax::Field;

/// The last names of the attributes that make a function a test, as in `#[tokio::test]`.
const TEST_ATTRIBUTES: [&str; 3] = ["test", "rstest", "test_case"];

impl<'s> Extractor<'s> {
    pub(super) fn function(&mut self, node: Node<'s>) -> Option<()> {
        let is_test =
            TEST_ATTRIBUTES.iter().any(|name| self.attributes_named(node, name).next().is_some());
        let kind = match container_of(node) {
            Some(_) => SymbolKind::Method,
            None if is_test => SymbolKind::Test,
            None => SymbolKind::Function,
        };
        let item = self.declare(node, kind)?;
        self.bind_item(item, Space::Value);
        self.frames.set(node.index, Frame { closure: None, ..self.frame(node) });
        self.decorate(node, item.value, item.symbol?);
        if let Some(body) = node.field(Field::Body) {
            let definition = self.builder.exprs.later(node.index, Mode::Definition);
            let result = node.field(Field::ReturnType).map(|_| self.value(body));
            self.builder.body(definition, body.range(), result.unwrap_or_default());
        }
        let symbol = self.builder.symbols.get(item.symbol?);
        symbol.parameters = Some(node.list(Field::Parameters).map(describe).collect());
        symbol.returns = node.field(Field::ReturnType).map(|returns| tidy(returns.text()));
        Some(())
    }

    pub(super) fn parameter(&mut self, parameter: Node<'s>) -> Option<()> {
        let pattern = parameter.field(Field::Pattern)?;
        if pattern.is(Kind::SelfKeyword) {
            self.bind_variable(pattern, "self", parameter.end());
        } else if parameter.parent().parent().is(Kind::FunctionType) {
            self.claim(pattern);
        } else {
            self.enter_pattern(pattern, self.frame(parameter), parameter.end());
        }
        Some(())
    }

    pub(super) fn closure(&mut self, closure: Node<'s>) {
        let frame = Frame { closure: Some(closure), ..self.inner_frame(closure) };
        self.frames.set(closure.index, frame);
        for pattern in closure.list(Field::Parameters).filter(|it| !it.is(Kind::Parameter)) {
            self.enter_pattern(pattern, frame, pattern.end());
        }
    }

    pub(super) fn return_expression(&mut self, node: Node<'s>) -> Option<()> {
        self.returned.entry(self.frame(node).closure?.index).or_insert(node.first_child()?);
        Some(())
    }

    /// A method takes its receiver as an argument only when it is called by its path.
    pub(super) fn lower_function(&mut self, node: Node<'s>, takes_receiver: bool) -> ExprId {
        let written = node.list(Field::Parameters).filter(|&it| takes_receiver || !is_receiver(it));
        let parameters = written.map(|parameter| self.parameter_type(parameter)).collect();
        let mut returns = self.type_in(node, Field::ReturnType);
        if node.child(Kind::FunctionModifiers).is_some_and(|modifiers| modifiers.has(Kind::Async)) {
            returns = self.builder.exprs.builtin("Future", vec![returns]);
        }
        let type_parameters = self.type_parameters(node).into();
        self.add_function(type_parameters, parameters, returns)
    }

    /// A parameter of type `F` comes with the bounds of `F`, through which a call learns about the
    /// other type parameters, and a closure about its own.
    fn parameter_type(&mut self, parameter: Node<'s>) -> ExprId {
        let Some(written) = parameter.field(Field::Type) else { return self.self_type(parameter) };
        let described = self.type_of(written);
        let Some(generic) = self.type_parameter_named(written.head()) else { return described };
        let bounds = self.builder.exprs.later(generic.index, Mode::Bounds);
        self.builder.exprs.all(vec![bounds, described])
    }

    pub(super) fn lower_closure(&mut self, closure: Node<'s>) -> ExprId {
        let parameters =
            closure.list(Field::Parameters).map(|it| self.type_in(it, Field::Type)).collect();
        let returns = match closure.field(Field::ReturnType) {
            Some(written) => self.type_of(written),
            None => {
                let results = closure
                    .field(Field::Body)
                    .into_iter()
                    .chain(self.returned.get(&closure.index).copied());
                let results = results.map(|result| self.value(result)).collect();
                self.builder.exprs.either(results)
            }
        };
        self.add_function(Box::default(), parameters, returns)
    }

    /// The type that the place of a closure gives its parameter at `position`.
    pub(super) fn given_parameter(&mut self, closure: Node<'s>, position: usize) -> ExprId {
        // As in `&mut |value| …`.
        let argument = Some(closure.parent()).filter(|it| it.is(Kind::Wrapper)).unwrap_or(closure);
        let place = argument.parent();
        let function = match place.kind() {
            Kind::Arguments if let Some(position) = position_of(argument) => {
                let call = self.builder.exprs.later(place.parent().index, Mode::Call);
                self.builder.exprs.add(Expr::ExpectedArgument { call, position: position as u32 })
            }
            Kind::LetDeclaration | Kind::ConstItem => self.type_in(place, Field::Type),
            Kind::Block => self.type_in(place.parent(), Field::ReturnType),
            _ => return ExprId::UNKNOWN,
        };
        self.builder.exprs.add(Expr::Parameter { function, position: position as u32 })
    }

    pub(super) fn add_function(
        &mut self,
        type_parameters: Box<[ExprId]>,
        parameters: Box<[ExprId]>,
        returns: ExprId,
    ) -> ExprId {
        let function = Function { type_parameters, parameters, returns, ..Function::default() };
        self.builder.exprs.add(Expr::Function(Box::new(function)))
    }
}

pub(super) fn is_receiver(parameter: Node<'_>) -> bool {
    parameter.has(Kind::SelfKeyword)
}

fn describe(parameter: Node<'_>) -> Parameter {
    let name = match parameter.field(Field::Pattern) {
        Some(pattern) if pattern.first_child().is_some() => "{...}",
        Some(pattern) => pattern.text(),
        None => parameter.text(),
    };
    let annotation = parameter.field(Field::Type).map(|written| tidy(written.text()));
    Parameter { name: tidy(name), annotation, default: None }
}
