//! The entries of `decisions.toml` that are about conventions.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::PathPattern;

/// What someone said about a rule, or about its advice on a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Feedback {
    /// Whether the advice was right.
    pub verdict: Verdict,
    /// The rule's id.
    pub rule: String,
    /// The file that the advice was about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) pattern: Option<PathPattern>,
    /// Why.
    pub reason: String,
}

impl Feedback {
    /// The glob of the files that a rejection excepts from its rule.
    pub fn pattern(&self) -> Option<&str> {
        self.pattern.as_ref().map(PathPattern::as_str)
    }

    /// Whether this rejects its rule for `path`. With no path and no pattern, it does for all.
    pub(crate) fn excepts(&self, path: &str) -> bool {
        let is_covered = match (&self.path, &self.pattern) {
            (None, None) => true,
            (own, pattern) => {
                own.as_deref() == Some(path) || pattern.as_ref().is_some_and(|it| it.matches(path))
            }
        };
        self.verdict == Verdict::Reject && is_covered
    }
}

/// Whether a piece of advice was right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It was.
    Accept,
    /// It was not.
    Reject,
}

/// A rule that someone stated: `subject` belongs at `pattern`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatedRule {
    pub pattern: PathPattern,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<Feature>,
    pub reason: String,
}

/// Something that a file has wherever it lies, written as `extends:BaseCommand`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Feature {
    pub kind: FeatureKind,
    pub text: String,
}

/// In the order in which they describe code best.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum FeatureKind {
    Extends,
    Implements,
    Decorator,
    Returns,
    /// The name of a class.
    Class,
    /// The name of a function.
    Function,
    /// The last word of a class's name.
    Suffix,
    /// The last word of the file's name.
    File,
    /// The first word of a function's name.
    Prefix,
    Imports,
}

impl TryFrom<String> for Feature {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let feature = written.split_once(':').and_then(|(kind, text)| {
            let text = text.trim();
            let kind = kind.trim().parse().ok().filter(|_| !text.is_empty())?;
            let text = if kind == FeatureKind::Decorator { text.trim_matches('@') } else { text };
            Some(Self { kind, text: text.to_owned() })
        });
        feature.ok_or_else(|| {
            let kinds = FeatureKind::VARIANTS.join(", ");
            format!("`{written}` is not KIND:NAME, where KIND is one of {kinds}")
        })
    }
}

impl From<Feature> for String {
    fn from(feature: Feature) -> Self {
        format!("{}:{}", feature.kind, feature.text)
    }
}
