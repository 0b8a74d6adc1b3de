//! `cairn conventions list`.

use std::fmt::Write;

use cairn_index::conventions::{self, Cluster, Rule};
use serde_json::json;

use super::{answer, some_of};
use crate::cli::Session;
use crate::cli::ask::arguments;
use crate::cli::words::left_out;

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
            let text =
                listing(clusters.iter().map(cluster_text), omitted, "no functions are alike");
            return answer(
                session,
                &index,
                &json!({ "clusters": clusters, "omitted": omitted }),
                &text,
            );
        }
        let mut rules = conventions::list(&index)?;
        let omitted = rules.drain(limit.min(rules.len())..).count();
        let text = listing(rules.iter().map(rule_text), omitted, "no rule has enough examples yet");
        answer(session, &index, &json!({ "rules": rules, "omitted": omitted }), &text)
    }
}

fn listing(entries: impl Iterator<Item = String>, omitted: usize, if_empty: &str) -> String {
    match entries.collect::<String>() {
        text if text.is_empty() => format!("{if_empty}\n"),
        text => text + &left_out(omitted),
    }
}

pub(super) fn rule_text(rule: &Rule) -> String {
    let Rule { id, statement, strength, confidence, examples, .. } = rule;
    let mut text = format!("{statement}\n  {id} ({strength}, {confidence:.2})\n");
    text += &some_of("because", rule.reason.as_slice());
    text += &some_of("like", &examples[..examples.len().min(2)]);
    text + &exceptions_text(rule)
}

pub(super) fn exceptions_text(rule: &Rule) -> String {
    some_of("except", &Vec::from_iter(rule.exceptions.iter().map(|it| &it.location)))
}

fn cluster_text(Cluster { functions, .. }: &Cluster) -> String {
    const SHOWN: usize = 6;
    let mut text = format!("{} functions like {}\n", functions.len(), functions[0].qualified_name);
    for function in functions.iter().take(SHOWN) {
        _ = writeln!(text, "  {}:{} {}", function.path, function.line, function.qualified_name);
    }
    if functions.len() > SHOWN {
        _ = writeln!(text, "  ... {} more; --json has all", functions.len() - SHOWN);
    }
    text
}
