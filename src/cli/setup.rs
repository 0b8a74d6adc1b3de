//! The commands that set a project up.

use std::process::ExitCode;

use cairn_index::project::Project;
use cairn_index::setup::{self, Change};
use serde_json::json;

use super::{Session, output};

const NEXT_STEPS: &str = "
Try next:
  cairn map              the main files and their signatures
  cairn search \"WORDS\"   find code
  cairn callers NAME     see who calls it
  cairn doctor           find what has been written twice
";

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Write a commented .cairn/config.toml, and build the index
    #[command(after_help = "Examples:\n  cairn init\n  cairn init --agents --mcp")]
    Init {
        /// Add how to use cairn to AGENTS.md, CLAUDE.md and constitution.md, where they exist
        #[arg(long)]
        agents: bool,
        /// Add cairn to .mcp.json
        #[arg(long)]
        mcp: bool,
    },
    /// Install or remove git hooks that refresh the index
    #[command(subcommand, after_help = "Example:\n  cairn hooks install")]
    Hooks(Hooks),
}

#[derive(clap::Subcommand)]
pub(super) enum Hooks {
    /// Refresh the index in the background after a commit, merge, checkout or rebase
    #[command(after_help = "Example:\n  cairn hooks install --pre-commit")]
    Install {
        /// Also refuse a commit unless `export --check` and `doctor` pass
        #[arg(long)]
        pre_commit: bool,
    },
    /// Put the hooks back as they were
    #[command(after_help = "Example:\n  cairn hooks uninstall")]
    Uninstall,
}

impl Command {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<ExitCode> {
        match self {
            Self::Init { agents, mcp } => {
                init(session, &session.project_or_working_folder()?, agents, mcp)
            }
            Self::Hooks(command) => hooks(session, &session.project()?, &command),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

fn init(session: &Session, project: &Project, agents: bool, mcp: bool) -> anyhow::Result<()> {
    let mut changes = vec![setup::write_settings(project)?];
    if agents {
        let instructed = setup::instruct_agents(project)?;
        if instructed.is_empty() {
            session.warn("there is no AGENTS.md, CLAUDE.md or constitution.md; create one, and run this again");
        }
        changes.extend(instructed);
    }
    if mcp {
        changes.push(setup::register_mcp_server(project)?);
    }
    let session =
        Session { root: Some(project.root().to_owned()), no_refresh: false, ..session.clone() };
    let status = session.open_fresh()?.status()?;
    let (files, symbols, edges) = (status.files, status.symbols, status.edges);
    if session.json {
        output::json(
            &json!({ "changes": changes, "files": files, "symbols": symbols, "edges": edges }),
        )?;
    } else if !session.quiet {
        output::text(&format!(
            "{}indexed {files} files, {symbols} symbols, {edges} edges\n{NEXT_STEPS}",
            listed(&changes)
        ))?;
    }
    Ok(())
}

fn hooks(session: &Session, project: &Project, command: &Hooks) -> anyhow::Result<()> {
    let changes = match *command {
        Hooks::Install { pre_commit } => {
            if pre_commit {
                session.note("a commit now needs current exports: run `cairn export` and add its files first");
            }
            setup::install_hooks(project, &std::env::current_exe()?, pre_commit)?
        }
        Hooks::Uninstall => setup::uninstall_hooks(project)?,
    };
    if session.json {
        output::json(&json!({ "changes": changes }))?;
    } else if changes.is_empty() {
        session.note("no hook of cairn's is installed");
    } else if !session.quiet {
        output::text(&listed(&changes))?;
    }
    Ok(())
}

fn listed(changes: &[Change]) -> String {
    changes.iter().map(|change| format!("{} {}\n", change.action, change.path)).collect()
}
