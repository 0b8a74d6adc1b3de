//! Which files differ from the index.

use cairn_index::index::Freshness;

use super::words::line;

const PATHS_SHOWN: usize = 50;

pub(crate) fn text(freshness: &Freshness) -> String {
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
