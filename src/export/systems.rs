//! Systems: the parts of a project, each a set of path prefixes.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::catalog::grouped;
use crate::project::{Project, Systems};
use crate::{Error, Index, Result, authored};

pub(super) const UNASSIGNED: &str = "unassigned";
const SETTINGS: &str = ".cairn/config.toml";

/// A part of the project.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct System {
    /// As in `v_files.system`.
    pub name: String,
    /// From the settings, or else made of the name.
    pub description: String,
    /// How many files it has, documents aside.
    pub files: u32,
    /// How many lines they have.
    pub lines: i64,
    /// How many symbols they have.
    pub symbols: u32,
    /// The other systems that it imports from, the most used first.
    pub depends_on: Vec<SystemDependency>,
}

/// One system's use of another.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SystemDependency {
    /// The system that is used.
    pub system: String,
    /// How many pairs of an importing and an imported file there are.
    pub imports: u32,
}

/// The systems that have code, by name, with `unassigned` last.
pub fn systems(index: &Index) -> Result<Vec<System>> {
    let query = "SELECT f.system, t.system, count(*)
                 FROM (SELECT DISTINCT file, target FROM imports) i
                 CROSS JOIN files f ON f.id = i.file CROSS JOIN files t ON t.id = i.target
                 WHERE f.system <> t.system GROUP BY 1, 2 ORDER BY 3 DESC, 2";
    let mut dependencies = grouped(index, query, |row| {
        Ok(SystemDependency { system: row.get(1)?, imports: row.get(2)? })
    })?;
    let query = "SELECT system, count(*), sum(lines), sum(symbol_count)
                 FROM files WHERE role <> 'doc' GROUP BY system ORDER BY system = ?1, system";
    let declared = Systems::read(index.project());
    index.select(query, [UNASSIGNED], |row| {
        let name: String = row.get(0)?;
        Ok(System {
            description: declared.description(&name).map_or_else(|| title(&name), str::to_owned),
            files: row.get(1)?,
            lines: row.get(2)?,
            symbols: row.get(3)?,
            depends_on: dependencies.remove(&name).unwrap_or_default(),
            name,
        })
    })
}

fn title(system: &str) -> String {
    let name = system.strip_prefix("system-").unwrap_or(system);
    match name.split_once('-') {
        Some((side @ ("backend" | "frontend"), part)) => format!("{}: {part}", capitalised(side)),
        _ => name.split(['-', '_']).map(capitalised).collect::<Vec<_>>().join(" "),
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Writes the systems as they stand into the settings, as a start for editing, and returns their
/// names. Settings that have systems already are left as they are.
pub fn declare_systems(index: &Index) -> Result<Vec<String>> {
    #[derive(Serialize)]
    struct Declared<'a> {
        paths: BTreeSet<&'a str>,
    }
    let files: Vec<(String, String)> =
        index.select("SELECT path, system FROM files WHERE role <> 'doc'", [], |row| {
            row.try_into()
        })?;
    let mut systems = BTreeMap::new();
    for (system, prefix) in prefixes(&files).filter(|&(system, _)| system != UNASSIGNED) {
        systems.entry(system).or_insert(Declared { paths: BTreeSet::new() }).paths.insert(prefix);
    }

    let mut names = Vec::new();
    authored::edit(index.project(), SETTINGS, |text| {
        let current = Project::open(index.project().root())?;
        if systems.is_empty() || !current.settings().systems.is_empty() {
            return Ok(None);
        }
        let tables =
            toml::to_string(&BTreeMap::from([("systems", &systems)])).expect("it is all text");
        let text = format!(
            "{}\n\n{tables}",
            if text.trim().is_empty() { "version = 1" } else { text.trim_end() }
        );
        if text.parse::<toml::Table>().is_err() {
            return Err(Error::invalid(
                format!("{SETTINGS} has an empty `systems`"),
                "remove that key",
            ));
        }
        names.extend(systems.keys().map(|&name| name.to_owned()));
        Ok(Some(text))
    })?;
    Ok(names)
}

/// For each file, its system and the shortest prefix of its path that holds no other system.
fn prefixes(files: &[(String, String)]) -> impl Iterator<Item = (&str, &str)> {
    fn folders(path: &str) -> impl Iterator<Item = &str> {
        path.match_indices('/').map(|(at, _)| &path[..=at])
    }
    let mut sole_system = FxHashMap::default();
    for (path, system) in files {
        for folder in folders(path) {
            sole_system.entry(folder).or_insert(Some(system)).take_if(|sole| *sole != system);
        }
    }
    files.iter().map(move |(path, system)| {
        (
            system.as_str(),
            folders(path).find(|folder| sole_system[folder].is_some()).unwrap_or(path),
        )
    })
}
