//! `cairn describe run`. Replies are saved along the way, so the next run continues this one.

use std::fs::File;
use std::io::{self, Write as _};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context as _, ensure};
use cairn_index::Index;
use cairn_index::describe::{Answer, Request, check_reply};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::json;

use super::model::Model;
use super::saver::Saver;
use super::{Estimate, Work, asked};
use crate::cli::words::counted;
use crate::cli::{Session, output};

const PROBE: &str = "This is a test of the connection. Reply with this JSON and nothing else:\n\
                     {\"status\":\"ok\",\"module_description\":\"A test.\",\"method_descriptions\":[]}\n";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    model: Model,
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

#[derive(Default, Serialize)]
struct Summary {
    described: usize,
    remaining: usize,
    requests: usize,
    failed: usize,
}

impl Arguments {
    pub(super) fn run(self, session: &Session, index: Index) -> anyhow::Result<ExitCode> {
        let Self { work, model, batch_size, yes, skip_model_probe, log, resume: _ } = self;
        let (_, requests) = work.plan(&index)?;
        let saver = Saver::new(index.project().clone());
        // The run can take hours, and an open index would keep its write-ahead log from shrinking.
        drop(index);
        let open = |path: PathBuf| {
            File::options()
                .append(true)
                .create(true)
                .open(&path)
                .with_context(|| format!("cannot write {}", path.display()))
        };
        let mut run =
            Run { session, saver, log: log.map(open).transpose()?, summary: Summary::default() };
        if !requests.is_empty() {
            if !skip_model_probe {
                (model.ask_once(PROBE).and_then(|reply| Ok(check_reply(&reply)?)))
                    .context("the probe failed (check --command, or give --skip-model-probe)")?;
            }
            confirm(session, &Estimate::of(&requests), yes)?;
            let asked = run.ask_all(&model, &requests, batch_size.get());
            run.saver.flush()?;
            asked?;
        }
        run.report()
    }
}

fn confirm(session: &Session, estimate: &Estimate, yes: bool) -> anyhow::Result<()> {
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

struct Run<'a> {
    session: &'a Session,
    saver: Saver,
    log: Option<File>,
    summary: Summary,
}

impl Run<'_> {
    fn ask_all(
        &mut self,
        model: &Model,
        requests: &[Request],
        batch_size: usize,
    ) -> anyhow::Result<()> {
        let bar = if self.session.quiet {
            ProgressBar::hidden()
        } else {
            ProgressBar::new(requests.len() as u64)
        };
        bar.set_style(
            ProgressStyle::with_template("describe [{bar:40}] {pos}/{len} requests, {eta} left")?
                .progress_chars("=> "),
        );
        for (batch_index, batch) in requests.chunks(batch_size).enumerate() {
            thread::scope(|scope| {
                let asking: Vec<_> = batch
                    .iter()
                    .map(|request| {
                        scope
                            .spawn(|| model.ask(&request.prompt, |reply| request.read_reply(reply)))
                    })
                    .collect();
                batch.iter().zip(asking).try_for_each(|(request, asking)| {
                    let (outcome, retries) = asking.join().expect("asking does not panic");
                    bar.inc(1);
                    bar.suspend(|| self.record(request, outcome, batch_index, retries))
                })
            })?;
        }
        bar.finish_and_clear();
        Ok(())
    }

    fn record(
        &mut self,
        request: &Request,
        outcome: anyhow::Result<Answer>,
        batch_index: usize,
        retries: u32,
    ) -> anyhow::Result<()> {
        let described = outcome.as_ref().map_or(0, |answer| answer.described().len());
        self.summary.requests += 1;
        self.summary.described += described;
        self.summary.remaining += asked(&request.task) - described;
        let of_file = outcome.as_ref().ok().and_then(Answer::of_file).unwrap_or_default();
        let line = json!({
            "item_id": request.task.path,
            "stage": "describe",
            "status": if outcome.is_ok() { "ok" } else { "failed" },
            "backend": "command",
            "method_count": request.task.functions.len(),
            "module_chars": of_file.chars().count(),
            "batch_index": batch_index,
            "retry_count": retries,
            "timestamp": format!("{:.3}", jiff::Timestamp::now()),
            "error": outcome.as_ref().err().map(|error| format!("{error:#}")),
        });
        match outcome {
            Ok(answer) => self.saver.add(answer)?,
            Err(error) => {
                self.summary.failed += 1;
                self.session.warn(format_args!("{}: {error:#}", request.task.path));
            }
        }
        let Some(log) = &mut self.log else { return Ok(()) };
        log.write_all(format!("{line}\n").as_bytes()).context("cannot write the log")
    }

    fn report(self) -> anyhow::Result<ExitCode> {
        let Summary { described, remaining, requests, failed } = self.summary;
        if self.session.json {
            output::json(&self.summary)?;
        } else if requests == 0 {
            output::text("every description is current\n")?;
        } else {
            let (saved, requests) =
                (counted(described, "description"), counted(requests, "request"));
            let rest = if remaining > 0 {
                format!("; run this again for the other {remaining}")
            } else {
                String::new()
            };
            output::text(&format!("saved {saved}; {requests}, {failed} failed{rest}\n"))?;
        }
        Ok(if failed > 0 && failed == requests { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
