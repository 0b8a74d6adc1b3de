//! Binds names: assignments, loops, `with`, `except`, comprehensions, `global` and `nonlocal`.

use super::collections::may_hold_calls;
use super::declarations::Written;
use super::kind::{Kind, Node};
use super::lower::Mode;
use super::{Extractor, Frame};
use crate::extract::build::{Assignment, ScopeId, ScopeKind};
use crate::extract::model::{Expr, ExprId, Space};
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

/// A longer assignment has only its name and annotation as its signature.
const MAX_SIGNATURE_BYTES: usize = 120;
/// An offset past all code, for what another function may assign at any time.
const AT_ANY_TIME: usize = usize::MAX - 1;

/// How the names in a target come to be bound.
#[derive(Clone, Copy)]
struct Binding<'s> {
    frame: Frame<'s>,
    /// The offset from which the names have their values.
    from: usize,
    /// Only an assignment declares symbols, as the variable of a loop is no one's interface.
    assignment: Option<Node<'s>>,
}

impl<'s> Extractor<'s> {
    pub(super) fn assignment(&mut self, assignment: Node<'s>) {
        let Some(target) = assignment.field(Field::Left) else { return };
        let frame = self.frame(assignment);
        self.list_exports(assignment);
        let right = assignment.field(Field::Right);
        let is_shared =
            target.is(Kind::Attribute) || self.builder.scopes.kind(frame.scope) == ScopeKind::Class;
        let mut value = match right {
            Some(right) if is_shared => self.initial(right),
            _ => self.value_of(right),
        };
        right.into_iter().for_each(|right| self.note_pytest_setting(frame, target, right));
        let annotation = assignment.field(Field::Type);
        match annotation.map(|annotation| (annotation, self.typing_name(annotation.bare()))) {
            Some((_, "TypeAlias")) => {
                value = self.builder.exprs.later(assignment.index, Mode::Definition);
                if let Some(right) = right {
                    self.frames.set(right.index, Frame { is_annotation: true, ..frame });
                }
            }
            Some((_, "Final" | "ClassVar")) | None => {}
            Some((annotation, _)) => {
                let described = self.annotation(annotation);
                if target.is(Kind::Attribute) {
                    let value = self.builder.exprs.typed(described, value);
                    self.assign_field(frame, target, value, true);
                    return;
                }
                let name = self.mangled(frame, target.text());
                self.builder.scopes.bind(frame.scope, name, Space::Value).annotation =
                    Some(described);
                // Other scopes see the declared type, and `Box[Item]` says more than `Box()`.
                let is_local = self.builder.scopes.kind(frame.scope) == ScopeKind::Function;
                if !is_local || annotation.bare().last_name().is_none() {
                    value = self.builder.exprs.changeable(value);
                }
            }
        }
        let binding = Binding { frame, from: assignment.end(), assignment: Some(assignment) };
        self.bind_target(binding, target, value);
    }

    pub(super) fn augmented_assignment(&mut self, assignment: Node<'s>) {
        self.list_exports(assignment);
        if let Some((list, more)) =
            assignment.field(Field::Left).zip(assignment.field(Field::Right))
            && self.operator(assignment) == "+="
        {
            let value = self.value(more);
            let is_text = matches!(more.kind(), Kind::String | Kind::BinaryOperator);
            self.lengthen(assignment, list, value, is_text || may_hold_calls(more));
        }
    }

    /// `(name := value)` binds outside any comprehension.
    pub(super) fn named_expression(&mut self, node: Node<'s>) {
        let Some(name) = node.field(Field::Name) else { return };
        let mut frame = self.frame(node);
        frame.scope = self.builder.scopes.hoisting(frame.scope);
        let value = self.value_of(node.field(Field::Value));
        self.bind_local(frame, name, value, node.end());
    }

    pub(super) fn for_statement(&mut self, statement: Node<'s>) {
        let block = statement.field(Field::Body).unwrap_or(statement);
        self.bind_loop(Frame { block, ..self.frame(statement) }, statement);
    }

