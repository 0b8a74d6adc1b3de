//! The nodes of tree-sitter-python that the extractor tells apart, and small questions about them.

use crate::extract::syntax::{self, Field};

pub(super) type Node<'s> = syntax::Node<'s, Kind>;

/// Redundant parentheses are looked through up to this depth.
const MAX_WRAPPERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Kind {
    AliasedImport,
    ArgumentList,
    AsPattern,
    AssertStatement,
    Assignment,
    #[strum(serialize = "'async'")]
    Async,
    Attribute,
    AugmentedAssignment,
    Await,
    BinaryOperator,
    Block,
    #[strum(serialize = "true", serialize = "false")]
    Boolean,
    BooleanOperator,
    Call,
    CaseClause,
    CasePattern,
    ClassDefinition,
    ClassPattern,
    /// A backslash can stand between any two tokens, and is kept out of the tree as comments are.
    #[strum(serialize = "comment", serialize = "line_continuation")]
    Comment,
    ComparisonOperator,
    ConcatenatedString,
    ConditionalExpression,
    ConstrainedType,
    DecoratedDefinition,
    Decorator,
    Dictionary,
    DictionaryComprehension,
    #[strum(serialize = "dictionary_splat", serialize = "dictionary_splat_pattern")]
    DictionarySplat,
    DottedName,
    ElifClause,
    ExceptClause,
    ExpressionStatement,
    Float,
    ForInClause,
    ForStatement,
    #[strum(serialize = "'from'")]
    From,
    FunctionDefinition,
    GeneratorExpression,
    GenericType,
    GlobalStatement,
    Identifier,
    IfClause,
    IfStatement,
    #[strum(serialize = "import_from_statement", serialize = "future_import_statement")]
    ImportFromStatement,
    ImportStatement,
    Integer,
    Interpolation,
    /// A statement after which its block does not go on.
    #[strum(
        serialize = "break_statement",
        serialize = "continue_statement",
        serialize = "raise_statement"
    )]
    Jump,
    KeywordArgument,
    KeywordPattern,
    KeywordSeparator,
    Lambda,
    #[strum(serialize = "list", serialize = "list_pattern")]
    List,
    ListComprehension,
    #[strum(serialize = "list_splat", serialize = "list_splat_pattern")]
    ListSplat,
    MemberType,
    NamedExpression,
    None,
    NonlocalStatement,
    NotOperator,
    Other,
    Pair,
    /// A parameter with a default, an annotation or both.
    #[strum(
        serialize = "default_parameter",
        serialize = "typed_parameter",
        serialize = "typed_default_parameter"
    )]
    Parameter,
    ParenthesizedExpression,
    ReturnStatement,
    Set,
    SetComprehension,
    Slice,
    SplatPattern,
    String,
    StringContent,
    Subscript,
    /// With or without parentheses, as a value or as a target.
    #[strum(
        serialize = "tuple",
        serialize = "tuple_pattern",
        serialize = "expression_list",
        serialize = "pattern_list"
    )]
    Tuple,
    Type,
    TypeAliasStatement,
    UnaryOperator,
    UnionPattern,
    WhileStatement,
    WildcardImport,
    WithItem,
    WithStatement,
    Yield,
}

impl syntax::Kind for Kind {
    const OTHER: Self = Self::Other;
    const COMMENT: Self = Self::Comment;
}

impl<'s> Node<'s> {
    /// This callee or receiver without its parentheses. A star goes too, because the grammar can
    /// read `*make()` as a call to `*make`.
    pub(super) fn bare(self) -> Self {
        let inner = |node: &Self| match node.kind() {
            Kind::ParenthesizedExpression | Kind::ListSplat | Kind::Type => node.first_child(),
            _ => None,
        };
        std::iter::successors(Some(self), inner).take(MAX_WRAPPERS).last().unwrap_or(self)
    }

    /// The `b` of `b` or `a.b`.
    pub(super) fn last_name(self) -> Option<Self> {
        match self.kind() {
            Kind::Identifier => Some(self),
            Kind::Attribute => self.field(Field::Attribute),
            _ => None,
        }
    }

    /// The text of [`Self::last_name`], which is empty if there is none.
    pub(super) fn last_word(self) -> &'s str {
        self.last_name().map_or("", Self::text)
    }

    /// The `a.b` of `a.b(…)` or `a.b[…]`. Any other node is its own head.
    pub(super) fn head(self) -> Self {
        match self.kind() {
            Kind::Call | Kind::Subscript | Kind::GenericType => {
                self.first_child().map_or(self, Self::bare)
            }
            _ => self,
        }
    }

    /// The arguments of a call, keyword arguments included.
    pub(super) fn arguments(self) -> impl Iterator<Item = Self> {
        let list = self.field(Field::Arguments);
        let generator = list.filter(|list| list.is(Kind::GeneratorExpression));
        let listed = list.filter(|list| list.is(Kind::ArgumentList));
        generator.into_iter().chain(listed.into_iter().flat_map(Self::children))
    }

    /// The value that a call passes as `name=`.
    pub(super) fn keyword(self, name: &str) -> Option<Self> {
        let mut keywords = self.arguments().filter(|argument| argument.is(Kind::KeywordArgument));
        let is_named = |keyword: &Self| keyword.first_child().is_some_and(|key| key.text() == name);
        keywords.find(is_named)?.field(Field::Value)
    }

    pub(super) fn is_positional(self) -> bool {
        !matches!(self.kind(), Kind::KeywordArgument | Kind::ListSplat | Kind::DictionarySplat)
    }

    /// What stands between the quotes of a string that interpolates nothing.
    pub(super) fn literal(self) -> Option<&'s str> {
        let is_literal = self.is(Kind::String) && !self.has(Kind::Interpolation);
        is_literal.then(|| self.child(Kind::StringContent).map_or("", Self::text))
    }

    pub(super) fn is_literal(self) -> bool {
        use Kind::{Boolean, ConcatenatedString, Float, Integer, String};
        matches!(self.kind(), Boolean | ConcatenatedString | Float | Integer | Kind::None | String)
    }

    /// Where `field` ends, or this node starts if it has none.
    pub(super) fn end_of(self, field: Field) -> usize {
        self.field(field).map_or(self.start(), Self::end)
    }
}
