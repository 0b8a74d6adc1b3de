//! TypeScript and JavaScript, with JSX, CommonJS and JSDoc types.
//!
//! One pass over the nodes declares symbols, names and sites. What they mean is lowered afterwards,
//! in [`values`] and [`types`], when every scope is complete.

mod assignments;
mod classes;
mod component;
mod functions;
mod handlers;
mod jsdoc;
mod kind;
mod literals;
mod modules;
mod namespaces;
mod narrowing;
mod parse;
mod shapes;
mod sites;
mod symbols;
mod types;
mod values;
mod variables;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use self::component::Component;
use self::kind::Kind;
use self::shapes::{Owner, Shape};
use super::build::{Builder, Frames, Lowering, ScopeId, ScopeKind, finish};
use super::model::{Expr, ExprId, SpecifierId};
use super::{FileFacts, SymbolId, TooComplex, syntax};
use crate::text::Lines;

type Tree<'s> = syntax::Tree<'s, Kind>;
type Node<'s> = syntax::Node<'s, Kind>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    TypeScript,
    Tsx,
    JavaScript,
}

pub(super) fn extract(dialect: Dialect, text: &str) -> Result<FileFacts, TooComplex> {
    extract_component(dialect, text, None)
}

pub(super) fn extract_component(
    dialect: Dialect,
    text: &str,
    component: Option<&Component<'_>>,
) -> Result<FileFacts, TooComplex> {
    let tree = parse::parse(dialect, text)?;
    let lines = Lines::new(text);
    let mut extractor = Extractor { component, ..Extractor::new(dialect, &tree, &lines) };
    extractor.document_file();
    extractor.declare_component();
    extractor.declare_documented_types();
    for node in tree.nodes() {
        extractor.frames.inherit(node.index, node.parent().index);
        if extractor.decorated.is_none_or(|(_, visited)| visited != node) {
            extractor.visit(node);
        }
    }
    extractor.merge_namespaces();
    extractor.refer_to_documented_types();
    extractor.export_component();
    let exports = extractor.module_exports();
    let facts = finish(extractor, exports, tree.syntax_errors(&lines));
    Ok(FileFacts { comments: tree.comments, ..facts })
}

/// The questions that can be asked about a node.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Value,
    /// The value that a type describes.
    Type,
    /// The declaration that a type's name stands for.
    TypeName,
    /// What the surroundings expect an expression to be.
    Expected,
    /// A call as written, before anything is made of its result.
    Call,
    /// A function's parameters and result, without what is attached to it.
    Signature,
    Returns,
    /// What a function's code returns, whatever its annotation says.
    Results,
    /// A member of an object literal, or a type parameter.
    Definition,
    /// Whatever a name in an export stands for, in either space.
    Exported,
    /// The exports of a namespace's body or of the file, as an object.
    Namespace,
    /// The JSDoc type at these offsets, as seen from the node.
    Documented(usize, usize),
    /// The declaration of the type that JSDoc names at these offsets.
    DocumentedName(usize, usize),
    /// A local of this scope that starts out as this value, and is that unless it is ever assigned.
    Local(ScopeId, ExprId),
}

/// Where a node stands. A declaration's own node has the frame of its inside.
#[derive(Clone, Copy)]
struct Frame {
    scope: ScopeId,
    /// The innermost symbol.
    within: SymbolId,
    /// The parent of what is declared here.
    owner: SymbolId,
    /// The node of the innermost function.
    function: Option<usize>,
    receiver: Receiver,
}

/// What `this` is.
#[derive(Clone, Copy)]
enum Receiver {
    Unknown,
    Of(Owner),
    Annotated(ExprId),
}

