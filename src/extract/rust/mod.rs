//! Rust.
//!
//! One pass over the nodes declares symbols, binds names and lists sites. `lower` then says what
//! the expressions behind those sites mean. References and pointers are looked through, as method
//! calls do, and both sides of a `#[cfg]` are read.

mod data;
mod declarations;
mod functions;
mod generics;
mod impls;
mod kind;
mod lower;
mod macros;
mod modules;
mod names;
mod paths;
mod patterns;
mod sites;
mod spelt;
mod types;
mod uses;

use rustc_hash::FxHashMap;

use self::impls::Impls;
use self::kind::{Kind, Node};
use self::lower::Mode;
use self::names::Names;
use self::uses::Use;
use super::build::{Builder, Frames, ScopeId, ScopeKind, finish};
use super::model::ExprId;
use super::syntax::Tree;
use super::{FileFacts, SymbolId, TooComplex};
use crate::text::Lines;

pub(super) fn extract(text: &str) -> Result<FileFacts, TooComplex> {
    let tree = macros::parse(text)?;
    let lines = Lines::new(text);
    let mut extractor = Extractor::new(&tree, &lines);
    extractor.document_file();
    let mut next = 1;
    while next < tree.nodes().len() {
        next = extractor.visit(tree.node(next));
    }
    extractor.list_imports();
    let exports = extractor.exports();
    let facts = finish(extractor, exports, tree.syntax_errors(&lines));
    Ok(FileFacts { comments: tree.comments, ..facts })
}

/// Where a node stands.
#[derive(Clone, Copy)]
struct Frame<'s> {
    scope: ScopeId,
    /// The innermost symbol, which is the parent of what is declared here.
    within: SymbolId,
    /// The innermost `mod`, or else the file.
    module: Node<'s>,
    /// The impl, trait or type that `Self` refers to.
    container: Option<Node<'s>>,
    /// The closure that a `return` here would leave.
    closure: Option<Node<'s>>,
    /// Inside a pattern, the offset from which its variables can be read.
    binds_from: Option<usize>,
}

struct Extractor<'s> {
    tree: &'s Tree<'s, Kind>,
    builder: Builder<'s, Mode>,
    frames: Frames<Frame<'s>>,
    /// By node, whether a name is accounted for, and so is not a reference.
    claimed: Vec<bool>,
    names: Names<'s>,
    uses: Vec<Use<'s>>,
    impls: Impls<'s>,
    /// By node, the first of the attributes before it.
    attributes: FxHashMap<usize, Node<'s>>,
    /// By the node of an item or a type parameter, the expression that stands for it.
    declared: FxHashMap<usize, ExprId>,
    /// By the node of a type parameter, the bounds that `where` clauses give it.
    bounds: FxHashMap<usize, Vec<Node<'s>>>,
    /// By the node of a closure, what its first `return` gives.
    returned: FxHashMap<usize, Node<'s>>,
}

impl<'s> Extractor<'s> {
    fn new(tree: &'s Tree<'s, Kind>, lines: &'s Lines) -> Self {
        let root = Frame {
            scope: ScopeId::MODULE,
            within: SymbolId::FILE,
            module: tree.node(0),
            container: None,
            closure: None,
            binds_from: None,
        };
        Self {
            tree,
            builder: Builder::new(tree.text, lines, tree.nodes().len()),
            frames: Frames::new(root, tree.nodes().len()),
            claimed: vec![false; tree.nodes().len()],
            names: Names::default(),
            uses: Vec::new(),
            impls: Impls::default(),
            attributes: FxHashMap::default(),
            declared: FxHashMap::default(),
            bounds: FxHashMap::default(),
            returned: FxHashMap::default(),
        }
    }

    /// Returns the index of the node to visit next.
    fn visit(&mut self, node: Node<'s>) -> usize {
        self.frames.inherit(node.index, node.parent().index);
        match node.kind() {
            Kind::AttributeItem => {
                self.attribute(node);
                self.attribute_paths(node);
            }
            Kind::UseDeclaration => self.use_declaration(node),
            Kind::ExternCrateDeclaration => self.extern_crate(node),
            Kind::MacroDefinition => _ = self.macro_definition(node),
            Kind::Opaque if node.parent().is(Kind::MacroInvocation) => {
                self.spell_tokens(node, self.frame(node).within);
            }
            Kind::String => self.format_names(node),
            Kind::Lifetime | Kind::Opaque | Kind::VisibilityModifier => {}
            _ => {
                self.enter(node);
                return node.index + 1;
            }
        }
        node.subtree().end
    }

    /// Visits a node that has code below it. One that lacks a part is read as far as it goes.
    fn enter(&mut self, node: Node<'s>) -> Option<()> {
        match node.kind() {
            Kind::Identifier
            | Kind::TypeIdentifier
            | Kind::ScopedIdentifier
            | Kind::ScopedTypeIdentifier => self.name(node),
            Kind::CallExpression | Kind::StructExpression | Kind::MacroInvocation => {
                self.call(node)
            }

            Kind::ModItem => self.module(node)?,
            Kind::Function => self.function(node)?,
            Kind::StructItem | Kind::EnumItem => self.data_type(node)?,
            Kind::EnumVariant => self.variant(node)?,
            Kind::ConstItem | Kind::StaticItem => self.constant(node)?,
            Kind::TypeItem | Kind::AssociatedType => self.type_alias(node)?,
            Kind::TraitItem => self.trait_item(node)?,
            Kind::ImplItem => self.impl_item(node)?,
            Kind::TypeParameter => self.type_parameter(node)?,
            Kind::WherePredicate => self.where_predicate(node)?,

            Kind::Block | Kind::MatchArm => _ = self.open_scope(node),
            Kind::ClosureExpression => self.closure(node),
            Kind::ReturnExpression => self.return_expression(node)?,
            Kind::SelfParameter => self.bind_variable(node, "self", node.end()),
            Kind::Parameter => self.parameter(node)?,
            Kind::LetDeclaration | Kind::LetCondition => self.let_pattern(node)?,
            Kind::MatchPattern => self.arm_pattern(node)?,
            Kind::IfExpression | Kind::WhileExpression => self.branch(node)?,
            Kind::ForExpression => self.for_loop(node)?,
            _ => {}
        }
        Some(())
    }

    /// Gives `node` a scope of its own, and returns its frame.
    fn open_scope(&mut self, node: Node<'s>) -> Frame<'s> {
        let frame = self.inner_frame(node);
        self.frames.set(node.index, frame);
        frame
    }

    /// The frame of `node` with a new scope.
    fn inner_frame(&mut self, node: Node<'s>) -> Frame<'s> {
        let frame = self.frame(node);
        let scope = self.builder.scopes.open(frame.scope, ScopeKind::Block);
        Frame { scope, binds_from: None, ..frame }
    }

    fn frame(&self, node: Node<'s>) -> Frame<'s> {
        self.frames.of(node.index)
    }

    fn claim(&mut self, node: Node<'s>) {
        self.claimed[node.index] = true;
    }
}
