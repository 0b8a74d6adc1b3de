//! Parses with tree-sitter, and copies the tree into a flat array in one pass of a cursor.
//!
//! Nodes lie in source order, each before its children. A plain loop therefore visits any depth of
//! nesting, and looking at a parent or a child costs an array access rather than a call into C.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::str::FromStr;

use super::TooComplex;
use super::facts::SyntaxError;
use super::lines::Lines;

/// Syntax errors reported for one file. Later ones mostly follow from the first.
const MAX_ERRORS: usize = 10;

/// The parser reports its progress every 100 steps, and real code needs under one step a byte.
const BYTES_PER_PROGRESS_REPORT: usize = 10;
const FREE_PROGRESS_REPORTS: usize = 1000;

/// The node kinds that an extractor tells apart. A token is spelt in quotes, as `'async'`.
pub(super) trait Kind: Copy + Eq + FromStr {
    /// Stands for every named node that has no variant.
    const OTHER: Self;
    const COMMENT: Self;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
#[allow(clippy::enum_variant_names, reason = "the grammars choose the names")]
pub(super) enum Field {
    Alias,
    Alternative,
    Argument,
    Arguments,
    Attribute,
    Body,
    Bounds,
    Condition,
    Consequence,
    Constraint,
    Constructor,
    Declaration,
    DefaultType,
    Definition,
    Element,
    Field,
    Function,
    Index,
    Key,
    Kind,
    Left,
    Length,
    List,
    Macro,
    Module,
    ModuleName,
    Name,
    Object,
    Operand,
    Operator,
    Parameter,
    Parameters,
    Path,
    Pattern,
    Property,
    Receiver,
    Result,
    ReturnType,
    Right,
    Source,
    Subscript,
    Superclasses,
    Trait,
    Type,
    TypeArguments,
    TypeParameters,
    Value,
}

pub(super) struct Grammar<K> {
    language: tree_sitter::Language,
    /// By tree-sitter's id. Tokens that no extractor looks at are `None`, and are not copied.
    kinds: Vec<Option<K>>,
    fields: Vec<Option<Field>>,
}

impl<K: Kind> Grammar<K> {
    pub(super) fn new(language: tree_sitter::Language) -> Self {
        let kind = |id| {
            let name = language.node_kind_for_id(id)?;
            if language.node_kind_is_named(id) {
                Some(name.parse().unwrap_or(K::OTHER))
            } else {
                format!("'{name}'").parse().ok()
            }
        };
        let field = |id| language.field_name_for_id(id)?.parse().ok();
        Self {
            kinds: (0..language.node_kind_count() as u16).map(kind).collect(),
            fields: (0..=language.field_count() as u16).map(field).collect(),
            language,
        }
    }

    /// Parses `repaired`, which has the offsets of `text` and may add a final line break. The
    /// tree's nodes show `text`.
    pub(super) fn parse<'s>(
        &self,
        text: &'s str,
        repaired: &[u8],
    ) -> Result<Tree<'s, K>, TooComplex> {
        debug_assert!(matches!(repaired.get(text.len()..), Some([] | [b'\n'])));
        Ok(self.flatten(&parse_within_limit(&self.language, repaired)?, text))
    }

    fn flatten<'s>(&self, parsed: &tree_sitter::Tree, text: &'s str) -> Tree<'s, K> {
        let root = parsed.root_node();
        let has_errors = root.has_error();
        let mut tree = Tree {
            text,
            slots: Vec::with_capacity(root.descendant_count()),
            comments: Vec::new(),
            errors: Vec::new(),
        };
        let mut cursor = parsed.walk();
        let mut parent = 0;
        loop {
            let node = cursor.node();
            if has_errors && (node.is_error() || node.is_missing()) {
                tree.errors.push(node.byte_range());
            }
            // The id of an error node lies outside the table.
            match self.kinds.get(usize::from(node.kind_id())).copied().unwrap_or(Some(K::OTHER)) {
                Some(kind) if kind == K::COMMENT => tree.comments.push(node.byte_range()),
                Some(kind) => {
                    let index = tree.slots.len() as u32;
                    tree.slots.push(Slot {
                        kind,
                        field: cursor.field_id().and_then(|id| self.fields[usize::from(id.get())]),
                        is_named: node.is_named(),
                        start: node.start_byte() as u32,
                        end: node.end_byte() as u32,
                        parent,
                        after: index + 1,
                    });
                    if node.child_count() > 0 && cursor.goto_first_child() {
                        parent = index;
                        continue;
                    }
                }
                None => {}
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    if has_errors && tree.errors.is_empty() {
                        // Only a hidden token is missing, such as a statement's line break.
                        tree.errors.push(innermost_error(root).byte_range());
                    }
                    return tree;
                }
                let after = tree.slots.len() as u32;
                let finished = &mut tree.slots[parent as usize];
                finished.after = after;
                parent = finished.parent;
            }
        }
    }
}

