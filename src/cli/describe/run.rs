//! `cairn describe run`.

use std::fs::File;
use std::io::{self, Write as _};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context as _, ensure};
use cairn_index::Index;
use cairn_index::describe::engine::{self, Model};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Work;
use crate::cli::{Session, output};
use crate::render::describe::{estimate_text, log_entry, summary_text};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    work: Work,
    /// A shell command that reads a prompt on stdin and writes the reply to stdout
    #[arg(long, value_name = "CMD")]
    command: String,
    /// Stop a request that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    timeout: u32,
    /// Wait this long before the second attempt, and twice as long before the third
    #[arg(long, value_name = "SECONDS", default_value_t = 2)]
    retry_wait: u32,
    /// Make N requests at a time
    #[arg(long, value_name = "N", default_value = "1")]
    batch_size: NonZeroUsize,
    /// Do not ask for confirmation
    #[arg(long, short)]
    yes: bool,
    /// Do not try the command with one small request first
    #[arg(long)]
    skip_model_probe: bool,
    /// Append one JSON line for each request to FILE
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Accepted and ignored: every run continues the last
    #[arg(long, hide = true)]
    resume: bool,
}

impl Arguments {
    pub(super) fn run(self, session: &Session, index: Index) -> anyhow::Result<ExitCode> {
        let plan = self.work.plan(&index)?;
        let project = index.project().clone();
        // The run can take hours, and an open index would keep its write-ahead log from shrinking.
        drop(index);
        let mut log = self.log.as_deref().map(open_log).transpose()?;
        let model = Model {
            command: self.command,
            timeout: Duration::from_secs(self.timeout.into()),
            retry_wait: Duration::from_secs(self.retry_wait.into()),
        };
        if !plan.requests.is_empty() {
            if !self.skip_model_probe {
                model
                    .probe()
                    .context("the probe failed (check --command, or give --skip-model-probe)")?;
            }
            confirm(session, &estimate_text(plan.estimate()), self.yes)?;
        }

        let bar = progress_bar(session, plan.requests.len());
        let summary = engine::run(&project, &model, &plan.requests, self.batch_size, |outcome| {
            bar.inc(1);
            if let Err(failure) = &outcome.answer {
                let path = &outcome.request.task.path;
                bar.suspend(|| session.warn(format_args!("{path}: {failure}")));
            }
            let Some(log) = &mut log else { return Ok(()) };
            let entry = log_entry(outcome, jiff::Timestamp::now());
            log.write_all(format!("{entry}\n").as_bytes()).context("cannot write the log")
        })?;
        drop(bar);

        if session.json { output::json(&summary) } else { output::text(&summary_text(summary)) }?;
        Ok(if summary.is_failure() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

fn open_log(path: &Path) -> anyhow::Result<File> {
    let file = File::options().append(true).create(true).open(path);
    file.with_context(|| format!("cannot write {}", path.display()))
}

fn confirm(session: &Session, estimate: &str, yes: bool) -> anyhow::Result<()> {
    if yes {
        session.note(estimate);
        return Ok(());
    }
    write!(io::stderr(), "{estimate}\nGive this code to the command? [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    let agrees = matches!(answer.trim().to_lowercase().as_str(), "y" | "yes");
    ensure!(agrees, "not confirmed, so no code was sent; answer y, or give --yes");
    Ok(())
}

fn progress_bar(session: &Session, requests: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("describe [{bar:40}] {pos}/{len} requests, {eta} left")
            .expect("the template is valid")
            .progress_chars("=> ");
    let bar = if session.quiet { ProgressBar::hidden() } else { ProgressBar::new(requests as u64) };
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
