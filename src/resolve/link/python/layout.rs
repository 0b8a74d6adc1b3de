//! The source roots that `pyproject.toml` and `setup.cfg` declare.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::resolve::link::configs::{Configs, strings};
use crate::resolve::link::{differing, paths};

const PYPROJECT: &str = "pyproject.toml";
const SETUP_CFG: &str = "setup.cfg";

/// The settings under `[tool]` that name source roots.
const ROOT_SETTINGS: [&str; 12] = [
    "/setuptools/packages/find/where",
    "/hatch/build/sources",
    "/hatch/build/targets/wheel/sources",
    "/pdm/build/package-dir",
    "/maturin/python-source",
    "/uv/build-backend/module-root",
    "/pytest/pythonpath",
    "/pytest/ini_options/pythonpath",
    "/mypy/mypy_path",
    "/pyright/extraPaths",
    "/ty/environment/root",
    "/ty/environment/extra-paths",
];

/// The settings under `[tool]` that name packages, each of which lies in a source root.
const PACKAGE_SETTINGS: [&str; 3] = [
    "/hatch/build/packages",
    "/hatch/build/targets/wheel/packages",
    "/scikit-build/wheel/packages",
];

/// By a project's folder, the other folders that it declares as source roots.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::resolve::link) struct PythonProjects(BTreeMap<String, Vec<String>>);

impl PythonProjects {
    pub(in crate::resolve::link) fn may_read(file_name: &str) -> bool {
        matches!(file_name, PYPROJECT | SETUP_CFG)
    }

    pub(in crate::resolve::link) fn read(configs: &mut Configs) -> Self {
        let mut layout = Self::default();
        for path in configs.named(Self::may_read) {
            let written = match paths::file_name(path) {
                PYPROJECT => configs.toml(path).map(|toml| pyproject_roots(&toml["tool"])),
                _ => configs.text(path).map(|text| setup_cfg_roots(&text)),
            };
            let project = paths::parent(path);
            let roots = written.into_iter().flatten().filter_map(|it| paths::join(project, &it));
            layout
                .0
                .entry(project.to_owned())
                .or_default()
                .extend(roots.filter(|it| it != project));
        }
        layout
    }

    pub(super) fn projects(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// `None` if `folder` is not a project.
    pub(super) fn roots(&self, folder: &str) -> Option<&[String]> {
        self.0.get(folder).map(Vec::as_slice)
    }

    /// The folders whose settings differ in `other`.
    pub(super) fn differing<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        differing(&self.0, &other.0).map(String::as_str)
    }
}

fn pyproject_roots(tool: &Value) -> Vec<String> {
    let setting = |pointer| tool.pointer(pointer).into_iter().flat_map(strings);
    let roots = ROOT_SETTINGS.into_iter().flat_map(setting);
    let packages = PACKAGE_SETTINGS.into_iter().flat_map(setting);
    let poetry = tool["poetry"]["packages"].as_array().into_iter().flatten();
    let placed = tool["setuptools"]["package-dir"].as_object().into_iter().flatten();
    roots
        .chain(packages.map(|package| paths::parent(package.trim_end_matches('/'))))
        .chain(poetry.filter_map(|package| package["from"].as_str()))
        .chain(placed.filter_map(|(package, folder)| root_of(package, folder.as_str()?)))
        .map(str::to_owned)
        .collect()
}

fn setup_cfg_roots(text: &str) -> Vec<String> {
    let mut roots = Vec::new();
    let (mut section, mut key) = ("", "");
    for line in text.lines().filter(|line| !line.trim_start().starts_with(['#', ';'])) {
        let mut value = line.trim();
        // An indented line goes on with the value of the key above it.
        if !line.starts_with([' ', '\t']) {
            if line.starts_with('[') {
                (section, key) = (value, "");
            } else if let Some((name, rest)) = line.split_once(['=', ':']) {
                (key, value) = (name.trim(), rest.trim());
            }
        }
        match (section, key) {
            ("[options]", "package_dir") => {
                let placed = value.split_once('=');
                roots.extend(placed.and_then(|(name, folder)| root_of(name.trim(), folder.trim())));
            }
            ("[options.packages.find]", "where") | ("[tool:pytest]", "pythonpath") => {
                roots.extend(value.split_whitespace());
            }
            _ => {}
        }
    }
    roots.into_iter().map(str::to_owned).collect()
}

/// The source root under which `package` lies in `folder`. The empty name stands for all packages.
fn root_of<'a>(package: &str, folder: &'a str) -> Option<&'a str> {
    let mut names = package.rsplit('.').filter(|name| !name.is_empty());
    names.try_fold(folder.trim_end_matches('/'), |folder, name| {
        (paths::file_name(folder) == name).then(|| paths::parent(folder))
    })
}
