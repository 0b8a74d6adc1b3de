//! `cairn source`.

use std::path::PathBuf;

use anyhow::bail;

use super::arguments::{self, IndexFolder, TARGET_HELP};
use crate::cli::{Session, output};
use crate::render::Surface::Cli;
use crate::render::source::{Answer, DEFAULT_MAX_LINES, numbered, plain, text, warning};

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
            None => text(&excerpts, Cli),
            Some(Format::Json) => {
                let root = index.project().root();
                let answer =
                    Answer::new(&excerpts, mode, self.index.shown(), root, index.is_stale());
                serde_json::to_string_pretty(&answer)? + "\n"
            }
            Some(format) => {
                let warnings = excerpts.iter().filter_map(|excerpt| warning(excerpt, Cli));
                warnings.for_each(|warning| session.warn(warning));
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
