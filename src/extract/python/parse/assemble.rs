//! Builds a file's tree from the trees of its [shapes](super::shape), and parses each shape once.
//!
//! Parsing is the largest part of an index's cost, and most code has the shape of earlier code.
//! Every shape is parsed on its own, so a tree never depends on what was parsed before it.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::GRAMMAR;
use super::layout::Layout;
use super::shape::{Hole, Shape};
use crate::extract::python::kind::{Kind, Node};
use crate::extract::syntax::{Field, Tree};

/// Longer shapes rarely come again.
const MAX_KNOWN_BYTES: usize = 160;
/// Bounds the memory that each thread's known shapes take. The common ones come early.
const MAX_KNOWN_SHAPES: usize = 10_000;

type Known = FxHashMap<Box<[u8]>, Rc<Tree<'static, Kind>>>;

/// `None` unless the whole text is valid.
pub(super) fn assemble(text: &str) -> Option<Tree<'_, Kind>> {
    thread_local!(static KNOWN: RefCell<Known> = RefCell::default());

    let mut layout = Layout::of(text)?;
    let tree = Tree::new(text, std::mem::take(&mut layout.comments), layout.tokens.len());
    KNOWN.with_borrow_mut(|known| {
        let mut assembler =
            Assembler { layout: &layout, known, tree, spare: Vec::new(), places: Vec::new() };
        assembler.add_block(0..layout.lines.len(), 0)?;
        Some(assembler.tree.closed())
    })
}

/// Recurses once for each block and each bracket, whose depth the layout limits.
struct Assembler<'a, 's> {
    layout: &'a Layout<'s>,
    known: &'a mut Known,
    tree: Tree<'s, Kind>,
    spare: Vec<Shape>,
    /// For each node of the shapes that are being added, its index in `tree`.
    places: Vec<usize>,
}

impl Assembler<'_, '_> {
    fn add_block(&mut self, mut lines: Range<usize>, parent: usize) -> Option<()> {
        while !lines.is_empty() {
            let mut shape = self.spare.pop().unwrap_or_default();
            shape.take_statement(self.layout, &mut lines);
            self.add_shape(shape, None, parent)?;
        }
        Some(())
    }

    /// Adds a statement, or an operand in the role of the name that it replaces.
    fn add_shape(&mut self, mut shape: Shape, role: Option<Node>, parent: usize) -> Option<()> {
        let parsed = self.parse(shape.text.bytes())?;
        // An operand was parsed as a statement.
        let wrappers = if role.is_some() { 2 } else { 1 };
        let base = self.places.len();
        self.places.resize(base + wrappers, parent);
        let mut holes = shape.holes.drain(..).peekable();
        for node in parsed.nodes().skip(wrappers) {
            let parent = self.places[base + node.parent().index];
            self.places.push(self.tree.nodes().len());
            match holes.next_if(|(at, hole)| *at == node.start() && stands_for(node, hole)) {
                Some((_, Hole::Block(lines))) => self.add_block(lines, parent)?,
                Some((_, Hole::Operand(tokens))) => {
                    let mut operand = self.spare.pop().unwrap_or_default();
                    operand.take_operand(self.layout, tokens);
                    self.add_shape(operand, Some(node), parent)?;
                }
                None => {
                    let role = role.filter(|_| node.index == wrappers).unwrap_or(node);
                    if is_target(role) && matches!(node.kind(), Kind::Call | Kind::String) {
                        return None;
                    }
                    self.tree.adopt(node, role, shape.text.restore(node.range()), parent);
                }
            }
        }
        let is_filled = holes.count() == 0;
        self.places.truncate(base);
        self.spare.push(shape);
        is_filled.then_some(())
    }

    /// `None` if the shape is not valid.
    fn parse(&mut self, shape: &[u8]) -> Option<Rc<Tree<'static, Kind>>> {
        if let Some(tree) = self.known.get(shape) {
            return Some(Rc::clone(tree));
        }
        let tree = Rc::new(GRAMMAR.parse_bytes(shape).ok().filter(|tree| !tree.has_errors())?);
        if shape.len() <= MAX_KNOWN_BYTES && self.known.len() < MAX_KNOWN_SHAPES {
            self.known.insert(shape.into(), Rc::clone(&tree));
        }
        Some(tree)
    }
}

/// Whether the grammar took the word in the place of `hole` for what belongs there.
fn stands_for(node: Node, hole: &Hole) -> bool {
    match hole {
        Hole::Block(_) => node.parent().is(Kind::Block),
        Hole::Operand(_) => {
            node.is(Kind::Identifier)
                && !node.fills(Field::Name)
                && !node.parent().is(Kind::DottedName)
        }
    }
}

fn is_target(node: Node) -> bool {
    node.fills(Field::Left)
        && matches!(node.parent().kind(), Kind::Assignment | Kind::AugmentedAssignment)
}
