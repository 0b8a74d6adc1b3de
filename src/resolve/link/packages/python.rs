//! The dependencies and the entry points of a Python project.

use serde_json::Value;

use super::Package;
use crate::edge::EntryKind;
use crate::resolve::link::configs::{Configs, strings};

pub(super) fn read_pyproject(configs: &mut Configs, path: &str, package: &mut Package) {
    let manifest = configs.toml(path).unwrap_or_default();
    let (project, poetry) = (&manifest["project"], &manifest["tool"]["poetry"]);
    package.name = project["name"].as_str().or(poetry["name"].as_str()).map(str::to_owned);
    package.is_published = package.name.is_some()
        && !strings(&project["classifiers"]).any(|it| it.starts_with("Private ::"))
        && manifest["tool"]["uv"]["package"] != false
        && poetry["package-mode"] != false;

    for requirement in strings(&project["dependencies"]) {
        package.depend_on(path, required_name(requirement), true);
    }
    for (name, _) in members(&poetry["dependencies"]).filter(|(name, _)| *name != "python") {
        package.depend_on(path, name, true);
    }
    let groups =
        members(&project["optional-dependencies"]).chain(members(&manifest["dependency-groups"]));
    let listed = groups.flat_map(|(_, group)| strings(group));
    let keyed = members(&poetry["group"]).flat_map(|(_, group)| members(&group["dependencies"]));
    let for_uv = strings(&manifest["tool"]["uv"]["dev-dependencies"]);
    for requirement in listed.chain(for_uv).chain(keyed.map(|(name, _)| name)) {
        package.depend_on(path, required_name(requirement), false);
    }

    let scripts = [&project["scripts"], &project["gui-scripts"], &poetry["scripts"]];
    let plugins = members(&project["entry-points"]).chain(members(&poetry["plugins"]));
    let tables = scripts.into_iter().map(|table| (EntryKind::Main, table));
    for (kind, table) in tables.chain(plugins.map(|(_, table)| (EntryKind::Hook, table))) {
        for (name, target) in members(table) {
            let target = target.as_str().and_then(|it| it.split([' ', '[']).next());
            package.enter_at(target.unwrap_or_default(), kind, format!("{name} in {path}"));
        }
    }
}

/// A `setup.py` is not run, so only its entry points are read, which look as they do in `setup.cfg`.
pub(super) fn read_setup(configs: &mut Configs, path: &str, package: &mut Package) {
    let text = configs.text(path).unwrap_or_default();
    package.is_published |= text.contains("setup(") || text.contains("[metadata]");
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_.:".contains(letter);
    for rest in text.split('=').skip(1).map(str::trim_start) {
        let target = &rest[..rest.len() - rest.trim_start_matches(is_in_name).len()];
        if target
            .split_once(':')
            .is_some_and(|(module, name)| !module.is_empty() && !name.is_empty())
        {
            package.enter_at(target, EntryKind::Main, format!("an entry point in {path}"));
        }
    }
}

/// Such a file often pins what the dependencies need in turn, so nothing in it counts as required.
pub(super) fn read_requirements(configs: &mut Configs, path: &str, package: &mut Package) {
    let text = configs.text(path).unwrap_or_default();
    for line in text.lines().filter(|line| line.starts_with(char::is_alphanumeric)) {
        package.depend_on(path, required_name(line), false);
    }
}

fn required_name(requirement: &str) -> &str {
    let mut parts = requirement.split(|it: char| !it.is_alphanumeric() && !"-_.".contains(it));
    parts.next().unwrap_or_default()
}

fn members(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
    table.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
}
