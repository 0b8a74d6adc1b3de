//! `cairn systems`.

use cairn_index::export;
use serde_json::json;

use crate::cli::{Session, output};
use crate::render::export::systems_table;
use crate::render::words::counted;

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
        Ok(output::text(&systems_table(&systems))?)
    }
}
