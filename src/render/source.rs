//! Excerpts of files, as text or in the JSON of my-dev-kit.

use std::path::{Path, PathBuf};

use cairn_index::SymbolKind;
use cairn_index::query::source::Excerpt;
use serde::Serialize;

use super::Surface;
use super::words::{counted, line};

pub(crate) const DEFAULT_MAX_LINES: usize = 160;

/// Each excerpt under a heading.
pub(crate) fn text(excerpts: &[Excerpt], surface: Surface) -> String {
    let with_heading = |excerpt: &Excerpt| {
        let warning =
            warning(excerpt, surface).map(|text| format!("Warnings: {text}\n")).unwrap_or_default();
        let heading = format!("{}:{}-{}", excerpt.path, excerpt.start_line, excerpt.end_line());
        line(heading) + &warning + &plain(excerpt)
    };
    excerpts.iter().map(with_heading).collect()
}

pub(crate) fn plain(excerpt: &Excerpt) -> String {
    excerpt.lines.iter().map(|line| format!("{line}\n")).collect()
}

pub(crate) fn numbered(excerpt: &Excerpt) -> String {
    let width = excerpt.end_line().to_string().len();
    let lines = (excerpt.start_line..).zip(&excerpt.lines);
    lines.map(|(number, line)| format!("{number:>width$} | {line}\n")).collect()
}

pub(crate) fn warning(excerpt: &Excerpt, surface: Surface) -> Option<String> {
    (excerpt.omitted > 0).then(|| {
        let lines = counted(excerpt.omitted as usize, "more line");
        let last = excerpt.end_line() + excerpt.omitted;
        surface.advice(&format!("{lines}, up to line {last}; raise --max-lines"))
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Answer<'a> {
    status: &'static str,
    mode: &'static str,
    index_dir: &'a Path,
    #[serde(flatten)]
    piece: Piece<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    namesakes: Vec<Piece<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stale: bool,
}

impl<'a> Answer<'a> {
    /// `mode` is my-dev-kit's name for the way of asking. There is at least one excerpt.
    pub(crate) fn new(
        excerpts: &'a [Excerpt],
        mode: &'static str,
        index_dir: &'a Path,
        root: &Path,
        stale: bool,
    ) -> Self {
        let piece = |excerpt| Piece::new(excerpt, root);
        Self {
            status: "ok",
            mode: if excerpts[0].symbol.is_some() { mode } else { "line-range" },
            index_dir,
            piece: piece(&excerpts[0]),
            namesakes: excerpts[1..].iter().map(piece).collect(),
            stale,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Piece<'a> {
    file_path: &'a str,
    absolute_path: PathBuf,
    symbol_name: Option<&'a str>,
    start_line: u32,
    end_line: u32,
    line_count: usize,
    content: String,
    warnings: Vec<String>,
}

impl<'a> Piece<'a> {
    fn new(excerpt: &'a Excerpt, root: &Path) -> Self {
        let symbol = excerpt.symbol.as_ref().filter(|symbol| symbol.kind != SymbolKind::File);
        Self {
            file_path: &excerpt.path,
            absolute_path: root.join(&excerpt.path),
            symbol_name: symbol.map(|symbol| symbol.qualified_name.as_str()),
            start_line: excerpt.start_line,
            end_line: excerpt.end_line(),
            line_count: excerpt.lines.len(),
            content: excerpt.lines.join("\n"),
            warnings: warning(excerpt, Surface::Cli).into_iter().collect(),
        }
    }
}
