//! Assignments that declare: fields set through `this`, prototypes, and members added to a value.

use super::kind::{Kind, Name};
use super::shapes::{Owner, Side};
use super::symbols::{Parent, kind_of_held};
use super::{Extractor, Mode, Node, Receiver};
use crate::extract::SymbolKind;
use crate::extract::build::ScopeId;
use crate::extract::model::{ExprId, SiteKind};
use crate::extract::syntax::Field;

impl<'s> Extractor<'s> {
    pub(super) fn visit_assignment(&mut self, assignment: Node<'s>) -> Option<()> {
        let is_plain = assignment.is(Kind::AssignmentExpression);
        let target = assignment.field(Field::Left)?;
        if assignment.has(Kind::PlusAssign) && !assignment.field(Field::Right)?.is(Kind::Number) {
            return self.assign_variable(assignment, target.text());
        }
        if !is_plain && !assignment.has(Kind::Or) && !assignment.has(Kind::Coalesce) {
            return None;
        }
        self.narrow_assigned(assignment, target);
        if matches!(target.kind(), Kind::ObjectPattern | Kind::ArrayPattern) {
            self.note_reassigned(assignment, target);
        }
        if target.is(Kind::Identifier) {
            self.note_reassigned(assignment, target);
            return self.assign_variable(assignment, target.text());
        }
        if is_plain && self.assign_commonjs_export(assignment, target).is_some() {
            return Some(());
        }
        let (object, name) = (target.field(Field::Object)?, target.name()?);
        if name.text == "prototype" {
            return self.extend_prototype(assignment, target, assignment.held()?);
        }
        let owner = self.owner_named(assignment, object)?;
        self.assign_member(assignment, owner, name)
    }

    fn assign_member(&mut self, assignment: Node<'s>, owner: Owner, name: Name<'s>) -> Option<()> {
        let (target, written) = (assignment.field(Field::Left)?, assignment.field(Field::Right)?);
        let kind = kind_of_held(assignment, SymbolKind::Method);
        let node = self.tree.node(owner.node);
        let may_gain_members = if self.is_javascript() {
            kind.is_some() || node.is_function() || node.is_class() || node.is(Kind::Object)
        } else {
            // Every other type in TypeScript lists its members where it is declared.
            node.is_function() || (kind.is_some() && target.field(Field::Object)?.is_name())
        };
        // `this.run = this.run.bind(this)` must not hide a method that is inherited.
        let bound = written.callee().and_then(|callee| callee.object_of("bind"));
        if !may_gain_members || bound.is_some_and(|method| method.text() == target.text()) {
            return None;
        }

        let mut symbol = None;
        if let Some((kind, held)) = kind.zip(assignment.held()) {
            self.owners.insert(held.index, owner);
            symbol = self.symbol_of(held).or_else(|| {
                let place = Parent::In(self.symbol_of(node)?);
                self.claim(target);
                self.declare(assignment, name, kind, place)
            });
        }
        let annotation = self.annotation(assignment);
        let assigned = self.initial(Some(written));
        let value = self.prefer(annotation, assigned);
        let is_alias = written.is_name()
            && annotation == ExprId::UNKNOWN
            && !target.field(Field::Object)?.is(Kind::This);
        let member = if is_alias { value } else { self.builder.exprs.declared(symbol, value) };
        self.members(owner).assign(name.text, member);
        Some(())
    }

    /// Takes `source` as the members, or as the base, of the function whose `prototype` this is.
    fn extend_prototype(
        &mut self,
        at: Node<'s>,
        prototype: Node<'s>,
        source: Node<'s>,
    ) -> Option<()> {
        let owner = self.owner_named(at, prototype).filter(|it| it.side == Side::Instance)?;
        if source.is(Kind::Object) {
            self.owners.insert(source.index, owner);
            for member in source.children() {
                if let Some(name) = member.name() {
                    let value = self.later(member, Mode::Definition);
                    self.members(owner).assign(name.text, value);
                }
            }
            return Some(());
        }
        let base = match source.kind() {
            Kind::NewExpression => source.callee()?,
            Kind::CallExpression if source.callee()?.text() == "Object.create" => {
                source.arguments().next()?.object_of("prototype")?
            }
            _ => source.object_of("prototype")?,
        };
        self.inherit(owner, base)
    }

    fn inherit(&mut self, owner: Owner, base: Node<'s>) -> Option<()> {
        let value = self.value(base);
        self.shape(owner.node).bases.push(value);
        let (name, heir) = (base.name()?, *self.symbols.get(&owner.node)?);
        self.builder.site(SiteKind::Extends, Some(name.text), name.at, heir, value);
        Some(())
    }

