//! What a list, set, tuple or dictionary holds: what is written in it, or else what is put into it.

use super::kind::{Kind, Node};
use super::lower::{MAX_ARGUMENTS, MAX_SAMPLES};
use super::{Extractor, Frame};
use crate::extract::build::ScopeId;
use crate::extract::model::ExprId;
use crate::extract::syntax::Field;

/// A larger display is data, rather than the routes or the settings of an application.
const MAX_WRITTEN_NODES: usize = 20_000;

/// A variable or a field, by the node of its function or class and by its text.
pub(super) type Holder<'s> = (Option<usize>, &'s str);

impl<'s> Extractor<'s> {
    /// Notes `items.append(value)` and `items.add(value)`.
    pub(super) fn note_appended(&mut self, call: Node<'s>, callee: Node<'s>) -> Option<()> {
        let method =
            Some(callee.last_word()).filter(|it| matches!(*it, "append" | "add" | "extend"))?;
        let (collection, argument) = (callee.field(Field::Object)?, call.arguments().next()?);
        let mut value = self.value(argument);
        if method != "extend" {
            if !argument.is_literal() {
                self.note_content(self.frame(call), collection, value);
            }
            value = self.builder.exprs.items(vec![value]);
        }
        self.lengthen(call, collection, value, method != "add" && may_hold_calls(argument))
    }

    /// Notes that `statement` adds the items `more` to a variable of the module, or if
    /// `is_built`, to one of its own function.
    pub(super) fn lengthen(
        &mut self,
        statement: Node<'s>,
        list: Node<'s>,
        more: ExprId,
        is_built: bool,
    ) -> Option<()> {
        let (frame, name) =
            (self.frame(statement), list.is(Kind::Identifier).then(|| list.text())?);
        let symbol = if frame.scope == ScopeId::MODULE {
            Some(self.reassigned_symbol(frame.scope, name).filter(|_| name != "__all__")?)
        } else if is_built
            && frame.function.is_some()
            && self.builder.scopes.binder(frame.scope, name) == Some(frame.scope)
        {
            None
        } else {
            return None;
        };
        let before = self.value(list);
        let joined = self.builder.exprs.joined(vec![before, more]);
        let value = self.builder.exprs.typed(before, joined);
        match symbol {
            Some(_) => _ = self.bind_symbol(frame, name, symbol, value, statement.end()),
            None => self.bind(frame, name, value, statement.end()),
        }
        Some(())
    }

    pub(super) fn note_content(&mut self, frame: Frame<'s>, collection: Node<'s>, value: ExprId) {
        if let Some(holder) = self.holder(frame, collection).filter(|_| value != ExprId::UNKNOWN) {
            let contents = self.contents.entry(holder).or_default();
            if contents.len() < MAX_SAMPLES {
                contents.push(value);
            }
        }
    }

