//! `cairn conventions advise`.

use std::fmt::Write;
use std::io::{self, Read};

use anyhow::Context;
use cairn_index::conventions::{self, Advice, Deviation, Location, Subject};
use serde_json::json;

use super::{answer, some_of};
use crate::cli::Session;

/// Tell which files differ from the rules, or where something new belongs; exits 0 either way
#[derive(clap::Args)]
#[group(required = true, multiple = false)]
#[command(after_help = "\
Examples:
  cairn conventions advise src/utils/auth.service.ts
  cairn conventions advise --diff main
  cairn conventions advise --stdin src/auth.ts < draft.ts
  cairn conventions advise --for \"an auth service\"")]
pub(in crate::cli) struct Arguments {
    /// Files or folders, from the root; a file that does not exist yet is judged by its name
    paths: Vec<String>,
    /// The files changed since REV [default: HEAD], or within A..B
    #[arg(long, value_name = "REV", num_args = 0..=1, default_missing_value = "HEAD")]
    diff: Option<String>,
    /// Every file
    #[arg(long)]
    all: bool,
    /// A draft on stdin that is meant for PATH
    #[arg(long, value_name = "PATH")]
    stdin: Option<String>,
    /// Something that is still to be written, in a few words
    #[arg(long = "for", value_name = "TEXT")]
    description: Option<String>,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let index = session.open()?;
        if let Some(description) = &self.description {
            let place = conventions::locate(&index, description)?;
            let json = json!({ "deviations": [], "place": place });
            return answer(session, &index, &json, &location_text(place.as_ref()));
        }
        let mut draft = Vec::new();
        let subject = match (&self.stdin, &self.diff) {
            (Some(path), _) => {
                io::stdin().read_to_end(&mut draft).context("cannot read the draft")?;
                Subject::Draft { path, bytes: &draft }
            }
            (_, Some(revisions)) => Subject::Diff(revisions),
            _ if self.all => Subject::All,
            _ => Subject::Paths(&self.paths),
        };
        let advice = conventions::advise(&index, subject)?;
        answer(session, &index, &advice, &advice_text(&advice))
    }
}

pub(crate) fn advice_text(advice: &Advice) -> String {
    let mut text: String = advice.deviations.iter().map(deviation_text).collect();
    for path in &advice.planned {
        _ = writeln!(text, "{path} does not exist, and was judged by its name alone");
    }
    let flagged = advice.deviations.chunk_by(|a, b| a.path == b.path).count();
    _ = match (flagged, advice.checked) {
        (_, 0) => writeln!(text, "there is no indexed code to advise on"),
        (0, 1) => writeln!(text, "no advice on this file"),
        (0, checked) => writeln!(text, "no advice on these {checked} files"),
        (_, 1) => Ok(()),
        (flagged, checked) => writeln!(text, "advice on {flagged} of {checked} files"),
    };
    text
}

pub(super) fn deviation_text(deviation: &Deviation) -> String {
    let Deviation { path, rule, strength, confidence, reason, examples, .. } = deviation;
    let remedy = match (&deviation.name, &deviation.suggested_name, &deviation.suggested_path) {
        (Some(name), Some(better), _) => format!("rename {name} to {better}"),
        (.., Some(better)) => format!("move to {better}"),
        _ => "out of place".to_owned(),
    };
    format!("{path}: {remedy}\n  {reason}\n  {rule} ({strength}, {confidence:.2})\n")
        + &some_of("see", examples)
}

pub(crate) fn location_text(location: Option<&Location>) -> String {
    let Some(Location { folder, suggested_path, rule, confidence, reason, examples, .. }) =
        location
    else {
        return "no rule fits and no code is like it; try other words\n".to_owned();
    };
    let place = suggested_path.clone().unwrap_or_else(|| format!("{folder}/"));
    let mut text = format!("{place}\n  {reason}\n");
    if let (Some(rule), Some(confidence)) = (rule, confidence) {
        _ = writeln!(text, "  {rule} ({confidence:.2})");
    }
    text + &some_of("see", examples)
}
