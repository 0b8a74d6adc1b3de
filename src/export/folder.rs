//! Keeps a folder in step with an export, and leaves alone whatever else is in it.
//!
//! The folder's `.cairn-export` lists the files that cairn wrote. It may come from a clone, so an
//! entry counts only if it stays inside the folder and is a path that the format could have.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::{Existing, Job, Layout, Output, read_if_present};
use crate::project::write_atomically;
use crate::{Error, Result};

const LISTING: &str = ".cairn-export";
const LISTING_HEADER: &str =
    "# Written by `cairn export`, which replaces and removes only these files.";

/// How a folder differs from an export. Paths are relative to the folder, and sorted.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// Files that the folder lacks.
    pub added: Vec<String>,
    /// Files with other content.
    pub changed: Vec<String>,
    /// Files of an earlier export that this one does not have.
    pub removed: Vec<String>,
    /// How many files are up to date.
    pub unchanged: usize,
}

impl Changes {
    /// Whether the folder is up to date.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.changed.is_empty() && self.removed.is_empty()
    }
}

pub(super) struct Folder<'a> {
    job: &'a Job<'a>,
    layout: Layout,
    path: PathBuf,
    listed: BTreeSet<String>,
}

/// An output that the folder does not have as it is, and the text that is there instead.
type Outdated<'o> = (&'o Output, Option<String>);

impl<'a> Folder<'a> {
    pub(super) fn open(job: &'a Job<'a>) -> Result<Self> {
        let path = locate(job.index.project().root(), &job.export.folder)?;
        let listing = read_if_present(&path.join(LISTING))?.unwrap_or_default();
        let entries = listing.lines().filter(|line| !line.starts_with('#') && is_plain(line));
        let listed = entries.map(str::to_owned).collect();
        Ok(Self { job, layout: job.export.format.layout(), path, listed })
    }

    pub(super) fn check(&self, outputs: &[Output]) -> Result<Changes> {
        let stamps = self.layout.stamped_lines;
        let stamp = |line: &str| stamps.iter().position(|start| line.starts_with(start));
        let same_line = |(a, b): (&str, &str)| a == b || stamp(a).is_some() && stamp(a) == stamp(b);
        let mut outdated = self.outdated(outputs)?;
        outdated.retain(|(output, text)| {
            let Some(text) = text else { return !output.is_seed };
            let (ours, theirs) = (output.text.split('\n'), text.split('\n'));
            ours.clone().count() != theirs.clone().count() || !ours.zip(theirs).all(same_line)
        });
        self.changes(outputs, &outdated)
    }

    pub(super) fn write(&self, outputs: &[Output]) -> Result<Changes> {
        let outdated = self.outdated(outputs)?;
        let changes = self.changes(outputs, &outdated)?;
        let pending: Vec<_> = outdated.iter().map(|&(output, _)| output).collect();
        self.refuse_losses(outdated)?;

        // The list covers a file for as long as it exists, wherever the run is interrupted.
        let ours = outputs.iter().filter(|output| !output.is_seed);
        let ours = ours.map(|output| output.path.as_str());
        let listed = self.listed.iter().map(String::as_str);
        self.write_listing(listed.clone().chain(ours.clone()))?;
        // First, because where case is ignored a renamed file has its old path still.
        changes.removed.iter().try_for_each(|path| self.remove(path))?;
        let folder = &self.path;
        pending.par_iter().try_for_each(|output| {
            write_atomically(&folder.join(&output.path), output.text.as_bytes()).map(drop)
        })?;
        self.write_listing(listed.filter(|path| !(self.layout.owns)(path)).chain(ours))?;
        Ok(changes)
    }

