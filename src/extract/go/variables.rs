//! Constants and variables, and the statements that declare locals.

use super::kind::{Kind, Node};
use super::types::{FIRST, SECOND};
use super::{Extractor, Frame};
use crate::extract::model::{Expr, ExprId, Space};
use crate::extract::syntax::Field;
use crate::extract::{SymbolId, SymbolKind};

impl<'s> Extractor<'s> {
    pub(super) fn value_spec(&mut self, spec: Node<'s>) {
        let names: Vec<_> = spec.fields(Field::Name).collect();
        let source = if spec.is(Kind::ConstSpec) { self.repeated_constant(spec) } else { spec };
        let values = match source.field(Field::Type) {
            Some(annotation) => {
                let described = self.described(annotation);
                let values = self.unpack(source.field(Field::Value), names.len());
                values.into_iter().map(|it| self.builder.exprs.typed(described, it)).collect()
            }
            None => self.unpack(source.field(Field::Value), names.len()),
        };
        let frame = self.frame(spec);
        if frame.is_top_level() {
            return self.declare_values(spec, &names, &values);
        }
        for (name, value) in names.into_iter().zip(values) {
            self.bind_local(name, frame.scope, spec.end(), value);
        }
    }

    /// The constant whose type and value `spec` has, as `B` has those of `A` in `A T = iota; B`.
    fn repeated_constant(&mut self, spec: Node<'s>) -> Node<'s> {
        if spec.field(Field::Value).is_some() {
            self.last_constant = Some(spec);
        }
        self.last_constant.unwrap_or(spec)
    }

    fn declare_values(&mut self, spec: Node<'s>, names: &[Node<'s>], values: &[ExprId]) {
        let frame = self.frame(spec);
        let body = spec.list(Field::Value).next().and_then(|first| first.core().field(Field::Body));
        let heading = self.heading(spec, body.map_or(spec.end(), Node::start));
        let annotation = spec.field(Field::Type);
        let mut initializers = spec.list(Field::Value);
        for (&name, &value) in names.iter().zip(values) {
            let initializer = initializers.next();
            let function = initializer.filter(|it| it.is(Kind::FuncLiteral));
            let kind = match (spec.kind(), function) {
                (Kind::ConstSpec, _) => SymbolKind::Const,
                (_, Some(_)) => SymbolKind::Function,
                (_, None) => SymbolKind::Variable,
            };
            let Some(symbol) = self.declare(&heading, name, kind, SymbolId::FILE) else {
                self.assertions.extend(annotation.zip(initializer));
                continue;
            };
            function.into_iter().for_each(|function| self.describe_function(symbol, function));
            for part in annotation.into_iter().chain(initializer) {
                self.frames.set(part.index, Frame { within: symbol, ..frame });
            }
            let value = self.builder.exprs.declared(Some(symbol), value);
            self.share(name, value);
        }
    }

    /// `a, b := …`, also as a case of a `select`.
    pub(super) fn short_declaration(&mut self, statement: Node<'s>) {
        if !statement.has(Kind::Define) {
            return;
        }
        let names: Vec<_> = statement.list(Field::Left).collect();
        let right = statement.field(Field::Right);
        let values = match right {
            Some(received) if statement.is(Kind::ReceiveStatement) => {
                vec![self.value(received), ExprId::UNKNOWN]
            }
            _ => self.unpack(right, names.len()),
        };
        for (name, value) in names.into_iter().zip(values) {
            self.bind_local(name, self.frame(statement).scope, statement.end(), value);
        }
    }

    /// `a = …` and `a += …`, where `a` is a local that may be given a router or a path.
    pub(super) fn assignment(&mut self, statement: Node<'s>) -> Option<()> {
        let only =
            |field| statement.field(field).filter(|it| it.children().count() == 1)?.first_child();
        let (name, right) = (only(Field::Left)?, only(Field::Right)?);
        let is_wanted =
            matches!(right.kind(), Kind::CallExpression | Kind::String | Kind::BinaryExpression);
        let local = self.locals.find(name).filter(|_| is_wanted && name.text() != "err")?.clone();
        let mut content = self.value(right);
        let (block, exprs) = (self.frame(statement).scope, &mut self.builder.exprs);
        if statement.has(Kind::PlusAssign) {
            content = exprs.joined(vec![local.value, content]);
        }
        // After its block, the assignment need not have run.
        let either = (block.end() < local.end)
            .then(|| (exprs.either(vec![local.value, content]), local.end));
        for (content, end) in either.into_iter().chain([(content, block.end())]) {
            let value = exprs.typed(local.declared, content);
            self.locals.change(name, &local, exprs.declared(None, value), statement.end()..end);
        }
        Some(())
    }

    /// What each of `count` names gets from a list of expressions.
    fn unpack(&mut self, list: Option<Node<'s>>, count: usize) -> Vec<ExprId> {
        let written: Vec<_> = list.into_iter().flat_map(Node::children).take(count).collect();
        let mut values: Vec<_> = written.iter().map(|&node| self.value(node)).collect();
        if let [only] = written[..]
            && count > 1
            && matches!(only.bare().kind(), Kind::CallExpression | Kind::TypeConversionExpression)
        {
            let (exprs, results) = (&mut self.builder.exprs, values[0]);
            let result = |at: usize| exprs.member_in(results, at.to_string(), Space::Value);
            return (0..count).map(result).collect();
        }
        // What is left is the `ok` of `value, ok := …`.
        values.resize(count, ExprId::UNKNOWN);
        values
    }

    pub(super) fn range_clause(&mut self, clause: Node<'s>) {
        let Some(source) = clause.field(Field::Right).filter(|_| clause.has(Kind::Define)) else {
            return;
        };
        let source = self.value(source);
        // A function gives what it passes to its `yield`.
        let function = self.builder.exprs.add(Expr::Parameter { function: source, position: 0 });
        for (name, (position, member)) in clause.list(Field::Left).zip([(0, FIRST), (1, SECOND)]) {
            let yielded = self.builder.exprs.add(Expr::Parameter { function, position });
            let value = self.builder.exprs.member_or(source, member, yielded);
            self.bind_local(name, self.frame(clause).scope, clause.end(), value);
        }
    }

    /// In `switch v := x.(type)`, each clause has its own `v`.
    pub(super) fn switch_clause(&mut self, clause: Node<'s>) {
        self.open_scope(clause);
        let is_header =
            |part: &Node<'s>| !matches!(part.kind(), Kind::TypeCase | Kind::DefaultCase);
        let switch = Some(clause.parent()).filter(|switch| switch.is(Kind::TypeSwitchStatement));
        let header = |field| switch?.children().take_while(is_header).find(|it| it.fills(field));
        let (Some(name), Some(subject), Some(body)) = (
            header(Field::Alias).and_then(Node::first_child),
            header(Field::Value),
            clause.child(Kind::StatementList),
        ) else {
            return;
        };
        let mut types = clause.children().filter(|part| part.fills(Field::Type));
        let value = match (types.next(), types.next()) {
            (Some(only), None) if only.text() != "nil" => self.described(only),
            _ => self.value(subject),
        };
        self.bind_local(name, clause, body.start(), value);
    }

    pub(super) fn bind_local(
        &mut self,
        name: Node<'s>,
        scope: Node<'s>,
        from: usize,
        value: ExprId,
    ) {
        self.claim(name);
        let local = self.builder.exprs.declared(None, value);
        self.locals.bind(name, scope, from, local);
    }
}
