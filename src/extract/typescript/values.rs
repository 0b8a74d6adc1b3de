//! Lowers expressions: what each one is, and what its surroundings expect it to be.

use super::kind::K;
use super::modules::loaded_module;
use super::shapes::ANY_KEY;
use super::{Extractor, Mode, Node};
use crate::extract::model::{Call, Expr, ExprId, ImportKind, Space, hook};
use crate::extract::syntax::Field;

/// Arguments and array elements beyond this many say nothing new about types.
const MAX_ITEMS: usize = 16;

impl<'s> Extractor<'s> {
    pub(super) fn lower_value(&mut self, node: Node<'s>) -> Option<ExprId> {
        Some(match node.kind() {
            K::Identifier | K::ShorthandPropertyIdentifier | K::MemberExpression
                if self.is_exports(node, node) =>
            {
                self.later(self.tree.node(0), Mode::Namespace)
            }
            K::Identifier | K::ShorthandPropertyIdentifier => match self.import_type(node) {
                Some(specifier) => self.out.module(specifier),
                None => self.read(node, Space::Value),
            },
            K::This => {
                let this = self.lower_this(node).unwrap_or_default();
                self.narrowed(node, this)
            }
            K::Super => {
                let this = self.lower_this(node)?;
                self.add(Expr::Super(this))
            }
            K::MemberExpression | K::SubscriptExpression => self.lower_member(node)?,
            K::CallExpression | K::NewExpression => {
                let result = self.lower_result(node)?;
                self.with_attachments(node, result)
            }
            K::FunctionDeclaration
            | K::FunctionSignature
            | K::FunctionExpression
            | K::ArrowFunction => {
                let function = self.lower_function(node);
                self.with_attachments(node, function)
            }
            K::Class | K::ClassDeclaration | K::InterfaceDeclaration => self.lower_class(node),
            K::TypeAliasDeclaration => {
                let parameters = self.type_parameters(node);
                let body = self.described(node.field(Field::Value));
                self.add(Expr::Alias { parameters, body })
            }
            K::Object => self.lower_object_literal(node),
            K::Array => self.lower_array(node),
            K::SpreadElement => {
                let iterable = self.value(node.first_child());
                self.element_of(iterable)
            }
            K::AwaitExpression => self.lower_await(node.first_child()?),
            K::ParenthesizedExpression | K::AsExpression | K::TypeAssertion => {
                self.lower_cast(node)?
            }
            K::NonNullExpression | K::SatisfiesExpression => self.value(node.first_child()),
            K::InstantiationExpression => {
                let generic = self.value(node.first_child());
                let arguments = self.type_arguments(node);
                self.out.exprs.apply(generic, arguments)
            }
            K::SequenceExpression | K::AssignmentExpression => self.value(node.children().last()),
            K::BinaryExpression if node.has(K::And) => self.value(node.field(Field::Right)),
            K::BinaryExpression | K::AugmentedAssignmentExpression
                if node.has(K::Or) || node.has(K::Coalesce) =>
            {
                self.any_value(node.children())
            }
            K::TernaryExpression => self.any_value(node.children().skip(1)),
            _ => return None,
        })
    }

    pub(super) fn read(&mut self, name: Node<'s>, space: Space) -> ExprId {
        self.out.read(self.frame(name).scope, name.text(), space, name.start())
    }

    fn any_value(&mut self, options: impl Iterator<Item = Node<'s>>) -> ExprId {
        let options = options.map(|option| self.value(option)).collect();
        self.out.exprs.either(options)
    }

    fn lower_member(&mut self, node: Node<'s>) -> Option<ExprId> {
        let object = self.value(node.field(Field::Object));
        Some(match (node.name(), node.field(Field::Index)) {
            (Some(name), _) if name.text == "prototype" => self.add(Expr::InstanceOf(object)),
            (Some(name), _) if name.text == "constructor" => self.add(Expr::TypeOf(object)),
            (Some(name), _) => {
                let member = self.out.exprs.member(object, name.text);
                self.narrowed(node, member)
            }
            (None, index) => self.indexed(object, index?),
        })
    }

    /// `object[index]`, where the index is not a string.
    pub(super) fn indexed(&mut self, object: ExprId, index: Node<'s>) -> ExprId {
        let any = self.out.exprs.member(object, ANY_KEY);
        match index.kind() {
            K::Number => self.out.exprs.member_or(object, index.text(), any),
            _ => any,
        }
    }

    /// What iterating gives. The prelude marks its collections with the member that this reads.
    pub(super) fn element_of(&mut self, iterable: ExprId) -> ExprId {
        const ELEMENT: &str = "__element__";
        if iterable == ExprId::UNKNOWN {
            return iterable;
        }
        let iterator = self.out.exprs.method_result(iterable, "[Symbol.iterator]");
        let yielded = self.out.exprs.member(iterator, ELEMENT);
        self.out.exprs.member_or(iterable, ELEMENT, yielded)
    }

