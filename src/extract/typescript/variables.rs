//! Variables, and the patterns that bind them.

use super::kind::{Kind, Name};
use super::modules::is_module_alias;
use super::symbols::{Parent, kind_of_held};
use super::{Extractor, Mode, Node};
use crate::extract::build::{Assignment, ScopeId, ScopeKind};
use crate::extract::model::{ExprId, SiteKind, Space};
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

/// A name in a pattern.
struct Bound<'s> {
    node: Node<'s>,
    name: Name<'s>,
    value: ExprId,
    /// Whether it takes a member of an object as it is, with no default.
    is_member: bool,
}

impl<'s> Extractor<'s> {
    pub(super) fn visit_variable(&mut self, declarator: Node<'s>) -> Option<()> {
        let statement = declarator.parent();
        let keyword = self.tree.node(statement.index + 1).kind();
        let frame = self.frame(declarator);
        let scope = match keyword {
            Kind::Var => self.builder.scopes.hoisting(frame.scope),
            _ => frame.scope,
        };
        let pattern = declarator.field(Field::Name)?;
        let written = declarator.field(Field::Value);
        let initial =
            if keyword == Kind::Const { self.value(written) } else { self.initial(written) };

        if written.is_some_and(is_module_alias) {
            for Bound { name, value, .. } in self.destructure(pattern, initial) {
                self.bind(scope, name.text, &Space::BOTH, value);
                self.export_declared(statement, name, &Space::BOTH, value);
            }
            return Some(());
        }

        let annotation = self.annotation(declarator);
        let value = self.prefer(annotation, initial);
        let plain = if keyword == Kind::Const { SymbolKind::Const } else { SymbolKind::Variable };
        let plain = (self.builder.scopes.kind(scope) == ScopeKind::Module).then_some(plain);
        let held = kind_of_held(declarator, SymbolKind::Function);
        let is_simple = pattern.is(Kind::Identifier);
        let is_open = annotation == ExprId::UNKNOWN && written.is_none_or(Node::is_nullish);
        // JSDoc names a constructor function as a type.
        let is_type = held.is_some() && self.is_javascript();
        let spaces = if is_type { &Space::BOTH[..] } else { &[Space::Value] };

        let is_alias =
            annotation == ExprId::UNKNOWN && written.is_some_and(|it| it.unwrapped().is_name());

        for Bound { node, name, value, is_member } in self.destructure(pattern, value) {
            let symbol = if is_simple {
                held.or(plain).and_then(|kind| self.declare(declarator, name, kind, Parent::Here))
            } else {
                plain.and_then(|kind| self.declare_part(declarator, name, kind))
            };
            if is_member {
                let within = symbol.unwrap_or(frame.within);
                self.read_key(node, within, value);
            }
            let declared = match symbol {
                None if is_member || is_simple && is_alias => {
                    self.later(node, Mode::Local(scope, value))
                }
                _ => self.builder.exprs.declared(symbol, value),
            };
            if is_open {
                let variable = self.builder.scopes.bind(scope, name.text, Space::Value);
                variable.symbol = symbol;
                variable.assign(Assignment { value: declared, holds: name.at..name.at });
            } else {
                self.bind(scope, name.text, spaces, declared);
                if keyword != Kind::Const && held.is_none() {
                    let variable = self.builder.scopes.bind(scope, name.text, Space::Value);
                    (variable.symbol, variable.is_changeable) = (symbol, true);
                }
            }
            self.export_declared(statement, name, spaces, declared);
        }
        if is_simple {
            self.name_owner(scope, pattern.text(), declarator.held()?);
        }
        Some(())
    }

    /// One of several names in a pattern. None of them owns the calls in the shared initialiser.
    fn declare_part(
        &mut self,
        declarator: Node<'s>,
        name: Name<'s>,
        kind: SymbolKind,
    ) -> Option<SymbolId> {
        let outside = self.frame(declarator);
        let symbol = self.declare(declarator, name, kind, Parent::Here);
        self.frames.set(declarator.index, outside);
        symbol
    }

    /// The variable of a `for … of`, `for … in` or `catch`.
    pub(super) fn visit_binding_statement(&mut self, node: Node<'s>) -> Option<()> {
        let mut scope = self.open_scope(node, ScopeKind::Block);
        let pattern = match node.kind() {
            Kind::CatchClause => node.field(Field::Parameter)?,
            _ => node.field(Field::Kind).and(node.field(Field::Left))?,
        };
        if node.has(Kind::Var) {
            scope = self.builder.scopes.hoisting(scope);
        }
        let mut value = ExprId::UNKNOWN;
        if node.has(Kind::Of) {
            let iterable = self.value(node.field(Field::Right));
            value = self.element_of(iterable);
        }
        if node.has(Kind::Await) {
            value = self.builder.exprs.awaited(value);
        }
        self.bind_locals(scope, self.frame(node).within, pattern, value);
        Some(())
    }

