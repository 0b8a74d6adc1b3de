//! Declarations of classes, interfaces, aliases and enums, and of their members.

use super::functions::Formal;
use super::kind::{Kind, Name};
use super::shapes::{ANY_KEY, Owner, Side};
use super::symbols::{Parent, kind_of_held};
use super::{Extractor, Mode, Node, Receiver};
use crate::extract::build::{Members, ScopeKind};
use crate::extract::model::{Expr, ExprId, SiteKind, Space, hook};
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

impl<'s> Extractor<'s> {
    pub(super) fn visit_class(&mut self, class: Node<'s>) -> Option<()> {
        let outside = self.frame(class).scope;
        let inside = self.open_scope(class, ScopeKind::Block);
        if let Some(name) = class.name() {
            let symbol = self
                .symbol_of(class)
                .or_else(|| self.declare(class, name, SymbolKind::Class, Parent::Here));
            let value = self.value(class);
            let declared = self.builder.exprs.declared(symbol, value);
            let scope = if class.is(Kind::ClassDeclaration) { outside } else { inside };
            self.bind(scope, name.text, &Space::BOTH, declared);
            self.name_owner(scope, name.text, class);
            if class.is(Kind::ClassDeclaration) {
                self.export_declared(class, name, &Space::BOTH, declared);
            }
        }
        self.bind_templates(class);

        if let Some(base) = base_class(class) {
            let value = self.value(base);
            let arguments = self.type_arguments(base.parent());
            let written = self.builder.exprs.apply(value, arguments);
            let applied = self.documented_base(class, value).unwrap_or(written);
            self.shape(class.index).bases.push(applied);
            self.heritage_site(SiteKind::Extends, class, base.unwrapped(), Mode::Value);
        }
        for interface in class.child(Kind::ClassHeritage)?.child(Kind::ImplementsClause)?.children()
        {
            let implemented = self.later(interface, Mode::TypeName);
            self.shape(class.index).implements.push(implemented);
            self.heritage_site(SiteKind::Implements, class, interface, Mode::TypeName);
        }
        Some(())
    }

    pub(super) fn visit_type_declaration(&mut self, node: Node<'s>) -> Option<()> {
        let scope = self.frame(node).scope;
        let name = node.name()?;
        let is_alias = node.is(Kind::TypeAliasDeclaration);
        let kind = if is_alias { SymbolKind::Type } else { SymbolKind::Interface };
        let symbol = (self.builder.scopes.kind(scope) == ScopeKind::Module)
            .then(|| self.declare(node, name, kind, Parent::Here))
            .flatten();
        self.open_scope(node, ScopeKind::Block);
        let value = self.value(node);
        let declared = self.builder.exprs.declared(symbol, value);
        self.bind(scope, name.text, &[Space::Type], declared);
        self.export_declared(node, name, &[Space::Type], declared);

        for base in node.child(Kind::ExtendsTypeClause)?.children() {
            let applied = self.later(base, Mode::TypeName);
            self.shape(node.index).bases.push(applied);
            if symbol.is_some() {
                self.heritage_site(SiteKind::Extends, node, base, Mode::TypeName);
            }
        }
        Some(())
    }

    fn heritage_site(&mut self, kind: SiteKind, heir: Node<'s>, base: Node<'s>, mode: Mode) {
        let base = if base.is(Kind::GenericType) { base.field(Field::Name) } else { Some(base) };
        if let Some(base) = base
            && let Some(name) = base.name()
            && let Some(within) = self.symbol_of(heir)
        {
            self.claim(base);
            let target = self.later(base, mode);
            self.builder.site(kind, Some(name.text), name.at, within, target);
        }
    }

    pub(super) fn visit_enum(&mut self, node: Node<'s>) -> Option<()> {
        let scope = self.frame(node).scope;
        let name = node.name()?;
        let symbol = self.declare(node, name, SymbolKind::Enum, Parent::Here);
        let inside = self.open_scope(node, ScopeKind::Block);
        let mut members = Members::default();
        for member in node.field(Field::Body)?.children() {
            let Some(name) = member.name() else { continue };
            self.frames.set(member.index, self.frame(node));
            let symbol = self.declare(member, name, SymbolKind::Property, Parent::Here);
            let declared = self.builder.exprs.declared(symbol, ExprId::UNKNOWN);
            members.assign(name.text, declared);
            self.bind(inside, name.text, &[Space::Value], declared);
        }
        let value = self.object(members, Vec::new());
        let declared = self.builder.exprs.declared(symbol, value);
        self.bind(scope, name.text, &Space::BOTH, declared);
        self.export_declared(node, name, &Space::BOTH, declared);
        Some(())
    }

