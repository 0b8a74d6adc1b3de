//! Builds a file's tree from the shapes of what stands in its brackets.

use std::cell::RefCell;

use super::shape::{Shape, Source};
use super::tokens::Tokenized;
use super::{Dialect, Kind, Tree, grammar};
use crate::extract::syntax::{Assembler, Grammar, Known};
use crate::extract::typescript::Node;

/// `None` unless the whole text is valid.
pub(super) fn assemble<'s>(
    dialect: Dialect,
    text: &'s str,
    repaired: &[u8],
    Tokenized { tokens, comments, guesses }: Tokenized<'_>,
) -> Option<Tree<'s>> {
    thread_local!(static KNOWN: RefCell<[Known<Kind>; 3]> = RefCell::default());

    let grammar = grammar(dialect);
    let source = Source::new(dialect, text, repaired, &tokens);
    let mut shape = Shape::default();
    source.write(&mut shape, 0..tokens.len(), 0);
    shape.text.pad(b'\n');
    let tree = Tree::rooted(Kind::Program, text, comments, tokens.len());
    let tree = KNOWN.with_borrow_mut(|known| {
        let known = &mut known[dialect as usize];
        let parsed = known.parse(grammar, shape.text.bytes())?;
        let mut assembly = Assembly { source, grammar, known, tree, spare: Vec::new() };
        assembly.graft(&mut shape, (&parsed, parsed.below_root()), None, 0)?;
        Some(assembly.tree.finished())
    })?;
    // After a wrong guess, code may have been left out as a comment or as the inside of a string.
    let is_guessed = |node: &Node| {
        matches!(node.kind(), Kind::Regex | Kind::JsxOpeningElement | Kind::JsxSelfClosingElement)
    };
    let are_guesses_right = tree.nodes().filter(is_guessed).map(Node::start).eq(guesses);
    are_guesses_right.then_some(tree)
}

struct Assembly<'a, 's> {
    source: Source<'a>,
    grammar: &'a Grammar<Kind>,
    known: &'a mut Known<Kind>,
    tree: Tree<'s>,
    /// Buffers to use again.
    spare: Vec<Shape>,
}

impl<'s> Assembler<'s> for Assembly<'_, 's> {
    type Kind = Kind;
    type Hole = usize;

    fn tree(&mut self) -> &mut Tree<'s> {
        &mut self.tree
    }

    fn stands_for(node: Node, _: &usize) -> bool {
        setting(node.kind()).is_some() && node.range().len() <= "(xx)".len()
    }

    fn fill(&mut self, hole: usize, node: Node, parent: usize) -> Option<()> {
        let (before, after) = setting(node.kind())?;
        let mut shape = self.spare.pop().unwrap_or_default();
        shape.clear();
        before.bytes().for_each(|byte| shape.text.pad(byte));
        self.source.write(&mut shape, self.source.extent(hole), hole + 1);
        let range = before.len()..shape.text.bytes().len();
        after.bytes().for_each(|byte| shape.text.pad(byte));
        let parsed = self.known.parse(self.grammar, shape.text.bytes())?;
        let part = parsed.nodes().find(|part| part.is(node.kind()) && part.range() == range)?;
        self.graft(&mut shape, (&parsed, part.subtree()), Some(node), parent)?;
        self.spare.push(shape);
        Some(())
    }
}

/// The least code around a pair of brackets that makes them a node of this kind.
fn setting(kind: Kind) -> Option<(&'static str, &'static str)> {
    Some(match kind {
        Kind::Arguments => ("x", ";"),
        Kind::FormalParameters => ("function x", "{}"),
        Kind::StatementBlock => ("do", "while(x);"),
        Kind::ParenthesizedExpression | Kind::Object => ("throw", ";"),
        Kind::ObjectPattern => ("const", "=x;"),
        Kind::SwitchBody => ("switch(x)", ""),
        Kind::ClassBody => ("class x", ""),
        Kind::InterfaceBody => ("interface x", ""),
        Kind::EnumBody => ("enum x", ""),
        Kind::NamedImports => ("import", "from'';"),
        Kind::ExportClause => ("export", ";"),
        Kind::WrappedType | Kind::ObjectType => ("type x=", ";"),
        Kind::TypeArguments => ("type x=x", ";"),
        Kind::TypeParameters => ("class x", "{}"),
        _ => return None,
    })
}
