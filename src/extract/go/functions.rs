//! Functions, methods and their parameters.

use rustc_hash::FxHashMap;

use super::kind::{Kind, Node};
use super::values::Mode;
use super::{Extractor, Frame};
use crate::extract::build::{Members, tidy};
use crate::extract::facts::Parameter;
use crate::extract::model::{Class, Expr, ExprId, Function, Space};
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

/// What a function returns further down is not followed.
const MAX_RETURNS: usize = 4;

/// The methods that one file declares for one type.
#[derive(Default)]
pub(super) struct MethodSet<'s> {
    /// Each method has its own names for these.
    type_parameters: Vec<ExprId>,
    methods: Members<'s>,
}

/// One parameter or result. `a, b int` is two.
pub(super) struct Slot<'s> {
    name: Option<Node<'s>>,
    pub annotation: Node<'s>,
    pub is_variadic: bool,
}

impl<'s> Extractor<'s> {
    pub(super) fn function(&mut self, node: Node<'s>) {
        let Some(name) = node.field(Field::Name) else { return };
        let receiver = slots(node, Field::Receiver).next().map(|receiver| receiver.annotation);
        let kind = match receiver {
            Some(_) => SymbolKind::Method,
            None if is_test(node, name.text()) => SymbolKind::Test,
            None => SymbolKind::Function,
        };
        let heading = self.heading(node, node.field(Field::Body).map_or(node.end(), Node::start));
        let symbol = self.declare(&heading, name, kind, SymbolId::FILE);
        let definition = self.builder.exprs.later(node.index, Mode::Definition);
        let value = self.builder.exprs.declared(symbol, definition);
        match receiver {
            Some(receiver) => {
                let owner = receiver.core().text();
                self.method_sets.entry(owner).or_default().methods.declare(name.text(), value);
                self.bind_receiver_parameters(node, owner, receiver);
                symbol.into_iter().for_each(|symbol| self.place_method(symbol, owner));
            }
            None => self.share(name, value),
        }
        symbol.into_iter().for_each(|symbol| self.describe_function(symbol, node));
        self.bind_type_parameters(node);
        self.enter_function(node, symbol.unwrap_or(SymbolId::FILE));
    }

    /// A method is named after its type, wherever that is declared.
    fn place_method(&mut self, method: SymbolId, owner: &str) {
        let symbol = self.builder.symbols.get(method);
        symbol.qualified_name = format!("{}.{}", tidy(owner), symbol.name);
        symbol.parent = self.types.get(owner).copied().unwrap_or(SymbolId::FILE);
    }

