//! Lowers annotations to the values that they describe.
//!
//! They are read from their text, so quotes make no difference. The special forms of `typing` are
//! known by name, wherever they were imported from, as projects often pass them through a module of
//! their own. [`TypeText`] bounds the depth of the recursion here.

use super::Extractor;
use super::imports::TYPING;
use super::kind::{Kind, Node};
use super::lower::Mode;
use crate::extract::model::{Expr, ExprId, Function, Primitive, Space};
use crate::extract::syntax::Field;
use crate::extract::type_text::TypeText;

impl<'s> Extractor<'s> {
    /// Promises the value that `node` describes.
    pub(super) fn annotation(&mut self, node: Node<'s>) -> ExprId {
        self.builder.exprs.later(node.index, Mode::Annotation)
    }

    pub(super) fn lower_annotation(&mut self, node: Node<'s>) -> ExprId {
        self.described(node, &TypeText::parse(node.text()))
    }

    /// The `X` of the annotation `TypeGuard[X]` or `TypeIs[X]`.
    pub(super) fn proven(&mut self, returns: Node<'s>) -> ExprId {
        if !returns.text().contains("Type") {
            return ExprId::UNKNOWN;
        }
        match TypeText::parse(returns.text()) {
            TypeText::Named { path, arguments, .. }
                if matches!(self.form(&path), "TypeGuard" | "TypeIs") =>
            {
                self.any_described(returns, &arguments)
            }
            _ => ExprId::UNKNOWN,
        }
    }

    /// `type X = …` or `X: TypeAlias = …`.
    pub(super) fn lower_alias(&mut self, statement: Node<'s>) -> ExprId {
        let body = statement.field(Field::Right).map_or(ExprId::UNKNOWN, |it| self.annotation(it));
        let parameters = self.type_parameters_of(statement);
        self.builder.exprs.add(Expr::Alias { parameters, body })
    }

    /// A type in the place of a value, as in `Base[Item]` or `Pet = Cat | Dog`.
    pub(super) fn lower_type(&mut self, node: Node<'s>) -> ExprId {
        let text = TypeText::parse(node.text());
        let body = match &text {
            TypeText::Named { path, arguments, .. } => match self.special(node, path, arguments) {
                Some(described) => described,
                None => return self.applied(node, path, arguments),
            },
            _ => self.described(node, &text),
        };
        self.builder.exprs.add(Expr::Alias { parameters: Box::default(), body })
    }

    /// The calls to `typing` that make or claim a type.
    pub(super) fn lower_typing_call(&mut self, call: Node<'s>) -> Option<ExprId> {
        let callee = call.head();
        match self.typing_name(callee) {
            "cast" if self.imported_typing_name(callee).is_some() => {
                Some(self.annotation(call.arguments().next()?))
            }
            "NewType" => Some(self.value_of(call.arguments().nth(1))),
            "TypeVar" | "ParamSpec" | "TypeVarTuple" => {
                let constraints =
                    call.arguments().skip(1).filter(|argument| argument.is_positional());
                let bounds = constraints
                    .chain(call.keyword("bound"))
                    .map(|it| self.annotation(it))
                    .collect();
                let bound = self.builder.exprs.either(bounds);
                Some(self.builder.exprs.add(Expr::TypeParameter { bound }))
            }
            _ => None,
        }
    }

    fn described(&mut self, at: Node<'s>, text: &TypeText<'s>) -> ExprId {
        match text {
            TypeText::Named { path, arguments, .. } => {
                self.special(at, path, arguments).unwrap_or_else(|| {
                    let class = self.applied(at, path, arguments);
                    self.builder.exprs.add(Expr::InstanceOf(class))
                })
            }
            TypeText::Union(options) => self.any_described(at, options),
            TypeText::Literals(values) => {
                let options = values.iter().map(|value| self.written_literal(value)).collect();
                self.builder.exprs.add(Expr::Either(options))
            }
            TypeText::Unknown | TypeText::Array(_) | TypeText::List(_) | TypeText::Ellipsis => {
                ExprId::UNKNOWN
            }
        }
    }

