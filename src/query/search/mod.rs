//! Finds symbols, files and edges by their words, or by their meaning.
//!
//! A [`Mode`] scores every symbol that it finds, a file being one too. What follows is the same for
//! all modes: exact names go first, the hits are spread over files, and the best are described.
//! Ties fall to paths and lines, never to row ids, so an updated index answers as a fresh one does.

mod described;
mod edges;
mod files;
mod hits;
mod keyword;
mod meaning;
mod names;
mod paths;
mod query;
mod rank;

use std::str::FromStr;

use serde::Serialize;
use strum::VariantNames;

use self::files::Files;
use self::meaning::Meanings;
use self::query::Query;
use self::rank::Scores;
use super::graph::Edge;
use crate::graph::{Graph, Scope, Symbol};
use crate::semantic::{Choice, Space};
use crate::{Error, Result, SymbolKind};

/// What to look for. A filter with several values takes what has any of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// Any text. No character or word in it is an operator.
    pub text: String,
    /// How to match it.
    pub mode: Mode,
    /// The model whose vectors give the meaning.
    pub choice: Choice,
    /// The most hits to return.
    pub limit: usize,
    /// If empty, symbols and files but not edges.
    pub kinds: Vec<Kind>,
    /// Files, folders or globs. One without a `/` matches at any depth.
    pub paths: Vec<String>,
    /// As in `v_files.language`.
    pub languages: Vec<String>,
    /// As in `v_files.role`.
    pub roles: Vec<String>,
    /// As in `v_files.system`.
    pub systems: Vec<String>,
    /// The part of the project that every hit must lie in.
    pub scope: Scope,
}

impl Search {
    /// A search of the whole project for its best 20 hits.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            mode: Mode::Auto,
            choice: Choice::default(),
            limit: 20,
            kinds: Vec::new(),
            paths: Vec::new(),
            languages: Vec::new(),
            roles: Vec::new(),
            systems: Vec::new(),
            scope: Scope::default(),
        }
    }
}

/// How a search matches its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Hybrid for several words if there are local vectors, and otherwise by keyword. It asks a
    /// service only if the user's own settings say so.
    Auto,
    /// By the words in names, paths, comments and code.
    Keyword,
    /// By the vectors that [`embed`](crate::semantic::embed) made.
    Semantic,
    /// By both, or by keyword with a warning if the vectors cannot be used.
    Hybrid,
}

/// What a hit can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A symbol of this kind, or a file.
    Node(SymbolKind),
    /// An edge, found by its ends and its kind.
    Edge,
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "edge" => Ok(Self::Edge),
            kind => kind.parse().map(Self::Node).map_err(|_| {
                let kinds = SymbolKind::VARIANTS.join(", ");
                Error::invalid(format!("`{name}` is not a kind"), format!("use {kinds} or edge"))
            }),
        }
    }
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// How the text was matched, which is never [`Mode::Auto`].
    pub mode: Mode,
    /// The words that were looked for.
    pub terms: Vec<String>,
    /// The best first.
    pub hits: Vec<Hit>,
    /// How many more hits there are beyond the limit.
    pub omitted: usize,
    /// How many files pass the filters.
    pub searched_files: usize,
    /// How many symbols those files have.
    pub searched_symbols: usize,
    /// How many edges those files have, if edges were asked for.
    pub searched_edges: usize,
    /// Why there is no hit, or what part of the text or of the mode was not used.
    pub warnings: Vec<String>,
}

/// A symbol, a file or an edge that matches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hit {
    /// The id of the node or edge.
    pub id: String,
    /// The file that it is in.
    pub path: String,
    /// The line of a symbol's name, of an edge, or of what matches in a file.
    pub line: u32,
    /// What it is.
    pub subject: Subject,
    /// The line that matches best, where the name alone does not explain the hit.
    pub matching_line: Option<Line>,
    /// The sum of the reasons' weights.
    pub score: i64,
    /// The heaviest first.
    pub reasons: Vec<Reason>,
}

/// What a [`Hit`] is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// A symbol, or a whole file.
    Node(Symbol),
    /// An edge of the graph.
    Edge(Edge),
}

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// Its number.
    pub line: u32,
    /// Its text, trimmed and shortened.
    pub text: String,
}

