//! The places where code calls or names something.

use super::Extractor;
use super::kind::{Kind, Node, is_capitalized};
use super::lower::Mode;
use super::macros::{has_arms, takes_pattern};
use crate::extract::build::ScopeKind;
use crate::extract::model::{ExprId, SiteKind};
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

impl<'s> Extractor<'s> {
    /// A name or a path, which is a reference unless it declares a variable.
    pub(super) fn name(&mut self, node: Node<'s>) {
        let (frame, parent) = (self.frame(node), node.parent());
        let is_label = node.fills(Field::Name)
            && !matches!(parent.kind(), Kind::FieldUse | Kind::StructExpression);
        if is_label || self.claimed[node.index] || matches!(node.text(), "Self" | "_") {
            return;
        }
        let is_type = matches!(node.kind(), Kind::TypeIdentifier | Kind::ScopedTypeIdentifier)
            || node.fills(Field::Path)
            || parent.is(Kind::GenericType);
        let may_bind = node.is(Kind::Identifier)
            && !is_type
            && !is_capitalized(node.word())
            && !node.fills(Field::Type)
            && !parent.is(Kind::RangePattern);
        match frame.binds_from {
            Some(from) if may_bind => self.bind_variable(node, node.word(), from),
            _ if is_type => self.type_site(SiteKind::Reference, node, frame.within),
            _ => self.site(SiteKind::Reference, node, Mode::Value, frame.within),
        }
    }

    /// A call, a macro's invocation, or a struct's literal.
    pub(super) fn call(&mut self, node: Node<'s>) {
        let frame = self.frame(node);
        let Some(callee) = node.first_child().map(Node::head) else { return };
        let mode = match node.kind() {
            _ if self.is_macro(callee) => Mode::Macro,
            _ if frame.binds_from.is_some() => return,
            Kind::StructExpression => Mode::TypeName,
            _ => Mode::Value,
        };
        if callee.last_name().is_none() {
            return self.builder.site(
                SiteKind::Call,
                None,
                callee.end(),
                frame.within,
                ExprId::UNKNOWN,
            );
        }
        self.site(SiteKind::Call, callee, mode, frame.within);
        if mode == Mode::Value && node.list(Field::Arguments).next().is_some() {
            let call = self.builder.exprs.later(node.index, Mode::Call);
            self.builder.action(call, callee.last_name().unwrap_or(callee).start(), frame.within);
        }
        if mode == Mode::Macro && has_arms(callee.last_word()) {
            let frame = self.open_scope(node);
            for arm in node.list(Field::Arguments).filter(|it| it.is(Kind::AssignmentExpression)) {
                arm.first_child()
                    .into_iter()
                    .for_each(|it| self.enter_pattern(it, frame, arm.end()));
            }
        }
        if mode == Mode::Macro
            && takes_pattern(callee.last_word())
            && let Some(pattern) = node.list(Field::Arguments).nth(1)
        {
            let frame = self.open_scope(node);
            self.enter_pattern(pattern, frame, pattern.end());
        }
    }

    /// The `!` is in the text, whether or not the parser saw it.
    pub(super) fn is_macro(&self, callee: Node<'s>) -> bool {
        callee.fills(Field::Macro) || self.tree.text[callee.end()..].starts_with('!')
    }

    pub(super) fn macro_definition(&mut self, node: Node<'s>) -> Option<()> {
        let scope = self.frame(node).scope;
        let item = self.declare(node, SymbolKind::Macro)?;
        self.names.bind_macro(scope, item.name.word(), node.start(), item.value);
        if self.builder.scopes.kind(scope) == ScopeKind::Module {
            self.impls.note_macro(item.name.word(), item.value);
        }
        let is_exported = self.attributes_named(node, "macro_export").next().is_some();
        self.builder.symbols.get(item.symbol?).exported = is_exported;
        self.spell_tokens(node, item.symbol?);
        Some(())
    }

    pub(super) fn type_site(&mut self, kind: SiteKind, path: Node<'s>, within: SymbolId) {
        self.site(kind, path, Mode::TypeName, within);
    }

    fn site(&mut self, kind: SiteKind, path: Node<'s>, mode: Mode, within: SymbolId) {
        let Some(name) = path.last_name() else { return };
        self.claim(path);
        let target = self.builder.exprs.later(path.index, mode);
        self.builder.site(kind, Some(name.word()), name.start(), within, target);
    }
}
