//! `cairn map`.

use cairn_index::query::map::Map;

use super::arguments;
use crate::cli::Session;
use crate::render::map::{COSTS, DEFAULT_BUDGET, text};
use crate::render::words::counted;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The most that the text may take, at 4 bytes a token
    #[arg(long, value_name = "TOKENS", default_value_t = DEFAULT_BUDGET)]
    budget: usize,
    /// Rank by nearness to this TARGET or folder
    #[arg(long, value_name = "TARGET", value_parser = arguments::target)]
    focus: Option<String>,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        let map = Map::new(&index, self.focus.as_deref(), self.budget, &COSTS)?;
        if map.is_empty() {
            session.warn(format!("nothing fits in {}", counted(self.budget, "token")));
        }
        super::print(session, &index, &map, text)
    }
}
