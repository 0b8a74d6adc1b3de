//! `cairn conventions feedback`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use cairn_index::conventions;
use serde_json::json;

use super::answer;
use crate::cli::Session;
use crate::render::conventions::{feedback_text, proposals_text, stated_text};

/// Accept or reject advice, or state a rule, in .cairn/decisions.toml
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cairn conventions feedback reject src/legacy/auth.service.ts --reason \"frozen until v3\"
  cairn conventions feedback accept js.place.suffix.Service --reason \"agreed in review\"
  cairn conventions feedback rule 'src/jobs/' --subject extends:Job --reason \"the worker loads it\"
  cairn conventions feedback --from CONVENTIONS.md")]
pub(in crate::cli) struct Arguments {
    /// What to record
    #[arg(required_unless_present = "from", requires_all = ["target", "reason"])]
    action: Option<Action>,
    /// A file that there is advice on, or a rule's id; for `rule`, a glob
    target: Option<String>,
    /// Why, for whoever reads it later
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// The one rule that is meant, of those that the file breaks
    #[arg(long, value_name = "ID")]
    rule: Option<String>,
    /// The files that a rejection covers [default: those in the file's folder]
    #[arg(long, value_name = "GLOB")]
    pattern: Option<String>,
    /// What a stated rule is about, such as extends:Job, suffix:Service or decorator:task
    /// [default: the files that are named as the glob ends]
    #[arg(long, value_name = "KIND:NAME")]
    subject: Option<String>,
    /// Propose rules from the path patterns that a document names, and record nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["action", "reason", "rule", "pattern", "subject"])]
    from: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    /// The advice was right
    Accept,
    /// The advice was wrong, and is not to come back
    Reject,
    /// Code belongs at a glob
    Rule,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let (Some(action), Some(target), Some(reason)) = (self.action, &self.target, &self.reason)
        else {
            return propose(session, &self.from.context("give an action, or --from FILE")?);
        };
        let (rule, pattern) = (self.rule.as_deref(), self.pattern.as_deref());
        ensure!(pattern.is_none() || action == Action::Reject, "--pattern goes only with `reject`");
        ensure!(
            self.subject.is_none() || action == Action::Rule,
            "--subject goes only with `rule`"
        );
        ensure!(rule.is_none() || action != Action::Rule, "--rule goes with `accept` or `reject`");
        let index = session.open_fresh()?;
        let recorded = match action {
            Action::Accept => conventions::accept(&index, target, rule, reason)?,
            Action::Reject => conventions::reject(&index, target, rule, pattern, reason)?,
            Action::Rule => {
                let rule = conventions::state(&index, target, self.subject.as_deref(), reason)?;
                return answer(session, &index, &rule, &stated_text(&rule));
            }
        };
        let text: String = recorded.iter().map(feedback_text).collect();
        answer(session, &index, &json!({ "feedback": recorded }), &text)
    }
}

fn propose(session: &Session, file: &Path) -> anyhow::Result<()> {
    let index = session.open()?;
    let file = if file.exists() { file.to_owned() } else { index.project().root().join(file) };
    let document = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let proposals = conventions::propose(&index, &document)?;
    answer(session, &index, &json!({ "proposals": proposals }), &proposals_text(&proposals))
}
