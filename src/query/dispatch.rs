//! The other symbols that a call can name and still run a given one.

use rustc_hash::FxHashSet;

use super::{Key, Symbol};
use crate::{Index, Result, SymbolKind};

/// How many base types are searched for one member, which keeps a walk over all members linear.
const MAX_BASES: usize = 64;

impl Symbol {
    /// Whether this runs when its class is called.
    pub(super) fn is_constructor(&self) -> bool {
        self.kind == SymbolKind::Method
            && matches!(&*self.name, "constructor" | "__init__" | "__new__" | "__post_init__")
    }
}

impl Index {
    /// The variables whose whole value is `key`.
    pub(super) fn aliases(&self, key: Key) -> Result<Vec<Symbol>> {
        let aliases = "SELECT source FROM edges WHERE target = ?1 AND kind = 'aliases'";
        self.symbols_where(&format!("s.id IN ({aliases}) AND s.kind <> 'file'"), [key])
    }

    /// The members that `member` overrides or implements, in the nearest base types that have one.
    pub(super) fn overridden(&self, member: &Symbol) -> Result<Vec<Symbol>> {
        let is_member = matches!(member.kind, SymbolKind::Method | SymbolKind::Property);
        let Some(owner) = member.parent.filter(|_| is_member && !member.is_constructor()) else {
            return Ok(Vec::new());
        };
        let mut found = Vec::new();
        let mut seen = FxHashSet::from_iter([owner]);
        let mut pending = vec![owner];
        while let Some(derived) = pending.pop().filter(|_| seen.len() <= MAX_BASES) {
            for base in self.bases(derived)?.iter().filter(|base| seen.insert(base.key)) {
                let members = self.members_named(base, &member.name)?;
                if members.is_empty() {
                    pending.push(base.key);
                }
                found.extend(members);
            }
        }
        Ok(found)
    }

    fn bases(&self, derived: Key) -> Result<Vec<Symbol>> {
        let bases =
            "SELECT target FROM edges WHERE source = ?1 AND kind IN ('extends', 'implements')";
        // Embedding a struct overrides nothing: a call to its method never runs the outer one.
        self.symbols_where(&format!("s.id IN ({bases}) AND s.kind <> 'struct'"), [derived])
    }

    fn members_named(&self, owner: &Symbol, name: &str) -> Result<Vec<Symbol>> {
        let id = format!("symbol:{}#{}.{name}", owner.path, owner.qualified_name);
        // The range takes in ids with a suffix; `+` keeps SQLite off the index of names.
        let condition = "s.node_id BETWEEN ?1 AND ?1 || '~~' AND +s.name = ?2 AND s.parent = ?3";
        self.symbols_where(condition, (id, name, owner.key))
    }
}