    /// The calls with which code from before `class` builds one.
    pub(super) fn visit_reflection(&mut self, call: Node<'s>, callee: Node<'s>) -> Option<()> {
        let mut arguments = call.arguments();
        let mut next = || arguments.next();
        match callee.text() {
            "Object.assign" | "Object.setPrototypeOf" => {
                let target = next().filter(|target| !target.is(Kind::This))?;
                self.extend_prototype(call, target, next()?)
            }
            "util.inherits" | "inherits" => self.inherit(self.owner_named(call, next()?)?, next()?),
            "Object.defineProperty" => {
                let (object, key) = (next()?, next().filter(|key| key.is(Kind::String))?);
                self.define_property(call, object, key.as_name(), next()?)
            }
            "Object.defineProperties" => {
                let object = next()?;
                for pair in next()?.children() {
                    if let Some((name, descriptor)) = pair.name().zip(pair.held()) {
                        self.define_property(call, object, name, descriptor);
                    }
                }
                Some(())
            }
            _ => None,
        }
    }

    fn define_property(
        &mut self,
        call: Node<'s>,
        object: Node<'s>,
        name: Name<'s>,
        descriptor: Node<'s>,
    ) -> Option<()> {
        let part =
            |key| descriptor.children().find(|it| it.name().is_some_and(|it| it.text == key));
        let value = match part("get") {
            Some(getter) => self.later(getter.held().unwrap_or(getter), Mode::Returns),
            None => self.later(part("value")?, Mode::Definition),
        };
        if self.is_exports(call, object) {
            return (name.text != "__esModule").then(|| self.export_value(name, value));
        }
        let owner = self.owner_named(call, object).filter(|_| self.is_javascript())?;
        let field = self.builder.exprs.declared(None, value);
        self.members(owner).assign(name.text, field);
        Some(())
    }

    /// Remembers that members assigned through the variable `name` go to `value`.
    pub(super) fn name_owner(&mut self, scope: ScopeId, name: &'s str, value: Node<'s>) {
        let owner = if value.is(Kind::This) || value.object_of("prototype").is_some() {
            self.owner_named(self.declaration_around(value), value)
        } else {
            let may_be_extended = value.is_function()
                || value.is_class()
                || (self.is_javascript()
                    && matches!(value.kind(), Kind::Object | Kind::CallExpression));
            may_be_extended.then_some(Owner { node: value.index, side: Side::Static })
        };
        self.named_owners.extend(owner.map(|owner| ((scope, name), owner)));
    }

    /// The declarator that holds `value`, which has been visited while `value` has not.
    fn declaration_around(&self, value: Node<'s>) -> Node<'s> {
        let mut ancestors = std::iter::successors(Some(value), |node| Some(node.parent()));
        ancestors.find(|node| node.is(Kind::VariableDeclarator) || node.index == 0).unwrap_or(value)
    }

    /// Whose members are those of `object`, as seen from the visited node `at`.
    fn owner_named(&self, at: Node<'s>, object: Node<'s>) -> Option<Owner> {
        let frame = self.frame(at);
        let constructor = object.object_of("prototype");
        let variable = constructor.unwrap_or(object);
        let owner = match (variable.kind(), frame.receiver) {
            (Kind::This, Receiver::Of(owner)) => owner,
            (Kind::Identifier, _) => {
                let scopes = &self.builder.scopes;
                let scope = scopes.binder(frame.scope, variable.text())?;
                let owner = *self.named_owners.get(&(scope, variable.text()))?;
                // What another function assigns is state rather than a declaration.
                let is_beside = scopes.hoisting(scope) == scopes.hoisting(frame.scope);
                (is_beside || constructor.is_some() || owner.side == Side::Instance)
                    .then_some(owner)?
            }
            _ => return None,
        };
        let node = self.tree.node(owner.node);
        match constructor {
            Some(_) if node.is_function() || node.is_class() => {
                Some(Owner { side: Side::Instance, ..owner })
            }
            Some(_) => None,
            None => Some(owner),
        }
    }

    /// The type that a variable, field or assignment is given in its annotation or doc comment.
    pub(super) fn annotation(&mut self, node: Node<'s>) -> ExprId {
        match node.field(Field::Type) {
            Some(annotation) => self.described(annotation),
            None => self.documented(node, &["type"]).unwrap_or_default(),
        }
    }
}
