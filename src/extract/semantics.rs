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
    /// The members that run when their class is called.
    pub constructors: &'static [&'static str],
    /// The names that the language or its usual hosts supply to every file, separated by spaces.
    ambient: &'static str,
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

const GO: Semantics = Semantics { ambient: include_str!("go/ambient.txt"), ..PLAIN };

const RUST: Semantics = Semantics { ambient: include_str!("rust/ambient.txt"), ..PLAIN };
