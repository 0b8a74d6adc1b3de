//! One file's meaning, in terms that no longer depend on its language.
//!
//! Extractors settle lexical scopes themselves and leave a graph of [`Expr`]s whose only loose
//! ends lead to other modules. Sugar is spelt out on the way: a Python `with` becomes a call to
//! `__enter__`, and a tuple an object with the members `0` and `1`.

use serde::{Deserialize, Serialize};

use super::specifier::{Specifier, SpecifierKind};
use super::{SymbolId, SymbolKind};
use crate::edge::Reason;

/// Member names with a meaning to the resolver. No identifier can collide with them.
pub(crate) mod hook {
    /// What runs when an object is called.
    pub(crate) const CALL: &str = "()";
    /// What runs when an object that is not a class follows `new`.
    pub(crate) const CONSTRUCT: &str = "new()";
    /// A class's constructor.
    pub(crate) const INITIALIZE: &str = "init()";
    /// The export that stands for its whole module, as in `module.exports = …`.
    pub(crate) const WHOLE_MODULE: &str = "export=";
    /// The member that an object with an index signature has under every name.
    pub(crate) const ANY_NAME: &str = "[]";

    pub(crate) fn is_hook(name: &str) -> bool {
        name.ends_with("()") || name == ANY_NAME
    }

    /// Whether sugar may be spelt out with this name, as with `__enter__` and `__awaited__`. It asks
    /// about an object's behaviour, which an index signature says nothing of.
    pub(crate) fn is_protocol(name: &str) -> bool {
        name.ends_with("()") || name.starts_with("__")
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Model {
    pub names: Names,
    pub exprs: Vec<Expr>,
    /// By [`SymbolId`], a number that is unique in the file and survives edits around the symbol.
    pub symbol_keys: Vec<u32>,
    /// By [`SymbolId`]. Only the file's own resolution reads it, so other files do not depend on it.
    pub outline: Vec<Outline>,
    pub specifiers: Vec<Specifier>,
    pub imports: Vec<Import>,
    /// All that another module can ask for by name.
    pub exports: Table,
    /// The exports that `*` takes from this module.
    pub offered: Vec<Name>,
    /// Modules whose offered names become this module's own. The first to offer a name wins.
    pub stars: Vec<SpecifierId>,
    /// Whether `*` also takes what this module got through `stars`.
    pub offers_stars: bool,
    /// In source order.
    pub sites: Vec<Site>,
}

impl Model {
    pub(crate) fn expr(&self, id: ExprId) -> &Expr {
        &self.exprs[id.0 as usize]
    }

    pub(crate) fn name(&self, name: Name) -> &str {
        self.names.get(name)
    }

    pub(crate) fn specifier(&self, id: SpecifierId) -> &str {
        self.name(self.specifiers[id.0 as usize].text)
    }

    pub(crate) fn specifier_kind(&self, id: SpecifierId) -> SpecifierKind {
        self.specifiers[id.0 as usize].kind
    }

    pub(crate) fn is_class(&self, symbol: SymbolId) -> bool {
        self.outline[symbol.index()].kind == SymbolKind::Class
    }

    pub(crate) fn find(&self, table: &Table, name: &str, space: Space) -> Option<ExprId> {
        let key = |entry: &Entry| (self.name(entry.name), entry.space);
        let position = table.0.binary_search_by_key(&(name, space), key).ok()?;
        Some(table.0[position].value)
    }
}

/// Where a symbol stands.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Outline {
    pub kind: SymbolKind,
    pub parent: SymbolId,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ExprId(pub u32);

impl ExprId {
    /// Every model starts with [`Expr::Unknown`].
    pub(crate) const UNKNOWN: Self = Self(0);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct SpecifierId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Name(u32);

/// A file's names in one buffer, so that loading a model takes few allocations.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Names {
    text: String,
    ends: Vec<u32>,
}

impl Names {
    pub(super) fn push(&mut self, name: &str) -> Name {
        self.text.push_str(name);
        self.ends.push(self.text.len() as u32);
        Name(self.ends.len() as u32 - 1)
    }

    pub(super) fn get(&self, Name(index): Name) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous as usize]);
        &self.text[start as usize..self.ends[index as usize] as usize]
    }
}