    pub(super) fn describe_function(&mut self, symbol: SymbolId, function: Node<'s>) {
        let describe = |slot: Slot<'s>| Parameter {
            name: [if slot.is_variadic { "..." } else { "" }, slot.name.map_or("_", Node::text)]
                .concat(),
            annotation: Some(tidy(slot.annotation.text())),
            default: None,
        };
        let symbol = self.builder.symbols.get(symbol);
        symbol.parameters = Some(slots(function, Field::Parameters).map(describe).collect());
        symbol.returns = function.field(Field::Result).map(|result| tidy(result.text()));
    }

    pub(super) fn enter_function(&mut self, function: Node<'s>, within: SymbolId) {
        self.frames
            .set(function.index, Frame { scope: function, within, function: Some(function) });
        let Some(body) = function.field(Field::Body) else { return };
        let [definition, returned] = [Mode::Definition, Mode::Returned]
            .map(|it| self.builder.exprs.later(function.index, it));
        self.builder.body(definition, body.range(), returned);
        let others = slots(function, Field::Receiver).chain(slots(function, Field::Result));
        let parameters = (0..).map(Some).zip(slots(function, Field::Parameters));
        for (position, slot) in parameters.chain(others.map(|slot| (None, slot))) {
            let Some(name) = slot.name else { continue };
            let mut value = self.described(slot.annotation);
            if slot.is_variadic {
                value = self.slice_of(value);
            }
            if position.is_some() {
                value = self.builder.exprs.given(definition, position, name.text(), value);
            }
            self.bind_local(name, function, body.start(), value);
        }
    }

    pub(super) fn return_statement(&mut self, statement: Node<'s>) {
        let Some(function) = self.frame(statement).function else { return };
        let first = statement.first_child().and_then(Node::first_child);
        let returned = self.returned.entry(function.index).or_default();
        returned.extend(first.filter(|it| it.text() != "nil" && returned.len() < MAX_RETURNS));
    }

    pub(super) fn lower_returned(&mut self, function: Node<'s>) -> ExprId {
        let returned = self.returned.remove(&function.index).unwrap_or_default();
        let values = returned.into_iter().map(|node| self.value(node)).collect();
        self.builder.exprs.either(values)
    }

    /// Binds the `T` of `func F[T any]` or `type L[T any]`.
    pub(super) fn bind_type_parameters(&mut self, owner: Node<'s>) {
        let mut parameters = Vec::new();
        for Slot { name, annotation, .. } in slots(owner, Field::TypeParameters) {
            let bound = self.described(annotation);
            let parameter = self.builder.exprs.add(Expr::TypeParameter { bound });
            if let Some(name) = name {
                self.locals.bind(name, owner, owner.start(), parameter);
            }
            parameters.push(parameter);
        }
        if !parameters.is_empty() {
            self.type_parameters.insert(owner.index, parameters.into());
        }
    }

    /// Binds the `T` of `func (l *List[T])`, which is bounded by the type's own parameter.
    fn bind_receiver_parameters(&mut self, method: Node<'s>, owner: &'s str, receiver: Node<'s>) {
        let name = receiver.core();
        if !name.parent().is(Kind::Generic) {
            return;
        }
        let class = self.value(name);
        let parameters = &mut self.method_sets.entry(owner).or_default().type_parameters;
        for (position, written) in name.parent().subscripts().into_iter().enumerate() {
            if parameters.len() == position {
                let exprs = &mut self.builder.exprs;
                let bound = exprs.member_in(class, position.to_string(), Space::Value);
                parameters.push(exprs.add(Expr::TypeParameter { bound }));
            }
            let written = written.first_child().unwrap_or(written);
            self.locals.bind(written, method, method.start(), parameters[position]);
        }
    }

    pub(super) fn method_block(&mut self, owner: &'s str, set: MethodSet<'s>) -> ExprId {
        let class = self.package_level(owner, false);
        let exprs = &mut self.builder.exprs;
        let applied = exprs.apply(class, set.type_parameters.clone());
        let members = set.methods.into_table(exprs);
        let block = Class {
            type_parameters: set.type_parameters.into(),
            // `T.Method` is a function that takes the receiver.
            statics: members.clone(),
            members,
            subject: exprs.add(Expr::InstanceOf(applied)),
            ..Class::default()
        };
        exprs.add(Expr::Class(Box::new(block)))
    }

    /// Lowers anything that has parameters and results.
    pub(super) fn signature(&mut self, node: Node<'s>) -> ExprId {
        let constraints: FxHashMap<_, _> = slots(node, Field::TypeParameters)
            .filter_map(|slot| Some((slot.name?.text(), slot.annotation)))
            .collect();
        let (mut parameters, mut rest) = (Vec::new(), None);
        for slot in slots(node, Field::Parameters) {
            // With `S ~[]E`, an argument for `S` reveals `E` too.
            let constraint = constraints.get(slot.annotation.text()).copied();
            let parts = [slot.annotation].into_iter().chain(constraint);
            let parts = parts.map(|part| self.described(part)).collect();
            let parameter = self.builder.exprs.all(parts);
            if slot.is_variadic { rest = Some(parameter) } else { parameters.push(parameter) }
        }
        let is_method = matches!(node.kind(), Kind::MethodDeclaration | Kind::MethodElem);
        let shape = is_method.then(|| self.shape(node));
        let function = Function {
            shape: shape.map(|shape| self.builder.exprs.name(shape)),
            type_parameters: self.type_parameters.get(&node.index).cloned().unwrap_or_default(),
            required: parameters.len() as u32,
            parameters: parameters.into(),
            rest,
            returns: self.results(node),
            ..Function::default()
        };
        self.builder.exprs.add(Expr::Function(Box::new(function)))
    }

    fn results(&mut self, function: Node<'s>) -> ExprId {
        let Some(result) = function.field(Field::Result) else { return ExprId::UNKNOWN };
        if !result.is(Kind::ParameterList) {
            return self.described(result);
        }
        let results: Vec<_> =
            slots(function, Field::Result).map(|slot| self.described(slot.annotation)).collect();
        match results[..] {
            [only] => only,
            _ => self.builder.exprs.tuple("__slice", results),
        }
    }
}

pub(super) fn slots(function: Node<'_>, list: Field) -> impl Iterator<Item = Slot<'_>> {
    // A lone result has no list around it.
    let is_list = move |node: &Node<'_>| list != Field::Result || node.is(Kind::ParameterList);
    function.field(list).filter(is_list).into_iter().flat_map(Node::children).flat_map(|group| {
        let annotation = group.field(Field::Type);
        let is_variadic = group.is(Kind::VariadicParameterDeclaration);
        let unnamed = group.field(Field::Name).is_none().then_some(None);
        let names = group.fields(Field::Name).map(Some).chain(unnamed);
        names.filter_map(move |name| Some(Slot { name, annotation: annotation?, is_variadic }))
    })
}

/// Whether `go test` would run a function of this name and signature.
fn is_test(function: Node<'_>, name: &str) -> bool {
    let has_prefix = |prefix| {
        name.strip_prefix(prefix).is_some_and(|rest: &str| !rest.starts_with(char::is_lowercase))
    };
    let mut parameters = slots(function, Field::Parameters);
    let first = parameters.next().map(|slot| slot.annotation.core().last_name().map(Node::text));
    let prefix = match first {
        Some(Some("T")) => "Test",
        Some(Some("B")) => "Benchmark",
        Some(Some("F")) => "Fuzz",
        Some(_) => return false,
        None => "Example",
    };
    has_prefix(prefix) && parameters.next().is_none() && function.field(Field::Result).is_none()
}
