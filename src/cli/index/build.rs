//! `cairn index`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use cairn_index::Index;
use cairn_index::index::Summary;

use super::log::Log;
use super::{Scope, counted, describe_scope, dry_run};
use crate::cli::progress::Progress;
use crate::cli::{Session, output};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    scope: Scope,
    /// Write --src and --exclude to .cairn/config.toml, so that they last
    #[arg(long, conflicts_with = "dry_run")]
    save: bool,
    /// Parse every file again
    #[arg(long)]
    full: bool,
    /// Parse the files of one system again
    #[arg(long, value_name = "NAME")]
    system: Option<String>,
    /// Show what would be taken or skipped, and why; writes nothing
    #[arg(long)]
    dry_run: bool,
    /// Write one line of JSON for each file and stage to FILE
    #[arg(long, value_name = "FILE", conflicts_with = "dry_run")]
    log: Option<PathBuf>,
    /// Report progress even if stderr is not a terminal
    #[arg(long)]
    progress: bool,
}

pub(super) fn run(session: &Session, arguments: Arguments) -> anyhow::Result<ExitCode> {
    let start = Instant::now();
    let mut project = session.project_or_working_folder()?;
    let mut options = arguments.scope.into_options();
    (options.full, options.system) = (arguments.full, arguments.system);
    if arguments.dry_run {
        return dry_run::run(session, &project, &options, None);
    }
    if arguments.save {
        project = project.save_scope(&options.src, &options.exclude)?;
        session.note("saved the scope in .cairn/config.toml");
    } else if !(options.src.is_empty() && options.exclude.is_empty()) {
        let scope = describe_scope(&options.src, &options.exclude);
        session.note(format_args!("this run takes {scope}; add --save to make that last"));
    }

    let mut log = arguments.log.map(Log::create).transpose()?;
    let mut progress = Progress::new(session, arguments.progress);
    let (_index, summary) = Index::build(&project, &options, &mut |event| {
        progress.show(event);
        log.iter_mut().for_each(|log| log.record(event));
    })?;
    drop(progress);
    log.map(Log::finish).transpose()?;

    if summary.files == 0 {
        session.warn("no file was indexed; `cairn index --dry-run` shows what is skipped, and why");
    }
    if session.json {
        output::json(&summary)?;
    } else if !session.quiet {
        output::text(&summary_line(&summary, start.elapsed()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn summary_line(summary: &Summary, time: Duration) -> String {
    let Summary { files, symbols, edges, parsed, removed, skipped, problems, .. } = *summary;
    let totals = [counted(files, "file"), counted(symbols, "symbol"), counted(edges, "edge")];
    let mut line = format!("{}; {parsed} parsed", totals.join(", "));
    if removed > 0 {
        line += &format!(", {removed} removed");
    }
    line += &format!(", {skipped} skipped");
    if problems > 0 {
        line += &format!(", {problems} with errors");
    }
    let hint = if skipped + problems > 0 { " (see `cairn status`)" } else { "" };
    format!("{line}{hint}; {:.2} s\n", time.as_secs_f64())
}
