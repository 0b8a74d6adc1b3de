//! What the definitions of functions, classes and type aliases share.

use std::ops::Range;

use super::kind::{Kind, Node};
use super::lower::Mode;
use super::{Extractor, Frame};
use crate::extract::build::{Declaration, ScopeId, ScopeKind};
use crate::extract::comments::{leading, plain_comment, plain_docstring};
use crate::extract::model::{Expr, ExprId, Space};
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

/// A symbol as it stands in the source.
pub(super) struct Written<'s> {
    pub name: Node<'s>,
    pub kind: SymbolKind,
    /// The whole statement, with its decorators.
    pub statement: Node<'s>,
    pub head: Range<usize>,
    /// The statement that is the docstring, if it turns out to be a string.
    pub docstring: Option<Node<'s>>,
    pub continues: Option<SymbolId>,
}

impl<'s> Written<'s> {
    /// A `def` or a `class`.
    pub(super) fn definition(definition: Node<'s>, name: Node<'s>, kind: SymbolKind) -> Self {
        let before_body = definition.children().take_while(|child| !child.fills(Field::Body));
        Self {
            name,
            kind,
            statement: with_decorators(definition),
            head: definition.start()..before_body.last().unwrap_or(name).end(),
            docstring: definition.field(Field::Body).and_then(Node::first_child),
            continues: None,
        }
    }
}

impl<'s> Extractor<'s> {
    pub(super) fn document_file(&mut self) {
        let doc = self.tree.node(0).first_child().and_then(docstring);
        self.builder.symbols.get(SymbolId::FILE).doc = doc;
    }

    /// A definition is read from its decorators on, as they belong to its symbol.
    pub(super) fn definition(&mut self, statement: Node<'s>) {
        let definition = statement.field(Field::Definition).unwrap_or(statement);
        let Some(name) = definition.field(Field::Name) else { return };
        match definition.kind() {
            Kind::ClassDefinition => self.class(definition, name),
            _ => self.function(definition, name),
        }
    }

    pub(super) fn type_alias(&mut self, statement: Node<'s>) {
        let Some(left) = statement.field(Field::Left).map(Node::bare) else { return };
        let name = left.head();
        // The grammar takes `type(x).y = z` for an alias too.
        let after_keyword = self.tree.text.get(statement.start() + "type".len()..name.start());
        if !name.is(Kind::Identifier) || after_keyword.is_some_and(|gap| gap.contains('(')) {
            return self.misread_type_call(statement);
        }
        self.claim(name);
        let frame = self.frame(statement);
        let written = Written {
            name,
            kind: SymbolKind::Type,
            statement,
            head: statement.range(),
            docstring: statement.next_sibling(),
            continues: None,
        };
        let is_local = self.builder.scopes.kind(frame.scope) == ScopeKind::Function;
        let symbol = if is_local { None } else { self.declare(frame, written) };
        let value = self.builder.exprs.later(statement.index, Mode::Definition);
        self.bind_symbol(frame, self.mangled(frame, name.text()), symbol, value, statement.end());
        let scope = self.bind_type_parameters(statement, left.children().nth(1), frame);
        let within = symbol.unwrap_or(frame.within);
        self.frames.set(statement.index, Frame { scope, within, ..frame });
    }

    pub(super) fn declare(&mut self, frame: Frame<'s>, written: Written<'s>) -> Option<SymbolId> {
        let Written { name, kind, statement, head, continues, .. } = written;
        let text = self.tree.text;
        let doc = written.docstring.and_then(docstring);
        let comment = match doc {
            None => leading(text, &self.tree.comments, statement.start()),
            Some(_) => None,
        };
        let start = comment.as_ref().map_or(statement.start(), |comment| comment.start);
        let decorators = statement.children().take_while(|child| child.is(Kind::Decorator));
        let symbol = self.builder.symbols.declare(Declaration {
            name: name.text(),
            kind,
            parent: frame.owner,
            name_at: name.start(),
            head,
            extent: start..statement.end(),
            doc: doc.or_else(|| plain_comment(text.get(comment?)?)),
            decorators: decorators
                .filter_map(|decorator| text.get(decorator.start()..decorator.first_child()?.end()))
                .collect(),
            continues,
        })?;
        if frame.scope == ScopeId::MODULE && continues.is_none() && !frame.is_script {
            self.top_level.push((name.text(), name.start(), symbol));
        }
        Some(symbol)
    }

    /// Lists each decorator of `definition` as an action on `declared`.
    pub(super) fn list_decorations(
        &mut self,
        definition: Node<'s>,
        declared: ExprId,
        within: SymbolId,
    ) {
        for decorator in decorators(definition) {
            let (value, at) = (self.value(decorator), decorator.start());
            self.builder.decoration(value, declared, at, within);
        }
    }

    /// Binds the `[T, U: Bound]` of a definition, and returns the scope in which they are seen.
    pub(super) fn bind_type_parameters(
        &mut self,
        definition: Node<'s>,
        list: Option<Node<'s>>,
        frame: Frame<'s>,
    ) -> ScopeId {
        let Some(list) = list else { return frame.scope };
        let scope = self.builder.scopes.open(frame.scope, ScopeKind::Block);
        let mut parameters = Vec::new();
        for written in list.children().map(Node::bare) {
            let mut nodes = written.subtree().map(|index| self.tree.node(index));
            let Some(name) = nodes.find(|node| node.is(Kind::Identifier)) else { continue };
            // A default, which `repair` dresses as a bound, says nothing about every use.
            let rest = self.tree.text.get(name.end()..).unwrap_or_default();
            let has_bound = written.is(Kind::ConstrainedType) && rest.trim_start().starts_with(':');
            let bound = written.children().nth(1).filter(|_| has_bound);
            let bound = bound.map_or(ExprId::UNKNOWN, |bound| self.annotation(bound));
            let parameter = self.builder.exprs.add(Expr::TypeParameter { bound });
            self.claim(name);
            let name = self.mangled(frame, name.text());
            self.builder.scopes.bind(scope, name, Space::Value).declarations.push(parameter);
            parameters.push(parameter);
        }
        self.type_parameters.insert(definition.index, parameters.into());
        scope
    }

    pub(super) fn type_parameters_of(&self, definition: Node<'s>) -> Box<[ExprId]> {
        self.type_parameters.get(&definition.index).cloned().unwrap_or_default()
    }

    /// The scope that a class or comprehension is nested in. It does not see a class body's names.
    pub(super) fn scope_around_classes(&self, scope: ScopeId) -> ScopeId {
        let scopes = &self.builder.scopes;
        scopes.chain(scope).find(|&scope| scopes.kind(scope) != ScopeKind::Class).unwrap_or(scope)
    }
}

pub(super) fn with_decorators(definition: Node<'_>) -> Node<'_> {
    Some(definition.parent())
        .filter(|parent| parent.is(Kind::DecoratedDefinition))
        .unwrap_or(definition)
}

/// The expression after each `@`.
pub(super) fn decorators(definition: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let children = with_decorators(definition).children();
    children.take_while(|child| child.is(Kind::Decorator)).filter_map(Node::first_child)
}

fn docstring(statement: Node<'_>) -> Option<String> {
    let string = statement.first_child().filter(|_| statement.is(Kind::ExpressionStatement))?;
    plain_docstring(string.literal()?)
}
