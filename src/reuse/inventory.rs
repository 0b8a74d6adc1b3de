//! What a project's code holds, as far as the gate cares. Every list is in path and line order.

use std::collections::BTreeMap;

use serde::Serialize;

use super::adapters::{self, Projection};
use super::owners::{self, Collision};
use crate::language::{Family, Language};
use crate::{Index, Result};

const PRIMITIVE_FOLDERS: [&str; 3] = ["ui", "primitives", "design-system"];
const PRIMITIVE_NAMES: [&str; 16] = [
    "Button", "Card", "Checkbox", "Dialog", "Drawer", "Field", "Form", "Input", "Modal", "Radio",
    "Select", "Table", "Tabs", "Textarea", "Toast", "Tooltip",
];
/// Calls that make a component of their argument.
const COMPONENT_WRAPPERS: [&str; 5] = ["forwardRef", "memo(", "memo<", "styled.", "styled("];

pub(crate) struct Inventory {
    pub files: Vec<File>,
    /// Declarations at the top of a file.
    pub symbols: Vec<Symbol>,
    pub elements: Vec<Element>,
    /// By hash.
    pub identical: Vec<Identical>,
    /// By name.
    pub collisions: Vec<Collision>,
}

pub(crate) struct File {
    pub path: String,
    pub sha256: String,
    pub bytes: u32,
    pub is_test: bool,
}

#[derive(Clone)]
pub(crate) struct Symbol {
    pub name: String,
    pub kind: Kind,
    pub path: String,
    pub line: u32,
    pub exported: bool,
    pub node_id: String,
    pub in_test: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Kind {
    Component,
    Hook,
    Class,
    Function,
    Type,
    /// A constant, a variable or a namespace.
    Value,
}

#[derive(Serialize)]
pub(crate) struct Element {
    pub tag: String,
    pub path: String,
    pub line: u32,
}

/// Files with the same text, which is more than imports and a line or two.
pub(crate) struct Identical {
    pub sha256: String,
    pub paths: Vec<String>,
    /// The adapter manifest that accounts for them.
    pub projection: Option<Projection>,
}

impl Inventory {
    pub(crate) fn load(index: &Index) -> Result<Self> {
        let (files, symbols) = (files(index)?, symbols(index)?);
        let identical = identical(index, &files)?;
        let collisions = owners::collisions(index, &symbols)?;
        Ok(Self { files, symbols, elements: elements(index)?, identical, collisions })
    }

