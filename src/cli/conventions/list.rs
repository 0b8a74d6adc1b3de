//! `cairn conventions list`.

use cairn_index::conventions;
use serde_json::json;

use super::answer;
use crate::cli::Session;
use crate::cli::ask::arguments;
use crate::render::conventions::{clusters_text, rules_text};

/// Show the rules that the code follows, those that say the most first
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cairn conventions list
  cairn conventions list --clusters")]
pub(in crate::cli) struct Arguments {
    /// Show groups of functions that do alike things instead; needs `cairn embed`
    #[arg(long)]
    clusters: bool,
    /// The most rules or groups to show; 0 shows all
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = arguments::limit)]
    limit: usize,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        let limit = self.limit;
        if self.clusters {
            let mut clusters = conventions::clusters(&index)?;
            let omitted = clusters.drain(limit.min(clusters.len())..).count();
            let text = clusters_text(&clusters, omitted);
            return answer(
                session,
                &index,
                &json!({ "clusters": clusters, "omitted": omitted }),
                &text,
            );
        }
        let mut rules = conventions::list(&index)?;
        let omitted = rules.drain(limit.min(rules.len())..).count();
        let text = rules_text(&rules, omitted);
        answer(session, &index, &json!({ "rules": rules, "omitted": omitted }), &text)
    }
}
