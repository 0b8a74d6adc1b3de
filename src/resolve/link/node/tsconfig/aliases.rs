//! The `paths` of a tsconfig.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::resolve::link::configs::strings;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Aliases {
    exact: BTreeMap<String, Vec<String>>,
    /// Longest prefix first, and otherwise as written.
    patterns: Vec<Pattern>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Pattern {
    prefix: String,
    suffix: String,
    targets: Vec<String>,
}

impl Aliases {
    pub(super) fn new(paths: &Value) -> Self {
        let mut aliases = Self::default();
        for (alias, targets) in paths.as_object().into_iter().flatten() {
            let targets = strings(targets).map(str::to_owned).collect();
            if let Some((prefix, suffix)) = alias.split_once('*') {
                aliases.patterns.push(Pattern {
                    prefix: prefix.into(),
                    suffix: suffix.into(),
                    targets,
                });
            } else {
                aliases.exact.insert(alias.clone(), targets);
            }
        }
        aliases.patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.prefix.len()));
        aliases
    }

    /// The targets of the one alias that fits `specifier` best.
    pub(super) fn expand(&self, specifier: &str) -> Option<Vec<String>> {
        self.exact.get(specifier).cloned().or_else(|| {
            self.patterns.iter().find_map(|Pattern { prefix, suffix, targets }| {
                let star = specifier.strip_prefix(prefix)?.strip_suffix(suffix)?;
                Some(targets.iter().map(|target| target.replacen('*', star, 1)).collect())
            })
        })
    }
}