    /// How many files lie directly in each folder. The root is `.`.
    pub(crate) fn directories(&self) -> BTreeMap<&str, usize> {
        let mut counts = BTreeMap::new();
        for file in &self.files {
            *counts.entry(folder_of(&file.path)).or_default() += 1;
        }
        counts
    }
}

impl Symbol {
    pub(crate) fn is_primitive_candidate(&self) -> bool {
        let mut folders = folder_of(&self.path).split('/');
        self.kind == Kind::Component
            && (PRIMITIVE_NAMES.contains(&self.name.as_str())
                || folders.any(|folder| PRIMITIVE_FOLDERS.contains(&folder)))
    }
}

impl Kind {
    /// `declared` and `opening` are the columns `kind` and `opening` of the symbol.
    fn of(path: &str, name: &str, declared: &str, opening: &str) -> Self {
        let is_capitalised = |name: &str| name.starts_with(char::is_uppercase);
        let is_hook = family(path) == Some(Family::Node)
            && name.strip_prefix("use").is_some_and(is_capitalised);
        // A route handler such as `GET` is no component.
        let is_component = matches!(extension(path).as_str(), "jsx" | "tsx")
            && is_capitalised(name)
            && (name.len() == 1 || name.contains(char::is_lowercase));
        let is_wrapped = || COMPONENT_WRAPPERS.iter().any(|wrapper| opening.contains(wrapper));
        match declared {
            "interface" | "trait" | "type" | "enum" => Self::Type,
            "function" | "const" if is_hook => Self::Hook,
            "function" | "class" if is_component => Self::Component,
            "const" | "variable" if is_component && is_wrapped() => Self::Component,
            "function" => Self::Function,
            "class" | "struct" => Self::Class,
            _ => Self::Value,
        }
    }
}

fn files(index: &Index) -> Result<Vec<File>> {
    let query = "SELECT path, lower(hex(sha256)), bytes, role = 'test' FROM files ORDER BY path";
    let mut files = index.select(query, [], |row| {
        Ok(File {
            path: row.get(0)?,
            sha256: row.get(1)?,
            bytes: row.get(2)?,
            is_test: row.get(3)?,
        })
    })?;
    files.retain(|file| family(&file.path).is_some());
    Ok(files)
}

fn symbols(index: &Index) -> Result<Vec<Symbol>> {
    let query =
        "SELECT f.path, s.name, s.kind, s.opening, s.line, s.exported, s.node_id, f.role = 'test'
                 FROM symbols s CROSS JOIN files f ON f.id = s.id >> 32
                 WHERE s.name = s.qualified_name AND s.kind NOT IN ('file', 'section', 'test')
                 ORDER BY f.path, s.line, s.name, s.node_id";
    index.select(query, [], |row| {
        let (path, name): (String, String) = (row.get(0)?, row.get(1)?);
        Ok(Symbol {
            kind: Kind::of(&path, &name, row.get_ref(2)?.as_str()?, row.get_ref(3)?.as_str()?),
            name,
            path,
            line: row.get(4)?,
            exported: row.get(5)?,
            node_id: row.get(6)?,
            in_test: row.get(7)?,
        })
    })
}

fn elements(index: &Index) -> Result<Vec<Element>> {
    let query = "SELECT e.tag, f.path, e.line FROM elements e JOIN files f ON f.id = e.file
                 ORDER BY f.path, e.line, e.tag";
    index.select(query, [], |row| {
        Ok(Element { tag: row.get(0)?, path: row.get(1)?, line: row.get(2)? })
    })
}

fn identical(index: &Index, files: &[File]) -> Result<Vec<Identical>> {
    let mut by_hash: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for file in files {
        by_hash.entry(&file.sha256).or_default().push(&file.path);
    }
    let mut groups = Vec::new();
    for (sha256, paths) in by_hash {
        if paths.len() > 1 && !is_trivial(index, paths[0])? {
            let paths = paths.into_iter().map(str::to_owned).collect();
            groups.push(Identical { sha256: sha256.to_owned(), paths, projection: None });
        }
    }
    if groups.iter().any(|group| group.paths.len() == 2) {
        let adapters = adapters::load(index.project());
        for group in &mut groups {
            group.projection = adapters.iter().find_map(|adapter| adapter.explain(&group.paths));
        }
    }
    Ok(groups)
}

/// Whether a file defines nothing, and has under three calls and lines of variables.
fn is_trivial(index: &Index, path: &str) -> Result<bool> {
    let query = "SELECT (SELECT total(iif(kind IN ('const', 'variable'), end_line - line + 1, 3))
                         FROM symbols WHERE id BETWEEN (f.id << 32) + 1 AND (f.id << 32) + 0xFFFFFFFF
                                        AND name <> '__all__')
                      + (SELECT count(*) FROM edges
                         WHERE source = f.id << 32 AND kind = 'calls' AND name IS NOT 'require') < 3
                 FROM files f WHERE path = ?1";
    Ok(index.db().prepare_cached(query)?.query_row([path], |row| row.get(0))?)
}

pub(super) fn family(path: &str) -> Option<Family> {
    Language::of(path)?.family()
}

pub(super) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(".", |(folder, _)| folder)
}

/// In lower case, without the dot.
pub(crate) fn extension(path: &str) -> String {
    path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase()
}