    pub(super) fn visit_method(&mut self, method: Node<'s>) -> Option<()> {
        let owner = owner_of(method);
        self.enter_function(method, Some(owner));
        let name = match method.kind() {
            Kind::CallSignature => return self.declare_hook(owner, hook::CALL, method),
            Kind::ConstructSignature => return self.declare_hook(owner, hook::CONSTRUCT, method),
            _ => method.name()?,
        };
        let (has_body, is_accessor) = (method.is(Kind::MethodDefinition), method.is_accessor());
        let key = (owner.side, name.text);
        let continued = self.shape(owner.node).unfinished.remove(&key);
        let kind = if is_accessor { SymbolKind::Property } else { SymbolKind::Method };
        let place = continued.map_or(Parent::Here, Parent::Continuing);
        let symbol = self
            .has_member_symbols(owner)
            .then(|| self.declare(method, name, kind, place))
            .flatten();
        if let Some(symbol) = symbol.filter(|_| is_accessor || !has_body) {
            self.shape(owner.node).unfinished.insert(key, symbol);
        }

        let value = self.method_value(method);
        let declared = self.builder.exprs.declared(symbol, value);
        let is_constructor = name.text == "constructor" && method.parent().is(Kind::ClassBody);
        if method.has(Kind::Set) {
            self.members(owner).assign(name.text, declared);
        } else if continued.is_none() || is_accessor || !has_body {
            let name = if is_constructor { hook::INITIALIZE } else { name.text };
            self.members(owner).declare(name, declared);
        }
        if is_constructor {
            self.declare_parameter_properties(method, owner);
        }
        Some(())
    }

    fn declare_hook(&mut self, owner: Owner, hook: &'static str, node: Node<'s>) -> Option<()> {
        let signature = self.later(node, Mode::Signature);
        self.members(owner).declare(hook, signature);
        Some(())
    }

    /// What reading a method or accessor gives.
    pub(super) fn method_value(&mut self, method: Node<'s>) -> ExprId {
        if method.is_getter() {
            let annotation = self.annotation(method);
            let returned = self.later(method, Mode::Returns);
            self.prefer(annotation, returned)
        } else if method.has(Kind::Set) {
            let given = Formal::positional(method).next();
            given.map_or(ExprId::UNKNOWN, |given| self.parameter_annotation(method, given, 0))
        } else {
            self.later(method, Mode::Signature)
        }
    }

    fn declare_parameter_properties(&mut self, constructor: Node<'s>, owner: Owner) {
        let inside = self.frame(constructor);
        let class = self.frame(constructor.parent()).owner;
        for Formal { node, pattern, .. } in Formal::positional(constructor) {
            if node.has(Kind::Modifier) || node.has(Kind::Readonly) {
                self.frames.set(node.index, inside);
                let name = pattern.as_name();
                let symbol = self.declare(node, name, SymbolKind::Property, Parent::In(class));
                self.declare_field(node, name, symbol, owner);
            }
        }
    }

    pub(super) fn visit_field(&mut self, field: Node<'s>) -> Option<()> {
        let owner = owner_of(field);
        let name = field.name()?;
        let kind = kind_of_held(field, SymbolKind::Method).unwrap_or(SymbolKind::Property);
        let symbol = self
            .has_member_symbols(owner)
            .then(|| self.declare(field, name, kind, Parent::Here))
            .flatten();
        self.reframe(field, |frame| frame.receiver = Receiver::Of(owner));
        self.declare_field(field, name, symbol, owner);
        let function = field.held().filter(|value| value.is_function())?;
        self.owners.insert(function.index, owner);
        Some(())
    }

    fn declare_field(
        &mut self,
        field: Node<'s>,
        name: Name<'s>,
        symbol: Option<SymbolId>,
        owner: Owner,
    ) {
        let annotation = self.annotation(field);
        let initial = self.initial(field.field(Field::Value));
        let value = self.prefer(annotation, initial);
        let declared = self.builder.exprs.declared(symbol, value);
        match value {
            ExprId::UNKNOWN => self.members(owner).assign(name.text, declared),
            _ => self.members(owner).declare(name.text, declared),
        }
    }

    pub(super) fn visit_index_signature(&mut self, signature: Node<'s>) -> Option<()> {
        let owner = owner_of(signature);
        self.open_scope(signature, ScopeKind::Block);
        let annotation = signature.field(Field::Type)?.first_child()?;
        if signature.has(Kind::MappedTypeClause) && annotation.is(Kind::LookupType) {
            // `{ [K in Keys]: T[K] }` has the members of `T`.
            let source = self.described(annotation.first_child());
            self.shape(owner.node).bases.push(source);
        } else {
            let value = self.described(annotation);
            let value = self.add(Expr::Declared { symbol: None, value });
            self.members(owner).declare(ANY_KEY, value);
        }
        Some(())
    }

    pub(super) fn visit_static_block(&mut self, block: Node<'s>) -> Option<()> {
        let owner = Owner { side: Side::Static, ..owner_of(block) };
        self.open_scope(block, ScopeKind::Function);
        self.reframe(block, |frame| frame.receiver = Receiver::Of(owner));
        Some(())
    }

    fn has_member_symbols(&self, owner: Owner) -> bool {
        let node = self.tree.node(owner.node);
        node.is_class() || (node.is(Kind::InterfaceDeclaration) && self.symbol_of(node).is_some())
    }
}

/// The expression after a class's `extends`.
pub(super) fn base_class(class: Node<'_>) -> Option<Node<'_>> {
    let first = class.child(Kind::ClassHeritage)?.first_child()?;
    match first.kind() {
        Kind::ExtendsClause => first.field(Field::Value),
        Kind::ImplementsClause => None,
        _ => Some(first),
    }
}

fn owner_of(member: Node<'_>) -> Owner {
    let body = member.parent();
    let node = if body.is(Kind::ObjectType) { body } else { body.parent() };
    let is_static = member.has(Kind::Static) || member.has(Kind::StaticGet);
    Owner { node: node.index, side: if is_static { Side::Static } else { Side::Instance } }
}
