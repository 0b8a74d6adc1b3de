//! The descriptions that were recorded, as answers show them.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::reply::folded;
use super::source::Source;
use crate::authored::descriptions::Descriptions;
use crate::query::Symbol;
use crate::{Index, Result};

/// What a description says.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Description {
    /// One line.
    pub text: String,
    /// Whether the code has changed since it was written.
    pub outdated: bool,
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.text, if self.outdated { " (outdated)" } else { "" })
    }
}

impl Index {
    /// The descriptions of all that is in the index, by node id.
    pub(crate) fn descriptions(&self) -> Result<FxHashMap<String, Description>> {
        let mut symbols = Vec::new();
        for recorded in Descriptions::load(self.project())?.iter() {
            symbols.extend(self.symbol_by_id(&recorded.id)?);
        }
        self.add_descriptions(&mut symbols)?;
        Ok(symbols.into_iter().filter_map(|it| Some((it.node_id, it.description?))).collect())
    }

    /// Fills in the description of each of `symbols` that has one.
    pub(crate) fn add_descriptions<'s>(
        &self,
        symbols: impl IntoIterator<Item = &'s mut Symbol>,
    ) -> Result<()> {
        let known = Descriptions::load(self.project())?;
        let mut described: Vec<_> = symbols
            .into_iter()
            .filter_map(|symbol| Some((known.get(&symbol.node_id)?, symbol)))
            .collect();
        described.sort_by(|(_, a), (_, b)| a.path.cmp(&b.path));
        for same_file in described.chunk_by_mut(|(_, a), (_, b)| a.path == b.path) {
            // With a stale index, the file may be gone.
            let source = Source::read(self, &same_file[0].1.path).ok();
            for (old, symbol) in same_file {
                let outdated =
                    !source.as_ref().is_some_and(|source| source.is_described_by(symbol, old));
                symbol.description = Some(Description { text: folded(&old.text), outdated });
            }
        }
        Ok(())
    }
}
