//! The node kinds of the three grammars, and what can be told from a node alone.

use super::Node;
use crate::extract::syntax::{self, Field};

/// How many parentheses, casts or chained assignments are looked through.
const MAX_WRAPPERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Kind {
    Other,
    #[strum(serialize = "comment", serialize = "html_comment", serialize = "hash_bang_line")]
    Comment,

    // Names and literals.
    Identifier,
    #[strum(serialize = "property_identifier", serialize = "private_property_identifier")]
    PropertyIdentifier,
    ShorthandPropertyIdentifier,
    ShorthandPropertyIdentifierPattern,
    TypeIdentifier,
    NestedTypeIdentifier,
    ComputedPropertyName,
    This,
    Super,
    Import,
    #[strum(serialize = "null", serialize = "undefined")]
    Nullish,
    #[strum(serialize = "true", serialize = "false")]
    Boolean,
    Number,
    Regex,
    String,
    TemplateString,
    TemplateSubstitution,

    // Modules.
    Program,
    ImportStatement,
    ImportClause,
    ImportRequireClause,
    ImportAlias,
    NamedImports,
    NamespaceImport,
    ExportStatement,
    ExportClause,
    NamespaceExport,
    AmbientDeclaration,
    #[strum(serialize = "internal_module", serialize = "module")]
    Namespace,

    // Declarations.
    #[strum(serialize = "function_declaration", serialize = "generator_function_declaration")]
    FunctionDeclaration,
    FunctionSignature,
    #[strum(serialize = "class_declaration", serialize = "abstract_class_declaration")]
    ClassDeclaration,
    InterfaceDeclaration,
    TypeAliasDeclaration,
    EnumDeclaration,
    EnumBody,
    InterfaceBody,
    #[strum(
        serialize = "lexical_declaration",
        serialize = "variable_declaration",
        serialize = "using_declaration"
    )]
    Variables,
    VariableDeclarator,
    Decorator,
    ClassHeritage,
    ExtendsClause,
    ExtendsTypeClause,
    ImplementsClause,
    ClassBody,
    ClassStaticBlock,
    MethodDefinition,
    #[strum(serialize = "method_signature", serialize = "abstract_method_signature")]
    MethodSignature,
    #[strum(serialize = "field_definition", serialize = "public_field_definition")]
    FieldDefinition,
    PropertySignature,
    CallSignature,
    ConstructSignature,
    IndexSignature,
    #[strum(serialize = "accessibility_modifier", serialize = "override_modifier")]
    Modifier,

    // Parameters and patterns.
    FormalParameters,
    RequiredParameter,
    OptionalParameter,
    #[strum(serialize = "assignment_pattern", serialize = "object_assignment_pattern")]
    AssignmentPattern,
    ObjectPattern,
    ArrayPattern,
    PairPattern,
    RestPattern,

    // Statements.
    StatementBlock,
    ExpressionStatement,
    IfStatement,
    WhileStatement,
    ForStatement,
    ForInStatement,
    DoStatement,
    SwitchBody,
    SwitchCase,
    SwitchDefault,
    CatchClause,
    ReturnStatement,
    #[strum(
        serialize = "throw_statement",
        serialize = "break_statement",
        serialize = "continue_statement"
    )]
    Jump,

    // Expressions.
    #[strum(serialize = "function_expression", serialize = "generator_function")]
    FunctionExpression,
    ArrowFunction,
    Class,
    Object,
    Pair,
    Array,
    SpreadElement,
    Arguments,
    CallExpression,
    NewExpression,
    #[strum(serialize = "member_expression", serialize = "nested_identifier")]
    MemberExpression,
    SubscriptExpression,
    AssignmentExpression,
    AugmentedAssignmentExpression,
    AwaitExpression,
    YieldExpression,
    UnaryExpression,
    BinaryExpression,
    TernaryExpression,
    SequenceExpression,
    ParenthesizedExpression,
    NonNullExpression,
    AsExpression,
    SatisfiesExpression,
    TypeAssertion,
    InstantiationExpression,
    JsxAttribute,
    JsxElement,
    JsxExpression,
    JsxOpeningElement,
    JsxClosingElement,
    JsxSelfClosingElement,

    // Types.
    /// Punctuation around a type, which does not change the members of what it describes.
    #[strum(
        serialize = "type_annotation",
        serialize = "opting_type_annotation",
        serialize = "omitting_type_annotation",
        serialize = "adding_type_annotation",
        serialize = "type_predicate_annotation",
        serialize = "parenthesized_type",
        serialize = "readonly_type",
        serialize = "optional_type",
        serialize = "constraint",
        serialize = "default_type"
    )]
    WrappedType,
    TypeArguments,
    TypeParameters,
    TypeParameter,
    TypePredicate,
    TypeQuery,
    GenericType,
    ArrayType,
    TupleType,
    RestType,
    UnionType,
    IntersectionType,
    FunctionType,
    ConstructorType,
    ObjectType,
    PredefinedType,
    LookupType,
    LiteralType,
    ConditionalType,
    InferType,
    MappedTypeClause,
    ThisType,

    // Tokens.
    #[strum(serialize = "'async'")]
    Async,
    #[strum(serialize = "'await'")]
    Await,
    #[strum(serialize = "'const'", serialize = "'using'")]
    Const,
    #[strum(serialize = "'let'")]
    Let,
    #[strum(serialize = "'var'")]
    Var,
    #[strum(serialize = "'default'")]
    Default,
    #[strum(serialize = "'static'")]
    Static,
    #[strum(serialize = "'get'")]
    Get,
    #[strum(serialize = "'static get'")]
    StaticGet,
    #[strum(serialize = "'set'")]
    Set,
    #[strum(serialize = "'readonly'")]
    Readonly,
    #[strum(serialize = "'type'")]
    Type,
    #[strum(serialize = "'of'")]
    Of,
    #[strum(serialize = "'instanceof'")]
    Instanceof,
    #[strum(serialize = "'in'")]
    In,
    #[strum(serialize = "'typeof'")]
    Typeof,
    #[strum(serialize = "'=='", serialize = "'==='")]
    Same,
    #[strum(serialize = "'!='", serialize = "'!=='")]
    Different,
    #[strum(serialize = "'+'")]
    Plus,
    #[strum(serialize = "'+='")]
    PlusAssign,
    #[strum(serialize = "'*'")]
    Star,
    #[strum(serialize = "'='")]
    Equals,
    #[strum(serialize = "'!'")]
    Not,
    #[strum(serialize = "'&&'")]
    And,
    #[strum(serialize = "'||'", serialize = "'||='")]
    Or,
    #[strum(serialize = "'??'", serialize = "'??='")]
    Coalesce,
}

