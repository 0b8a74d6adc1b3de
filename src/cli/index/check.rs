//! `cairn check`.

use std::process::ExitCode;

use cairn_index::Index;
use cairn_index::index::{Freshness, Options};

use crate::cli::words::line;
use crate::cli::{Session, output};

const PATHS_SHOWN: usize = 50;

pub(super) fn run(session: &Session, options: &Options) -> anyhow::Result<ExitCode> {
    let freshness = Index::check(&session.project()?, options)?;
    let printed =
        if session.json { output::json(&freshness) } else { output::text(&render(&freshness)) };
    // The verdict stands even if nobody reads the list to its end.
    if freshness.is_fresh() {
        Ok(printed.map(|()| ExitCode::SUCCESS)?)
    } else {
        Ok(ExitCode::FAILURE)
    }
}

fn render(freshness: &Freshness) -> String {
    let Freshness { fresh, stale, missing, new, .. } = freshness;
    let mut text = String::new();
    let mut totals = format!("{fresh} fresh");
    for (label, paths) in [("stale", stale), ("missing", missing), ("new", new)] {
        text.extend(paths.iter().take(PATHS_SHOWN).map(|path| line(format!("{label:8}{path}"))));
        if paths.len() > PATHS_SHOWN {
            text += &format!(
                "{label:8}... and {} more (--json lists all)\n",
                paths.len() - PATHS_SHOWN
            );
        }
        totals += &format!(", {} {label}", paths.len());
    }
    let next_step = if freshness.is_fresh() { "" } else { "; run `cairn index`" };
    format!("{text}{totals}{next_step}\n")
}