    fn lower_array(&mut self, array: Node<'s>) -> ExprId {
        if array.has(K::SpreadElement) {
            let element = self.any_value(array.children().take(MAX_ITEMS));
            return self.out.exprs.builtin("Array", vec![element]);
        }
        let items = array.children().take(MAX_ITEMS).map(|item| self.value(item)).collect();
        self.out.exprs.tuple("Array", items)
    }

    fn lower_await(&mut self, operand: Node<'s>) -> ExprId {
        if let Some((_, specifier)) = loaded_module(operand) {
            return self.out.module(specifier);
        }
        let promise = self.value(operand);
        self.out.exprs.awaited(promise)
    }

    /// A cast to `any`, or to a type from outside the project, leaves the value as it was.
    fn lower_cast(&mut self, cast: Node<'s>) -> Option<ExprId> {
        let value = match cast.kind() {
            K::TypeAssertion => self.value(cast.children().last()),
            _ => self.value(cast.first_child()),
        };
        let asserted = self.asserted_type(cast).unwrap_or_default();
        Some(self.prefer(asserted, value))
    }

    fn asserted_type(&mut self, cast: Node<'s>) -> Option<ExprId> {
        match cast.kind() {
            K::ParenthesizedExpression => self.documented_cast(cast),
            K::TypeAssertion => Some(self.described(cast.first_child()?.first_child())),
            _ => Some(self.described(cast.children().nth(1))),
        }
    }

    fn lower_result(&mut self, call: Node<'s>) -> Option<ExprId> {
        if let Some((kind, specifier)) = loaded_module(call) {
            let module = self.out.module(specifier);
            return Some(match kind {
                ImportKind::Dynamic => self.out.exprs.builtin("Promise", vec![module]),
                _ => module,
            });
        }
        let result = self.later(call, Mode::Call);
        if let Some(function) = call.callee()?.object_of("bind") {
            let function = self.value(function);
            let bound = self.out.exprs.declared(None, function);
            return Some(self.prefer(result, bound));
        }
        // See `Node::callee` for why an `await` can stand inside a call.
        let is_awaited = call.field(Field::Function).is_some_and(|it| it.is(K::AwaitExpression));
        Some(if is_awaited { self.out.exprs.awaited(result) } else { result })
    }

    pub(super) fn lower_call(&mut self, call: Node<'s>) -> Option<ExprId> {
        let written = call.callee()?;
        let mut callee = self.invoked(written);
        if written.is(K::Super) {
            callee = self.out.exprs.member(callee, hook::INITIALIZE);
        }
        let type_arguments = self.type_arguments(call);
        let callee = self.out.exprs.apply(callee, type_arguments);
        let is_plain = |argument: &Node<'_>| !argument.is(K::SpreadElement);
        let listed = call.arguments().take(MAX_ITEMS).take_while(is_plain);
        let arguments: Box<[_]> = listed.map(|argument| self.value(argument)).collect();
        let has_more =
            call.arguments().nth(arguments.len()).is_some() || call.has(K::TemplateString);
        let is_new = call.is(K::NewExpression);
        Some(self.add(Expr::Call(Box::new(Call { callee, arguments, has_more, is_new }))))
    }

    pub(super) fn lower_expected(&mut self, node: Node<'s>) -> Option<ExprId> {
        let parent = node.parent();
        Some(match parent.kind() {
            K::Arguments => {
                let position = parent.children().take(MAX_ITEMS).position(|it| it == node)? as u32;
                let call = self.later(parent.parent(), Mode::Call);
                self.add(Expr::ExpectedArgument { call, position })
            }
            K::VariableDeclarator | K::FieldDefinition | K::RequiredParameter => {
                self.annotation(parent)
            }
            K::AsExpression
            | K::SatisfiesExpression
            | K::TypeAssertion
            | K::ParenthesizedExpression => {
                let asserted = self.asserted_type(parent).unwrap_or_default();
                let outer = self.later(parent, Mode::Expected);
                self.prefer(asserted, outer)
            }
            K::TernaryExpression | K::BinaryExpression | K::Pair => {
                self.later(parent, Mode::Expected)
            }
            K::Object => {
                let object = self.later(parent, Mode::Expected);
                self.out.exprs.member(object, node.name()?.text)
            }
            K::Array => {
                let array = self.later(parent, Mode::Expected);
                self.element_of(array)
            }
            // What an assignment declares has no type but that of the value.
            K::AssignmentExpression if self.owners.contains_key(&node.index) => {
                self.annotation(parent)
            }
            K::AssignmentExpression if self.symbol_of(parent).is_some() => self.annotation(parent),
            K::AssignmentExpression => self.value(parent.field(Field::Left)),
            K::ReturnStatement | K::ArrowFunction => {
                let function = self.tree.node(self.frame(parent).function?);
                let result = self.declared_result(function).unwrap_or_else(|| {
                    let expected = self.later(function, Mode::Expected);
                    self.out.exprs.result_of(expected)
                });
                if function.has(K::Async) { self.out.exprs.awaited(result) } else { result }
            }
            _ => return None,
        })
    }
}
