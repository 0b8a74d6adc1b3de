//! A syntax tree in a flat array.
//!
//! Nodes lie in source order, each before its children. A plain loop therefore visits any depth of
//! nesting, and looking at a parent or a child costs an array access rather than a call into C.

use std::ops::Range;

use super::{Field, Kind, error_at};
use crate::extract::facts::SyntaxError;
use crate::text::Lines;

/// Syntax errors reported for one file. Later ones mostly follow from the first.
const MAX_ERRORS: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Slot<K> {
    pub kind: K,
    pub field: Option<Field>,
    pub is_named: bool,
    pub start: u32,
    pub end: u32,
    pub parent: u32,
    /// The index that follows this node's last descendant.
    pub after: u32,
}

pub(in crate::extract) struct Tree<'s, K> {
    pub text: &'s str,
    pub(super) slots: Vec<Slot<K>>,
    /// Kept apart, so that a comment is never mistaken for a node's first child.
    pub comments: Vec<Range<usize>>,
    pub errors: Vec<Range<usize>>,
}

impl<K: Kind> Tree<'_, K> {
    pub(in crate::extract) fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_, K>> {
        (0..self.slots.len()).map(|index| self.node(index))
    }

    pub(in crate::extract) fn node(&self, index: usize) -> Node<'_, K> {
        Node { tree: self, index }
    }

    pub(in crate::extract) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whichever tree leaves less of the text unexplained.
    pub(in crate::extract) fn or_better(self, other: Self) -> Self {
        let damage = |tree: &Self| tree.errors.iter().map(|error| error.len() + 1).sum::<usize>();
        if damage(&other) < damage(&self) { other } else { self }
    }

    pub(in crate::extract) fn syntax_errors(&self, lines: &Lines) -> Vec<SyntaxError> {
        let mut starts: Vec<_> = self.errors.iter().map(|error| error.start).collect();
        starts.dedup_by_key(|start| lines.at(*start));
        let describe = |start| error_at(self.text, start, lines);
        starts.into_iter().take(MAX_ERRORS).map(describe).collect()
    }
}

#[derive(Clone, Copy)]
pub(in crate::extract) struct Node<'t, K> {
    tree: &'t Tree<'t, K>,
    pub index: usize,
}

impl<K> PartialEq for Node<'_, K> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'t, K: Kind> Node<'t, K> {
    pub(super) fn slot(self) -> &'t Slot<K> {
        &self.tree.slots[self.index]
    }

    pub(in crate::extract) fn kind(self) -> K {
        self.slot().kind
    }

    pub(in crate::extract) fn is(self, kind: K) -> bool {
        self.kind() == kind
    }

    /// Whether this node is its parent's `field`.
    pub(in crate::extract) fn fills(self, field: Field) -> bool {
        self.slot().field == Some(field)
    }

    pub(in crate::extract) fn start(self) -> usize {
        self.slot().start as usize
    }

    pub(in crate::extract) fn end(self) -> usize {
        self.slot().end as usize
    }

    pub(in crate::extract) fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub(in crate::extract) fn text(self) -> &'t str {
        self.tree.text.get(self.range()).unwrap_or_default()
    }

    /// The root is its own parent.
    pub(in crate::extract) fn parent(self) -> Self {
        self.tree.node(self.slot().parent as usize)
    }

    /// Children, with the tokens among them.
    pub(in crate::extract) fn parts(self) -> impl Iterator<Item = Self> {
        let inside =
            move |index| (index < self.slot().after as usize).then(|| self.tree.node(index));
        std::iter::successors(inside(self.index + 1), move |part| {
            inside(part.slot().after as usize)
        })
    }

    pub(in crate::extract) fn children(self) -> impl Iterator<Item = Self> {
        self.parts().filter(|part| part.slot().is_named)
    }

    pub(in crate::extract) fn first_child(self) -> Option<Self> {
        self.children().next()
    }

    pub(in crate::extract) fn next_sibling(self) -> Option<Self> {
        let next = self.slot().after;
        (next < self.parent().slot().after).then(|| self.tree.node(next as usize))
    }

    pub(in crate::extract) fn fields(self, field: Field) -> impl Iterator<Item = Self> {
        self.parts().filter(move |part| part.fills(field))
    }

    pub(in crate::extract) fn field(self, field: Field) -> Option<Self> {
        self.fields(field).next()
    }

    /// The first child or token of this kind.
    pub(in crate::extract) fn child(self, kind: K) -> Option<Self> {
        self.parts().find(|part| part.is(kind))
    }

    pub(in crate::extract) fn has(self, kind: K) -> bool {
        self.child(kind).is_some()
    }

    /// The indices of this node and of everything below it.
    pub(in crate::extract) fn subtree(self) -> Range<usize> {
        self.index..self.slot().after as usize
    }
}
