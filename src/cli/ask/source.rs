//! `cairn source`.

use std::path::{Path, PathBuf};

use anyhow::bail;
use cairn_index::SymbolKind;
use cairn_index::query::source::Excerpt;
use serde::Serialize;

use super::arguments::{self, IndexFolder, TARGET_HELP};
use crate::cli::words::{counted, line};
use crate::cli::{Session, output};

pub(crate) const DEFAULT_MAX_LINES: usize = 160;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[arg(help = format!("{TARGET_HELP}; or path:first-last"), value_parser = arguments::target)]
    target: Option<String>,
    /// The same as TARGET
    #[arg(long, value_name = "ID", value_parser = arguments::target)]
    node: Option<String>,
    /// The file that --symbol, or --start and --end, are in
    #[arg(long, value_name = "PATH", value_parser = arguments::target)]
    file: Option<String>,
    /// A name in --file
    #[arg(long, value_name = "NAME")]
    symbol: Option<String>,
    /// The first line of --file
    #[arg(long, value_name = "LINE")]
    start: Option<u32>,
    /// The last line of --file
    #[arg(long, value_name = "LINE")]
    end: Option<u32>,
    /// Cut a symbol or a file after N lines, and refuse a longer range; 0 shows all
    #[arg(long, alias = "limit", value_name = "N", default_value_t = DEFAULT_MAX_LINES)]
    #[arg(value_parser = arguments::limit)]
    max_lines: usize,
    /// How to print it [default: the text under a heading]
    #[arg(long)]
    format: Option<Format>,
    /// Write to FILE instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    index: IndexFolder,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Json,
    Plain,
    Numbered,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let format = match self.format {
            Some(Format::Plain | Format::Numbered) if session.json => {
                bail!("--json and --format disagree; give one of them")
            }
            format => format.or(session.json.then_some(Format::Json)),
        };
        let (mode, target) = self.request()?;
        let (index, scope) = self.index.open(session)?;
        let excerpts = index.source(&target, self.max_lines, &scope)?;

        let text = match format {
            None => text(&excerpts),
            Some(Format::Json) => {
                let mode = if excerpts[0].symbol.is_some() { mode } else { "line-range" };
                let piece = |excerpt| Piece::new(excerpt, index.project().root());
                let answer = Answer {
                    status: "ok",
                    mode,
                    index_dir: self.index.shown(),
                    piece: piece(&excerpts[0]),
                    namesakes: excerpts[1..].iter().map(piece).collect(),
                    stale: index.is_stale(),
                };
                serde_json::to_string_pretty(&answer)? + "\n"
            }
            Some(format) => {
                excerpts.iter().filter_map(warning).for_each(|warning| session.warn(warning));
                excerpts
                    .iter()
                    .map(if format == Format::Plain { plain } else { numbered })
                    .collect()
            }
        };
        match &self.out {
            Some(path) => arguments::write_out(path, text.as_bytes()).map(drop),
            None => Ok(output::text(&text)?),
        }
    }

    /// my-dev-kit's name for the way of asking, and the same as a target.
    fn request(&self) -> anyhow::Result<(&'static str, String)> {
        let Self { target, node, file, symbol, start, end, .. } = self;
        Ok(match (target, node, file, symbol, (start, end)) {
            (Some(target), None, None, None, (None, None))
            | (None, Some(target), None, None, (None, None)) => ("node", target.clone()),
            (None, None, Some(file), Some(name), (None, None)) => {
                ("symbol", format!("{file}#{name}"))
            }
            (None, None, Some(file), None, (Some(start), Some(end))) => {
                ("line-range", format!("{file}:{start}-{end}"))
            }
            _ => bail!(
                "give one of TARGET, --node, --file with --symbol, or --file with --start and --end"
            ),
        })
    }
}

/// Each excerpt under a heading.
pub(crate) fn text(excerpts: &[Excerpt]) -> String {
    let with_heading = |excerpt: &Excerpt| {
        let warning =
            warning(excerpt).map(|text| format!("Warnings: {text}\n")).unwrap_or_default();
        let heading = format!("{}:{}-{}", excerpt.path, excerpt.start_line, excerpt.end_line());
        line(heading) + &warning + &plain(excerpt)
    };
    excerpts.iter().map(with_heading).collect()
}

fn plain(excerpt: &Excerpt) -> String {
    excerpt.lines.iter().map(|line| format!("{line}\n")).collect()
}

fn numbered(excerpt: &Excerpt) -> String {
    let width = excerpt.end_line().to_string().len();
    let lines = (excerpt.start_line..).zip(&excerpt.lines);
    lines.map(|(number, line)| format!("{number:>width$} | {line}\n")).collect()
}

fn warning(excerpt: &Excerpt) -> Option<String> {
    (excerpt.omitted > 0).then(|| {
        let lines = counted(excerpt.omitted as usize, "more line");
        format!("{lines}, up to line {}; raise --max-lines", excerpt.end_line() + excerpt.omitted)
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer<'a> {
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
            warnings: warning(excerpt).into_iter().collect(),
        }
    }
}
