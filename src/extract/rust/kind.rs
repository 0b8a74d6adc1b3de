//! The nodes of tree-sitter-rust that the extractor tells apart, and small questions about them.

use crate::extract::syntax::{self, Field};

pub(super) type Node<'s> = syntax::Node<'s, Kind>;

/// References and type arguments are looked through up to this depth.
const MAX_WRAPPERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Kind {
    AbstractType,
    Arguments,
    ArrayExpression,
    ArrayType,
    AssignmentExpression,
    AssociatedType,
    #[strum(serialize = "'async'")]
    Async,
    AsyncBlock,
    AttributeItem,
    AwaitExpression,
    BinaryExpression,
    Block,
    /// `A + B`, with or without a colon before it.
    #[strum(serialize = "bounded_type", serialize = "trait_bounds")]
    Bounds,
    BracketedType,
    CallExpression,
    ClosureExpression,
    ClosureParameters,
    #[strum(serialize = "line_comment", serialize = "block_comment")]
    Comment,
    ConstItem,
    Crate,
    DynamicType,
    EnumItem,
    EnumVariant,
    ExpressionStatement,
    ExternCrateDeclaration,
    FieldDeclaration,
    FieldExpression,
    /// A field of a struct's pattern or literal.
    #[strum(
        serialize = "field_pattern",
        serialize = "field_initializer",
        serialize = "shorthand_field_initializer"
    )]
    FieldUse,
    ForExpression,
    #[strum(serialize = "function_item", serialize = "function_signature_item")]
    Function,
    FunctionModifiers,
    FunctionType,
    GenericFunction,
    #[strum(serialize = "generic_type", serialize = "generic_type_with_turbofish")]
    GenericType,
    #[strum(serialize = "identifier", serialize = "shorthand_field_identifier")]
    Identifier,
    IfExpression,
    ImplItem,
    IndexExpression,
    LetChain,
    LetCondition,
    LetDeclaration,
    #[strum(serialize = "lifetime", serialize = "label")]
    Lifetime,
    MacroDefinition,
    MacroInvocation,
    MatchArm,
    MatchExpression,
    MatchPattern,
    ModItem,
    /// Holds names that are not code.
    #[strum(serialize = "inner_attribute_item", serialize = "token_tree")]
    Opaque,
    OrderedFieldDeclarationList,
    Other,
    Parameter,
    PrimitiveType,
    QualifiedType,
    RangeExpression,
    RangePattern,
    /// A type that has the members of the one inside it.
    #[strum(
        serialize = "reference_type",
        serialize = "pointer_type",
        serialize = "higher_ranked_trait_bound"
    )]
    ReferenceType,
    ReturnExpression,
    ScopedIdentifier,
    ScopedTypeIdentifier,
    ScopedUseList,
    #[strum(serialize = "self")]
    SelfKeyword,
    SelfParameter,
    SlicePattern,
    StaticItem,
    #[strum(serialize = "string_literal", serialize = "raw_string_literal")]
    String,
    StructExpression,
    #[strum(serialize = "struct_item", serialize = "union_item")]
    StructItem,
    StructPattern,
    Super,
    TraitItem,
    TryExpression,
    #[strum(serialize = "tuple_expression", serialize = "tuple_pattern", serialize = "tuple_type")]
    Tuple,
    TupleStructPattern,
    TypeBinding,
    TypeCastExpression,
    TypeIdentifier,
    TypeItem,
    #[strum(serialize = "type_parameter", serialize = "const_parameter")]
    TypeParameter,
    UseAsClause,
    UseDeclaration,
    UseList,
    UseWildcard,
    VisibilityModifier,
    WherePredicate,
    WhileExpression,
    #[strum(serialize = "'_'")]
    Wildcard,
    /// An expression that has the members of its last child.
    #[strum(
        serialize = "const_block",
        serialize = "else_clause",
        serialize = "parenthesized_expression",
        serialize = "reference_expression",
        serialize = "unary_expression",
        serialize = "unsafe_block"
    )]
    Wrapper,
}

impl syntax::Kind for Kind {
    const OTHER: Self = Self::Other;
    const COMMENT: Self = Self::Comment;
}

impl<'s> Node<'s> {
    /// The text of a name, which is the same with or without `r#`.
    pub(super) fn word(self) -> &'s str {
        self.text().trim_start_matches("r#")
    }

    /// The path of `&a::B<T>`, `dyn a::B` or `a::b::<T>`. Any other node is its own head.
    pub(super) fn head(self) -> Self {
        let inner = |node: &Self| match node.kind() {
            Kind::ReferenceType | Kind::GenericType => node.field(Field::Type),
            Kind::DynamicType => node.field(Field::Trait),
            Kind::GenericFunction => node.field(Field::Function),
            _ => None,
        };
        std::iter::successors(Some(self), inner).take(MAX_WRAPPERS).last().unwrap_or(self)
    }

    /// The `b` of `b`, `a::b` or `a.b`.
    pub(super) fn last_name(self) -> Option<Self> {
        match self.kind() {
            Kind::Identifier | Kind::TypeIdentifier => Some(self),
            Kind::ScopedIdentifier | Kind::ScopedTypeIdentifier => self.field(Field::Name),
            Kind::FieldExpression => self.field(Field::Field),
            _ => None,
        }
    }

    /// The text of [`Self::last_name`], which is empty if there is none.
    pub(super) fn last_word(self) -> &'s str {
        self.last_name().map_or("", Self::word)
    }

    /// The members of a list, with each `_` and without attributes and lifetimes.
    pub(super) fn elements(self) -> impl Iterator<Item = Self> {
        let is_element = |part: &Self| !matches!(part.kind(), Kind::AttributeItem | Kind::Lifetime);
        self.parts().filter(is_element)
    }

    /// The elements of the list in `field`, if there is one.
    pub(super) fn list(self, field: Field) -> impl Iterator<Item = Self> {
        self.field(field).into_iter().flat_map(Self::elements)
    }

    /// The text between a string's quotes.
    pub(super) fn string(self) -> Option<&'s str> {
        self.is(Kind::String).then(|| self.first_child().map_or("", Self::text))
    }

    pub(super) fn is_public(self) -> bool {
        self.first_child().is_some_and(|first| first.is(Kind::VisibilityModifier))
    }
}

/// Whether a name is spelt as those of types, variants and constants are. In a pattern or a path,
/// nothing else in the file tells these from variables and modules.
pub(super) fn is_capitalized(name: &str) -> bool {
    name.trim_start_matches('_').starts_with(char::is_uppercase)
}
