//! Follows a specifier to the module that it names.
//!
//! Sees the list of indexed files and the [`Layout`], never the disk, so a link is the same with
//! or without installed packages and build output.

mod configs;
mod go;
mod node;
mod paths;
mod python;
mod rust;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::configs::Configs;
use super::dependencies::Key;
use super::{FileId, Files};
use crate::language::{Family, Language};

/// What a project's configs say about where its modules are.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layout {
    node: node::Layout,
    python: python::Layout,
    go: go::Layout,
    rust: rust::Layout,
}

/// A config, or a part of one, that could not be used.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LayoutProblem {
    pub path: String,
    pub line: Option<u32>,
    pub message: String,
}

impl Layout {
    /// Whether a file of this name can bear on the layout.
    pub(crate) fn may_read(file_name: &str) -> bool {
        node::Layout::may_read(file_name)
            || python::Layout::may_read(file_name)
            || go::Layout::may_read(file_name)
            || rust::Layout::may_read(file_name)
    }

    /// `candidates` are the sorted paths of the scanned files that pass [`Self::may_read`].
    /// `read` gives the decoded text of one of them, or why it cannot be read.
    pub(crate) fn read(
        candidates: &[&str],
        read: &mut dyn FnMut(&str) -> Result<String, String>,
    ) -> (Self, Vec<LayoutProblem>) {
        let mut configs = Configs::new(candidates, read);
        let node = node::Layout::read(&mut configs);
        let python = python::Layout::read(&mut configs);
        let go = go::Layout::read(&mut configs);
        let rust = rust::Layout::read(&mut configs);
        (Self { node, python, go, rust }, configs.into_problems())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Module {
    File(FileId),
    /// A package that is only a folder, such as a namespace package. If it is spread over several
    /// folders, a NUL separates them.
    Folder(Arc<str>),
    /// Files that share one namespace, such as a Go package or a Rust crate.
    Group(Arc<str>),
    /// A standard module that the language's prelude stands in for.
    Prelude,
}

#[derive(Debug, Default)]
pub(super) struct Link {
    /// `None` outside the project.
    pub module: Option<Module>,
    /// The one file that stands for a [`Module::Group`] in `v_imports`.
    pub face: Option<FileId>,
    /// All that was looked at, found or not. [`changed_keys`] has one of them if the link changes.
    pub probes: Vec<Key>,
}

impl Link {
    fn recording(search: impl FnOnce(&mut Vec<Key>) -> Option<Module>) -> Self {
        let mut probes = Vec::new();
        let module = search(&mut probes);
        probes.sort_unstable();
        probes.dedup();
        Self { module, face: None, probes }
    }
}

/// Cheap to make: each language indexes the files when it is first asked.
pub(super) struct Linker<'a> {
    files: &'a Files,
    node: node::Linker<'a>,
    python: python::Linker<'a>,
    go: go::Linker<'a>,
    rust: rust::Linker<'a>,
}

impl<'a> Linker<'a> {
    pub(super) fn new(files: &'a Files, layout: &'a Layout) -> Self {
        Self {
            files,
            node: node::Linker::new(files, &layout.node),
            python: python::Linker::new(files, &layout.python),
            go: go::Linker::new(files, &layout.go),
            rust: rust::Linker::new(files, &layout.rust),
        }
    }

    pub(super) fn link(&self, from: FileId, specifier: &str) -> Link {
        let from = self.files.path(from);
        let link = Link::recording(|probes| match family(from)? {
            Family::Node => self.node.link(from, specifier, probes).map(Module::File),
            Family::Python => self.python.link(from, specifier, probes),
            Family::Go => self.go.link(from, specifier, probes),
            Family::Rust => self.rust.link(from, specifier, probes),
        });
        match &link.module {
            Some(Module::Group(group)) => Link { face: self.go.face(group), ..link },
            _ => link,
        }
    }

    /// The module `name` inside `package`, in languages where modules nest.
    pub(super) fn submodule(&self, package: &Module, name: &str) -> Link {
        Link::recording(|probes| self.python.submodule(package, name, probes))
    }

    /// The files of a [`Module::Group`] in the order of their paths, and what was looked at.
    pub(super) fn members(&self, group: &str) -> (Vec<FileId>, Vec<Key>) {
        self.go.members(group).or_else(|| self.rust.members(group)).unwrap_or_default()
    }
}

/// The keys of the files that came or went, and of the settings that changed.
pub(super) fn changed_keys(old: (&Files, &Layout), new: (&Files, &Layout)) -> Vec<Key> {
    let moved: Vec<_> = old.0.not_in(new.0).chain(new.0.not_in(old.0)).collect();
    let mut keys = node::changed_keys(&moved, &old.1.node, &new.1.node);
    keys.extend(python::changed_keys(&moved, (old.0, &old.1.python), (new.0, &new.1.python)));
    keys.extend(go::changed_keys(&moved, &old.1.go, &new.1.go));
    keys.extend(rust::changed_keys(&moved, &old.1.rust, &new.1.rust));
    keys
}

/// The keys that only one of the maps has, or under which they differ.
fn differing<'a, K: Ord, V: PartialEq>(
    old: &'a BTreeMap<K, V>,
    new: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = &'a K> {
    old.keys().chain(new.keys()).filter(|key| old.get(key) != new.get(key))
}

fn family(path: &str) -> Option<Family> {
    Language::of(path)?.family()
}