    pub(super) fn comprehension(&mut self, node: Node<'s>) {
        let outer = self.frame(node);
        let scope =
            self.builder.scopes.open(self.scope_around_classes(outer.scope), ScopeKind::Block);
        let frame = Frame { scope, ..outer };
        self.frames.set(node.index, frame);
        // The first iterable alone is evaluated outside.
        if let Some(first) = node.child(Kind::ForInClause).and_then(|it| it.field(Field::Right)) {
            self.frames.set(first.index, outer);
        }
        for clause in node.children() {
            match clause.kind() {
                Kind::ForInClause => self.bind_loop(frame, clause),
                Kind::IfClause => self.narrow_filtered(node, clause),
                _ => {}
            }
        }
    }

    fn bind_loop(&mut self, frame: Frame<'s>, header: Node<'s>) {
        let Some(target) = header.field(Field::Left) else { return };
        let item = self.builder.exprs.later(header.index, Mode::Item);
        let binding = Binding { frame, from: header.end_of(Field::Right), assignment: None };
        self.bind_target(binding, target, item);
    }

    /// The `as` of `with` and `except`. That of a `case` is bound with its pattern.
    pub(super) fn as_target(&mut self, node: Node<'s>) {
        let Some(target) = node.field(Field::Alias).and_then(Node::first_child) else { return };
        let Some(subject) = node.first_child() else { return };
        let mut frame = self.frame(node);
        let value = if node.parent().is(Kind::ExceptClause) {
            frame.block = node.parent();
            self.builder.exprs.later(subject.index, Mode::Instance)
        } else {
            let mut around = std::iter::successors(Some(node), |node| Some(node.parent())).take(6);
            let statement = around.find(|node| node.is(Kind::WithStatement));
            let manager = self.value(subject);
            self.entered(manager, statement.is_some_and(|statement| statement.has(Kind::Async)))
        };
        self.bind_target(Binding { frame, from: node.end(), assignment: None }, target, value);
    }

    pub(super) fn redirect(&mut self, statement: Node<'s>) {
        let frame @ Frame { scope, .. } = self.frame(statement);
        for name in statement.children() {
            self.claim(name);
            let name = self.mangled(frame, name.text());
            let scopes = &self.builder.scopes;
            let functions =
                || scopes.chain(scope).skip(1).filter(|&it| scopes.kind(it) == ScopeKind::Function);
            let home = match statement.kind() {
                Kind::GlobalStatement => Some(ScopeId::MODULE),
                _ => functions()
                    .find(|&outer| scopes.binder(outer, name) == Some(outer))
                    .or_else(|| functions().next()),
            };
            if let Some(home) = home.filter(|&home| home != scope) {
                self.redirects.insert((scope, name), home);
                self.rebound.insert((home, name));
            }
        }
    }

    fn bind_target(&mut self, binding: Binding<'s>, target: Node<'s>, value: ExprId) {
        let mut pending = Vec::new();
        let mut next = Some((target, value));
        while let Some((target, value)) = next {
            match target.kind() {
                Kind::Identifier => self.bind_variable(binding, target, value),
                Kind::Attribute => {
                    self.assign_field(binding.frame, target, value, false);
                    self.narrow_assigned(binding.frame, target, value, binding.from);
                }
                Kind::Subscript if !target.has(Kind::Slice) => {
                    self.note_content(binding.frame, target.head(), value)
                }
                Kind::Tuple | Kind::List => {
                    pending.extend(self.unpack(target, value).into_iter().rev())
                }
                Kind::ListSplat | Kind::ParenthesizedExpression => {
                    pending.extend(target.first_child().map(|inner| (inner, value)));
                }
                _ => {}
            }
            next = pending.pop();
        }
    }

