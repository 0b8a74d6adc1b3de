//! Lowers expressions: what each one is, and what its surroundings expect it to be.

use super::kind::Kind;
use super::modules::loaded_module;
use super::shapes::ANY_KEY;
use super::sites::attributes;
use super::{Extractor, Mode, Node};
use crate::extract::model::{Call, Expr, ExprId, ImportKind, Space, hook};
use crate::extract::syntax::Field;

/// Arguments and array elements beyond this many say nothing new about types.
const MAX_ITEMS: usize = 16;

impl<'s> Extractor<'s> {
    pub(super) fn lower_value(&mut self, node: Node<'s>) -> Option<ExprId> {
        Some(match node.kind() {
            Kind::Identifier | Kind::ShorthandPropertyIdentifier | Kind::MemberExpression
                if self.is_exports(node, node) =>
            {
                self.later(self.tree.node(0), Mode::Namespace)
            }
            Kind::Identifier | Kind::ShorthandPropertyIdentifier => match self.import_type(node) {
                Some(specifier) => self.builder.module(specifier),
                None => self.read(node, Space::Value),
            },
            Kind::This => {
                let this = self.lower_this(node).unwrap_or_default();
                self.narrowed(node, this)
            }
            Kind::Super => {
                let this = self.lower_this(node)?;
                self.add(Expr::Super(this))
            }
            Kind::MemberExpression | Kind::SubscriptExpression => self.lower_member(node)?,
            Kind::CallExpression | Kind::NewExpression => {
                let result = self.lower_result(node)?;
                self.with_attachments(node, result)
            }
            Kind::FunctionDeclaration
            | Kind::FunctionSignature
            | Kind::FunctionExpression
            | Kind::ArrowFunction => {
                let function = self.lower_function(node);
                match self.handlers.get(&node.index) {
                    Some(&symbol) => self.builder.exprs.declared(Some(symbol), function),
                    None => self.with_attachments(node, function),
                }
            }
            Kind::Class | Kind::ClassDeclaration | Kind::InterfaceDeclaration => {
                self.lower_class(node)
            }
            Kind::TypeAliasDeclaration => {
                let parameters = self.type_parameters(node);
                let body = self.described(node.field(Field::Value));
                self.add(Expr::Alias { parameters, body })
            }
            Kind::Object => self.lower_object_literal(node),
            Kind::Array => {
                let (annotation, items) = (self.lower_array(node), self.lower_items(node));
                self.builder.exprs.typed(annotation, items)
            }
            Kind::JsxExpression => self.value(node.first_child()),
            Kind::JsxElement | Kind::JsxSelfClosingElement => {
                let tag = node.child(Kind::JsxOpeningElement).unwrap_or(node);
                let component = self.value(tag.field(Field::Name));
                self.builder.exprs.changeable(component)
            }
            Kind::BinaryExpression if node.has(Kind::Plus) => {
                let parts = node.children().map(|part| self.value(part)).collect();
                self.builder.exprs.joined(parts)
            }
            Kind::SpreadElement => {
                let iterable = self.value(node.first_child());
                self.element_of(iterable)
            }
            Kind::AwaitExpression => self.lower_await(node.first_child()?),
            Kind::ParenthesizedExpression | Kind::AsExpression | Kind::TypeAssertion => {
                self.lower_cast(node)?
            }
            Kind::NonNullExpression | Kind::SatisfiesExpression => self.value(node.first_child()),
            Kind::InstantiationExpression => {
                let generic = self.value(node.first_child());
                let arguments = self.type_arguments(node);
                self.builder.exprs.apply(generic, arguments)
            }
            Kind::SequenceExpression | Kind::AssignmentExpression => {
                self.value(node.children().last())
            }
            Kind::BinaryExpression if node.has(Kind::And) => self.value(node.field(Field::Right)),
            Kind::BinaryExpression | Kind::AugmentedAssignmentExpression
                if node.has(Kind::Or) || node.has(Kind::Coalesce) =>
            {
                self.any_value(node.children())
            }
            Kind::TernaryExpression => self.any_value(node.children().skip(1)),
            _ => self.lower_literal(node)?,
        })
    }