    fn outdated<'o>(&self, outputs: &'o [Output]) -> Result<Vec<Outdated<'o>>> {
        let folder = &self.path;
        let compare = |output: &'o Output| {
            let text = read_if_present(&below(folder, &output.path)?)?;
            let is_current =
                text.as_ref().is_some_and(|text| output.is_seed || *text == output.text);
            Ok((!is_current).then_some((output, text)))
        };
        outputs.par_iter().map(compare).filter_map(Result::transpose).collect()
    }

    fn changes(&self, outputs: &[Output], outdated: &[Outdated]) -> Result<Changes> {
        let mut changes =
            Changes { unchanged: outputs.len() - outdated.len(), ..Changes::default() };
        for (output, text) in outdated {
            let list = if text.is_some() { &mut changes.changed } else { &mut changes.added };
            list.push(output.path.clone());
        }
        changes.added.sort();
        changes.changed.sort();

        let wanted: BTreeSet<_> = outputs.iter().map(|output| &output.path).collect();
        for path in &self.listed {
            if (self.layout.owns)(path)
                && !wanted.contains(path)
                && below(&self.path, path)?.is_file()
            {
                changes.removed.push(path.clone());
            }
        }
        Ok(changes)
    }

    /// Fails if writing would destroy something that cairn cannot write again.
    fn refuse_losses(&self, outdated: Vec<Outdated>) -> Result<()> {
        let existing = outdated.into_iter().filter_map(|(Output { path, .. }, text)| {
            Some(Existing { path, text: text?, is_listed: self.listed.contains(path) })
        });
        let existing: Vec<_> = existing.collect();
        let (folder, format) = (&self.job.export.folder, self.job.export.format);
        if let Some(path) = (self.layout.holds_unimported)(self.job, &existing)? {
            return Err(Error::invalid(
                format!(
                    "{} holds declarations or descriptions that cairn lacks",
                    folder.join(path).display()
                ),
                format!("run `cairn import {}` to keep them", folder.display()),
            ));
        }
        match existing.iter().find(|file| !file.is_listed && !(self.layout.recognizes)(&file.text))
        {
            Some(file) => Err(Error::invalid(
                format!(
                    "{} exists, and is not of the format {format}",
                    folder.join(file.path).display()
                ),
                "move it away, or choose another folder with --out",
            )),
            None => Ok(()),
        }
    }

    fn write_listing<'p>(&self, paths: impl Iterator<Item = &'p str>) -> Result<()> {
        let paths: BTreeSet<_> = paths.filter(|path| !path.contains(['\n', '\r'])).collect();
        let text: String =
            [LISTING_HEADER].into_iter().chain(paths).flat_map(|line| [line, "\n"]).collect();
        let file = self.path.join(LISTING);
        if read_if_present(&file)?.as_ref() != Some(&text) {
            write_atomically(&file, text.as_bytes())?;
        }
        Ok(())
    }

    /// Removes a file, and the folders that this leaves empty.
    fn remove(&self, path: &str) -> Result<()> {
        let file = self.path.join(path);
        fs::remove_file(&file).map_err(Error::io("remove", &file))?;
        for folder in file.ancestors().skip(1).take_while(|&folder| folder != self.path) {
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
        Ok(())
    }
}

/// A folder that the settings name. Unlike a flag, they may not lead out of the root.
pub(super) fn confined(out: &str) -> Result<&Path> {
    let is_harmless = |component| match component {
        Component::Normal(name) => !name.eq_ignore_ascii_case(".git"),
        other => other == Component::CurDir,
    };
    if Path::new(out).components().all(is_harmless) {
        return Ok(Path::new(out));
    }
    Err(Error::invalid(
        format!("the export folder `{out}` in .cairn/config.toml is not inside the project"),
        "give a path relative to the root, without `..` or `.git`",
    ))
}

/// The absolute path of `folder`. The part of it inside the project may not be a symlink, which
/// could have come with a clone.
pub(super) fn locate(root: &Path, folder: &Path) -> Result<PathBuf> {
    let folder = root.join(folder);
    match folder.strip_prefix(root) {
        Ok(inside) if !inside.starts_with("..") => below(root, inside),
        _ => Ok(folder),
    }
}

/// `base` joined with `path`, unless that passes through a symlink.
pub(super) fn below(base: &Path, path: impl AsRef<Path>) -> Result<PathBuf> {
    let mut joined = base.to_owned();
    for component in path.as_ref().components().filter(|&part| part != Component::CurDir) {
        joined.push(component);
        if joined.is_symlink() {
            return Err(Error::invalid(
                format!("{} is a symlink, which cairn does not follow", joined.display()),
                "remove it, or name the folder that it leads to",
            ));
        }
    }
    Ok(joined)
}

fn is_plain(path: &str) -> bool {
    !path.is_empty()
        && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}