/// TypeScript lets a value and a type share a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Space {
    Value,
    Type,
}

impl Space {
    pub(crate) const BOTH: [Self; 2] = [Self::Value, Self::Type];
}

/// Named members, sorted by the text of the name and then by space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Table(pub Box<[Entry]>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub name: Name,
    pub space: Space,
    pub value: ExprId,
}

/// A value or a type. An annotation is lowered to the value that it describes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Expr {
    Unknown,
    /// A declaration, which is where the search for a name's target ends. Locals have no symbol.
    Declared {
        symbol: Option<SymbolId>,
        value: ExprId,
    },
    /// A name that no scope of the file binds: a star import's, or else the prelude's.
    Global {
        name: Name,
        space: Space,
    },
    /// A type of the prelude, whatever the file calls by that name.
    Builtin(Name),
    Module(SpecifierId),
    Member {
        object: ExprId,
        name: Name,
        space: Space,
    },
    /// A member, or `otherwise` if the object has none of that name.
    MemberOr {
        object: ExprId,
        name: Name,
        space: Space,
        otherwise: ExprId,
    },
    /// One of these: a union, a conditional, or several assignments.
    Either(Box<[ExprId]>),
    /// All of these at once: an intersection, overloads, or merged declarations.
    All(Box<[ExprId]>),
    /// The first, unless nothing is known about it.
    Prefer(ExprId, ExprId),
    /// A value that a test has shown to be a `to`.
    Narrowed {
        value: ExprId,
        to: ExprId,
    },
    /// As the `to` of [`Self::Narrowed`]: anything but this, as a test has failed.
    Not(ExprId),
    /// What a type guard such as `isCat` proves about its argument.
    ProvenBy(ExprId),
    Call(Box<Call>),
    /// What the callee of `call` expects as its argument at `position`.
    ExpectedArgument {
        call: ExprId,
        position: u32,
    },
    /// What a function of type `function` is given as its parameter at `position`.
    Parameter {
        function: ExprId,
        position: u32,
    },
    Function(Box<Function>),
    Class(Box<Class>),
    Object(Box<Object>),
    /// The receiver in a method of this class, which may be of a subclass.
    This(ExprId),
    /// This receiver, or class, with its members looked up in its bases.
    Super(ExprId),
    TypeOf(ExprId),
    InstanceOf(ExprId),
    TypeParameter {
        bound: ExprId,
    },
    Alias {
        parameters: Box<[ExprId]>,
        body: ExprId,
    },
    /// A generic type or function with its type arguments.
    Apply {
        generic: ExprId,
        arguments: Box<[ExprId]>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Call {
    pub callee: ExprId,
    pub arguments: Box<[ExprId]>,
    /// Whether spread or keyword arguments follow, so that the count is not known.
    pub has_more: bool,
    pub is_new: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Function {
    pub type_parameters: Box<[ExprId]>,
    /// The positional parameters, without the receiver.
    pub parameters: Box<[ExprId]>,
    pub required: u32,
    /// What each further argument is, if the function takes any.
    pub rest: Option<ExprId>,
    pub returns: ExprId,
    /// What a true result proves about the first argument.
    pub proves: ExprId,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Class {
    pub type_parameters: Box<[ExprId]>,
    /// Types, in the order written.
    pub bases: Box<[ExprId]>,
    /// Types whose members this one's stand in for, although it inherits nothing from them.
    pub implements: Box<[ExprId]>,
    pub members: Table,
    pub statics: Table,
    /// What this adds members to, if it is a block such as an `impl` rather than a type.
    pub subject: ExprId,
    /// Where such blocks for this type are found.
    pub extensions: ExprId,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Object {
    pub members: Table,
    /// Values that supply the members which are not in the table. The first to have one wins.
    pub spreads: Box<[ExprId]>,
    /// Whether the members are reached by scope rather than by a receiver's type.
    pub is_namespace: bool,
}

/// Something in an [`Expr`] that only has meaning in its own model.
pub(crate) enum Part<'a> {
    Expr(&'a mut ExprId),
    Name(&'a mut Name),
    Symbol(&'a mut SymbolId),
    Specifier(&'a mut SpecifierId),
}

impl Expr {
    pub(crate) fn for_each_part(&mut self, visit: &mut impl FnMut(Part<'_>)) {
        fn exprs<'a>(
            ids: impl IntoIterator<Item = &'a mut ExprId>,
            visit: &mut impl FnMut(Part<'_>),
        ) {
            ids.into_iter().for_each(|id| visit(Part::Expr(id)));
        }
        match self {
            Self::Unknown => {}
            Self::Declared { symbol, value } => {
                symbol.iter_mut().for_each(|symbol| visit(Part::Symbol(symbol)));
                visit(Part::Expr(value));
            }
            Self::Global { name, space: _ } | Self::Builtin(name) => visit(Part::Name(name)),
            Self::Module(specifier) => visit(Part::Specifier(specifier)),
            Self::Member { object, name, space: _ } => {
                visit(Part::Name(name));
                visit(Part::Expr(object));
            }
            Self::MemberOr { object, name, space: _, otherwise } => {
                visit(Part::Name(name));
                exprs([object, otherwise], visit);
            }
            Self::Either(parts) | Self::All(parts) => exprs(parts, visit),
            Self::Prefer(first, second) | Self::Narrowed { value: first, to: second } => {
                exprs([first, second], visit);
            }
            Self::Not(only)
            | Self::ProvenBy(only)
            | Self::ExpectedArgument { call: only, position: _ }
            | Self::Parameter { function: only, position: _ }
            | Self::This(only)
            | Self::Super(only)
            | Self::TypeOf(only)
            | Self::InstanceOf(only)
            | Self::TypeParameter { bound: only } => visit(Part::Expr(only)),
            Self::Alias { parameters: many, body: one }
            | Self::Apply { generic: one, arguments: many } => {
                exprs(many.iter_mut().chain([one]), visit);
            }
            Self::Call(call) => exprs(call.arguments.iter_mut().chain([&mut call.callee]), visit),
            Self::Function(function) => {
                let Function { type_parameters, parameters, required: _, rest, returns, proves } =
                    &mut **function;
                exprs(type_parameters.iter_mut().chain(parameters).chain(rest), visit);
                exprs([returns, proves], visit);
            }
            Self::Class(class) => {
                let Class {
                    type_parameters,
                    bases,
                    implements,
                    members,
                    statics,
                    subject,
                    extensions,
                } = &mut **class;
                exprs(type_parameters.iter_mut().chain(bases).chain(implements), visit);
                exprs([subject, extensions], visit);
                members.for_each_part(visit);
                statics.for_each_part(visit);
            }
            Self::Object(object) => {
                object.members.for_each_part(visit);
                exprs(&mut object.spreads, visit);
            }
        }
    }
}

impl Table {
    fn for_each_part(&mut self, visit: &mut impl FnMut(Part<'_>)) {
        for entry in &mut self.0 {
            visit(Part::Name(&mut entry.name));
            visit(Part::Expr(&mut entry.value));
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Import {
    pub specifier: SpecifierId,
    /// The imported name, where it may turn out to be a submodule: `from package import name`.
    pub member: Option<Name>,
    pub kind: ImportKind,
    /// Whether the module is taken whole under one name, as by `* as name`.
    pub is_namespace: bool,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum ImportKind {
    Import,
    Require,
    Dynamic,
    ReExport,
    ExportAll,
}

/// A place where the code names something that may be a symbol.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Site {
    pub kind: SiteKind,
    /// The last name as written. A call such as `make()()` has none.
    pub name: Option<Name>,
    pub line: u32,
    /// The innermost symbol around the site.
    pub within: SymbolId,
    pub target: ExprId,
    /// Why there can be no target, where the file alone shows that.
    pub obstacle: Option<Reason>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum SiteKind {
    Call,
    Reference,
    Extends,
    Implements,
    Export,
}
