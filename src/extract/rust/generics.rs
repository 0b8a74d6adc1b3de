//! Type parameters, their bounds, and associated types.

use super::Extractor;
use super::kind::{Kind, Node};
use super::lower::Mode;
use crate::extract::model::{Expr, ExprId, Space};
use crate::extract::syntax::Field;

/// The static member of a trait that is the trait applied to its own parameters.
pub(super) const OPEN: &str = "<..>";
/// A type parameter's further `where` clauses are not read.
const MAX_CLAUSES: usize = 16;

impl<'s> Extractor<'s> {
    pub(super) fn type_parameter(&mut self, node: Node<'s>) -> Option<()> {
        let name = node.field(Field::Name)?;
        let definition = self.builder.exprs.later(node.index, Mode::Definition);
        let value = self.builder.exprs.declared(None, definition);
        let scope = self.frame(node).scope;
        self.claim(name);
        self.declared.insert(node.index, value);
        self.names.types.insert((scope, name.word()), (node, None));
        self.names.bind_item(scope, name.word(), Space::Type, value, false);
        if name.is(Kind::Identifier) {
            self.names.bind_item(scope, name.word(), Space::Value, ExprId::UNKNOWN, false);
        }
        Some(())
    }

    /// A method's clause about its impl's parameter is taken to hold in the whole impl.
    pub(super) fn where_predicate(&mut self, predicate: Node<'s>) -> Option<()> {
        let parameter = self.type_parameter_named(predicate.field(Field::Left)?.head())?;
        let clauses = self.bounds.entry(parameter.index).or_default();
        clauses.extend(predicate.field(Field::Bounds).filter(|_| clauses.len() < MAX_CLAUSES));
        Some(())
    }

    /// The type parameter that `name` is, if it is one. `name` need not have been visited.
    pub(super) fn type_parameter_named(&self, name: Node<'s>) -> Option<Node<'s>> {
        let is_item =
            |node: &Node<'s>| self.declared.contains_key(&node.index) || node.is(Kind::ImplItem);
        let around =
            std::iter::successors(Some(name), |node| (node.index > 0).then(|| node.parent()));
        let mut scopes =
            self.builder.scopes.chain(self.frame(around.into_iter().find(is_item)?).scope);
        let &(declaration, _) =
            scopes.find_map(|scope| self.names.types.get(&(scope, name.word())))?;
        declaration.is(Kind::TypeParameter).then_some(declaration)
    }

    pub(super) fn type_parameters(&self, item: Node<'s>) -> Vec<ExprId> {
        item.list(Field::TypeParameters)
            .filter_map(|it| self.declared.get(&it.index).copied())
            .collect()
    }

    /// A parameter that is given no argument has its default.
    pub(super) fn lower_type_parameter(&mut self, node: Node<'s>) -> ExprId {
        let default = self.type_in(node, Field::DefaultType);
        let bounds = self.builder.exprs.later(node.index, Mode::Bounds);
        let bound = self.builder.exprs.all(vec![default, bounds]);
        self.builder.exprs.add(Expr::TypeParameter { bound })
    }

    pub(super) fn lower_bounds(&mut self, parameter: Node<'s>) -> ExprId {
        let clauses = self.bounds.get(&parameter.index).cloned().unwrap_or_default();
        let bounds = parameter.field(Field::Bounds).into_iter().chain(clauses);
        let bounds = bounds.map(|bounds| self.type_of(bounds)).collect();
        self.builder.exprs.all(bounds)
    }

    /// An instance of a path with its type arguments, and with values for associated types.
    ///
    /// Those are given by name, and their positions are known only in the trait's file. So each is
    /// filled in by an alias that borrows the trait's own placeholder as its parameter.
    pub(super) fn instance_with(
        &mut self,
        written: Node<'s>,
        mut associated: Vec<(&'s str, ExprId)>,
    ) -> ExprId {
        let mut arguments = Vec::new();
        for argument in written.list(Field::TypeArguments) {
            match argument.field(Field::Name).filter(|_| argument.is(Kind::TypeBinding)) {
                Some(name) => associated.push((name.word(), self.type_in(argument, Field::Type))),
                None => arguments.push(self.type_of(argument)),
            }
        }
        let exprs = &mut self.builder.exprs;
        let named = exprs.later(written.head().index, Mode::TypeName);
        let generic =
            if associated.is_empty() { named } else { exprs.member_or(named, OPEN, named) };
        let applied = exprs.apply(generic, arguments);
        let mut instance = exprs.add(Expr::InstanceOf(applied));
        for (name, value) in associated {
            let parameters = [exprs.member_in(generic, name, Space::Type)].into();
            let alias = exprs.add(Expr::Alias { parameters, body: instance });
            let applied = exprs.apply(alias, vec![value]);
            instance = exprs.add(Expr::InstanceOf(applied));
        }
        instance
    }
}