    /// Records what is assigned to a variable. It is its type only if the declaration gives none.
    pub(super) fn assign_variable(&mut self, assignment: Node<'s>, name: &'s str) -> Option<()> {
        let scope = self.builder.scopes.binder(self.frame(assignment).scope, name)?;
        let variable = self.builder.scopes.bind(scope, name, Space::Value);
        let (symbol, is_changeable) = (variable.symbol, variable.is_changeable);
        let is_appended = assignment.has(Kind::PlusAssign);
        if !is_changeable && (is_appended || !variable.declarations.is_empty()) {
            return None;
        }
        let mut value = self.initial(assignment.field(Field::Right));
        if is_appended {
            let before = self.value(assignment.field(Field::Left));
            value = self.builder.exprs.joined(vec![before, value]);
        }
        let statement = assignment.parent();
        let is_certain = (is_appended || assignment.is(Kind::AssignmentExpression))
            && statement.is(Kind::ExpressionStatement)
            && matches!(statement.parent().kind(), Kind::StatementBlock | Kind::Program);
        let end = if is_certain { statement.parent().end() } else { assignment.end() };
        let holds = assignment.end()..end;
        let variable = self.builder.scopes.bind(scope, name, Space::Value);
        if is_changeable {
            variable.change(Assignment { value, holds });
        } else {
            variable
                .assign(Assignment { value: self.builder.exprs.declared(symbol, value), holds });
        }
        Some(())
    }

    pub(super) fn bind(&mut self, scope: ScopeId, name: &'s str, spaces: &[Space], value: ExprId) {
        /// Merged declarations and overloads beyond this many add nothing but cost.
        const MAX_DECLARATIONS: usize = 32;
        for &space in spaces {
            let declarations = &mut self.builder.scopes.bind(scope, name, space).declarations;
            if declarations.len() < MAX_DECLARATIONS {
                declarations.push(value);
            }
        }
    }

    pub(super) fn bind_locals(
        &mut self,
        scope: ScopeId,
        within: SymbolId,
        pattern: Node<'s>,
        value: ExprId,
    ) {
        for Bound { node, name, value, is_member } in self.destructure(pattern, value) {
            let mut local = self.builder.exprs.declared(None, value);
            if is_member {
                self.read_key(node, within, value);
                local = self.later(node, Mode::Local(scope, value));
            }
            self.bind(scope, name.text, &[Space::Value], local);
        }
    }

    /// Lists the key that a pattern takes `bound` from.
    fn read_key(&mut self, bound: Node<'s>, within: SymbolId, member: ExprId) {
        let holder = Some(bound.parent()).filter(|it| it.is(Kind::PairPattern)).unwrap_or(bound);
        if let Some(key) = holder.name() {
            self.builder.site(SiteKind::Read, Some(key.text), key.at, within, member);
        }
    }

    /// A call through a local has the target of its first value, unless it may hold another.
    pub(super) fn lower_local(&mut self, scope: ScopeId, name: &'s str, value: ExprId) -> ExprId {
        if self.reassigned.contains(&(scope, name)) {
            self.builder.exprs.declared(None, value)
        } else {
            self.builder.exprs.local(value)
        }
    }

    pub(super) fn note_reassigned(&mut self, assignment: Node<'s>, target: Node<'s>) {
        let scope = self.frame(assignment).scope;
        for name in target.subtree().map(|index| self.tree.node(index).text()) {
            self.reassigned
                .extend(self.builder.scopes.binder(scope, name).map(|home| (home, name)));
        }
    }

    /// The names in `pattern`, each with its part of `value`.
    fn destructure(&mut self, pattern: Node<'s>, value: ExprId) -> Vec<Bound<'s>> {
        let mut names = Vec::new();
        let mut pending = vec![(pattern, value)];
        while let Some((node, value)) = pending.pop() {
            match node.kind() {
                Kind::Identifier | Kind::ShorthandPropertyIdentifierPattern => {
                    self.claim(node);
                    let is_member = node != pattern
                        && matches!(node.parent().kind(), Kind::ObjectPattern | Kind::PairPattern);
                    names.push(Bound { node, name: node.as_name(), value, is_member });
                }
                Kind::AssignmentPattern => {
                    let default = self.initial(node.field(Field::Right));
                    let value = self.prefer(value, default);
                    pending.extend(node.field(Field::Left).map(|left| (left, value)));
                }
                Kind::PairPattern => pending.extend(node.field(Field::Value).map(|it| (it, value))),
                Kind::RestPattern => pending.extend(node.first_child().map(|rest| (rest, value))),
                Kind::ObjectPattern => {
                    for part in node.children() {
                        let value = match part.field(Field::Left).unwrap_or(part).name() {
                            Some(key) => self.builder.exprs.member(value, key.text),
                            None => value,
                        };
                        pending.push((part, value));
                    }
                }
                Kind::ArrayPattern => self.destructure_array(node, value, &mut pending),
                _ => {}
            }
        }
        names.sort_by_key(|bound| bound.name.at);
        names
    }

    fn destructure_array(
        &mut self,
        pattern: Node<'s>,
        array: ExprId,
        pending: &mut Vec<(Node<'s>, ExprId)>,
    ) {
        let element = self.element_of(array);
        let (mut position, mut previous_end) = (0, pattern.start());
        for part in pattern.children() {
            // A hole, as in `[, second]`, has no node.
            let gap = self.tree.text.get(previous_end..part.start()).unwrap_or_default();
            position += gap.matches(',').count();
            previous_end = part.end();
            let value = match part.kind() {
                Kind::RestPattern => array,
                _ => self.builder.exprs.member_or(array, position.to_string(), element),
            };
            pending.push((part, value));
        }
    }
}
