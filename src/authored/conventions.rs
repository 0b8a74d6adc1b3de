//! The entries of `decisions.toml` that are about conventions.

use std::hash::{Hash, Hasher};

use globset::{GlobBuilder, GlobMatcher};
use serde::{Deserialize, Serialize};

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
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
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
            let kinds = <FeatureKind as strum::VariantNames>::VARIANTS.join(", ");
            format!("`{written}` is not KIND:NAME, where KIND is one of {kinds}")
        })
    }
}

impl From<Feature> for String {
    fn from(feature: Feature) -> Self {
        format!("{}:{}", feature.kind, feature.text)
    }
}

/// A glob from the root. One that names a folder covers all below it, and one with no `/` matches
/// at any depth.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct PathPattern {
    text: String,
    matcher: GlobMatcher,
}

impl PathPattern {
    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn matches(&self, path: &str) -> bool {
        let names_folders = !self.text.ends_with('*');
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        self.matcher.is_match(path)
            || names_folders && folders.any(|folder| self.matcher.is_match(folder))
    }
}

impl TryFrom<String> for PathPattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let text = text.trim().replace('\\', "/");
        let glob = text.trim_start_matches("./").trim_matches('/');
        if glob.is_empty() || glob.split('/').any(|name| name == "..") {
            return Err(format!("the pattern `{text}` names nothing inside the project"));
        }
        let glob = if text.contains('/') { glob.to_owned() } else { format!("**/{glob}") };
        match GlobBuilder::new(&glob).literal_separator(true).build() {
            Ok(glob) => Ok(Self { text, matcher: glob.compile_matcher() }),
            Err(cause) => Err(format!("`{text}` is not a glob: {}", cause.kind())),
        }
    }
}

impl From<PathPattern> for String {
    fn from(pattern: PathPattern) -> Self {
        pattern.text
    }
}

impl PartialEq for PathPattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for PathPattern {}

impl Hash for PathPattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
