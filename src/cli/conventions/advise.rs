//! `cairn conventions advise`.

use std::io::{self, Read};

use anyhow::Context;
use cairn_index::conventions::{self, Subject};
use serde_json::json;

use super::answer;
use crate::cli::Session;
use crate::render::conventions::{advice_text, location_text};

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