pub(super) fn parse_within_limit(
    language: &tree_sitter::Language,
    text: &[u8],
) -> Result<tree_sitter::Tree, TooComplex> {
    thread_local!(static PARSER: RefCell<tree_sitter::Parser> = RefCell::default());

    // Counting steps rather than seconds gives the same outcome on every machine.
    let mut allowance = FREE_PROGRESS_REPORTS + text.len() / BYTES_PER_PROGRESS_REPORT;
    let mut spend = |_: &tree_sitter::ParseState| {
        allowance = allowance.saturating_sub(1);
        if allowance == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let parsed = PARSER.with_borrow_mut(|parser| {
        // This also discards what an abandoned parse left behind.
        parser.set_language(language).expect("the grammar matches the linked runtime");
        parser.parse_with_options(
            &mut |offset, _| text.get(offset..).unwrap_or_default(),
            None,
            Some(tree_sitter::ParseOptions::new().progress_callback(&mut spend)),
        )
    });
    parsed.ok_or(TooComplex)
}

pub(super) fn error_at(text: &str, start: usize, lines: &Lines) -> SyntaxError {
    let rest = text.get(start..).unwrap_or_default().trim_start();
    let near: String = rest.chars().take_while(|&c| c != '\n').take(40).collect();
    let message = match near.trim_end() {
        "" => "syntax error at the end of the file".to_owned(),
        near => format!("syntax error near `{near}`"),
    };
    SyntaxError { line: lines.at(start), message }
}

pub(super) fn innermost_error(mut node: tree_sitter::Node<'_>) -> tree_sitter::Node<'_> {
    let mut cursor = node.walk();
    while let Some(child) = node.children(&mut cursor).find(tree_sitter::Node::has_error) {
        node = child;
    }
    node
}

struct Slot<K> {
    kind: K,
    field: Option<Field>,
    is_named: bool,
    start: u32,
    end: u32,
    parent: u32,
    /// The index that follows this node's last descendant.
    after: u32,
}

pub(super) struct Tree<'s, K> {
    pub text: &'s str,
    slots: Vec<Slot<K>>,
    /// Kept apart, so that a comment is never mistaken for a node's first child.
    pub comments: Vec<Range<usize>>,
    pub errors: Vec<Range<usize>>,
}

impl<K: Kind> Tree<'_, K> {
    pub(super) fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_, K>> {
        (0..self.slots.len()).map(|index| self.node(index))
    }

    pub(super) fn node(&self, index: usize) -> Node<'_, K> {
        Node { tree: self, index }
    }

    pub(super) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whichever tree leaves less of the text unexplained.
    pub(super) fn or_better(self, other: Self) -> Self {
        let damage = |tree: &Self| tree.errors.iter().map(|error| error.len() + 1).sum::<usize>();
        if damage(&other) < damage(&self) { other } else { self }
    }

    pub(super) fn syntax_errors(&self, lines: &Lines) -> Vec<SyntaxError> {
        let mut starts: Vec<_> = self.errors.iter().map(|error| error.start).collect();
        starts.dedup_by_key(|start| lines.at(*start));
        let describe = |start| error_at(self.text, start, lines);
        starts.into_iter().take(MAX_ERRORS).map(describe).collect()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'t, K> {
    tree: &'t Tree<'t, K>,
    pub index: usize,
}

impl<K> PartialEq for Node<'_, K> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'t, K: Kind> Node<'t, K> {
    fn slot(self) -> &'t Slot<K> {
        &self.tree.slots[self.index]
    }

    pub(super) fn kind(self) -> K {
        self.slot().kind
    }

    pub(super) fn is(self, kind: K) -> bool {
        self.kind() == kind
    }

    /// Whether this node is its parent's `field`.
    pub(super) fn fills(self, field: Field) -> bool {
        self.slot().field == Some(field)
    }

    pub(super) fn start(self) -> usize {
        self.slot().start as usize
    }

    pub(super) fn end(self) -> usize {
        self.slot().end as usize
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub(super) fn text(self) -> &'t str {
        self.tree.text.get(self.range()).unwrap_or_default()
    }

    /// The root is its own parent.
    pub(super) fn parent(self) -> Self {
        self.tree.node(self.slot().parent as usize)
    }

    /// Children, with the tokens among them.
    pub(super) fn parts(self) -> impl Iterator<Item = Self> {
        let inside =
            move |index| (index < self.slot().after as usize).then(|| self.tree.node(index));
        std::iter::successors(inside(self.index + 1), move |part| {
            inside(part.slot().after as usize)
        })
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.parts().filter(|part| part.slot().is_named)
    }

    pub(super) fn first_child(self) -> Option<Self> {
        self.children().next()
    }

    pub(super) fn next_sibling(self) -> Option<Self> {
        let next = self.slot().after;
        (next < self.parent().slot().after).then(|| self.tree.node(next as usize))
    }

    pub(super) fn fields(self, field: Field) -> impl Iterator<Item = Self> {
        self.parts().filter(move |part| part.fills(field))
    }

    pub(super) fn field(self, field: Field) -> Option<Self> {
        self.fields(field).next()
    }

    /// The first child or token of this kind.
    pub(super) fn child(self, kind: K) -> Option<Self> {
        self.parts().find(|part| part.is(kind))
    }

    pub(super) fn has(self, kind: K) -> bool {
        self.child(kind).is_some()
    }

    /// The indices of this node and of everything below it.
    pub(super) fn subtree(self) -> Range<usize> {
        self.index..self.slot().after as usize
    }
}
