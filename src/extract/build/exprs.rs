//! The expressions of a file while it is being extracted.

use std::borrow::Cow;
use std::iter;
use std::num::NonZeroU32;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::extract::SymbolId;
use crate::extract::model::{
    Call, Entry, Expr, ExprId, Name, Names, Object, Primitive, Space, Table,
};

/// Longer tuples are data rather than records, and keep only their first positions.
const MAX_TUPLE_POSITIONS: usize = 16;
/// A longer string is prose or data, rather than a path, a name or a tag.
const MAX_LITERAL_BYTES: usize = 200;
/// A longer list is data, rather than the routes or settings of an application.
const MAX_ITEMS: usize = 1024;

pub(super) enum Draft<M> {
    Done(Expr),
    Same(ExprId),
    Later { node: usize, mode: M },
}

struct Promise<M> {
    mode: M,
    id: ExprId,
    /// Of the same node.
    earlier: Option<NonZeroU32>,
}

pub(in crate::extract) struct Exprs<'s, M> {
    pub(super) drafts: Vec<Draft<M>>,
    /// By node, the number of its latest promise. Sites come in the order of nodes, so this beats a hash table.
    latest: Vec<Option<NonZeroU32>>,
    promises: Vec<Promise<M>>,
    pub(super) names: Names,
    name_ids: FxHashMap<Cow<'s, str>, Name>,
}

impl<'s, M: Copy + Eq> Exprs<'s, M> {
    pub(super) fn new(nodes: usize) -> Self {
        let mut drafts = Vec::with_capacity(nodes + nodes / 4);
        drafts.push(Draft::Done(Expr::Unknown));
        Self {
            drafts,
            latest: vec![None; nodes],
            promises: Vec::with_capacity(nodes * 3 / 4),
            names: Names::default(),
            name_ids: FxHashMap::with_capacity_and_hasher((nodes / 16).min(1024), FxBuildHasher),
        }
    }

    pub(in crate::extract) fn name(&mut self, text: impl Into<Cow<'s, str>>) -> Name {
        *self.name_ids.entry(text.into()).or_insert_with_key(|text| self.names.push(text))
    }

    pub(in crate::extract) fn add(&mut self, expr: Expr) -> ExprId {
        self.drafts.push(Draft::Done(expr));
        ExprId(self.drafts.len() as u32 - 1)
    }

    /// Promises the expression that lowering `node` in `mode` will give.
    pub(in crate::extract) fn later(&mut self, node: usize, mode: M) -> ExprId {
        let earlier = self.latest[node];
        let at = |number: NonZeroU32| &self.promises[number.get() as usize - 1];
        let mut made = iter::successors(earlier.map(at), |promise| promise.earlier.map(at));
        if let Some(promise) = made.find(|promise| promise.mode == mode) {
            return promise.id;
        }
        let id = ExprId(self.drafts.len() as u32);
        self.drafts.push(Draft::Later { node, mode });
        self.promises.push(Promise { mode, id, earlier });
        self.latest[node] = NonZeroU32::new(self.promises.len() as u32);
        id
    }

    pub(in crate::extract) fn declared(
        &mut self,
        symbol: Option<SymbolId>,
        value: ExprId,
    ) -> ExprId {
        self.add(Expr::Declared { symbol, value })
    }

    pub(in crate::extract) fn local(&mut self, value: ExprId) -> ExprId {
        self.add(Expr::Local(value))
    }

    pub(in crate::extract) fn given(
        &mut self,
        function: ExprId,
        position: Option<u32>,
        name: &'s str,
        value: ExprId,
    ) -> ExprId {
        let name = self.name(name);
        self.add(Expr::Given { function, position, name, value })
    }

    pub(in crate::extract) fn primitive(&mut self, kind: Primitive) -> ExprId {
        self.add(Expr::Primitive { kind, literal: None })
    }

    /// `text` is without quotes.
    pub(in crate::extract) fn literal(
        &mut self,
        kind: Primitive,
        text: impl Into<Cow<'s, str>>,
    ) -> ExprId {
        let text = text.into();
        let is_short = text.len() <= MAX_LITERAL_BYTES && !text.contains('\n');
        let literal = is_short.then(|| self.name(text));
        self.add(Expr::Primitive { kind, literal })
    }

    pub(in crate::extract) fn typed(&mut self, annotation: ExprId, value: ExprId) -> ExprId {
        if value == ExprId::UNKNOWN {
            annotation
        } else {
            self.add(Expr::Typed { annotation, value })
        }
    }

    /// `value` as the first content of what may be given another.
    pub(in crate::extract) fn changeable(&mut self, value: ExprId) -> ExprId {
        self.typed(ExprId::UNKNOWN, value)
    }

