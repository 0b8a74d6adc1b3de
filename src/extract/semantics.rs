//! What the resolver must do differently from one family of languages to the next.

use super::model::hook;
use crate::language::Family;

pub(crate) struct Semantics {
    /// Whether a file's own code sees what its stars bring in. `export *` only passes names on.
    pub binds_stars: bool,
    /// Whether a class that lists no type parameters has those that its bases are applied to, as in
    /// `Generic[K, V]`.
    pub takes_parameters_from_bases: bool,
    /// Whether a call to the member of a base can run the one that a class declares in its place.
    pub overrides_bases: bool,
    /// Whether a member of this name belongs to its class alone, and so overrides nothing.
    pub is_class_private: fn(&str) -> bool,
    /// Whether only its own package can name a member so.
    pub is_package_private: fn(&str) -> bool,
    pub member_order: MemberOrder,
    /// Whether a type that has the methods of an interface implements it, without saying so.
    pub implements_implicitly: bool,
    /// The members that run when their class is called.
    pub constructors: &'static [&'static str],
    /// The names that the language or its usual hosts supply to every file, separated by spaces.
    ambient: &'static str,
}

/// In which order the ancestors of a class are asked for a member.
#[derive(Clone, Copy)]
pub(crate) enum MemberOrder {
    /// Each base with its own ancestors, but none before a class that derives from it.
    Linearized,
    /// All bases, and then all of theirs.
    ShallowestFirst,
}

impl Semantics {
    pub(crate) fn of(family: Option<Family>) -> &'static Self {
        match family {
            Some(Family::Node) => &NODE,
            Some(Family::Python) => &PYTHON,
            Some(Family::Go) => &GO,
            Some(Family::Rust) => &RUST,
            None => &PLAIN,
        }
    }

    pub(crate) fn ambient_names(&self) -> impl Iterator<Item = &'static str> {
        self.ambient.split_ascii_whitespace()
    }
}

const PLAIN: Semantics = Semantics {
    binds_stars: true,
    takes_parameters_from_bases: false,
    overrides_bases: false,
    is_class_private: |_| false,
    is_package_private: |_| false,
    member_order: MemberOrder::Linearized,
    implements_implicitly: false,
    constructors: &[],
    ambient: "",
};

const NODE: Semantics = Semantics {
    binds_stars: false,
    overrides_bases: true,
    is_class_private: |name| name.starts_with('#'),
    constructors: &[hook::INITIALIZE],
    ambient: include_str!("typescript/ambient.txt"),
    ..PLAIN
};

const PYTHON: Semantics = Semantics {
    takes_parameters_from_bases: true,
    overrides_bases: true,
    is_class_private: |name| name.starts_with("__") && !name.ends_with("__"),
    constructors: &["__new__", "__init__", "__post_init__"],
    ambient: include_str!("python/ambient.txt"),
    ..PLAIN
};

const GO: Semantics = Semantics {
    is_package_private: |name| !name.starts_with(char::is_uppercase),
    member_order: MemberOrder::ShallowestFirst,
    implements_implicitly: true,
    ambient: include_str!("go/ambient.txt"),
    ..PLAIN
};

const RUST: Semantics = Semantics { ambient: include_str!("rust/ambient.txt"), ..PLAIN };
