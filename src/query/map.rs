//! Ranks a project's declarations by how much the rest of it relies on them.
//!
//! Files are ranked as PageRank ranks pages, and each shares its rank among the symbols that it uses
//! in other files. The arithmetic is in integers, whose sums do not depend on the order of rows.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Key, Symbol};
use crate::extract::Language;
use crate::{Index, Result, SymbolKind};

const TOTAL_RANK: u64 = 1 << 44;
const ROUNDS: usize = 8;
/// Added to the number of symbols that a file uses, or one that uses a single helper would make
/// that helper as important as itself.
const UNSEEN_USES: u64 = 10;

/// A project's declarations, most important first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranking {
    /// Each comes after the symbols around it.
    pub symbols: Vec<Symbol>,
    /// The files of `symbols`, by path.
    pub files: Vec<Symbol>,
    /// How many symbols were ranked.
    pub symbol_count: usize,
    /// How many files they are in.
    pub file_count: usize,
}

/// A file that uses a symbol of another file.
type Use = (Key, Key);

impl Index {
    /// The `limit` most important declarations outside tests: in the whole project, or around
    /// `focus`, which is a target or a folder.
    pub fn ranking(&self, focus: Option<&str>, limit: usize) -> Result<Ranking> {
        let focus = focus.map(|focus| self.resolve_target_or_folder(focus)).transpose()?;
        let focus = focus.unwrap_or_default();
        let declarations = "f.role = 'source' AND s.kind NOT IN ('file', 'test', 'section')";
        let mut symbols = self.symbols_where(declarations, [])?;
        // Rank springs from each declaration, so that many tiny files do not outvote the large ones.
        let files: Vec<Key> = symbols.iter().map(|symbol| symbol.key.file()).collect();

        let uses = self.uses_across_files()?;
        let mut scores = if focus.is_empty() {
            scores(&uses, &files)
        } else {
            self.scores_around(&focus, &uses)?
        };
        // Backwards, so that a class has its members' scores before it passes them on.
        for symbol in symbols.iter().rev() {
            if let (Some(parent), Some(&score)) = (symbol.parent, scores.get(&symbol.key)) {
                let total = scores.entry(parent).or_default();
                *total = (*total).max(score) + 1;
            }
        }
        symbols.sort_by_cached_key(|symbol| {
            // With no edges to go by, size says most. A namespace only wraps what matters.
            let (is_minor, size) = if Language::is_outlined(&symbol.path) {
                (symbol.kind == SymbolKind::Namespace, symbol.end_line.saturating_sub(symbol.line))
            } else {
                (symbol.name != symbol.qualified_name, 0)
            };
            (Reverse(scores.get(&symbol.key).copied()), is_minor, !symbol.exported, Reverse(size))
        });
        let mut symbols = spread_over_files(symbols, &scores);
        let symbol_count = symbols.len();
        symbols.truncate(limit);
        let shown: FxHashSet<Key> = symbols.iter().map(|symbol| symbol.key.file()).collect();
        let mut shown =
            shown.into_iter().map(|file| self.symbol(file)).collect::<Result<Vec<_>>>()?;
        shown.sort_by(|a, b| a.path.cmp(&b.path));
        self.add_descriptions(symbols.iter_mut().chain(&mut shown))?;
        Ok(Ranking {
            files: shown,
            symbols,
            symbol_count,
            file_count: FxHashSet::from_iter(files).len(),
        })
    }

    fn uses_across_files(&self) -> Result<Vec<Use>> {
        let query = "SELECT DISTINCT f.id << 32, e.target
                     FROM edges e CROSS JOIN files f ON f.id = e.source >> 32
                     WHERE e.target >> 32 <> f.id AND f.role = 'source'";
        self.select(query, [], |row| row.try_into())
    }

    /// The focus, then what it uses and what uses it, and then what their files rely on.
    fn scores_around(&self, focus: &[Symbol], uses: &[Use]) -> Result<FxHashMap<Key, u64>> {
        let inside: FxHashSet<Key> = self.with_members(focus)?.iter().map(|s| s.key).collect();
        let query = "SELECT target FROM edges WHERE source = ?1 AND target IS NOT NULL
                     UNION SELECT source FROM edges WHERE target = ?1 AND kind <> 'exports'";
        let mut touching = FxHashMap::<Key, u64>::default();
        for &key in &inside {
            for neighbor in self.select(query, [key], |row| row.get(0))? {
                *touching.entry(neighbor).or_default() += 1;
            }
        }
        let mut scores =
            scores(uses, &Vec::from_iter(focus.iter().map(|symbol| symbol.key.file())));
        for (key, count) in touching {
            *scores.entry(key).or_default() += TOTAL_RANK * count.min(8);
        }
        for key in inside {
            *scores.entry(key).or_default() += TOTAL_RANK * 16;
        }
        for symbol in focus {
            *scores.entry(symbol.key).or_default() += TOTAL_RANK * 1024;
        }
        Ok(scores)
    }
}

/// The rank that flows into each symbol, when equal parts spring from each entry of `sources`.
fn scores(uses: &[Use], sources: &[Key]) -> FxHashMap<Key, u64> {
    let mut use_counts = FxHashMap::<Key, u64>::default();
    for &(file, _) in uses {
        *use_counts.entry(file).or_insert(UNSEEN_USES) += 1;
    }
    let mut springs = FxHashMap::<Key, u64>::default();
    for &file in sources {
        *springs.entry(file).or_default() += TOTAL_RANK / sources.len() as u64;
    }
    let share =
        |ranks: &FxHashMap<Key, u64>, file| ranks.get(&file).unwrap_or(&0) / use_counts[&file];

    let mut ranks = springs.clone();
    for _ in 0..ROUNDS {
        let mut next = springs.clone();
        for &(file, symbol) in uses {
            // Passing on only half keeps the small helpers at the bottom from collecting everything.
            *next.entry(symbol.file()).or_default() += share(&ranks, file) / 2;
        }
        ranks = next;
    }
    let mut scores = FxHashMap::default();
    for &(file, symbol) in uses {
        *scores.entry(symbol).or_default() += share(&ranks, file);
    }
    scores
}

/// Discounts each further symbol of a file, so that no one file fills the map.
fn spread_over_files(ranked: Vec<Symbol>, scores: &FxHashMap<Key, u64>) -> Vec<Symbol> {
    let mut counts = FxHashMap::<Key, u64>::default();
    let discounted = |symbol: Symbol| {
        let count = counts.entry(symbol.key.file()).or_default();
        *count += 1;
        ((Reverse(scores.get(&symbol.key).unwrap_or(&0) / (*count + 2)), *count), symbol)
    };
    let mut symbols: Vec<_> = ranked.into_iter().map(discounted).collect();
    symbols.sort_by_key(|&(order, _)| order);
    symbols.into_iter().map(|(_, symbol)| symbol).collect()
}