    fn holder(&self, frame: Frame<'s>, node: Node<'s>) -> Option<Holder<'s>> {
        let around = match node.kind() {
            Kind::Identifier => frame.function.or(frame.class),
            Kind::Attribute if node.first_child()?.text() == frame.receiver?.name() => frame.class,
            _ => return None,
        };
        Some((around.map(|around| around.index), node.text()))
    }

    /// Lowers the `[]`, `{}` or `set()` of an assignment, if the code goes on to fill it.
    pub(super) fn lower_filled(&mut self, node: Node<'s>) -> Option<ExprId> {
        let class = match node.text() {
            "[]" | "list()" => "list",
            "set()" => "set",
            "{}" | "dict()" => "dict",
            _ => return None,
        };
        let target = node.parent().first_child().filter(|_| node.parent().is(Kind::Assignment))?;
        let contents = self.contents.get(&self.holder(self.frame(node), target)?)?.clone();
        let item = self.builder.exprs.either(contents);
        let holds = if class == "dict" { vec![ExprId::UNKNOWN, item] } else { vec![item] };
        Some(self.collection(class, holds))
    }

    /// Lowers a display or a comprehension to its type, and to what is written in it.
    pub(super) fn lower_collection(&mut self, node: Node<'s>) -> ExprId {
        let annotation = self.collection_type(node);
        let is_small = node.subtree().len() < MAX_WRITTEN_NODES;
        let written = match node.kind() {
            Kind::List | Kind::Tuple | Kind::Set if is_small => self.written_items(node),
            Kind::Dictionary if is_small => self.written_record(node),
            _ => ExprId::UNKNOWN,
        };
        self.builder.exprs.typed(annotation, written)
    }

    fn written_items(&mut self, list: Node<'s>) -> ExprId {
        let items = Vec::from_iter(list.children().map(|item| self.value(item)));
        if !list.has(Kind::ListSplat) {
            return self.builder.exprs.items(items);
        }
        let exprs = &mut self.builder.exprs;
        let part = |(item, value): (Node<'s>, _)| {
            if item.is(Kind::ListSplat) { value } else { exprs.items(vec![value]) }
        };
        let parts = list.children().zip(items).map(part).collect();
        exprs.joined(parts)
    }

    fn written_record(&mut self, dictionary: Node<'s>) -> ExprId {
        let member = |pair: Node<'s>| {
            Some((pair.field(Field::Key)?.literal()?, self.value(pair.field(Field::Value)?)))
        };
        let members = dictionary.children().filter_map(member).collect();
        self.builder.exprs.record(members, Vec::new())
    }

    fn collection_type(&mut self, node: Node<'s>) -> ExprId {
        if let Some(filled) = self.lower_filled(node) {
            return filled;
        }
        let first = node.first_child();
        match node.kind() {
            Kind::Tuple if node.children().take(MAX_ARGUMENTS).all(Node::is_positional) => {
                let items: Vec<_> =
                    node.children().take(MAX_ARGUMENTS).map(|it| self.sample(it)).collect();
                if is_unknown(&items) {
                    ExprId::UNKNOWN
                } else {
                    self.builder.exprs.tuple("tuple", items)
                }
            }
            Kind::Tuple => self.lower_display("tuple", node.children()),
            Kind::List => self.lower_display("list", node.children()),
            Kind::Set => self.lower_display("set", node.children()),
            Kind::ListComprehension => self.lower_display("list", first.into_iter()),
            Kind::SetComprehension => self.lower_display("set", first.into_iter()),
            Kind::GeneratorExpression => self.lower_display("Generator", first.into_iter()),
            Kind::Dictionary | Kind::DictionaryComprehension => {
                let pairs = || node.children().take(MAX_SAMPLES).filter(|pair| pair.is(Kind::Pair));
                let holds = [Field::Key, Field::Value].map(|side| {
                    let samples = pairs().filter_map(|pair| pair.field(side));
                    self.any_of(samples.filter(|sample| !sample.is_literal()))
                });
                self.collection("dict", holds.into())
            }
            _ => ExprId::UNKNOWN,
        }
    }

    fn lower_display(
        &mut self,
        class: &'static str,
        items: impl Iterator<Item = Node<'s>>,
    ) -> ExprId {
        let item = |node: Node<'s>| {
            let value = self.sample(node);
            if node.is(Kind::ListSplat) { self.element_of(value) } else { value }
        };
        let items = items.take(MAX_SAMPLES).map(item).collect();
        let item = self.builder.exprs.either(items);
        self.collection(class, vec![item])
    }

    /// A literal says nothing of what else its collection will come to hold.
    fn sample(&mut self, item: Node<'s>) -> ExprId {
        if item.is_literal() { ExprId::UNKNOWN } else { self.value(item) }
    }

    /// An instance of a generic class of the prelude, unless nothing is known of what it holds.
    pub(super) fn collection(&mut self, class: &'static str, holds: Vec<ExprId>) -> ExprId {
        if is_unknown(&holds) { ExprId::UNKNOWN } else { self.builder.exprs.builtin(class, holds) }
    }
}

/// Whether these items may be what calls make, as a table of routes is.
pub(super) fn may_hold_calls(items: Node<'_>) -> bool {
    items.is(Kind::Call) || items.is(Kind::List) && items.has(Kind::Call)
}

fn is_unknown(values: &[ExprId]) -> bool {
    values.iter().all(|&value| value == ExprId::UNKNOWN)
}