    pub(super) fn read(&mut self, name: Node<'s>, space: Space) -> ExprId {
        let (scope, mut text) = (self.frame(name).scope, name.text());
        if self.component.is_some_and(|it| it.has_stores)
            && let Some(store) = text.strip_prefix('$')
            && self.builder.scopes.is_bound(scope, store, space)
        {
            text = store;
        }
        self.builder.read(scope, text, space, name.start())
    }

    fn any_value(&mut self, options: impl Iterator<Item = Node<'s>>) -> ExprId {
        let options = options.map(|option| self.value(option)).collect();
        self.builder.exprs.either(options)
    }

    fn lower_member(&mut self, node: Node<'s>) -> Option<ExprId> {
        let object = self.value(node.field(Field::Object));
        Some(match (node.name(), node.field(Field::Index)) {
            (Some(name), _) if name.text == "prototype" => self.add(Expr::InstanceOf(object)),
            (Some(name), _) if name.text == "constructor" => self.add(Expr::TypeOf(object)),
            (Some(name), _) => {
                let member = self.builder.exprs.member(object, name.text);
                self.narrowed(node, member)
            }
            (None, index) => self.indexed(object, index?),
        })
    }

    /// `object[index]`, where the index is not a string.
    pub(super) fn indexed(&mut self, object: ExprId, index: Node<'s>) -> ExprId {
        let any = self.builder.exprs.member(object, ANY_KEY);
        match index.kind() {
            Kind::Number => self.builder.exprs.member_or(object, index.text(), any),
            _ => any,
        }
    }

    /// What iterating gives. The prelude marks its collections with the member that this reads.
    pub(super) fn element_of(&mut self, iterable: ExprId) -> ExprId {
        const ELEMENT: &str = "__element__";
        if iterable == ExprId::UNKNOWN {
            return iterable;
        }
        let iterator = self.builder.exprs.method_result(iterable, "[Symbol.iterator]");
        let yielded = self.builder.exprs.member(iterator, ELEMENT);
        self.builder.exprs.member_or(iterable, ELEMENT, yielded)
    }

