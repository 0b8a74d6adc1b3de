//! The other symbols that a call can name and still run a given one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Key, Symbol};
use crate::{Index, Result, SymbolKind};

/// How many base types are searched for one member, which keeps a walk over all members linear.
const MAX_BASES: usize = 256;

impl Symbol {
    /// Whether this runs when its class is called.
    pub(super) fn is_constructor(&self) -> bool {
        self.kind == SymbolKind::Method
            && matches!(&*self.name, "constructor" | "__init__" | "__new__" | "__post_init__")
    }

    /// A `#name` in JavaScript and a `__name` in Python belong to their class alone.
    fn can_override(&self) -> bool {
        let is_mangled = self.name.starts_with("__") && !self.name.ends_with("__");
        let is_private = self.name.starts_with('#') || is_mangled && self.language == "python";
        let is_member = matches!(self.kind, SymbolKind::Method | SymbolKind::Property);
        is_member && !is_private && !self.is_constructor()
    }
}

impl Index {
    /// The variables whose whole value is `key`.
    pub(super) fn aliases(&self, key: Key) -> Result<Vec<Key>> {
        let aliases = "SELECT source FROM edges WHERE target = ?1 AND kind = 'aliases'";
        let found = self.symbols_where(&format!("s.id IN ({aliases}) AND s.kind <> 'file'"), [key]);
        Ok(found?.iter().map(|alias| alias.key).collect())
    }
}

/// The bases and members of types, each read from the index once.
pub(super) struct Hierarchy<'i> {
    index: &'i Index,
    bases: FxHashMap<Key, Vec<Key>>,
    /// By owner, and then by name.
    members: FxHashMap<Key, FxHashMap<String, Vec<Key>>>,
    files_read: FxHashSet<Key>,
}

impl<'i> Hierarchy<'i> {
    pub(super) fn new(index: &'i Index) -> Self {
        let (bases, members, files_read) = Default::default();
        Self { index, bases, members, files_read }
    }

    /// The members that `member` overrides or implements, in the nearest base types that have one.
    pub(super) fn overridden(&mut self, member: &Symbol) -> Result<Vec<Key>> {
        let mut found = Vec::new();
        let mut pending = Vec::from_iter(member.parent.filter(|_| member.can_override()));
        let mut seen = FxHashSet::from_iter(pending.clone());
        while let Some(derived) = pending.pop() {
            let room = MAX_BASES + 1 - seen.len();
            let bases = self.bases(derived)?.iter().copied().filter(|&base| seen.insert(base));
            for base in Vec::from_iter(bases.take(room)) {
                match self.members_named(base, &member.name)? {
                    Some(members) => found.extend(members),
                    None => pending.push(base),
                }
            }
        }
        Ok(found)
    }

    fn bases(&mut self, derived: Key) -> Result<&[Key]> {
        if !self.bases.contains_key(&derived) {
            // Embedding a struct overrides nothing: a call to its method never runs the outer one.
            let condition = "s.kind <> 'struct' AND s.id IN
                (SELECT target FROM edges WHERE source = ?1 AND kind IN ('extends', 'implements'))";
            let bases = self.index.symbols_where(condition, [derived])?;
            self.bases.insert(derived, bases.iter().map(|base| base.key).collect());
        }
        Ok(&self.bases[&derived])
    }

    fn members_named(&mut self, owner: Key, name: &str) -> Result<Option<&Vec<Key>>> {
        if self.files_read.insert(owner.file()) {
            for Symbol { parent, name, key, .. } in self.index.symbols_in_file(owner)? {
                let Some(parent) = parent else { continue };
                self.members.entry(parent).or_default().entry(name).or_default().push(key);
            }
        }
        Ok(self.members.get(&owner).and_then(|members| members.get(name)))
    }
}