    /// An object with these members. Of two with one name, the later counts.
    pub(in crate::extract) fn record(
        &mut self,
        members: Vec<(&'s str, ExprId)>,
        spreads: Vec<ExprId>,
    ) -> ExprId {
        let members = self.keywords(members);
        self.add(Expr::Object(Box::new(Object {
            members,
            spreads: spreads.into(),
            is_namespace: false,
        })))
    }

    pub(in crate::extract) fn keywords(&mut self, members: Vec<(&'s str, ExprId)>) -> Table {
        let entry = |(name, value)| Entry { name: self.name(name), space: Space::Value, value };
        let entries = members.into_iter().rev().map(entry).collect();
        self.table(entries)
    }

    pub(in crate::extract) fn call(&mut self, callee: ExprId, arguments: Vec<ExprId>) -> ExprId {
        self.add(Expr::Call(Box::new(Call {
            callee,
            arguments: arguments.into(),
            ..Call::default()
        })))
    }

    pub(in crate::extract) fn items(&mut self, items: Vec<ExprId>) -> ExprId {
        if items.len() > MAX_ITEMS { ExprId::UNKNOWN } else { self.add(Expr::Items(items.into())) }
    }

    pub(in crate::extract) fn joined(&mut self, parts: Vec<ExprId>) -> ExprId {
        if parts.len() > MAX_ITEMS { ExprId::UNKNOWN } else { self.add(Expr::Joined(parts.into())) }
    }

    pub(in crate::extract) fn decorated(
        &mut self,
        value: ExprId,
        decorators: Vec<ExprId>,
    ) -> ExprId {
        if decorators.is_empty() {
            return value;
        }
        self.add(Expr::Decorated { value, decorators: decorators.into() })
    }

    pub(in crate::extract) fn either(&mut self, options: Vec<ExprId>) -> ExprId {
        self.combine(options, Expr::Either)
    }

    pub(in crate::extract) fn all(&mut self, parts: Vec<ExprId>) -> ExprId {
        self.combine(parts, Expr::All)
    }

    pub(super) fn combine(
        &mut self,
        parts: impl IntoIterator<Item = ExprId>,
        wrap: fn(Box<[ExprId]>) -> Expr,
    ) -> ExprId {
        let mut known = parts.into_iter().filter(|&part| part != ExprId::UNKNOWN).fuse();
        match (known.next(), known.next()) {
            (Some(first), Some(second)) => {
                self.add(wrap([first, second].into_iter().chain(known).collect()))
            }
            (only, _) => only.unwrap_or(ExprId::UNKNOWN),
        }
    }

    pub(in crate::extract) fn member(&mut self, object: ExprId, name: &'s str) -> ExprId {
        self.member_in(object, name, Space::Value)
    }

    pub(in crate::extract) fn member_in(
        &mut self,
        object: ExprId,
        name: impl Into<Cow<'s, str>>,
        space: Space,
    ) -> ExprId {
        let name = self.name(name);
        self.add(Expr::Member { object, name, space })
    }

    pub(in crate::extract) fn member_or(
        &mut self,
        object: ExprId,
        name: impl Into<Cow<'s, str>>,
        otherwise: ExprId,
    ) -> ExprId {
        let name = self.name(name);
        self.add(Expr::MemberOr { object, name, space: Space::Value, otherwise })
    }

    /// The result of calling `callee` with arguments that are not known.
    pub(in crate::extract) fn result_of(&mut self, callee: ExprId) -> ExprId {
        let call = Call { callee, has_more: true, ..Call::default() };
        self.add(Expr::Call(Box::new(call)))
    }

    pub(in crate::extract) fn method_result(&mut self, object: ExprId, method: &'s str) -> ExprId {
        let method = self.member(object, method);
        self.result_of(method)
    }

    /// What awaiting gives. The preludes mark their promises with the member that this reads.
    pub(in crate::extract) fn awaited(&mut self, value: ExprId) -> ExprId {
        self.member_or(value, "__awaited__", value)
    }

    pub(in crate::extract) fn apply(&mut self, generic: ExprId, arguments: Vec<ExprId>) -> ExprId {
        if arguments.is_empty() {
            return generic;
        }
        self.add(Expr::Apply { generic, arguments: arguments.into() })
    }

    /// An instance of a generic type of the prelude.
    pub(in crate::extract) fn builtin(
        &mut self,
        name: &'static str,
        arguments: Vec<ExprId>,
    ) -> ExprId {
        let name = self.name(name);
        let generic = self.add(Expr::Builtin(name));
        let applied = self.apply(generic, arguments);
        self.add(Expr::InstanceOf(applied))
    }

    /// An object that has `items` by position, and is otherwise a `sequence` of any of them.
    pub(in crate::extract) fn tuple(
        &mut self,
        sequence: &'static str,
        mut items: Vec<ExprId>,
    ) -> ExprId {
        items.truncate(MAX_TUPLE_POSITIONS);
        let by_position = items.iter().enumerate().map(|(position, &value)| Entry {
            name: self.name(position.to_string()),
            space: Space::Value,
            value,
        });
        let entries = by_position.collect();
        let members = self.table(entries);
        let element = self.either(items);
        let spreads = Box::new([self.builtin(sequence, vec![element])]);
        self.add(Expr::Object(Box::new(Object { members, spreads, is_namespace: false })))
    }

    /// Of entries with one name and space, the first is kept.
    pub(in crate::extract) fn table(&self, mut entries: Vec<Entry>) -> Table {
        entries.sort_by_key(|entry| (self.names.get(entry.name), entry.space));
        entries.dedup_by_key(|entry| (entry.name, entry.space));
        Table(entries.into())
    }
}