    fn each_described(&mut self, at: Node<'s>, texts: &[TypeText<'s>]) -> Vec<ExprId> {
        texts.iter().map(|text| self.described(at, text)).collect()
    }

    fn any_described(&mut self, at: Node<'s>, texts: &[TypeText<'s>]) -> ExprId {
        let options = self.each_described(at, texts);
        // An option that is not known is kept, as it may be what an argument fits.
        match options[..] {
            [only] => only,
            _ => self.builder.exprs.add(Expr::Either(options.into())),
        }
    }

    fn applied(&mut self, at: Node<'s>, path: &[&'s str], arguments: &[TypeText<'s>]) -> ExprId {
        let generic = self.read_path(at, path);
        let arguments = self.each_described(at, arguments);
        self.builder.exprs.apply(generic, arguments)
    }

    /// What `path[arguments]` describes, unless it is an ordinary class or alias.
    fn special(
        &mut self,
        at: Node<'s>,
        path: &[&'s str],
        arguments: &[TypeText<'s>],
    ) -> Option<ExprId> {
        let frame = self.frame(at);
        let own_type = frame.receiver.and_then(|receiver| receiver.type_name());
        Some(match (self.form(path), arguments) {
            ("Any" | "NoReturn" | "Never", []) => ExprId::UNKNOWN,
            (name, [])
                if let Some(kind) = primitive(name)
                    && path.len() == 1
                    && self.builder.scopes.binder(frame.scope, name).is_none() =>
            {
                self.builder.exprs.primitive(kind)
            }
            (name, []) if name == "Self" || own_type == Some(name) => self.this(frame),
            ("TypeGuard" | "TypeIs", [_, ..]) => ExprId::UNKNOWN,
            ("Literal", [values @ TypeText::Literals(_)]) => self.described(at, values),
            ("Literal", [_, ..]) => ExprId::UNKNOWN,
            ("Optional" | "Union", [_, ..]) => self.any_described(at, arguments),
            (
                "Annotated" | "ClassVar" | "Final" | "InitVar" | "NotRequired" | "ReadOnly"
                | "Required",
                [inner, ..],
            ) => self.described(at, inner),
            ("type" | "Type", [instance]) => {
                let instance = self.described(at, instance);
                self.builder.exprs.add(Expr::TypeOf(instance))
            }
            ("tuple" | "Tuple", [item, TypeText::Ellipsis]) => {
                let item = self.described(at, item);
                self.builder.exprs.builtin("tuple", vec![item])
            }
            ("tuple" | "Tuple", [_, ..]) => {
                let items = self.each_described(at, arguments);
                self.builder.exprs.tuple("tuple", items)
            }
            ("Callable", [parameters, returns]) => self.callable(at, parameters, returns),
            _ => return None,
        })
    }

    fn callable(
        &mut self,
        at: Node<'s>,
        parameters: &TypeText<'s>,
        returns: &TypeText<'s>,
    ) -> ExprId {
        let mut function = Function { returns: self.described(at, returns), ..Function::default() };
        match parameters {
            TypeText::List(parameters) => {
                function.required = parameters.len() as u32;
                function.parameters = self.each_described(at, parameters).into();
            }
            _ => function.rest = Some(ExprId::UNKNOWN),
        }
        self.builder.exprs.add(Expr::Function(Box::new(function)))
    }

    /// What the dotted name `path` means at `at`.
    pub(super) fn read_path(&mut self, at: Node<'s>, path: &[&'s str]) -> ExprId {
        let Some((first, members)) = path.split_first() else { return ExprId::UNKNOWN };
        let frame = self.frame(at);
        let first = self.mangled(frame, first);
        let root =
            self.builder.read(self.home(frame.scope, first), first, Space::Value, at.start());
        members.iter().fold(root, |object, member| self.attribute(frame, object, member))
    }

    /// The last name of `path`, as `typing` calls it if it was imported under another.
    fn form(&self, path: &[&'s str]) -> &'s str {
        match path {
            [name] => self.typing_names.get(name).unwrap_or(name),
            _ => path.last().unwrap_or(&""),
        }
    }

    /// Like [`Self::form`], for a node.
    pub(super) fn typing_name(&self, node: Node<'s>) -> &'s str {
        self.imported_typing_name(node).unwrap_or(node.last_word())
    }

    /// The name of `node` in `typing`, if an import shows that it comes from there.
    pub(super) fn imported_typing_name(&self, node: Node<'s>) -> Option<&'s str> {
        let lookup = |name: Node<'s>| {
            name.is(Kind::Identifier).then(|| self.typing_names.get(name.text()))?
        };
        match node.kind() {
            Kind::Attribute => (*lookup(node.first_child()?)? == TYPING).then(|| node.last_word()),
            _ => lookup(node).copied(),
        }
    }
}

fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "None" => Primitive::Null,
        "str" => Primitive::Text,
        "int" => Primitive::Integer,
        "float" => Primitive::Float,
        "bool" => Primitive::Boolean,
        _ => return None,
    })
}