/// One part of a score.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// The rule that applied, as `docs/search.md` names it.
    pub field: &'static str,
    /// The part of the query that it applied to.
    pub term: String,
    /// What it adds to the score. A penalty is negative.
    pub weight: i64,
    /// The name or path that it applied to.
    pub text: String,
}

pub(crate) fn search(graph: Graph, search: &Search) -> Result<Found> {
    let query = Query::new(&search.text);
    search_in(graph, space_for(graph, search, &query), query, search)
}

/// Searches only if that needs no vectors.
pub(crate) fn search_if_cheap(graph: Graph, search: &Search) -> Option<Result<Found>> {
    let query = Query::new(&search.text);
    let is_cheap = matches!(space_for(graph, search, &query), Ok(None));
    is_cheap.then(|| search_in(graph, Ok(None), query, search))
}

/// A hybrid search if there are local vectors, for a text that must stay on this machine.
pub(crate) fn search_locally(graph: Graph, search: &Search) -> Result<Found> {
    search_in(graph, Space::local(graph), Query::new(&search.text), search)
}

fn space_for<'i>(graph: Graph<'i>, search: &Search, query: &Query) -> Result<Option<Space<'i>>> {
    match search.mode {
        Mode::Auto if query.is_prose() => Space::usual(graph, &search.choice),
        Mode::Auto | Mode::Keyword => Ok(None),
        Mode::Semantic | Mode::Hybrid => Space::chosen(graph, &search.choice).map(Some),
    }
}

fn search_in(
    graph: Graph,
    space: Result<Option<Space>>,
    query: Query,
    search: &Search,
) -> Result<Found> {
    let files = Files::new(graph, search)?;
    let mut warnings = Vec::from_iter(query.warning());
    let meanings = match Meanings::new(space, &query, &files, search) {
        Err(cause) if search.mode != Mode::Semantic => {
            warnings.push(format!("searched by keyword only: {cause}"));
            None
        }
        meanings => meanings?,
    };
    let mode = match (search.mode, &meanings) {
        (Mode::Semantic, _) => Mode::Semantic,
        (_, Some(_)) => Mode::Hybrid,
        (_, None) => Mode::Keyword,
    };

    let mut scored = Scores::default();
    if mode != Mode::Semantic {
        scored = keyword::score(graph, &query, &files, search)?;
        described::score(graph, &query, &files, &mut scored)?;
    }
    if let Some(meanings) = meanings {
        meanings.score(&query, &mut scored);
        warnings.extend(meanings.warning(mode));
    }
    names::favour(graph, &query, &files, &mut scored)?;
    paths::demote(&files, &mut scored);

    let edges = edges::search(graph, &query, &files, &scored, search)?;
    let ranked = rank::rank(graph, &files, scored, &search.kinds)?;
    let total = ranked.len() + edges.matched;
    let best = ranked.iter().take(search.limit);
    let mut hits: Vec<Hit> =
        best.map(|node| hits::describe(graph, &query, node)).collect::<Result<_>>()?;
    hits.extend(edges.best);
    hits.sort_by_key(|hit| -hit.score);
    hits.truncate(search.limit);

    if total == 0 {
        warnings.push(explain_nothing(&query, &files, search));
    }
    Ok(Found {
        mode,
        terms: query
            .terms
            .into_iter()
            .filter(|term| !term.is_joined)
            .map(|term| term.text)
            .collect(),
        omitted: total - hits.len(),
        hits,
        searched_files: files.len(),
        searched_symbols: files.symbols(),
        searched_edges: edges.searched,
        warnings,
    })
}

fn explain_nothing(query: &Query, files: &Files, search: &Search) -> String {
    if let Some(reason) = files.why_empty() {
        return reason.to_owned();
    }
    if query.terms.is_empty() {
        return "the query has no words, and punctuation is not indexed; use grep for that".into();
    }
    let next_step = if files.is_whole_project() && search.kinds.is_empty() {
        "try other words"
    } else {
        "try with fewer filters"
    };
    let noun = if files.len() == 1 { "file" } else { "files" };
    format!("nothing matches in {} {noun}; {next_step}", files.len())
}
