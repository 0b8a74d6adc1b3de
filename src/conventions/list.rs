//! The rules as people read them: each thing said once.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::pattern::{Case, Demand, Pattern};
use super::survey::Survey;
use crate::{Index, Result};

/// Something that a project does nearly everywhere.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Rule {
    /// Says what the rule is about, so it stays the same as the code changes.
    pub id: String,
    /// The rule and its evidence, as a sentence.
    #[serde(rename = "rule")]
    pub statement: String,
    /// From 0 to 1. It grows with examples and acceptances, and falls with their opposites.
    pub confidence: f64,
    /// The confidence in a word.
    pub strength: Strength,
    /// How many files or declarations follow it.
    pub following: usize,
    /// How many it is about.
    pub total: usize,
    /// A few that follow it, as `path` or `path#name`.
    pub examples: Vec<String>,
    /// All that do not.
    pub exceptions: Vec<Exception>,
    /// The ids of further rules that say much the same.
    pub merged: Vec<String>,
    /// The reason that was given, if someone stated the rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip)]
    pub(crate) subject: String,
    /// The files that follow it.
    #[serde(skip)]
    pub(crate) locations: Vec<String>,
}

/// How far a rule can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Strength {
    /// A confidence below 0.6.
    Tentative,
    /// From 0.6.
    Likely,
    /// From 0.75.
    Firm,
}

/// A file or a declaration that does not follow a rule.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Exception {
    /// `path` or `path#name`.
    pub location: String,
    /// The glob of the recorded exception that covers it.
    pub pattern: Option<String>,
    /// The reason of that exception.
    pub reason: Option<String>,
}

/// The project's rules: stated ones, and then those that say the most.
pub fn list(index: &Index) -> Result<Vec<Rule>> {
    let survey = Survey::take(index, Vec::new())?;
    let rule = |alike: Vec<&Pattern>| Rule {
        merged: alike[1..].iter().map(|pattern| pattern.id.clone()).collect(),
        ..survey.rule(alike[0])
    };
    Ok(survey.distinct().into_iter().map(rule).collect())
}

impl Survey {
    /// The patterns that no weightier one covers, each followed by those that it covers.
    pub(super) fn distinct(&self) -> Vec<Vec<&Pattern>> {
        let mut kept: Vec<Vec<&Pattern>> = Vec::new();
        let mut followed: Vec<Vec<usize>> = vec![Vec::new(); self.files.len()];
        for pattern in &self.patterns {
            let is_local = matches!(
                pattern.demand,
                Demand::Home(_) | Demand::NameEnding(_) | Demand::FileEnding(_)
            );
            let has_feedback = pattern.votes_for + pattern.votes_against > 0;
            let mut shared = FxHashMap::<usize, usize>::default();
            if is_local && !has_feedback {
                let others = pattern.followers.iter().flat_map(|case| &followed[case.file]);
                others.for_each(|&other| *shared.entry(other).or_default() += 1);
            }
            shared.retain(|_, count| 10 * *count >= 7 * pattern.followers.len());
            if let Some(&cover) = shared.keys().min() {
                kept[cover].push(pattern);
                continue;
            }
            if is_local {
                pattern.followers.iter().for_each(|case| followed[case.file].push(kept.len()));
            }
            kept.push(vec![pattern]);
        }
        kept
    }

    pub(super) fn rule(&self, pattern: &Pattern) -> Rule {
        let exception = |case: &Case| {
            let recorded = self.exception(&pattern.id, case.file);
            Exception {
                location: case.label(&self.files),
                pattern: recorded.and_then(|it| it.pattern()).map(str::to_owned),
                reason: recorded.map(|it| it.reason.clone()),
            }
        };
        let files = pattern.followers.chunk_by(|a, b| a.file == b.file);
        let confidence = pattern.confidence();
        Rule {
            id: pattern.id.clone(),
            statement: pattern.statement(),
            confidence,
            strength: Strength::of(confidence),
            following: pattern.followers.len(),
            total: pattern.followers.len() + pattern.breakers.len(),
            examples: pattern.examples(&self.files, None),
            exceptions: pattern.breakers.iter().map(exception).collect(),
            merged: Vec::new(),
            reason: match &pattern.demand {
                Demand::Stated { reason, .. } => Some(reason.clone()),
                _ => None,
            },
            subject: pattern.subject.clone(),
            locations: files.map(|cases| self.files[cases[0].file].path.clone()).collect(),
        }
    }
}

impl Strength {
    pub(super) fn of(confidence: f64) -> Self {
        match confidence {
            0.75.. => Self::Firm,
            0.6.. => Self::Likely,
            _ => Self::Tentative,
        }
    }
}
