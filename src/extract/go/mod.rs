//! Go.
//!
//! One pass over the nodes declares symbols, binds names and lists sites. `values` and `types` then
//! say what the expressions behind those sites mean. Go has one namespace for values and types, so
//! all names are in [`Space::Value`](super::model::Space::Value), and a pointer is what it points to.

mod declarations;
mod functions;
mod handlers;
mod kind;
mod locals;
mod package;
mod shapes;
mod sites;
mod type_specs;
mod types;
mod values;
mod variables;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use self::functions::MethodSet;
use self::kind::{Kind, Node};
use self::locals::Locals;
use self::package::Package;
use self::values::Mode;
use super::build::{Builder, Frames, finish};
use super::model::ExprId;
use super::syntax::{Field, Grammar, Tree};
use super::{FileFacts, SymbolId, TooComplex};
use crate::text::Lines;

static GRAMMAR: LazyLock<Grammar<Kind>> =
    LazyLock::new(|| Grammar::new(tree_sitter_go::LANGUAGE.into()));

pub(super) fn extract(text: &str) -> Result<FileFacts, TooComplex> {
    let tree = parse(text)?;
    let lines = Lines::new(text);
    let mut extractor = Extractor::new(&tree, &lines);
    for node in tree.nodes().skip(1) {
        extractor.visit(node);
    }
    extractor.list_implementations();
    let exports = extractor.exports();
    let facts = finish(extractor, exports, tree.syntax_errors(&lines));
    Ok(FileFacts { comments: tree.comments, ..facts })
}

/// The grammar wants a line break after a final type or import, which Go does not. It also wants
/// a type in `new(…)`, which takes a value too, and in `make(…)`, which may be the project's own.
/// Under another name, such a call is read as an ordinary one.
fn parse(text: &str) -> Result<Tree<'_, Kind>, TooComplex> {
    let tree = GRAMMAR.parse(text, text.as_bytes())?;
    if !tree.has_errors() {
        return Ok(tree);
    }
    let lines = Lines::new(text);
    let mut broken: Vec<_> = tree.errors.iter().map(|error| lines.at(error.start)).collect();
    broken.sort_unstable();
    let mut repaired = text.as_bytes().to_vec();
    for (at, _) in text.match_indices("new(").chain(text.match_indices("make(")) {
        if broken.binary_search(&lines.at(at)).is_ok() {
            repaired[at].make_ascii_uppercase();
        }
    }
    if !text.ends_with('\n') {
        repaired.push(b'\n');
    }
    let second = (repaired != text.as_bytes()).then(|| GRAMMAR.parse(text, &repaired));
    Ok(match second {
        Some(Ok(second)) => tree.or_better(second),
        Some(Err(_)) | None => tree,
    })
}

/// Where a node stands.
#[derive(Clone, Copy)]
struct Frame<'s> {
    /// The file, function, block, clause or statement that a declaration here belongs to.
    scope: Node<'s>,
    /// The innermost symbol.
    within: SymbolId,
    /// The function that a `return` here would leave.
    function: Option<Node<'s>>,
}

impl Frame<'_> {
    fn is_top_level(self) -> bool {
        self.scope.index == 0
    }
}

struct Extractor<'s> {
    tree: &'s Tree<'s, Kind>,
    builder: Builder<'s, Mode>,
    frames: Frames<Frame<'s>>,
    /// By node, whether a name is accounted for, and so is not a reference.
    claimed: Vec<bool>,
    locals: Locals<'s>,
    package: Package<'s>,
    /// The package's types that this file declares.
    types: FxHashMap<&'s str, SymbolId>,
    /// By the name of the receiver's type.
    method_sets: BTreeMap<&'s str, MethodSet<'s>>,
    /// Fields and the methods of interfaces, by the node of the name.
    member_symbols: FxHashMap<usize, SymbolId>,
    /// By the node of the function or type.
    type_parameters: FxHashMap<usize, Box<[ExprId]>>,
    /// The type of each `{…}`, as it is written there or in a literal around it.
    literal_types: FxHashMap<usize, Node<'s>>,
    /// By the node of a function, the first value of each of its first `return`s.
    returned: FxHashMap<usize, Vec<Node<'s>>>,
    /// The function literals that are symbols, by their node.
    handlers: FxHashMap<usize, SymbolId>,
    /// The latest constant with a value, which those that have none repeat.
    last_constant: Option<Node<'s>>,
    /// The interface and the value of each `var _ I = value`.
    assertions: Vec<(Node<'s>, Node<'s>)>,
}

impl<'s> Extractor<'s> {
    fn new(tree: &'s Tree<'s, Kind>, lines: &'s Lines) -> Self {
        let root = Frame { scope: tree.node(0), within: SymbolId::FILE, function: None };
        let mut builder = Builder::new(tree.text, lines, tree.nodes().len());
        Self {
            tree,
            package: Package::new(tree.node(0), &mut builder),
            builder,
            frames: Frames::new(root, tree.nodes().len()),
            claimed: vec![false; tree.nodes().len()],
            locals: Locals::default(),
            types: FxHashMap::default(),
            method_sets: BTreeMap::new(),
            member_symbols: FxHashMap::default(),
            type_parameters: FxHashMap::default(),
            literal_types: FxHashMap::default(),
            returned: FxHashMap::default(),
            handlers: FxHashMap::default(),
            last_constant: None,
            assertions: Vec::new(),
        }
    }

    fn visit(&mut self, node: Node<'s>) {
        self.frames.inherit(node.index, node.parent().index);
        match node.kind() {
            Kind::Identifier => self.identifier(node),
            Kind::Selector => self.reference(node),
            Kind::CallExpression | Kind::TypeConversionExpression => self.call(node),
            Kind::CompositeLiteral => self.composite_literal(node),
            Kind::LiteralValue => self.literal_value(node),

            Kind::PackageClause => self.package_clause(node),
            Kind::ImportSpec => self.import(node),
            Kind::FunctionDeclaration | Kind::MethodDeclaration => self.function(node),
            Kind::FuncLiteral => {
                let within = self.declare_handler(node).unwrap_or(self.frame(node).within);
                self.enter_function(node, within);
            }
            Kind::ReturnStatement => self.return_statement(node),
            Kind::TypeSpec | Kind::TypeAlias => self.type_spec(node),
            Kind::FieldDeclaration | Kind::MethodElem | Kind::TypeElem => self.type_member(node),
            Kind::ConstSpec | Kind::VarSpec => self.value_spec(node),

            Kind::ShortVarDeclaration | Kind::ReceiveStatement => self.short_declaration(node),
            Kind::AssignmentStatement => _ = self.assignment(node),
            Kind::RangeClause => self.range_clause(node),
            Kind::TypeCase | Kind::DefaultCase => self.switch_clause(node),
            // A function's body is in the scope of its parameters.
            Kind::Block if node.fills(Field::Body) && !node.parent().is(Kind::ForStatement) => {}
            Kind::Block | Kind::ForStatement | Kind::TypeSwitchStatement | Kind::Branch => {
                self.open_scope(node);
            }
            _ => {}
        }
    }

    fn open_scope(&mut self, scope: Node<'s>) {
        self.frames.set(scope.index, Frame { scope, ..self.frame(scope) });
    }

    fn frame(&self, node: Node<'s>) -> Frame<'s> {
        self.frames.of(node.index)
    }

    fn claim(&mut self, node: Node<'s>) {
        self.claimed[node.index] = true;
    }
}
