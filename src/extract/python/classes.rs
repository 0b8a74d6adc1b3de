//! Classes: their bases, the names of their bodies, and the fields that their methods assign.

use rustc_hash::FxHashSet;

use super::declarations::{Written, decorators, with_decorators};
use super::kind::{Kind, Node};
use super::lower::Mode;
use super::{Extractor, Frame};
use crate::extract::SymbolKind;
use crate::extract::build::{Members, ScopeId, ScopeKind};
use crate::extract::model::{
    Call, Class, Entry, Expr, ExprId, Function, SiteKind, Space, Table, hook,
};
use crate::extract::syntax::Field;

pub(super) struct ClassBody<'s> {
    scope: ScopeId,
    flavour: Flavour,
    fields: Vec<AssignedField<'s>>,
    /// The attributes that may hold a descriptor.
    descriptors: FxHashSet<&'s str>,
}

/// The bases of the standard library that change what a class body means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flavour {
    Plain,
    Enum,
    NamedTuple,
    TypedDict,
}

impl Flavour {
    fn of(base: Node<'_>) -> Option<Self> {
        match base.head().last_word() {
            "Enum" | "IntEnum" | "StrEnum" | "Flag" | "IntFlag" => Some(Self::Enum),
            "NamedTuple" => Some(Self::NamedTuple),
            "TypedDict" => Some(Self::TypedDict),
            _ => None,
        }
    }
}

/// What a member is read from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Instance,
    Class,
}

/// `self.name = value` or `cls.name = value`.
struct AssignedField<'s> {
    name: &'s str,
    value: ExprId,
    is_annotated: bool,
    is_static: bool,
}

/// The member of an instance whose own members the keywords of its constructor fill.
pub(super) const KEYWORDS: &str = "keywords()";

fn makes_initializer(decorator: Node<'_>) -> bool {
    matches!(
        decorator.head().last_word(),
        "dataclass" | "define" | "frozen" | "mutable" | "attrs" | "s"
    )
}

/// The member under which a `TypedDict` has its `key`, apart from its methods.
pub(super) fn item_member(key: &str) -> String {
    format!("[{key}]")
}

fn bases(class: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let arguments = class.field(Field::Superclasses).into_iter().flat_map(Node::children);
    arguments.filter(|argument| argument.is_positional())
}

impl<'s> Extractor<'s> {
    pub(super) fn class(&mut self, definition: Node<'s>, name: Node<'s>) {
        let statement = with_decorators(definition);
        let frame = self.frame(statement);
        let symbol = self.declare(frame, Written::definition(definition, name, SymbolKind::Class));
        let value = self.builder.exprs.later(definition.index, Mode::Definition);
        let declared = self.bind_symbol(
            frame,
            self.mangled(frame, name.text()),
            symbol,
            value,
            definition.end(),
        );
        self.list_decorations(definition, declared, symbol.unwrap_or(frame.within));

        let list = definition.field(Field::TypeParameters);
        let outer = self.bind_type_parameters(definition, list, frame);
        let within = symbol.unwrap_or(frame.within);
        self.frames.set(statement.index, Frame { scope: outer, within, ..frame });
        for base in bases(definition).filter(|base| !base.is(Kind::Call)) {
            self.named_site(SiteKind::Extends, base.head(), within);
        }

        let scope = self.builder.scopes.open(self.scope_around_classes(outer), ScopeKind::Class);
        let flavour = bases(definition).find_map(Flavour::of).unwrap_or(Flavour::Plain);
        let body =
            ClassBody { scope, flavour, fields: Vec::new(), descriptors: FxHashSet::default() };
        self.classes.insert(definition.index, body);
        if let Some(body) = definition.field(Field::Body) {
            let (class, receiver, function) = (Some(definition), None, None);
            let frame = Frame { scope, owner: within, within, class, receiver, function, ..frame };
            self.frames.set(body.index, frame);
        }
    }

    /// An instance of the class around `frame`, or of a subclass.
    pub(super) fn this(&mut self, frame: Frame<'s>) -> ExprId {
        let Some(class) = frame.class else { return ExprId::UNKNOWN };
        let class = self.builder.exprs.later(class.index, Mode::Definition);
        self.builder.exprs.add(Expr::This(class))
    }

    /// What assigning to `name` makes, if that is a member of an enumeration.
    pub(super) fn enum_member(&mut self, frame: Frame<'s>, name: &str) -> Option<ExprId> {
        let body = self.classes.get(&frame.class?.index)?;
        let is_member = body.flavour == Flavour::Enum && body.scope == frame.scope;
        (is_member && !name.starts_with('_')).then(|| self.this(frame))
    }

    /// Notes a class attribute that is made by a call or only declared, as descriptors are.
    pub(super) fn note_descriptor(
        &mut self,
        frame: Frame<'s>,
        assignment: Node<'s>,
        name: &'s str,
    ) {
        if assignment.field(Field::Right).is_none_or(|right| right.is(Kind::Call))
            && let Some(body) = frame.class.and_then(|class| self.classes.get_mut(&class.index))
        {
            body.descriptors.insert(name);
        }
    }

