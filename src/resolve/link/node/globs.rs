//! Glob patterns that can be stored, and are compiled when first used.

use std::sync::OnceLock;

use globset::{GlobBuilder, GlobSet};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Globs {
    patterns: Vec<String>,
    #[serde(skip)]
    compiled: OnceLock<GlobSet>,
}

impl Globs {
    /// A pattern that is not valid matches nothing.
    pub(super) fn is_match(&self, path: &str) -> bool {
        let compile = || {
            let globs = self.patterns.iter().map(|pattern| GlobBuilder::new(pattern));
            let globs = globs.filter_map(|mut glob| glob.literal_separator(true).build().ok());
            GlobSet::new(globs).unwrap_or_default()
        };
        self.compiled.get_or_init(compile).is_match(path)
    }
}

impl FromIterator<String> for Globs {
    fn from_iter<I: IntoIterator<Item = String>>(patterns: I) -> Self {
        Self { patterns: patterns.into_iter().collect(), compiled: OnceLock::new() }
    }
}

impl PartialEq for Globs {
    fn eq(&self, other: &Self) -> bool {
        self.patterns == other.patterns
    }
}
