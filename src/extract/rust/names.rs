//! Which item or variable a bare name means.
//!
//! An item holds throughout its scope, and a variable from its `let` until another hides it. A
//! module does not see the names around it, with the exception of macros.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Extractor;
use super::kind::{Node, is_capitalized};
use crate::extract::SymbolId;
use crate::extract::build::{ScopeId, ScopeKind};
use crate::extract::model::{Entry, Expr, ExprId, Object, Space, Table};

/// Further definitions of one name, each under another `#[cfg]`, are not targets.
const MAX_TWINS: usize = 8;
/// How many of the globs before it may supply the first name of a glob's own path.
const MAX_EARLIER_GLOBS: usize = 8;

#[derive(Default)]
pub(super) struct Names<'s> {
    scopes: FxHashMap<ScopeId, Namespace<'s>>,
    /// Each with the offset from which it holds, in that order. The same goes for `macros`.
    variables: FxHashMap<(ScopeId, &'s str), Vec<(usize, ExprId)>>,
    macros: FxHashMap<(ScopeId, &'s str), Vec<(usize, ExprId)>>,
    /// The types, traits and modules that the file itself declares.
    pub types: FxHashMap<(ScopeId, &'s str), (Node<'s>, Option<SymbolId>)>,
    /// By the scope of a `use`, the first name in the path of what it binds.
    pub origins: FxHashMap<(ScopeId, &'s str), &'s str>,
    /// What the names that nothing in the file binds have been lowered to, by module.
    unbound: FxHashMap<(ScopeId, &'s str, Space), ExprId>,
}

#[derive(Default)]
struct Namespace<'s> {
    items: BTreeMap<(&'s str, Space), Binding>,
    globs: Vec<Glob>,
    /// The object that has the names of all the globs.
    globbed: Option<ExprId>,
}

#[derive(Default)]
struct Binding {
    values: Vec<ExprId>,
    is_public: bool,
}

struct Glob {
    source: ExprId,
    is_public: bool,
}

impl<'s> Names<'s> {
    pub(super) fn bind_item(
        &mut self,
        scope: ScopeId,
        name: &'s str,
        space: Space,
        value: ExprId,
        is_public: bool,
    ) {
        let binding = self.scopes.entry(scope).or_default().items.entry((name, space)).or_default();
        binding.is_public |= is_public;
        if binding.values.len() < MAX_TWINS {
            binding.values.push(value);
        }
    }

    pub(super) fn bind_glob(&mut self, scope: ScopeId, source: ExprId, is_public: bool) {
        self.scopes.entry(scope).or_default().globs.push(Glob { source, is_public });
    }

    pub(super) fn bind_variable(
        &mut self,
        scope: ScopeId,
        name: &'s str,
        from: usize,
        value: ExprId,
    ) {
        self.variables.entry((scope, name)).or_default().push((from, value));
    }

    pub(super) fn bind_macro(&mut self, scope: ScopeId, name: &'s str, from: usize, value: ExprId) {
        self.macros.entry((scope, name)).or_default().push((from, value));
    }

    /// What exactly this scope binds as an item.
    pub(super) fn item(&self, scope: ScopeId, name: &'s str, space: Space) -> Option<&[ExprId]> {
        Some(&self.scopes.get(&scope)?.items.get(&(name, space))?.values)
    }

    /// The sources of the first globs of a scope, as far as they have been bound.
    pub(super) fn earlier_globs(&self, scope: ScopeId) -> Vec<ExprId> {
        let globs = self.scopes.get(&scope).into_iter().flat_map(|namespace| &namespace.globs);
        globs.take(MAX_EARLIER_GLOBS).map(|glob| glob.source).collect()
    }
}

impl<'s> Extractor<'s> {
    /// What `name` means where `node` stands.
    pub(super) fn read(&mut self, node: Node<'s>, name: &'s str, space: Space) -> ExprId {
        self.read_in(self.frame(node).scope, name, space, node.start(), None)
    }

    /// `own_globs`, if given, are searched in place of the globs of `scope`.
    pub(super) fn read_in(
        &mut self,
        scope: ScopeId,
        name: &'s str,
        space: Space,
        at: usize,
        own_globs: Option<&[ExprId]>,
    ) -> ExprId {
        let mut with_globs = Vec::new();
        let mut found = None;
        let mut last = scope;
        for scope in self.builder.scopes.chain(scope) {
            last = scope;
            let variables =
                self.names.variables.get(&(scope, name)).filter(|_| space == Space::Value);
            found = (variables.and_then(|variables| latest(variables, at)).map(|only| vec![only]))
                .or_else(|| self.names.item(scope, name, space).map(Vec::from));
            if found.is_some() {
                break;
            }
            if self.names.scopes.get(&scope).is_some_and(|names| !names.globs.is_empty()) {
                with_globs.push(scope);
            }
            if self.builder.scopes.kind(scope) == ScopeKind::Module {
                break;
            }
        }
        let is_shared =
            found.is_none() && own_globs.is_none() && with_globs.iter().all(|&it| it == last);
        if is_shared && let Some(&known) = self.names.unbound.get(&(last, name, space)) {
            return known;
        }
        let mut meaning = match found {
            Some(values) => self.builder.exprs.either(values),
            None => self.outside(name, space),
        };
        for outer in with_globs.into_iter().rev() {
            let object = match own_globs {
                Some(globs) if outer == scope => self.namespace(Table::default(), globs.to_vec()),
                _ => self.globbed(outer),
            };
            let name = self.builder.exprs.name(name);
            meaning =
                self.builder.exprs.add(Expr::MemberOr { object, name, space, otherwise: meaning });
        }
        if is_shared {
            self.names.unbound.insert((last, name, space), meaning);
        }
        meaning
    }

    /// Another crate of the project, or else something of the prelude.
    pub(super) fn outside(&mut self, name: &'s str, space: Space) -> ExprId {
        let global = Expr::Global { name: self.builder.exprs.name(name), space };
        let global = self.builder.exprs.add(global);
        if space == Space::Value || is_capitalized(name) {
            return global;
        }
        let library = self.builder.module(name);
        self.builder.exprs.add(Expr::Prefer(library, global))
    }

    /// The `macro_rules!` of this name that is in force where `node` stands.
    pub(super) fn read_macro(&self, node: Node<'s>, name: &'s str) -> Option<ExprId> {
        let mut scopes = self.builder.scopes.chain(self.frame(node).scope);
        scopes.find_map(|scope| latest(self.names.macros.get(&(scope, name))?, node.start()))
    }

    /// An object with all that the globs of `scope` bring in.
    pub(super) fn globbed(&mut self, scope: ScopeId) -> ExprId {
        let names = self.names.scopes.entry(scope).or_default();
        names.globbed.unwrap_or_else(|| {
            let sources = self.glob_sources(scope, false);
            let globbed = self.namespace(Table::default(), sources);
            *self.names.scopes.entry(scope).or_default().globbed.insert(globbed)
        })
    }

    pub(super) fn glob_sources(&self, scope: ScopeId, only_public: bool) -> Vec<ExprId> {
        let globs = self.names.scopes.get(&scope).into_iter().flat_map(|names| &names.globs);
        globs.filter(|glob| glob.is_public || !only_public).map(|glob| glob.source).collect()
    }

    pub(super) fn items(&mut self, scope: ScopeId, only_public: bool) -> Vec<Entry> {
        let exprs = &mut self.builder.exprs;
        let items = self.names.scopes.get(&scope).into_iter().flat_map(|names| &names.items);
        items
            .filter(|(_, binding)| binding.is_public || !only_public)
            .map(|(&(name, space), binding)| Entry {
                name: exprs.name(name),
                space,
                value: exprs.either(binding.values.clone()),
            })
            .collect()
    }

    pub(super) fn namespace(&mut self, members: Table, spreads: Vec<ExprId>) -> ExprId {
        let object = Object { members, spreads: spreads.into(), is_namespace: true };
        self.builder.exprs.add(Expr::Object(Box::new(object)))
    }
}

fn latest(bindings: &[(usize, ExprId)], at: usize) -> Option<ExprId> {
    let (_, value) = bindings[..bindings.partition_point(|&(from, _)| from <= at)].last()?;
    Some(*value)
}
