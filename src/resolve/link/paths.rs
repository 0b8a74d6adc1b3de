//! Paths inside the project: relative, with `/`, and empty for the root.

use std::iter::successors;

/// The root is its own parent.
pub(in crate::resolve) fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

pub(in crate::resolve) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// `path` itself, then each folder above it up to the root.
pub(in crate::resolve) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    successors(Some(path), |path| (!path.is_empty()).then(|| parent(path)))
}

pub(in crate::resolve) fn child(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, "/", name].concat() }
}

/// What follows `folder` in `path`, if `path` lies strictly inside it.
pub(in crate::resolve) fn inside<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest =
        if folder.is_empty() { path } else { path.strip_prefix(folder)?.strip_prefix('/')? };
    (!rest.is_empty()).then_some(rest)
}

/// Follows a path as a config writes it. `None` if it leaves the project.
pub(in crate::resolve) fn join(folder: &str, relative: &str) -> Option<String> {
    if relative.starts_with(['/', '\\']) {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