/// The maps with a `usize` key are by node.
struct Extractor<'s> {
    dialect: Dialect,
    tree: &'s Tree<'s>,
    builder: Builder<'s, Mode>,
    frames: Frames<Frame>,
    /// Names that declare something or have a site of another kind, and so are not references.
    claimed: Vec<bool>,
    /// The symbol of a declaration, and of the value that it holds.
    symbols: FxHashMap<usize, SymbolId>,
    /// The first decorator and its subject, when they are siblings. The subject is visited first.
    decorated: Option<(Node<'s>, Node<'s>)>,
    /// What each function returns, or else yields.
    results: FxHashMap<usize, Vec<ExprId>>,
    /// The type parameters that JSDoc gives a class or function.
    templates: FxHashMap<usize, Vec<ExprId>>,
    shapes: FxHashMap<usize, Shape<'s>>,
    /// Whose member a function is, or whose members an object literal lists.
    owners: FxHashMap<usize, Owner>,
    /// What gains a member when one is assigned through this variable.
    named_owners: FxHashMap<(ScopeId, &'s str), Owner>,
    exports: FxHashMap<ScopeId, Vec<modules::Export<'s>>>,
    /// The scope that a namespace's blocks share, by the scope around them and their name.
    namespaces: FxHashMap<(ScopeId, &'s str), ScopeId>,
    /// The scope of each block of a namespace, and the one that it shares.
    namespace_blocks: Vec<(ScopeId, ScopeId)>,
    /// The object literal that is assigned to `module.exports`.
    export_literal: Option<Node<'s>>,
    stars: Vec<SpecifierId>,
    /// The symbol of an `export default` that has no name of its own.
    default_export: Option<SymbolId>,
    /// The variables that are assigned after their declaration.
    reassigned: FxHashSet<(ScopeId, &'s str)>,
    /// The symbols of functions that are written inline as handlers.
    handlers: FxHashMap<usize, SymbolId>,
    /// By its offset, the symbol that a doc comment belongs to.
    commented: FxHashMap<usize, (SymbolId, Node<'s>)>,
    component: Option<&'s Component<'s>>,
    component_symbol: Option<SymbolId>,
}

impl<'s> Extractor<'s> {
    fn new(dialect: Dialect, tree: &'s Tree<'s>, lines: &'s Lines) -> Self {
        let root = Frame {
            scope: ScopeId::MODULE,
            within: SymbolId::FILE,
            owner: SymbolId::FILE,
            function: None,
            receiver: Receiver::Unknown,
        };
        Self {
            dialect,
            tree,
            builder: Builder::new(tree.text, lines, tree.nodes().len()),
            frames: Frames::new(root, tree.nodes().len()),
            claimed: vec![false; tree.nodes().len()],
            symbols: FxHashMap::default(),
            decorated: None,
            results: FxHashMap::default(),
            templates: FxHashMap::default(),
            shapes: FxHashMap::default(),
            owners: FxHashMap::default(),
            named_owners: FxHashMap::default(),
            exports: FxHashMap::default(),
            namespaces: FxHashMap::default(),
            namespace_blocks: Vec::new(),
            export_literal: None,
            stars: Vec::new(),
            default_export: None,
            reassigned: FxHashSet::default(),
            handlers: FxHashMap::default(),
            commented: FxHashMap::default(),
            component: None,
            component_symbol: None,
        }
    }

    /// Like most steps of the pass, gives up with `None` where broken code lacks a part.
    fn visit(&mut self, node: Node<'s>) -> Option<()> {
        match node.kind() {
            Kind::Identifier
            | Kind::ShorthandPropertyIdentifier
            | Kind::TypeIdentifier
            | Kind::MemberExpression
            | Kind::NestedTypeIdentifier => self.visit_reference(node),
            Kind::CallExpression | Kind::NewExpression => self.visit_call(node),
            Kind::JsxOpeningElement | Kind::JsxSelfClosingElement | Kind::JsxClosingElement => {
                self.visit_jsx_tag(node)
            }
            Kind::Decorator => self.visit_decorator(node),

            Kind::ImportStatement => self.visit_import(node),
            Kind::ImportAlias => self.visit_import_alias(node),
            Kind::ExportStatement => self.visit_export(node),
            Kind::Namespace => self.visit_namespace(node),

            Kind::FunctionDeclaration | Kind::FunctionSignature => {
                self.visit_function_declaration(node)
            }
            Kind::FunctionExpression | Kind::ArrowFunction => self.visit_function_expression(node),
            Kind::FunctionType | Kind::ConstructorType => self.enter_function(node, None),
            Kind::ReturnStatement | Kind::YieldExpression => self.visit_result(node),

            Kind::ClassDeclaration | Kind::Class => self.visit_class(node),
            Kind::InterfaceDeclaration | Kind::TypeAliasDeclaration => {
                self.visit_type_declaration(node)
            }
            Kind::EnumDeclaration => self.visit_enum(node),
            Kind::MethodDefinition | Kind::Pair if node.parent().is(Kind::Object) => {
                self.visit_literal_member(node)
            }
            Kind::MethodDefinition
            | Kind::MethodSignature
            | Kind::CallSignature
            | Kind::ConstructSignature => self.visit_method(node),
            Kind::FieldDefinition | Kind::PropertySignature => self.visit_field(node),
            Kind::IndexSignature => self.visit_index_signature(node),
            Kind::ClassStaticBlock => self.visit_static_block(node),
            Kind::TypeParameter | Kind::InferType | Kind::MappedTypeClause => {
                self.bind_type_variable(node)
            }

            Kind::VariableDeclarator => self.visit_variable(node),
            Kind::ForInStatement | Kind::CatchClause => self.visit_binding_statement(node),
            Kind::AssignmentExpression | Kind::AugmentedAssignmentExpression => {
                self.visit_assignment(node)
            }
            Kind::IfStatement
            | Kind::TernaryExpression
            | Kind::WhileStatement
            | Kind::BinaryExpression => self.visit_branch(node),
            Kind::SubscriptExpression => self.visit_computed_member(node),
            Kind::StatementBlock => self.visit_block(node),
            Kind::ForStatement | Kind::SwitchBody | Kind::ConditionalType => {
                self.open_scope(node, ScopeKind::Block);
                node.is(Kind::SwitchBody).then(|| self.visit_switch(node))?
            }
            _ => None,
        }
    }

    fn visit_block(&mut self, block: Node<'s>) -> Option<()> {
        let kind = match block.parent().kind() {
            Kind::Namespace => return self.enter_namespace(block),
            Kind::AmbientDeclaration => ScopeKind::Module,
            _ => ScopeKind::Block,
        };
        self.open_scope(block, kind);
        use Kind::{DoStatement, ForInStatement, ForStatement, WhileStatement};
        if matches!(
            block.parent().kind(),
            DoStatement | ForInStatement | ForStatement | WhileStatement
        ) {
            self.builder.scopes.repeat(block.range());
        }
        self.enter_markup(block)
    }

    fn frame(&self, node: Node<'s>) -> Frame {
        self.frames.of(node.index)
    }

    fn reframe(&mut self, node: Node<'s>, change: impl FnOnce(&mut Frame)) {
        let mut frame = self.frame(node);
        change(&mut frame);
        self.frames.set(node.index, frame);
    }

    fn open_scope(&mut self, node: Node<'s>, kind: ScopeKind) -> ScopeId {
        let scope = self.builder.scopes.open(self.frame(node).scope, kind);
        self.reframe(node, |frame| frame.scope = scope);
        scope
    }

    fn claim(&mut self, node: Node<'s>) {
        self.claimed[node.index] = true;
    }

    fn is_javascript(&self) -> bool {
        self.dialect == Dialect::JavaScript
    }

    fn add(&mut self, expr: Expr) -> ExprId {
        self.builder.exprs.add(expr)
    }

    fn later(&mut self, node: impl Into<Option<Node<'s>>>, mode: Mode) -> ExprId {
        node.into().map_or(ExprId::UNKNOWN, |node| self.builder.exprs.later(node.index, mode))
    }

    fn value(&mut self, node: impl Into<Option<Node<'s>>>) -> ExprId {
        self.later(node, Mode::Value)
    }

    fn described(&mut self, node: impl Into<Option<Node<'s>>>) -> ExprId {
        self.later(node, Mode::Type)
    }

    fn prefer(&mut self, first: ExprId, second: ExprId) -> ExprId {
        match (first, second) {
            (only, ExprId::UNKNOWN) | (ExprId::UNKNOWN, only) => only,
            _ => self.add(Expr::Prefer(first, second)),
        }
    }
}

impl<'s> Lowering<'s> for Extractor<'s> {
    type Mode = Mode;

    fn builder(&mut self) -> &mut Builder<'s, Mode> {
        &mut self.builder
    }

    fn lower(&mut self, node: usize, mode: Mode) -> ExprId {
        let node = self.tree.node(node);
        let lowered = match mode {
            Mode::Value => self.lower_value(node),
            Mode::Type => self.lower_type(node),
            Mode::TypeName => self.lower_type_name(node),
            Mode::Expected => self.lower_expected(node),
            Mode::Call => self.lower_call(node),
            Mode::Signature => Some(self.lower_signature(node)),
            Mode::Returns => self.lower_returns(node),
            Mode::Results => self.lower_results(node),
            Mode::Definition if node.is(Kind::TypeParameter) => {
                Some(self.lower_type_parameter(node))
            }
            Mode::Definition => self.lower_literal_member(node),
            Mode::Exported => Some(self.lower_exported(node)),
            Mode::Namespace => Some(self.lower_namespace(node)),
            Mode::Documented(start, end) => Some(self.lower_documented(node, start..end)),
            Mode::DocumentedName(start, end) => self.lower_documented_name(node, start..end),
            Mode::Local(scope, value) => Some(self.lower_local(scope, node.text(), value)),
        };
        lowered.unwrap_or(ExprId::UNKNOWN)
    }
}
