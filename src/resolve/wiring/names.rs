//! Strings that name a module or a symbol, as `"shop.middleware.Timing"` and `"shop.cli:main"` do.

use super::Wiring;
use super::contribution::Spot;
use super::held::{Held, is_whole};
use super::select::Match;
use crate::edge::EdgeKind;
use crate::extract::model::Space;
use crate::resolve::NodeKey;
use crate::resolve::infer::{Named, Owner};

/// A string with more parts than this names nothing.
const MAX_PARTS: usize = 16;

impl<'r> Wiring<'_, 'r> {
    pub(super) fn refer(
        &mut self,
        found: &Match<'r>,
        name: &Held<'r>,
        needs_dot: bool,
    ) -> Option<()> {
        let Held::Text(text, literal) = name else { return None };
        let from = self.path_of(found.source.file);
        let target = self.node_named(
            from,
            Some(&**text).filter(|it| is_whole(it) && (!needs_dot || it.contains('.')))?,
        )?;
        let own = literal.filter(|literal| literal.unit.file == Some(found.source.file));
        let line =
            own.and_then(|literal| literal.unit.model.line_of(literal.id)).unwrap_or(found.line);
        self.found.links.push((Spot { source: found.source, line }, EdgeKind::References, target));
        Some(())
    }

    pub(super) fn module_named(&mut self, found: &Match<'r>, name: &str) -> Option<Owner<'r>> {
        self.inference
            .module_named(self.path_of(found.source.file), Some(name).filter(|it| is_dotted(it))?)
    }

    /// What `name` leads to, for the file at `from`.
    pub(super) fn node_named(&mut self, from: &str, name: &str) -> Option<NodeKey> {
        let name = Some(name.replace(':', ".")).filter(|name| is_dotted(name))?;
        let ends = name.match_indices('.').map(|(at, _)| at).chain([name.len()]);
        let (end, mut owner) = Vec::from_iter(ends)
            .into_iter()
            .rev()
            .find_map(|end| Some((end, self.inference.module_named(from, &name[..end])?)))?;
        let mut node = owner.unit().and_then(|unit| Some(NodeKey { file: unit.file?, key: 0 }));
        for member in name[end..].split('.').skip(1) {
            let Named::Expr(place) = self.inference.named_in(&owner, member, Space::Value).pop()?
            else {
                return None;
            };
            node = self.targets(&place.into()).pop();
            match self.hold(&place.into()) {
                Held::Class(class, _) => owner = Owner::class(class),
                Held::Module(module) => owner = module,
                _ => break,
            }
        }
        node
    }
}

fn is_dotted(text: &str) -> bool {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_');
    text.split('.').all(is_name) && text.split('.').count() <= MAX_PARTS
}
