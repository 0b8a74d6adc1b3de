//! The places where code names a symbol: its callers, its callees, and all its uses.

use rusqlite::{Params, Row};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::dispatch::Hierarchy;
use super::{Key, Symbol};
use crate::language::Language;
use crate::text::one_line;
use crate::{Index, Result, SymbolKind};

const MAX_TEXT_CHARS: usize = 120;

/// What to ask about a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// The calls that can run it.
    Callers,
    /// The calls that it makes.
    Callees,
    /// Every use of it, calls included.
    Refs,
}

/// The sites that answer a [`Question`].
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct References {
    /// What the target names.
    pub target: Symbol,
    /// Direct uses before the others, source before tests, and then by path and line.
    pub results: Vec<Site>,
    /// How many sites did not fit the limit.
    pub omitted: usize,
    /// How many calls have no known target and the same name, or for callees, lie in the target.
    pub unresolved: usize,
    /// As many of those as were asked for.
    pub possible: Vec<Site>,
    /// The target's language, if it is only outlined, so that none of its calls has a known target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outlined_language: Option<String>,
}

/// A place where code names something.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Site {
    /// The file, relative to the root.
    pub path: String,
    /// The line of the name.
    pub line: u32,
    /// The node at the other end: for a resolved callee that one, and otherwise the enclosing one.
    pub node_id: String,
    /// The qualified name of the innermost symbol around the site. Empty at the top of a file.
    pub enclosing: String,
    /// `calls`, `references`, `extends`, `implements`, `exports` or `imports`.
    pub kind: String,
    /// `exact` or `inferred`, unless the call is unresolved.
    pub confidence: Option<String>,
    /// The id of the alias, base member or class that the site names in place of the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub through: Option<String>,
    /// The source line, shortened.
    pub text: String,
    #[serde(skip)]
    source: Key,
    #[serde(skip)]
    in_test_file: bool,
}

impl Index {
    /// At most `limit` sites, and as many unresolved calls if `list_possible` is set.
    ///
    /// The callers and uses of a file are those of its symbols from other files.
    pub fn references(
        &self,
        target: &str,
        question: Question,
        limit: usize,
        list_possible: bool,
    ) -> Result<References> {
        let mut targets = self.resolve_target(target)?;
        let (results, possible) = match question {
            Question::Callees => self.calls_in(&targets)?,
            _ => (self.uses(&targets, question)?, self.unresolved_namesakes(&targets[0])?),
        };
        let is_outlined = Language::is_outlined(&targets[0].path);
        Ok(References {
            outlined_language: is_outlined.then(|| targets[0].language.clone()),
            target: targets.swap_remove(0),
            omitted: results.len().saturating_sub(limit),
            unresolved: possible.len(),
            results: self.first_with_text(results, limit),
            possible: self.first_with_text(possible, if list_possible { limit } else { 0 }),
        })
    }

    /// The resolved calls and the unresolved ones.
    fn calls_in(&self, targets: &[Symbol]) -> Result<(Vec<Site>, Vec<Site>)> {
        let callee = "coalesce((SELECT node_id FROM symbols WHERE id = e.target), s.node_id)";
        let mut calls = Vec::new();
        for symbol in self.with_members(targets)? {
            calls.extend(self.sites(callee, "e.source = ?1 AND e.kind = 'calls'", [symbol.key])?);
        }
        Ok(calls.into_iter().partition(|site| site.confidence.is_some()))
    }

    fn uses(&self, targets: &[Symbol], question: Question) -> Result<Vec<Site>> {
        let mut sites = match targets {
            [file] if file.kind == SymbolKind::File => self.uses_of_file(file.key)?,
            _ => self.uses_of_symbols(targets)?,
        };
        sites.retain(|site| question == Question::Refs || site.kind == "calls");
        Ok(sites)
    }

    fn uses_of_file(&self, file: Key) -> Result<Vec<Site>> {
        let from_outside = "e.target BETWEEN ?1 AND ?2 AND e.source NOT BETWEEN ?1 AND ?2";
        let mut sites = self.sites("s.node_id", from_outside, file.whole_file().into_inner())?;
        let imports = "SELECT DISTINCT f.path, i.line, 'file:' || f.path, '', 'imports', 'exact',
                                       f.id << 32, f.role = 'test'
                       FROM imports i CROSS JOIN files f ON f.id = i.file WHERE i.target = ?1 >> 32";
        sites.extend(self.select(imports, [file], Site::from_row)?);
        Ok(sites)
    }

