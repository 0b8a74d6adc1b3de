//! `cairn systems`.

use cairn_index::export::{self, System};
use serde_json::json;

use super::{counted, sample};
use crate::cli::words::line;
use crate::cli::{Session, output};

/// List the project's systems, with their sizes and what each imports from the others
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cairn systems
  cairn systems --init")]
pub(in crate::cli) struct Arguments {
    /// Write the systems as they stand into .cairn/config.toml, unless it has some
    #[arg(long)]
    init: bool,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        if self.init {
            let written = export::declare_systems(&index)?;
            return Ok(match written.len() {
                _ if session.json => output::json(&json!({ "written": written })),
                _ if session.quiet => Ok(()),
                0 => output::text(
                    "nothing written: .cairn/config.toml has systems, or no folder makes one\n",
                ),
                count => output::text(&format!(
                    "wrote {} to .cairn/config.toml\n",
                    counted(count, "system")
                )),
            }?);
        }
        let systems = export::systems(&index)?;
        if session.json {
            return Ok(output::json_answer(&index, &json!({ "systems": systems }))?);
        }
        Ok(output::text(&table(&systems))?)
    }
}

fn table(systems: &[System]) -> String {
    let width =
        systems.iter().map(|system| system.name.chars().count()).fold("system".len(), usize::max);
    let mut text = format!("{:width$}  files    lines  symbols  imports from\n", "system");
    for System { name, files, lines, symbols, depends_on, .. } in systems {
        let used: Vec<_> =
            depends_on.iter().map(|it| format!("{} ({})", it.system, it.imports)).collect();
        let row = format!("{name:width$} {files:6} {lines:8} {symbols:8}  {}", sample(&used));
        text += &line(row.trim_end());
    }
    text
}
