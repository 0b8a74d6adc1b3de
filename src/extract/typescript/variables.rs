//! Variables, and the patterns that bind them.

use super::kind::{Kind, Name};
use super::modules::is_module_alias;
use super::symbols::{Place, kind_of_held};
use super::{Extractor, Node};
use crate::extract::build::{Assignment, ScopeId, ScopeKind};
use crate::extract::model::{ExprId, Space};
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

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
        let initial = self.value(written);

        if written.is_some_and(is_module_alias) {
            for (name, value) in self.destructure(pattern, initial) {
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

        for (name, value) in self.destructure(pattern, value) {
            let symbol = if is_simple {
                held.or(plain).and_then(|kind| self.declare(declarator, name, kind, Place::Here))
            } else {
                plain.and_then(|kind| self.declare_part(declarator, name, kind))
            };
            let declared = self.builder.exprs.declared(symbol, value);
            if is_open {
                let variable = self.builder.scopes.bind(scope, name.text, Space::Value);
                variable.symbol = symbol;
                variable.assign(Assignment { value: declared, holds: name.at..name.at });
            } else {
                self.bind(scope, name.text, spaces, declared);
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
        let symbol = self.declare(declarator, name, kind, Place::Here);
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
        self.bind_locals(scope, pattern, value);
        Some(())
    }

    /// Records what is assigned to a variable whose declaration does not say what it holds.
    pub(super) fn assign_variable(&mut self, assignment: Node<'s>, name: &'s str) -> Option<()> {
        let scope = self.builder.scopes.binder(self.frame(assignment).scope, name)?;
        let variable = self.builder.scopes.bind(scope, name, Space::Value);
        let symbol = variable.declarations.is_empty().then_some(variable.symbol)?;
        let value = self.value(assignment.field(Field::Right));
        let value = self.builder.exprs.declared(symbol, value);
        let statement = assignment.parent();
        let is_certain = assignment.is(Kind::AssignmentExpression)
            && statement.is(Kind::ExpressionStatement)
            && matches!(statement.parent().kind(), Kind::StatementBlock | Kind::Program);
        let end = if is_certain { statement.parent().end() } else { assignment.end() };
        let holds = assignment.end()..end;
        self.builder.scopes.bind(scope, name, Space::Value).assign(Assignment { value, holds });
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

    pub(super) fn bind_locals(&mut self, scope: ScopeId, pattern: Node<'s>, value: ExprId) {
        for (name, value) in self.destructure(pattern, value) {
            let local = self.builder.exprs.declared(None, value);
            self.bind(scope, name.text, &[Space::Value], local);
        }
    }

    /// The names in `pattern`, each with its part of `value`.
    fn destructure(&mut self, pattern: Node<'s>, value: ExprId) -> Vec<(Name<'s>, ExprId)> {
        let mut names = Vec::new();
        let mut pending = vec![(pattern, value)];
        while let Some((node, value)) = pending.pop() {
            match node.kind() {
                Kind::Identifier | Kind::ShorthandPropertyIdentifierPattern => {
                    self.claim(node);
                    names.push((node.as_name(), value));
                }
                Kind::AssignmentPattern => {
                    let default = self.value(node.field(Field::Right));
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
        names.sort_by_key(|(name, _)| name.at);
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
