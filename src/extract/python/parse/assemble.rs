//! Builds a file's tree from the shapes of its statements and operands.

use std::cell::RefCell;
use std::ops::Range;

use super::GRAMMAR;
use super::layout::Tokenized;
use super::shape::{Hole, Shape};
use crate::extract::python::kind::{Kind, Node};
use crate::extract::syntax::{Assembler, Field, Known, Tree};

/// `None` unless the whole text is valid.
pub(super) fn assemble(text: &str) -> Option<Tree<'_, Kind>> {
    thread_local!(static KNOWN: RefCell<Known<Kind>> = RefCell::default());

    let mut layout = Tokenized::of(text)?;
    let comments = std::mem::take(&mut layout.comments);
    let tree = Tree::rooted(Kind::Other, text, comments, layout.tokens.len());
    KNOWN.with_borrow_mut(|known| {
        let mut assembly = Assembly { layout: &layout, known, tree, spare: Vec::new() };
        assembly.add_block(0..layout.lines.len(), 0)?;
        Some(assembly.tree.finished())
    })
}

struct Assembly<'a, 's> {
    layout: &'a Tokenized<'s>,
    known: &'a mut Known<Kind>,
    tree: Tree<'s, Kind>,
    /// Buffers to use again.
    spare: Vec<Shape>,
}

impl Assembly<'_, '_> {
    fn add_block(&mut self, mut lines: Range<usize>, parent: usize) -> Option<()> {
        let mut shape = self.spare.pop().unwrap_or_default();
        while !lines.is_empty() {
            shape.take_statement(self.layout, &mut lines);
            let parsed = self.known.parse(&GRAMMAR, shape.text.bytes())?;
            self.graft(&mut shape, (&parsed, parsed.below_root()), None, parent)?;
        }
        self.spare.push(shape);
        Some(())
    }

    fn add_operand(&mut self, tokens: Range<usize>, role: Node, parent: usize) -> Option<()> {
        let mut shape = self.spare.pop().unwrap_or_default();
        shape.take_operand(self.layout, tokens);
        let parsed = self.known.parse(&GRAMMAR, shape.text.bytes())?;
        let statement = parsed.node(0).first_child()?;
        let operand =
            statement.first_child().filter(|it| it.is(Kind::Attribute) || !is_target(role))?;
        self.graft(&mut shape, (&parsed, operand.subtree()), Some(role), parent)?;
        self.spare.push(shape);
        Some(())
    }
}

impl<'s> Assembler<'s> for Assembly<'_, 's> {
    type Kind = Kind;
    type Hole = Hole;

    fn tree(&mut self) -> &mut Tree<'s, Kind> {
        &mut self.tree
    }

    fn stands_for(node: Node, hole: &Hole) -> bool {
        match hole {
            Hole::Block(_) => node.parent().is(Kind::Block),
            Hole::Operand(_) => node.is(Kind::Identifier) && !must_be_a_name(node),
        }
    }

    fn fill(&mut self, hole: Hole, node: Node, parent: usize) -> Option<()> {
        match hole {
            Hole::Block(lines) => self.add_block(lines, parent),
            Hole::Operand(tokens) => self.add_operand(tokens, node, parent),
        }
    }
}

fn must_be_a_name(node: Node) -> bool {
    let whole = around_patterns(node);
    let holder = whole.parent();
    node.fills(Field::Name)
        || holder.fills(Field::Parameters)
        || (holder.is(Kind::Parameter) && holder.start() == whole.start())
        || matches!(
            holder.kind(),
            Kind::DottedName | Kind::GlobalStatement | Kind::NonlocalStatement
        )
}

fn is_target(node: Node) -> bool {
    use Kind::{Assignment, AugmentedAssignment, ForInClause, ForStatement};
    let whole = around_patterns(node);
    whole.fills(Field::Left)
        && matches!(
            whole.parent().kind(),
            Assignment | AugmentedAssignment | ForInClause | ForStatement
        )
}

/// The outermost of the tuples, lists and stars that `node` is directly in, or else `node` itself.
fn around_patterns(mut node: Node) -> Node {
    while matches!(
        node.parent().kind(),
        Kind::Tuple | Kind::List | Kind::ListSplat | Kind::DictionarySplat
    ) {
        node = node.parent();
    }
    node
}