    /// Each part of `targets`, with the part of `value` that it takes.
    pub(super) fn unpack(&mut self, targets: Node<'s>, value: ExprId) -> Vec<(Node<'s>, ExprId)> {
        let any = self.element_of(value);
        let mut is_past_star = false;
        let part = |(position, target): (usize, Node<'s>)| {
            let is_star = target.text().starts_with('*');
            is_past_star |= is_star;
            let part = match (is_star, is_past_star) {
                (true, _) => self.collection("list", vec![any]),
                (false, true) => any,
                (false, false) => self.builder.exprs.member_or(value, position.to_string(), any),
            };
            (target, part)
        };
        targets.children().enumerate().map(part).collect()
    }

    fn bind_variable(&mut self, binding: Binding<'s>, name: Node<'s>, value: ExprId) {
        let Binding { frame, from, assignment } = binding;
        let has_symbols = self.builder.scopes.kind(frame.scope) != ScopeKind::Function;
        let is_alias = |it: Node<'s>| {
            name.parent() == it
                && it.field(Field::Right).is_some_and(|right| right.last_name().is_some())
        };
        let assignment = match assignment {
            Some(assignment) if has_symbols => assignment,
            Some(assignment) if is_alias(assignment) && assignment.field(Field::Type).is_none() => {
                return self.bind_alias(frame, name, value, from);
            }
            _ => return self.bind_local(frame, name, value, from),
        };
        self.claim(name);
        let word = self.mangled(frame, name.text());
        let symbol = self
            .reassigned_symbol(frame.scope, word)
            .or_else(|| self.declare_variable(frame, assignment, name));
        self.note_descriptor(frame, assignment, word);
        let value = match self.enum_member(frame, word) {
            Some(member) => member,
            None => self.within_annotation(frame.scope, word, value),
        };
        self.bind_symbol(frame, word, symbol, value, from);
    }

    /// Binds a local to what another name stands for, so that a call through it has that target.
    fn bind_alias(&mut self, frame: Frame<'s>, name: Node<'s>, value: ExprId, from: usize) {
        let word = self.mangled(frame, name.text());
        if self.home(frame.scope, word) != frame.scope {
            return self.bind_local(frame, name, value, from);
        }
        self.claim(name);
        let value = self.within_annotation(frame.scope, word, value);
        let local = self.builder.exprs.later(name.index, Mode::Local(value));
        self.bind(frame, word, local, from);
    }

    /// An alias that an inner function can rebind may hold anything.
    pub(super) fn lower_local(&mut self, name: Node<'s>, value: ExprId) -> ExprId {
        if self.rebound.contains(&(self.frame(name).scope, name.text())) {
            self.builder.exprs.declared(None, value)
        } else {
            self.builder.exprs.local(value)
        }
    }

    /// Binds a name that declares no symbol of its own.
    pub(super) fn bind_local(
        &mut self,
        frame: Frame<'s>,
        name: Node<'s>,
        value: ExprId,
        from: usize,
    ) {
        self.claim(name);
        let name = self.mangled(frame, name.text());
        let value = self.within_annotation(frame.scope, name, value);
        let symbol = self.reassigned_symbol(self.home(frame.scope, name), name);
        let declared = self.builder.exprs.declared(symbol, value);
        self.bind(frame, name, declared, from);
    }

    pub(super) fn bind_symbol(
        &mut self,
        frame: Frame<'s>,
        name: &'s str,
        symbol: Option<SymbolId>,
        value: ExprId,
        from: usize,
    ) -> ExprId {
        let declared = self.builder.exprs.declared(symbol, value);
        self.bind(frame, name, declared, from);
        let home = self.home(frame.scope, name);
        self.builder.scopes.bind(home, name, Space::Value).symbol = symbol;
        declared
    }

    /// Gives `name` its `value` from the offset `from` on.
    pub(super) fn bind(&mut self, frame: Frame<'s>, name: &'s str, value: ExprId, from: usize) {
        let home = self.home(frame.scope, name);
        let block = frame.block;
        // What the outermost block of a scope assigns still holds when the scope has run.
        let is_outermost = block.index == 0
            || matches!(block.parent().kind(), Kind::FunctionDefinition | Kind::ClassDefinition);
        let holds = match (home == frame.scope, is_outermost) {
            (true, true) => from..usize::MAX,
            (true, false) => from..block.end(),
            (false, _) => AT_ANY_TIME..AT_ANY_TIME,
        };
        self.builder.scopes.bind(home, name, Space::Value).assign(Assignment { value, holds });
    }

    /// An annotated variable has its declared type wherever the assigned value shows none.
    fn within_annotation(&mut self, scope: ScopeId, name: &'s str, value: ExprId) -> ExprId {
        let home = self.home(scope, name);
        match self.builder.scopes.bind(home, name, Space::Value).annotation {
            Some(annotation) if value == ExprId::UNKNOWN => annotation,
            Some(annotation) => self.builder.exprs.add(Expr::Prefer(value, annotation)),
            None => value,
        }
    }

    /// The variable that an assignment to `name` gives another value. A `def` is replaced instead.
    pub(super) fn reassigned_symbol(&mut self, scope: ScopeId, name: &'s str) -> Option<SymbolId> {
        let symbol = self.builder.scopes.bind(scope, name, Space::Value).symbol?;
        let kind = self.builder.symbols.get(symbol).kind;
        (!matches!(kind, SymbolKind::Function | SymbolKind::Method | SymbolKind::Class))
            .then_some(symbol)
    }

    fn declare_variable(
        &mut self,
        frame: Frame<'s>,
        assignment: Node<'s>,
        name: Node<'s>,
    ) -> Option<SymbolId> {
        let is_alone = name.parent() == assignment;
        let lambda =
            assignment.field(Field::Right).filter(|right| is_alone && right.is(Kind::Lambda));
        let annotation = assignment.field(Field::Type);
        let form = annotation.map_or("", |annotation| self.typing_name(annotation.bare().head()));
        let is_capitals =
            name.text().contains(char::is_uppercase) && !name.text().contains(char::is_lowercase);
        let kind = match (frame.scope == ScopeId::MODULE, lambda) {
            (true, Some(_)) => SymbolKind::Function,
            (false, Some(_)) => SymbolKind::Method,
            (false, None) => SymbolKind::Property,
            (true, None) if form == "TypeAlias" => SymbolKind::Type,
            (true, None) if form == "Final" || is_capitals => SymbolKind::Const,
            (true, None) => SymbolKind::Variable,
        };
        let is_short =
            assignment.range().len() <= MAX_SIGNATURE_BYTES && !assignment.text().contains('\n');
        let statement = if is_alone || is_short { assignment } else { name };
        let written = Written {
            name,
            kind,
            statement,
            head: if is_short {
                assignment.range()
            } else {
                name.start()..annotation.unwrap_or(name).end()
            },
            docstring: assignment.parent().next_sibling().filter(|_| is_alone),
            continues: None,
        };
        let symbol = self.declare(frame, written)?;
        if let Some(lambda) = lambda {
            self.describe_signature(symbol, lambda);
        }
        if is_alone {
            self.frames.set(assignment.index, Frame { within: symbol, ..frame });
        }
        Some(symbol)
    }

    /// The scope in which `name` is bound when `scope` assigns to it.
    pub(super) fn home(&self, scope: ScopeId, name: &'s str) -> ScopeId {
        self.redirects.get(&(scope, name)).copied().unwrap_or(scope)
    }

    /// The symbol that `name` was last declared as in exactly this scope.
    pub(super) fn symbol_named(&mut self, scope: ScopeId, name: &'s str) -> Option<SymbolId> {
        let is_bound = self.builder.scopes.binder(scope, name) == Some(scope);
        is_bound.then(|| self.builder.scopes.bind(scope, name, Space::Value).symbol).flatten()
    }

    /// What `name` means once `scope` has run.
    pub(super) fn settled(&mut self, scope: ScopeId, name: &'s str) -> ExprId {
        let builder = &mut self.builder;
        builder.scopes.settled(&mut builder.exprs, scope, name, Space::Value).unwrap_or_default()
    }
}
