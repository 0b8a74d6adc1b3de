//! What a list, set, tuple or dictionary holds: what is written in it, or else what is put into it.

use super::kind::{Kind, Node};
use super::lower::{MAX_ARGUMENTS, MAX_SAMPLES};
use super::{Extractor, Frame};
use crate::extract::model::ExprId;
use crate::extract::syntax::Field;

/// A variable or a field, by the node of its function or class and by its text.
pub(super) type Holder<'s> = (Option<usize>, &'s str);

impl<'s> Extractor<'s> {
    /// Notes `items.append(value)` and `items.add(value)`.
    pub(super) fn note_appended(&mut self, call: Node<'s>, callee: Node<'s>) {
        if matches!(callee.last_word(), "append" | "add")
            && let Some(collection) = callee.field(Field::Object)
        {
            let value = self.value_of(call.arguments().next());
            self.note_content(self.frame(call), collection, value);
        }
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

    /// Lowers a display or a comprehension.
    pub(super) fn lower_collection(&mut self, node: Node<'s>) -> ExprId {
        if let Some(filled) = self.lower_filled(node) {
            return filled;
        }
        let first = node.first_child();
        match node.kind() {
            Kind::Tuple if node.children().take(MAX_ARGUMENTS).all(Node::is_positional) => {
                let items: Vec<_> =
                    node.children().take(MAX_ARGUMENTS).map(|it| self.value(it)).collect();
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
                let keys = self.any_of(pairs().filter_map(|pair| pair.field(Field::Key)));
                let values = self.any_of(pairs().filter_map(|pair| pair.field(Field::Value)));
                self.collection("dict", vec![keys, values])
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
            let value = self.value(node);
            if node.is(Kind::ListSplat) { self.element_of(value) } else { value }
        };
        let items = items.take(MAX_SAMPLES).map(item).collect();
        let item = self.builder.exprs.either(items);
        self.collection(class, vec![item])
    }

    /// An instance of a generic class of the prelude, unless nothing is known of what it holds.
    pub(super) fn collection(&mut self, class: &'static str, holds: Vec<ExprId>) -> ExprId {
        if is_unknown(&holds) { ExprId::UNKNOWN } else { self.builder.exprs.builtin(class, holds) }
    }
}

fn is_unknown(values: &[ExprId]) -> bool {
    values.iter().all(|&value| value == ExprId::UNKNOWN)
}