    fn uses_of_symbols(&self, targets: &[Symbol]) -> Result<Vec<Site>> {
        let mut sites = Vec::new();
        for target in targets {
            let is_declaration = |site: &Site| {
                site.kind == "exports"
                    && site.source == target.key.file()
                    && (target.start_line..=target.end_line).contains(&site.line)
            };
            let uses = self.sites("s.node_id", "e.target = ?1", [target.key])?;
            sites.extend(uses.into_iter().filter(|site| !is_declaration(site)));
        }
        for (stand_in, condition) in self.stand_ins(targets)? {
            let condition = format!("e.target = ?1 AND {condition}");
            let uses = self.sites("s.node_id", &condition, [stand_in.key])?.into_iter();
            sites.extend(uses.map(|site| Site { through: Some(stand_in.node_id.clone()), ..site }));
        }
        Ok(sites)
    }

    /// What code can name in place of `targets`, each with a condition on the edges that do so.
    fn stand_ins(&self, targets: &[Symbol]) -> Result<Vec<(Symbol, &'static str)>> {
        let mut seen: FxHashSet<Key> = targets.iter().map(|target| target.key).collect();
        let mut found = Vec::new();
        let mut pending = targets.to_vec();
        let mut hierarchy = Hierarchy::new(self);
        while let Some(symbol) = pending.pop() {
            let class = symbol.parent.filter(|_| symbol.is_constructor());
            let aliases = self.aliases(symbol.key)?.into_iter().map(|k| (k, "e.kind <> 'exports'"));
            // A call that names the base class outright runs no override.
            let bases = hierarchy.overridden(&symbol)?.into_iter();
            let bases = bases.map(|key| (key, "e.confidence <> 'exact'"));
            let class = class.map(|key| (key, "e.kind = 'calls'"));
            for (key, condition) in aliases.chain(bases).chain(class) {
                if seen.insert(key) {
                    let stand_in = self.symbol(key)?;
                    pending.push(stand_in.clone());
                    found.push((stand_in, condition));
                }
            }
        }
        Ok(found)
    }

    fn unresolved_namesakes(&self, target: &Symbol) -> Result<Vec<Site>> {
        let condition = "e.name = ?1 AND e.target IS NULL AND e.kind = 'calls'";
        let mut sites = self.sites("s.node_id", condition, [&target.name])?;
        let callee = Language::of(&target.path);
        sites.retain(|site| {
            Language::of(&site.path).zip(callee).is_some_and(|(it, callee)| it.can_call(callee))
        });
        Ok(sites)
    }

    /// The SQL fragments see the edge as `e`, the enclosing symbol as `s` and its file as `f`.
    fn sites(&self, node_id: &str, condition: &str, parameters: impl Params) -> Result<Vec<Site>> {
        let query = format!(
            "SELECT f.path, e.line, {node_id}, s.qualified_name,
                    iif(e.kind = 'aliases', 'references', e.kind), e.confidence, s.id, f.role = 'test'
             FROM edges e
             CROSS JOIN symbols s ON s.id = e.source
             CROSS JOIN files f ON f.id = e.source >> 32
             WHERE {condition}"
        );
        self.select(&query, parameters, Site::from_row)
    }

    /// Only the sites that are shown cost a read of their file.
    fn first_with_text(&self, mut sites: Vec<Site>, limit: usize) -> Vec<Site> {
        sites.sort_by(|a, b| a.rank().cmp(&b.rank()));
        sites.truncate(limit);
        for same_file in sites.chunk_by_mut(|a, b| a.path == b.path) {
            // The file may be gone if the index was not refreshed, and its sites are still an answer.
            let text = self.project().read_text(&same_file[0].path).unwrap_or_default();
            let lines: Vec<_> = text.lines().collect();
            for site in same_file {
                let line = lines.get(site.line as usize - 1).copied().unwrap_or_default();
                site.text = one_line(line, MAX_TEXT_CHARS);
            }
        }
        sites
    }
}

impl Site {
    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            path: row.get(0)?,
            line: row.get(1)?,
            node_id: row.get(2)?,
            enclosing: row.get(3)?,
            kind: row.get(4)?,
            confidence: row.get(5)?,
            through: None,
            text: String::new(),
            source: row.get(6)?,
            in_test_file: row.get(7)?,
        })
    }

    fn rank(&self) -> impl Ord {
        let place = (&self.path, self.line, &self.node_id);
        (
            self.through.is_some(),
            self.in_test_file,
            place,
            &self.kind,
            &self.through,
            &self.confidence,
        )
    }
}