    /// Notes an assignment to `target`, if that is an attribute of a method's receiver.
    pub(super) fn assign_field(
        &mut self,
        frame: Frame<'s>,
        target: Node<'s>,
        value: ExprId,
        is_annotated: bool,
    ) -> Option<()> {
        let receiver = frame.receiver?;
        let object = target.field(Field::Object)?.text();
        if object != receiver.name()
            || self.builder.scopes.binder(frame.scope, self.mangled(frame, object))?
                != receiver.scope
        {
            return None;
        }
        let field = AssignedField {
            name: self.mangled(frame, target.last_word()),
            value,
            is_annotated,
            is_static: receiver.is_class,
        };
        self.classes.get_mut(&frame.class?.index)?.fields.push(field);
        Some(())
    }

    pub(super) fn lower_class(&mut self, definition: Node<'s>) -> ExprId {
        let Some(body) = self.classes.remove(&definition.index) else { return ExprId::UNKNOWN };
        let class = Class {
            type_parameters: self.type_parameters_of(definition),
            bases: bases(definition).map(|base| self.value(base)).collect(),
            members: self.instance_members(definition, &body),
            statics: self.members(&body, Access::Class),
            is_structural: body.flavour == Flavour::TypedDict
                || bases(definition).any(|base| base.head().last_word() == "Protocol"),
            ..Class::default()
        };
        self.builder.exprs.add(Expr::Class(Box::new(class)))
    }

    fn instance_members(&mut self, definition: Node<'s>, body: &ClassBody<'s>) -> Table {
        let mut entries = self.members(body, Access::Instance).0.into_vec();
        entries.extend(self.provider_entries(body.scope));
        let names = self.builder.scopes.names(body.scope);
        let has_own_initializer = names.contains(&"__init__");
        if has_own_initializer || decorators(definition).any(makes_initializer) {
            let exprs = &mut self.builder.exprs;
            let mut value = ExprId::UNKNOWN;
            if !has_own_initializer {
                let class = exprs.later(definition.index, Mode::Definition);
                value = exprs.add(Expr::This(class));
            }
            entries.push(Entry { name: exprs.name(KEYWORDS), space: Space::Value, value });
        }
        for (position, name) in names.into_iter().enumerate() {
            let is_annotated =
                self.builder.scopes.bind(body.scope, name, Space::Value).annotation.is_some();
            let alias = match (name, body.flavour) {
                ("__init__", _) => self.builder.exprs.name(hook::INITIALIZE),
                ("__call__", _) => self.builder.exprs.name(hook::CALL),
                (_, Flavour::NamedTuple) if is_annotated => {
                    self.builder.exprs.name(position.to_string())
                }
                (_, Flavour::TypedDict) => self.builder.exprs.name(item_member(name)),
                _ => continue,
            };
            // `instance()` and `pair[0]()` do not name what they reach, so the alias is no target.
            let value = self.settled(body.scope, name);
            let value = self.builder.exprs.declared(None, value);
            entries.push(Entry { name: alias, space: Space::Value, value });
        }
        self.builder.exprs.table(entries)
    }

    /// The names of the body, and the fields.
    fn members(&mut self, body: &ClassBody<'s>, access: Access) -> Table {
        let mut members = Members::default();
        for name in self.builder.scopes.names(body.scope) {
            let mut value = self.settled(body.scope, name);
            if access == Access::Instance && body.descriptors.contains(name) {
                let held = self.through_descriptor(value);
                let symbol = self.symbol_named(body.scope, name);
                value = self.builder.exprs.declared(symbol, held);
            }
            if self.builder.scopes.bind(body.scope, name, Space::Value).annotation.is_some() {
                members.declare(name, value);
            } else {
                members.assign(name, value);
            }
        }
        for field in
            body.fields.iter().filter(|field| field.is_static || access == Access::Instance)
        {
            if members.is_declared(field.name) {
                continue;
            }
            let symbol = self.symbol_named(body.scope, field.name);
            let value = self.builder.exprs.declared(symbol, field.value);
            if field.is_annotated {
                members.declare(field.name, value);
            } else {
                members.assign(field.name, value);
            }
        }
        members.into_table(&mut self.builder.exprs)
    }

    /// What `attribute.__get__` returns, or `attribute` itself if it has no such method.
    fn through_descriptor(&mut self, attribute: ExprId) -> ExprId {
        let exprs = &mut self.builder.exprs;
        let itself = Function { returns: attribute, ..Function::default() };
        let itself = exprs.add(Expr::Function(Box::new(itself)));
        let callee = exprs.member_or(attribute, "__get__", itself);
        let arguments = Box::new([exprs.builtin("object", Vec::new())]);
        exprs.add(Expr::Call(Box::new(Call {
            callee,
            arguments,
            has_more: true,
            ..Call::default()
        })))
    }
}
