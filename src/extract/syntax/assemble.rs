//! Builds a file's tree from the trees of its parts, and parses each shape of part only once.
//!
//! Parsing is the largest part of an index's cost, and most code differs from earlier code only in
//! its wording. A shape is a part without that wording, and with holes for the parts inside it.
//! Every shape is parsed on its own, so a tree never depends on what was parsed before it.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Abridged, Grammar, Kind, Node, Slot, Tree};

/// Longer shapes rarely come again.
const MAX_KNOWN_BYTES: usize = 160;
/// Bounds the memory that a thread's known shapes take.
const MAX_KNOWN_SHAPES: usize = 10_000;

pub(in crate::extract) struct Shape<H> {
    pub text: Abridged,
    /// Each with the offset of the text that takes its place.
    holes: Vec<(usize, H)>,
}

impl<H> Default for Shape<H> {
    fn default() -> Self {
        Self { text: Abridged::default(), holes: Vec::new() }
    }
}

impl<H> Shape<H> {
    pub(in crate::extract) fn clear(&mut self) {
        self.text.clear();
        self.holes.clear();
    }

    /// Appends `spelling` in place of a part of the file.
    pub(in crate::extract) fn add_hole<const N: usize>(
        &mut self,
        hole: H,
        spelling: &[u8; N],
        range: Range<usize>,
    ) {
        self.holes.push((self.text.bytes().len(), hole));
        self.text.stand_in(spelling, range);
    }
}

/// The trees of the shapes that one thread has parsed with one grammar.
pub(in crate::extract) struct Known<K>(FxHashMap<Box<[u8]>, Rc<Tree<'static, K>>>);

impl<K> Default for Known<K> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Kind> Known<K> {
    /// `None` if the shape is not valid.
    pub(in crate::extract) fn parse(
        &mut self,
        grammar: &Grammar<K>,
        shape: &[u8],
    ) -> Option<Rc<Tree<'static, K>>> {
        if let Some(tree) = self.0.get(shape) {
            return Some(Rc::clone(tree));
        }
        let tree = Rc::new(grammar.parse_bytes(shape).ok().filter(|tree| !tree.has_errors())?);
        if shape.len() <= MAX_KNOWN_BYTES {
            if self.0.len() == MAX_KNOWN_SHAPES {
                self.0.clear();
            }
            self.0.insert(shape.into(), Rc::clone(&tree));
        }
        Some(tree)
    }
}

/// A language's way to cut a file. It recurses once for each level of holes, so it must limit those.
///
/// `None` means that the grammar disagrees with the cut, as it does if the file has an error.
pub(in crate::extract) trait Assembler<'s> {
    type Kind: Kind;
    type Hole;

    fn tree(&mut self) -> &mut Tree<'s, Self::Kind>;

    /// Whether the grammar took `node`, which starts where `hole` does, for what belongs there.
    fn stands_for(node: Node<'_, Self::Kind>, hole: &Self::Hole) -> bool;

    /// Adds what belongs in the place of `node`.
    fn fill(&mut self, hole: Self::Hole, node: Node<'_, Self::Kind>, parent: usize) -> Option<()>;

    /// Adds a run of whole subtrees from the tree of `shape`, with its holes filled. The first node
    /// gets the field that `role` has.
    fn graft(
        &mut self,
        shape: &mut Shape<Self::Hole>,
        (parsed, nodes): (&Tree<'_, Self::Kind>, Range<usize>),
        role: Option<Node<'_, Self::Kind>>,
        parent: usize,
    ) -> Option<()> {
        let comments = parsed.comments.iter().map(|comment| shape.text.restore(comment.clone()));
        self.tree().comments.extend(comments);
        let mut holes = shape.holes.drain(..).peekable();
        // The latest node that was added, by its index in each of the two trees.
        let mut in_shape = parsed.slots.get(nodes.start).map_or(0, |first| first.parent);
        let mut in_file = parent as u32;
        let mut index = nodes.start;
        while index < nodes.end {
            let (node, slot) = (parsed.node(index), parsed.slots[index]);
            while in_shape > slot.parent {
                in_shape = parsed.slots[in_shape as usize].parent;
                in_file = self.tree().slots[in_file as usize].parent;
            }
            if let Some((_, hole)) =
                holes.next_if(|(at, hole)| *at == node.start() && Self::stands_for(node, hole))
            {
                self.fill(hole, node, in_file as usize)?;
                index = slot.after as usize;
                continue;
            }
            let Range { start, end } = shape.text.restore(node.range());
            let field = role.filter(|_| index == nodes.start).unwrap_or(node).slot().field;
            let slots = &mut self.tree().slots;
            let place = slots.len() as u32;
            slots.push(Slot {
                field,
                start: start as u32,
                end: end as u32,
                parent: in_file,
                after: place + 1,
                ..slot
            });
            (in_shape, in_file) = (index as u32, place);
            index += 1;
        }
        holes.next().is_none().then_some(())
    }
}

impl<'s, K: Kind> Tree<'s, K> {
    /// A root to graft on, with room for the nodes of so many `tokens`.
    pub(in crate::extract) fn rooted(
        kind: K,
        text: &'s str,
        comments: Vec<Range<usize>>,
        tokens: usize,
    ) -> Self {
        let mut slots = Vec::with_capacity(tokens + tokens / 4);
        let end = text.len() as u32;
        slots.push(Slot { kind, field: None, is_named: true, start: 0, end, parent: 0, after: 1 });
        Self { text, slots, comments, errors: Vec::new() }
    }

    /// Makes the tree ready for use after the last graft.
    pub(in crate::extract) fn finished(mut self) -> Self {
        for index in (1..self.slots.len()).rev() {
            let Slot { parent, after, .. } = self.slots[index];
            let parent = &mut self.slots[parent as usize];
            parent.after = parent.after.max(after);
        }
        self.comments.sort_by_key(|comment| comment.start);
        self
    }

    /// All nodes but the root.
    pub(in crate::extract) fn below_root(&self) -> Range<usize> {
        1..self.slots.len()
    }
}
