//! A namespace can be written in several blocks, each of which sees what the others export.

use super::modules::Source;
use super::{Extractor, Node};
use crate::extract::build::ScopeKind;
use crate::extract::syntax::Field;

impl<'s> Extractor<'s> {
    /// Opens the scope of `block`, inside one that all blocks of the same name share.
    pub(super) fn enter_namespace(&mut self, block: Node<'s>) -> Option<()> {
        let outer = self.frame(block).scope;
        let name = block.parent().field(Field::Name)?.text();
        let open = || self.builder.scopes.open(outer, ScopeKind::Block);
        let shared = *self.namespaces.entry((outer, name)).or_insert_with(open);
        self.reframe(block, |frame| frame.scope = shared);
        let own = self.open_scope(block, ScopeKind::Module);
        self.namespace_blocks.push((own, shared));
        Some(())
    }

    /// Binds what each block exports in the shared scope, once all declarations are known.
    pub(super) fn merge_namespaces(&mut self) {
        let (scopes, exprs) = (&mut self.builder.scopes, &mut self.builder.exprs);
        for &(own, shared) in &self.namespace_blocks {
            for export in self.exports.get(&own).into_iter().flatten() {
                if let Source::Local(local) = export.source
                    && let Some(value) = scopes.settled(exprs, own, local, export.space)
                {
                    scopes.bind(shared, export.name, export.space).declarations.push(value);
                }
            }
        }
    }
}
