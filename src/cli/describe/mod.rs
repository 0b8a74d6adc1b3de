//! `cairn describe`.

mod run;

use std::io::Read as _;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context as _;
use cairn_index::Index;
use cairn_index::describe::engine::Plan;
use cairn_index::describe::{self, Selection};
use serde_json::json;

use super::{Session, output};
use crate::render::describe::plan_text;
use crate::render::words::counted;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Keep one-line descriptions of files and functions, written by a model that you bring
    #[command(
        subcommand,
        after_help = "Example:\n  cairn describe run --command 'ollama run llama3.2'"
    )]
    Describe(Step),
}

#[derive(clap::Subcommand)]
pub(super) enum Step {
    /// List what lacks a current description, with an estimate of the work
    #[command(after_help = "Example:\n  cairn describe plan src --json")]
    Plan {
        #[command(flatten)]
        work: Work,
        /// Show at most N files in text; 0 shows all
        #[arg(long, value_name = "N", default_value_t = 40, value_parser = super::ask::arguments::limit)]
        limit: usize,
    },
    /// Print the request for one file
    #[command(after_help = "Example:\n  cairn describe prompt src/cart.ts")]
    Prompt {
        #[command(flatten)]
        subject: Subject,
        /// Ask about these functions, in place of those that lack a current description
        #[arg(long, value_name = "IDS", value_delimiter = ',')]
        method_ids: Vec<String>,
        /// Do not ask about the file as a whole
        #[arg(long)]
        no_module: bool,
    },
    /// Check a model's reply for one file, and record it
    #[command(after_help = "Example:\n  cairn describe apply src/cart.ts < reply.json")]
    Apply {
        #[command(flatten)]
        subject: Subject,
        /// Read the reply from FILE rather than from stdin
        #[arg(long, value_name = "FILE")]
        input: Option<PathBuf>,
        /// The `hash` of `prompt --json`, in case the file has changed since
        #[arg(long, value_name = "SHA256")]
        hash: Option<String>,
    },
    /// Describe all that lacks a current description, through a command
    #[command(
        after_help = "Example:\n  cairn describe run --command 'ollama run llama3.2' --system billing"
    )]
    Run(run::Arguments),
}

#[derive(clap::Args)]
pub(super) struct Subject {
    /// The file, or for `plan` and `run` a folder [default there: the whole project]
    path: Option<String>,
    /// The same as PATH
    #[arg(long, value_name = "PATH", conflicts_with = "path")]
    rel_path: Option<String>,
    /// Take functions of N lines or more [default: the setting, or 5]
    #[arg(long, value_name = "N")]
    threshold: Option<u32>,
}

impl Subject {
    fn selection(self) -> Selection {
        let mut selection = Selection::default();
        (selection.path, selection.min_lines) = (self.path.or(self.rel_path), self.threshold);
        selection
    }
}

#[derive(clap::Args)]
pub(super) struct Work {
    #[command(flatten)]
    subject: Subject,
    /// Take only the files of this system
    #[arg(long, value_name = "NAME")]
    system: Option<String>,
    /// For a file with more than N functions to describe, make one request for each
    #[arg(long, value_name = "N", default_value_t = 15)]
    per_method_threshold: usize,
}

impl Work {
    fn plan(self, index: &Index) -> cairn_index::Result<Plan> {
        let mut selection = self.subject.selection();
        selection.system = self.system;
        Plan::new(index, &selection, self.per_method_threshold)
    }
}

impl Command {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<ExitCode> {
        let (Self::Describe(step), index) = (self, session.open_fresh()?);
        match step {
            Step::Plan { work, limit } => plan(session, &index, work, limit),
            Step::Prompt { subject, method_ids, no_module } => {
                prompt(session, &index, &subject.selection(), method_ids, no_module)
            }
            Step::Apply { subject, input, hash } => {
                apply(session, &index, &subject.selection(), input, hash)
            }
            Step::Run(arguments) => return arguments.run(session, index),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

fn plan(session: &Session, index: &Index, work: Work, limit: usize) -> anyhow::Result<()> {
    let plan = work.plan(index)?;
    if session.json {
        return Ok(output::json(&json!({ "files": plan.tasks, "estimate": plan.estimate() }))?);
    }
    Ok(output::text(&plan_text(&plan, limit))?)
}

fn prompt(
    session: &Session,
    index: &Index,
    selection: &Selection,
    ids: Vec<String>,
    no_module: bool,
) -> anyhow::Result<()> {
    let whole = index.description_task(selection)?;
    // A file with nothing due is asked about in full, since someone wants it described again.
    let mut task = index.description_plan(selection)?.pop().unwrap_or(whole);
    task.whole_file &= !no_module;
    if !ids.is_empty() {
        task.functions = ids;
    }
    let request = index.description_request(task)?;
    Ok(if session.json { output::json(&request) } else { output::text(&request.prompt) }?)
}

fn apply(
    session: &Session,
    index: &Index,
    selection: &Selection,
    input: Option<PathBuf>,
    hash: Option<String>,
) -> anyhow::Result<()> {
    let request = index.description_request(index.description_task(selection)?)?;
    let mut reply = Vec::new();
    match input {
        Some(file) => {
            reply =
                std::fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?
        }
        None => _ = std::io::stdin().read_to_end(&mut reply)?,
    }
    let answer = request.read_reply(&encoding_rs::UTF_8.decode(&reply).0)?;
    let answer = answer.written_against(hash.as_deref().unwrap_or(&request.hash));
    describe::save(index.project(), [&answer])?;
    for id in answer.ignored() {
        session.warn(format_args!(
            "`{id}` is not a function that needs a description, and was left out"
        ));
    }
    if session.json {
        output::json(
            &json!({ "described": Vec::from_iter(answer.described()), "ignored": answer.ignored() }),
        )?;
    } else if !session.quiet {
        output::text(&format!("saved {}\n", counted(answer.described().len(), "description")))?;
    }
    Ok(())
}
