//! The nodes of tree-sitter-go that the extractor tells apart, and small questions about them.

use crate::extract::syntax::{self, Field};

pub(super) type Node<'s> = syntax::Node<'s, Kind>;

/// Parentheses and the like are looked through up to this depth.
const MAX_WRAPPERS: usize = 16;

/// Where the grammar cannot know whether it reads a type or a value, both have one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Kind {
    #[strum(serialize = "'<-'")]
    Arrow,
    AssignmentStatement,
    BinaryExpression,
    Block,
    /// A statement or clause that matters only as a scope.
    #[strum(
        serialize = "if_statement",
        serialize = "expression_switch_statement",
        serialize = "expression_case",
        serialize = "communication_case"
    )]
    Branch,
    CallExpression,
    ChannelType,
    Comment,
    #[strum(
        serialize = "'=='",
        serialize = "'!='",
        serialize = "'<'",
        serialize = "'<='",
        serialize = "'>'",
        serialize = "'>='"
    )]
    Comparison,
    CompositeLiteral,
    ConstSpec,
    DefaultCase,
    #[strum(serialize = "':='")]
    Define,
    FieldDeclaration,
    ForStatement,
    FuncLiteral,
    FunctionDeclaration,
    FunctionType,
    #[strum(serialize = "generic_type", serialize = "type_instantiation_expression")]
    Generic,
    #[strum(
        serialize = "identifier",
        serialize = "type_identifier",
        serialize = "package_identifier"
    )]
    Identifier,
    ImportSpec,
    IndexExpression,
    InterfaceType,
    LiteralValue,
    MapType,
    MethodDeclaration,
    MethodElem,
    NegatedType,
    Other,
    PackageClause,
    ParameterList,
    #[strum(serialize = "parenthesized_expression", serialize = "parenthesized_type")]
    Parenthesized,
    #[strum(serialize = "'+'")]
    Plus,
    #[strum(serialize = "'+='")]
    PlusAssign,
    PointerType,
    RangeClause,
    ReceiveStatement,
    ReturnStatement,
    #[strum(serialize = "selector_expression", serialize = "qualified_type")]
    Selector,
    #[strum(serialize = "'<<'", serialize = "'>>'")]
    Shift,
    ShortVarDeclaration,
    SliceExpression,
    #[strum(
        serialize = "slice_type",
        serialize = "array_type",
        serialize = "implicit_length_array_type"
    )]
    SliceType,
    StatementList,
    #[strum(serialize = "interpreted_string_literal", serialize = "raw_string_literal")]
    String,
    StructType,
    TypeAlias,
    TypeArguments,
    TypeAssertionExpression,
    TypeCase,
    TypeConversionExpression,
    #[strum(serialize = "type_elem", serialize = "type_constraint")]
    TypeElem,
    TypeSpec,
    TypeSwitchStatement,
    UnaryExpression,
    VarSpec,
    VariadicArgument,
    VariadicParameterDeclaration,
}

impl syntax::Kind for Kind {
    const OTHER: Self = Self::Other;
    const COMMENT: Self = Self::Comment;
}

impl<'s> Node<'s> {
    /// Without parentheses.
    pub(super) fn bare(self) -> Self {
        self.unwrapped(|node| node.is(Kind::Parenthesized))
    }

    /// What a callee or a type is named after: `p.List` in `(*p.List[T])`.
    pub(super) fn core(self) -> Self {
        self.unwrapped(|node| match node.kind() {
            Kind::Parenthesized | Kind::PointerType | Kind::Generic | Kind::IndexExpression => true,
            Kind::UnaryExpression => !node.has(Kind::Arrow),
            _ => false,
        })
    }

    fn unwrapped(self, is_wrapper: impl Fn(Self) -> bool) -> Self {
        let inner = |&node: &Self| is_wrapper(node).then(|| node.first_child()).flatten();
        std::iter::successors(Some(self), inner).take(MAX_WRAPPERS).last().unwrap_or(self)
    }

    /// The name itself, or the one after the dot.
    pub(super) fn last_name(self) -> Option<Self> {
        match self.kind() {
            Kind::Identifier => Some(self),
            Kind::Selector => self.field(Field::Field).or_else(|| self.field(Field::Name)),
            _ => None,
        }
    }

    /// The children of the list that is this node's `field`.
    pub(super) fn list(self, field: Field) -> impl Iterator<Item = Self> {
        self.field(field).into_iter().flat_map(Self::children)
    }

    /// What stands between the brackets of `a[…]`.
    pub(super) fn subscripts(self) -> Vec<Self> {
        match self.child(Kind::TypeArguments) {
            Some(arguments) => arguments.children().collect(),
            None => self.children().skip(1).collect(),
        }
    }

    /// The text between a string's quotes.
    pub(super) fn string(self) -> Option<&'s str> {
        self.is(Kind::String).then(|| self.text().trim_matches(['"', '`']))
    }
}

/// Whether other packages can use a name.
pub(super) fn is_exported(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}
