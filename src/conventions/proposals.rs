//! Turns the path patterns that a team's document names into rules that could be stated.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Rule;
use super::files::{language_of, split};
use super::infer::stated;
use super::survey::Survey;
use crate::authored::decisions::{PathPattern, StatedRule};
use crate::text::{decode, one_line};
use crate::{Error, Index, Result};

const MAX_PATTERNS: usize = 500;
const MAX_PATTERN_BYTES: usize = 200;
const MAX_REASON_CHARS: usize = 160;

/// A rule that a document suggests. Nothing is recorded until it is stated.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proposal {
    /// The glob, with `*` for each placeholder such as `<name>`.
    pub pattern: String,
    /// The first line of the document that names it.
    pub line: usize,
    /// How well the code follows it. Its reason is the text of that line.
    #[serde(flatten)]
    pub rule: Rule,
}

/// The rules that a document such as `CONVENTIONS.md` suggests, in its order.
pub fn propose(index: &Index, document: &[u8]) -> Result<Vec<Proposal>> {
    let text = decode(document).text;
    let mut seen = FxHashSet::default();
    let mut named = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let words = line.split(|c: char| c.is_whitespace() || "`\"'|()".contains(c));
        let globs = words.filter_map(glob_of).filter(|glob| seen.insert(glob.clone()));
        named.extend(globs.map(|glob| (number, line, glob)));
    }
    if named.len() > MAX_PATTERNS {
        let problem = format!("the document names more than {MAX_PATTERNS} paths");
        return Err(Error::invalid(problem, "give only the part about conventions"));
    }
    let survey = Survey::take(index, Vec::new())?;
    let proposal = |(line, text, glob): (usize, &str, String)| {
        let reason = one_line(text.trim_start_matches(['-', '*', '#', ' ']), MAX_REASON_CHARS);
        let rule = StatedRule {
            pattern: PathPattern::try_from(glob.clone()).ok()?,
            subject: None,
            reason,
        };
        let mut pattern = stated::pattern(&survey.files, &rule);
        pattern.votes_for = 0;
        Some(Proposal { pattern: glob, line, rule: survey.rule(&pattern) })
    };
    Ok(named.into_iter().filter_map(proposal).collect())
}

/// The glob that a word stands for, if it is a folder or has wildcards: not a single file, an
/// address, or prose such as `and/or`.
fn glob_of(word: &str) -> Option<String> {
    let word = word.trim_end_matches(['.', ',', ';', ':']);
    let bold = word.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    let word = bold.filter(|inner| !inner.starts_with('/')).unwrap_or(word);
    if word.len() > MAX_PATTERN_BYTES
        || word.contains([':', '='])
        || word.starts_with(['/', '@', '~'])
    {
        return None;
    }
    let glob = without_placeholders(word);
    let name = split(&glob).1;
    let is_folder = glob.contains('/') && matches!(name, "" | "*" | "**");
    let is_code = language_of(name).is_some() || name.ends_with(".*") || name.ends_with('}');
    let is_pattern = is_folder || is_code && glob.contains('*');
    (is_pattern && glob.contains(char::is_alphanumeric)).then_some(glob)
}

/// Puts `*` for `<name>`, `[name]` and `{name}`, but keeps a choice such as `{ts,tsx}`.
fn without_placeholders(word: &str) -> String {
    let (mut glob, mut rest) = (String::new(), word);
    while let Some(start) = rest.find(['<', '[', '{'])
        && let Some(length) = rest[start..].find(['>', ']', '}'])
    {
        let (before, group) = (&rest[..start], &rest[start..=start + length]);
        glob += before;
        if group.contains(',') {
            glob += group;
        } else if !glob.ends_with('*') {
            glob.push('*');
        }
        rest = &rest[start + length + 1..];
    }
    glob + rest
}
