//! What git knows about where files are.

use serde::Serialize;

use crate::git::Git;
use crate::project::Project;
use crate::{Error, Result};

/// Keeps a repository's settings from naming a program that would compare files.
const PLAIN_DIFF: [&str; 4] = ["-z", "--relative", "--no-ext-diff", "--no-textconv"];

/// A commit that added or moved a file.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Commit {
    /// Its abbreviated hash.
    pub id: String,
    /// The author's date, as `2024-05-31`.
    pub date: String,
    /// The first line of its message.
    pub subject: String,
    /// Where it put the file.
    pub path: String,
    /// Where the file was before, unless this commit added it.
    pub moved_from: Option<String>,
}

/// The commits that brought a file to `path`, the latest first. Without git there are none.
pub(super) fn arrivals(project: &Project, path: &str) -> Vec<Commit> {
    let log = ["log", "--follow", "--diff-filter=ACR", "--name-status", "--no-show-signature"];
    let rest = ["--format=%h %as %s", "--", &format!(":(literal){path}")];
    let arguments = [&log[..], &PLAIN_DIFF[..], &rest[..]].concat();
    let fields = Git::open(project.root()).and_then(|git| git.list(&arguments)).unwrap_or_default();

    // `HEADER STATUS PATH`, with the former path before it for a copy or a rename.
    let mut commits = Vec::new();
    let mut rest = &fields[..];
    while let [header, status, after @ ..] = rest {
        let status = status.trim();
        let Some((paths, after)) = after.split_at_checked(if status == "A" { 1 } else { 2 }) else {
            break;
        };
        let mut words = header.splitn(3, ' ').map(str::to_owned);
        let mut word = || words.next().unwrap_or_default();
        let moved_from = status.starts_with('R').then(|| paths[0].clone());
        rest = if moved_from.is_some() { after } else { &[] };
        let path = paths[paths.len() - 1].clone();
        commits.push(Commit { id: word(), date: word(), subject: word(), path, moved_from });
    }
    commits
}

/// The paths that differ from a revision, untracked ones included, or within a range.
pub(super) fn changed_paths(project: &Project, revisions: &str) -> Result<Vec<String>> {
    let git = Git::open(project.root())?;
    // Unlike `--name-only`, this leaves out a file that was only touched.
    let diff = ["diff", "--numstat", "--no-renames", "--ignore-submodules"];
    let rest = ["--end-of-options", revisions, "--"];
    let records = git.list(&[&diff[..], &PLAIN_DIFF[..], &rest[..]].concat()).map_err(|_| {
        let next_step = "give a revision such as HEAD~1, or a range such as main...HEAD";
        Error::invalid(format!("git cannot compare `{revisions}`"), next_step)
    })?;
    let paths = records.iter().filter_map(|record| record.splitn(3, '\t').nth(2));
    let mut paths: Vec<_> = paths.map(str::to_owned).collect();
    if !revisions.contains("..") {
        paths.extend(git.list(&["ls-files", "-z", "--others", "--exclude-standard"])?);
    }
    Ok(paths)
}
