//! Inside `class Cart`, Python reads the name `__total` as `_Cart__total`.
//!
//! Scopes and members go by that spelling, which keeps a class's private names from its bases and
//! subclasses. Symbols and sites keep the name as written.

use rustc_hash::FxHashMap;

use super::kind::{Kind, Node};
use super::{Extractor, Frame};
use crate::extract::syntax::{Field, Tree};

/// Each private name repeats that of its class, so a longer one is cut.
const MAX_CLASS_BYTES: usize = 256;

/// By the node of the class, and the name as written.
pub(super) type PrivateNames<'s> = FxHashMap<(usize, &'s str), String>;

/// Spells them ahead of the pass, so that scopes can borrow them as they borrow the text.
pub(super) fn private_names<'s>(tree: &'s Tree<'s, Kind>) -> PrivateNames<'s> {
    let mut names = PrivateNames::default();
    let mut classes = Vec::new();
    for node in tree.nodes() {
        match node.kind() {
            Kind::Block if node.parent().is(Kind::ClassDefinition) => classes.push(node.parent()),
            Kind::Identifier if is_private(node.text()) => {
                while classes.pop_if(|class| class.end() <= node.start()).is_some() {}
                if let Some(&class) = classes.last() {
                    let name = node.text();
                    names.entry((class.index, name)).or_insert_with(|| mangle(class, name));
                }
            }
            _ => {}
        }
    }
    names
}

impl<'s> Extractor<'s> {
    /// What Python calls `name` where it is written in `frame`.
    pub(super) fn mangled(&self, frame: Frame<'s>, name: &'s str) -> &'s str {
        let class = frame.class.filter(|_| is_private(name));
        class.and_then(|class| self.private_names.get(&(class.index, name))).map_or(name, |it| it)
    }
}

fn is_private(name: &str) -> bool {
    name.starts_with("__") && !name.ends_with("__")
}

fn mangle(class: Node<'_>, name: &str) -> String {
    match class.field(Field::Name).map_or("", Node::text).trim_start_matches('_') {
        "" => name.to_owned(),
        class => format!("_{}{name}", &class[..class.floor_char_boundary(MAX_CLASS_BYTES)]),
    }
}
