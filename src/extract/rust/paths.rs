//! Lowers a path such as `crate::cart::Cart::new`.

use super::Extractor;
use super::impls::as_trait;
use super::kind::{Kind, Node, is_capitalized};
use super::lower::Mode;
use crate::extract::SpecifierKind;
use crate::extract::build::ScopeId;
use crate::extract::model::{Expr, ExprId, Space};
use crate::extract::syntax::Field;

impl<'s> Extractor<'s> {
    pub(super) fn lower_path(&mut self, node: Node<'s>, space: Space) -> ExprId {
        match node.kind() {
            Kind::SelfKeyword if space == Space::Type => self.module_value(self.frame(node).module),
            Kind::Super => self.parent_module(self.frame(node).module),
            Kind::Crate => self.crate_root(),
            Kind::Identifier | Kind::TypeIdentifier if node.text() == "Self" => {
                self.self_path(node, space).unwrap_or_default()
            }
            Kind::Identifier | Kind::TypeIdentifier | Kind::SelfKeyword => {
                self.read(node, node.word(), space)
            }
            Kind::ScopedIdentifier | Kind::ScopedTypeIdentifier => self.qualified(node, space),
            _ => self.type_itself(node),
        }
    }

    /// `Self` as a constructor, which names what the impl's header names.
    fn self_path(&mut self, node: Node<'s>, space: Space) -> Option<ExprId> {
        let subject = self.frame(node).container?.field(Field::Type)?.head();
        let mode = if space == Space::Type { Mode::TypeName } else { Mode::Value };
        Some(self.builder.exprs.later(subject.index, mode))
    }

    fn qualified(&mut self, node: Node<'s>, space: Space) -> ExprId {
        let name = node.last_word();
        let Some(prefix) = node.field(Field::Path) else { return self.outside(name, space) };
        // An impl's own associated types are needed to work out what its type inherits.
        if prefix.text() == "Self"
            && space == Space::Type
            && let Some(own) = self.frame(node).container.and_then(|it| self.impls.member(it, name))
        {
            return own;
        }
        let is_type = matches!(prefix.kind(), Kind::GenericType | Kind::BracketedType)
            || is_capitalized(prefix.last_word());
        let object = if is_type {
            self.type_itself(prefix)
        } else {
            self.builder.exprs.later(prefix.index, Mode::TypeName)
        };
        let member = self.builder.exprs.member_in(object, name, space);
        // `<Type as Trait>::name` passes over what the type itself declares.
        let cast = prefix.child(Kind::QualifiedType).and_then(|it| it.field(Field::Alias));
        let Some(named) = cast.filter(|_| space == Space::Value) else { return member };
        let block = self.builder.exprs.member_in(object, as_trait(named), Space::Value);
        self.builder.exprs.member_or(block, name, member)
    }

    /// A type rather than an instance of it, with aliases followed.
    fn type_itself(&mut self, written: Node<'s>) -> ExprId {
        let instance = self.type_of(written);
        self.builder.exprs.add(Expr::TypeOf(instance))
    }

    /// A macro is the nearest one above, or else its package's. A path only tells which package.
    pub(super) fn lower_macro_name(&mut self, path: Node<'s>) -> ExprId {
        let name = path.last_word();
        if let Some(nearest) = self.read_macro(path, name).filter(|_| path.is(Kind::Identifier)) {
            return nearest;
        }
        let prefixes = std::iter::successors(Some(path), |path| path.field(Field::Path));
        let root = prefixes.last().unwrap_or(path);
        let imported = (self.builder.scopes.chain(self.frame(path).scope))
            .find_map(|scope| self.names.origins.get(&(scope, root.word())).copied());
        let origin = imported.unwrap_or(if root == path { "self" } else { root.word() });
        let is_own = matches!(origin, "self" | "super" | "crate")
            || self.names.types.contains_key(&(ScopeId::MODULE, origin));
        let package = if is_own {
            self.builder.module_as(SpecifierKind::OwnPackage, "")
        } else {
            self.builder.module_as(SpecifierKind::Package, origin)
        };
        self.builder.exprs.member_in(package, format!("{name}!"), Space::Value)
    }
}