    /// An array as it is written.
    fn lower_items(&mut self, array: Node<'s>) -> ExprId {
        if !array.has(Kind::SpreadElement) {
            let items = array.children().map(|item| self.value(item)).collect();
            return self.builder.exprs.items(items);
        }
        let part = |item: Node<'s>| match item.kind() {
            Kind::SpreadElement => self.value(item.first_child()),
            _ => {
                let only = vec![self.value(item)];
                self.builder.exprs.items(only)
            }
        };
        let parts = array.children().map(part).collect();
        self.builder.exprs.joined(parts)
    }

    fn lower_array(&mut self, array: Node<'s>) -> ExprId {
        if array.has(Kind::SpreadElement) {
            let element = self.any_value(array.children().take(MAX_ITEMS));
            return self.builder.exprs.builtin("Array", vec![element]);
        }
        // A literal says nothing of what else the array will come to hold.
        let items = array
            .children()
            .take(MAX_ITEMS)
            .map(|it| self.value(Some(it).filter(|it| !it.is_literal())));
        let items = items.collect();
        self.builder.exprs.tuple("Array", items)
    }

    fn lower_await(&mut self, operand: Node<'s>) -> ExprId {
        if let Some((kind, specifier)) = loaded_module(operand) {
            return self.builder.module_as(kind.into(), specifier);
        }
        let promise = self.value(operand);
        self.builder.exprs.awaited(promise)
    }

    /// A cast to `any`, or to a type from outside the project, leaves the value as it was.
    fn lower_cast(&mut self, cast: Node<'s>) -> Option<ExprId> {
        let value = match cast.kind() {
            Kind::TypeAssertion => self.value(cast.children().last()),
            _ => self.value(cast.first_child()),
        };
        let asserted = self.asserted_type(cast).unwrap_or_default();
        Some(self.prefer(asserted, value))
    }

    fn asserted_type(&mut self, cast: Node<'s>) -> Option<ExprId> {
        match cast.kind() {
            Kind::ParenthesizedExpression => self.documented_cast(cast),
            Kind::TypeAssertion => Some(self.described(cast.first_child()?.first_child())),
            _ => Some(self.described(cast.children().nth(1))),
        }
    }

    fn lower_result(&mut self, call: Node<'s>) -> Option<ExprId> {
        if let Some((kind, specifier)) = loaded_module(call) {
            let module = self.builder.module_as(kind.into(), specifier);
            return Some(match kind {
                ImportKind::Dynamic => self.builder.exprs.builtin("Promise", vec![module]),
                _ => module,
            });
        }
        let result = self.later(call, Mode::Call);
        if let Some(function) = call.callee()?.object_of("bind") {
            let function = self.value(function);
            let bound = self.builder.exprs.declared(None, function);
            return Some(self.prefer(result, bound));
        }
        // See `Node::callee` for why an `await` can stand inside a call.
        let is_awaited = call.field(Field::Function).is_some_and(|it| it.is(Kind::AwaitExpression));
        Some(if is_awaited { self.builder.exprs.awaited(result) } else { result })
    }

    pub(super) fn lower_call(&mut self, call: Node<'s>) -> Option<ExprId> {
        let Some(written) = call.callee() else {
            let members = attributes(call).map(|(name, value)| (name, self.value(value))).collect();
            let (component, properties) = (
                self.value(call.field(Field::Name)),
                self.builder.exprs.record(members, Vec::new()),
            );
            return Some(self.builder.exprs.call(component, vec![properties]));
        };
        let mut callee = self.invoked(written);
        if written.is(Kind::Super) {
            callee = self.builder.exprs.member(callee, hook::INITIALIZE);
        }
        let type_arguments = self.type_arguments(call);
        let callee = self.builder.exprs.apply(callee, type_arguments);
        let is_plain = |argument: &Node<'_>| !argument.is(Kind::SpreadElement);
        let listed = call.arguments().take(MAX_ITEMS).take_while(is_plain);
        let arguments: Box<[_]> = listed.map(|argument| self.value(argument)).collect();
        let has_more =
            call.arguments().nth(arguments.len()).is_some() || call.has(Kind::TemplateString);
        let is_new = call.is(Kind::NewExpression);
        Some(self.add(Expr::Call(Box::new(Call {
            callee,
            arguments,
            has_more,
            is_new,
            ..Call::default()
        }))))
    }

    pub(super) fn lower_expected(&mut self, node: Node<'s>) -> Option<ExprId> {
        let parent = node.parent();
        Some(match parent.kind() {
            Kind::Arguments => {
                let position = parent.children().take(MAX_ITEMS).position(|it| it == node)? as u32;
                let call = self.later(parent.parent(), Mode::Call);
                self.add(Expr::ExpectedArgument { call, position })
            }
            Kind::VariableDeclarator | Kind::FieldDefinition | Kind::RequiredParameter => {
                self.annotation(parent)
            }
            Kind::AsExpression
            | Kind::SatisfiesExpression
            | Kind::TypeAssertion
            | Kind::ParenthesizedExpression => {
                let asserted = self.asserted_type(parent).unwrap_or_default();
                let outer = self.later(parent, Mode::Expected);
                self.prefer(asserted, outer)
            }
            Kind::TernaryExpression | Kind::BinaryExpression | Kind::Pair => {
                self.later(parent, Mode::Expected)
            }
            Kind::Object => {
                let object = self.later(parent, Mode::Expected);
                self.builder.exprs.member(object, node.name()?.text)
            }
            Kind::Array => {
                let array = self.later(parent, Mode::Expected);
                self.element_of(array)
            }
            // What an assignment declares has no type but that of the value.
            Kind::AssignmentExpression if self.owners.contains_key(&node.index) => {
                self.annotation(parent)
            }
            Kind::AssignmentExpression if self.symbol_of(parent).is_some() => {
                self.annotation(parent)
            }
            Kind::AssignmentExpression => self.value(parent.field(Field::Left)),
            Kind::ReturnStatement | Kind::ArrowFunction => {
                let function = self.tree.node(self.frame(parent).function?);
                let result = self.declared_result(function).unwrap_or_else(|| {
                    let expected = self.later(function, Mode::Expected);
                    self.builder.exprs.result_of(expected)
                });
                if function.has(Kind::Async) { self.builder.exprs.awaited(result) } else { result }
            }
            _ => return None,
        })
    }
}