impl syntax::Kind for Kind {
    const OTHER: Self = Self::Other;
    const COMMENT: Self = Self::Comment;
}

/// A name as it is meant, without any quotes, and the offset where it is written.
#[derive(Clone, Copy)]
pub(super) struct Name<'s> {
    pub text: &'s str,
    pub at: usize,
}

impl<'s> Node<'s> {
    /// This node as a name. A computed key keeps its brackets, as in `[Symbol.iterator]`.
    pub(super) fn as_name(self) -> Name<'s> {
        let literal = match self.kind() {
            Kind::ComputedPropertyName => self.first_child().and_then(Self::string),
            _ => self.string(),
        };
        Name { text: literal.unwrap_or(self.text()), at: self.start() }
    }

    /// The name that a declaration or member has, or that a member expression reads.
    pub(super) fn name(self) -> Option<Name<'s>> {
        let name = match self.kind() {
            Kind::Identifier
            | Kind::TypeIdentifier
            | Kind::ShorthandPropertyIdentifier
            | Kind::ShorthandPropertyIdentifierPattern
            | Kind::PropertyIdentifier
            | Kind::String
            | Kind::Super => self,
            Kind::SubscriptExpression => {
                self.field(Field::Index).filter(|key| key.string().is_some())?
            }
            Kind::MemberExpression => self.field(Field::Property)?,
            Kind::Pair | Kind::PairPattern => self.field(Field::Key)?,
            _ => self.field(Field::Name).or_else(|| self.field(Field::Property))?,
        };
        Some(name.as_name()).filter(|name| !name.text.is_empty())
    }

    /// The content of a string, or of a template that has no substitution.
    pub(super) fn string(self) -> Option<&'s str> {
        let is_literal = self.is(Kind::String)
            || (self.is(Kind::TemplateString) && !self.has(Kind::TemplateSubstitution));
        let text = is_literal.then(|| self.text())?;
        text.get(1..text.len().checked_sub(1)?)
    }

    /// The expression inside any parentheses and casts.
    pub(super) fn unwrapped(self) -> Self {
        self.descend(Self::wrapped)
    }

    /// Like [`Self::unwrapped`], and to the end of a chain such as `a = b = value`.
    pub(super) fn assigned(self) -> Self {
        self.descend(|node| match node.kind() {
            Kind::AssignmentExpression => node.field(Field::Right),
            _ => node.wrapped(),
        })
    }

    fn wrapped(self) -> Option<Self> {
        match self.kind() {
            Kind::ParenthesizedExpression
            | Kind::NonNullExpression
            | Kind::AsExpression
            | Kind::SatisfiesExpression
            | Kind::InstantiationExpression => self.first_child(),
            Kind::TypeAssertion | Kind::SequenceExpression => self.children().last(),
            _ => None,
        }
    }

    /// Takes `step` for as long as it leads somewhere, within reason.
    pub(super) fn descend(self, step: impl Fn(Self) -> Option<Self>) -> Self {
        let steps = std::iter::successors(Some(self), |&node| step(node));
        steps.take(MAX_WRAPPERS).last().unwrap_or(self)
    }

    /// The value that a variable, field, key, assignment or default export is given.
    pub(super) fn held(self) -> Option<Self> {
        let value = match self.kind() {
            Kind::VariableDeclarator | Kind::FieldDefinition | Kind::Pair => {
                self.field(Field::Value)
            }
            Kind::AssignmentExpression => self.field(Field::Right),
            Kind::ExportStatement => self.children().last(),
            _ => None,
        };
        value.map(Self::assigned)
    }

    /// What a call or `new` runs.
    pub(super) fn callee(self) -> Option<Self> {
        let written = self.field(Field::Function).or_else(|| self.field(Field::Constructor))?;
        // The grammar reads `await f<T>(x)` as `(await f)<T>(x)`, and other operators likewise.
        Some(written.descend(|node| match node.kind() {
            Kind::AwaitExpression | Kind::UnaryExpression | Kind::BinaryExpression => {
                node.children().last()
            }
            _ => None,
        }))
    }

    pub(super) fn arguments(self) -> impl Iterator<Item = Self> {
        self.child(Kind::Arguments).into_iter().flat_map(Self::children)
    }

    /// The `a` of `a.name`.
    pub(super) fn object_of(self, name: &str) -> Option<Self> {
        let is_match = self.is(Kind::MemberExpression) && self.name()?.text == name;
        is_match.then(|| self.field(Field::Object))?
    }

    pub(super) fn is_word(self, word: &str) -> bool {
        self.is(Kind::Identifier) && self.text() == word
    }

    pub(super) fn is_name(self) -> bool {
        matches!(self.kind(), Kind::Identifier | Kind::MemberExpression)
    }

    pub(super) fn is_function(self) -> bool {
        matches!(
            self.kind(),
            Kind::FunctionExpression | Kind::ArrowFunction | Kind::FunctionDeclaration
        )
    }

    pub(super) fn is_class(self) -> bool {
        matches!(self.kind(), Kind::Class | Kind::ClassDeclaration)
    }

    pub(super) fn is_nullish(self) -> bool {
        self.is(Kind::Nullish) || (self.is(Kind::UnaryExpression) && self.text() == "void 0")
    }

    pub(super) fn is_literal(self) -> bool {
        matches!(self.kind(), Kind::Boolean | Kind::Number | Kind::String | Kind::TemplateString)
    }

    pub(super) fn is_getter(self) -> bool {
        self.has(Kind::Get) || self.has(Kind::StaticGet)
    }

    pub(super) fn is_accessor(self) -> bool {
        self.is_getter() || self.has(Kind::Set)
    }
}
