//! Finds exported names that several files of one package define.
//!
//! Most repeated names are meant: a framework asks for them, or they are the same slot in each of
//! several plug-ins. What is left is a choice that whoever imports the name has to make.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::inventory::{Kind, Symbol, family, folder_of};
use crate::extract::Family;
use crate::{Index, Result};

/// Names that a framework or a tool looks for in each of many files.
#[rustfmt::skip]
const DICTATED: &[&str] = &[
    // Entry points and plug-ins
    "main", "default", "handler", "lambda_handler", "setup", "teardown", "register", "activate",
    "deactivate", "config", "app", "application", "router", "bp", "blueprint", "logger", "log",
    // Migrations and commands
    "Migration", "Command", "up", "down", "upgrade", "downgrade", "revision", "down_revision",
    "branch_labels", "depends_on", "urlpatterns", "app_name",
    // File-based routing
    "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "ALL", "Page", "Layout",
    "RootLayout", "Loading", "NotFound", "ErrorBoundary", "HydrateFallback", "Route", "metadata",
    "viewport", "generateMetadata", "generateViewport", "generateStaticParams", "getStaticProps",
    "getStaticPaths", "getServerSideProps", "dynamic", "dynamicParams", "revalidate", "runtime",
    "maxDuration", "middleware", "loader", "clientLoader", "action", "clientAction", "actions",
    "load", "meta", "links", "headers", "handle", "shouldRevalidate", "prerender", "ssr", "csr",
];

/// From this many files of one name in different folders, they are taken for plug-ins.
const MIN_PLUG_INS: usize = 5;

/// One name, and the symbols of one package that are exported under it.
pub(crate) struct Collision {
    pub name: String,
    /// One for each file, by path.
    pub owners: Vec<Symbol>,
    /// Whether the repeat looks meant, so that only a declaration makes it a finding.
    pub is_conventional: bool,
}

pub(super) fn collisions(index: &Index, symbols: &[Symbol]) -> Result<Vec<Collision>> {
    let (aliases, re_exports) = (export_aliases(index)?, re_exports(index)?);
    let mut packages = Packages { root: index.project().root(), by_folder: FxHashMap::default() };
    let mut groups: BTreeMap<_, Vec<&Symbol>> = BTreeMap::new();
    for symbol in symbols {
        let Some(family) = family(&symbol.path) else { continue };
        if !symbol.exported
            || symbol.in_test
            || re_exports.contains(&symbol.node_id)
            || is_story(&symbol.path)
        {
            continue;
        }
        let package = packages.of(folder_of(&symbol.path), family);
        let names =
            aliases.get(&symbol.node_id).map_or(std::slice::from_ref(&symbol.name), Vec::as_slice);
        for name in names {
            groups.entry((name, package, family as u8)).or_default().push(symbol);
        }
    }

    let mut collisions = Vec::new();
    for ((name, ..), mut owners) in groups {
        // `a.d.ts` beside `a.js`, or `Button.ios.tsx` beside `Button.android.tsx`, is one module.
        let mut modules = FxHashSet::default();
        owners.retain(|owner| modules.insert(module_of(&owner.path)));
        if owners.len() > 1 {
            let is_conventional = is_conventional(index, name, &owners)?;
            let owners = owners.into_iter().cloned().collect();
            collisions.push(Collision { name: name.clone(), owners, is_conventional });
        }
    }
    Ok(collisions)
}

impl Collision {
    pub(super) fn is_of_ui(&self) -> bool {
        is_of_ui(&self.owners)
    }
}

fn is_of_ui<'a>(owners: impl IntoIterator<Item = &'a Symbol>) -> bool {
    owners.into_iter().filter(|owner| matches!(owner.kind, Kind::Component | Kind::Hook)).count()
        > 1
}

fn is_conventional(index: &Index, name: &str, owners: &[&Symbol]) -> Result<bool> {
    if DICTATED.contains(&name) || name.starts_with("__") {
        return Ok(true);
    }
    if is_of_ui(owners.iter().copied()) {
        return Ok(false);
    }
    Ok(are_plug_ins(name, owners) || !have_rivals(index, owners)?)
}

/// Whether the name is in the same file of many folders, as in `locale/*/formats.py`.
fn are_plug_ins(name: &str, owners: &[&Symbol]) -> bool {
    let mut stems: Vec<_> = owners.iter().map(|owner| stem_of(&owner.path)).collect();
    stems.sort_unstable();
    let is_slot = |same: &[&str]| same.len() >= MIN_PLUG_INS && !same[0].eq_ignore_ascii_case(name);
    stems.chunk_by(|a, b| a == b).any(is_slot)
}

/// Whether two of the owners could each stand in for the other.
fn have_rivals(index: &Index, owners: &[&Symbol]) -> Result<bool> {
    let mut by_base: BTreeMap<Option<String>, usize> = BTreeMap::new();
    for owner in owners {
        if !is_module_state(owner) && !builds_on_namesake(index, owner)? {
            *by_base.entry(base_class(index, owner)?).or_default() += 1;
        }
    }
    // Classes with different bases are different things, as a model's field and a form's are.
    // More than two with one base are that base's implementations.
    Ok(by_base.iter().any(|(base, &count)| count == 2 || base.is_none() && count > 2))
}

/// Python exports every variable, though only constants are meant for other modules.
fn is_module_state(symbol: &Symbol) -> bool {
    symbol.kind == Kind::Value
        && family(&symbol.path) == Some(Family::Python)
        && (symbol.name.len() == 1 || symbol.name.contains(char::is_lowercase))
}

/// Whether a symbol wraps or extends another of its name.
fn builds_on_namesake(index: &Index, symbol: &Symbol) -> Result<bool> {
    let query = "SELECT 1 FROM symbols s
                 CROSS JOIN edges e ON e.source = s.id CROSS JOIN symbols t ON t.id = e.target
                 WHERE s.node_id = ?1 AND t.qualified_name = s.name AND t.id >> 32 <> s.id >> 32";
    Ok(index.db().prepare_cached(query)?.exists([&symbol.node_id])?)
}

/// The id of a class's first base, if that is in the project.
fn base_class(index: &Index, symbol: &Symbol) -> Result<Option<String>> {
    let query = "SELECT t.node_id FROM symbols s
                 CROSS JOIN edges e ON e.source = s.id CROSS JOIN symbols t ON t.id = e.target
                 WHERE s.node_id = ?1 AND s.kind = 'class' AND e.kind = 'extends'
                 ORDER BY e.position LIMIT 1";
    Ok(index.select(query, [&symbol.node_id], |row| row.get(0))?.pop())
}

/// The names that symbols are exported under, as in `export { a as b }`, by node id.
fn export_aliases(index: &Index) -> Result<FxHashMap<String, Vec<String>>> {
    let query = "SELECT DISTINCT s.node_id, iif(e.name IN ('default', 'export='), s.name, e.name)
                 FROM edges e CROSS JOIN symbols s ON s.id = e.target
                 WHERE e.kind = 'exports' AND e.name IS NOT NULL AND e.source = s.id >> 32 << 32";
    let mut names: FxHashMap<String, Vec<String>> = FxHashMap::default();
    for (id, name) in index.select(query, [], |row| Ok((row.get(0)?, row.get(1)?)))? {
        names.entry(id).or_default().push(name);
    }
    Ok(names)
}

/// The ids of variables that only give another name to a symbol, as in `const a = other.a`.
fn re_exports(index: &Index) -> Result<FxHashSet<String>> {
    let query = "SELECT s.node_id FROM edges e CROSS JOIN symbols s ON s.id = e.source
                 WHERE e.kind = 'aliases'";
    Ok(index.select(query, [], |row| row.get(0))?.into_iter().collect())
}

/// Storybook takes every export for a story, so each file has its `Primary`.
fn is_story(path: &str) -> bool {
    path.contains(".stories.") || path.contains(".story.")
}

fn stem_of(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split('.').next().unwrap_or(name)
}

/// The path without its extension, and without a suffix that picks a variant of the module.
fn module_of(path: &str) -> &str {
    let bare = path.rsplit_once('.').map_or(path, |(bare, _)| bare);
    let variants = [".d", ".ios", ".android", ".native", ".web", ".browser", ".node"];
    variants.iter().find_map(|variant| bare.strip_suffix(variant)).unwrap_or(bare)
}

/// Finds the nearest folder upward with a package's manifest.
struct Packages<'a> {
    root: &'a Path,
    by_folder: FxHashMap<(&'a str, u8), &'a str>,
}

impl<'a> Packages<'a> {
    fn of(&mut self, folder: &'a str, family: Family) -> &'a str {
        let manifests: &[&str] = match family {
            Family::Node => &["package.json"],
            Family::Python => &["pyproject.toml", "setup.py", "setup.cfg"],
        };
        self.by_folder.entry((folder, family as u8)).or_insert_with(|| {
            let upward =
                std::iter::successors(Some(folder), |&at| (at != ".").then(|| folder_of(at)));
            let is_package =
                |at: &&str| manifests.iter().any(|name| self.root.join(at).join(name).is_file());
            upward.into_iter().find(is_package).unwrap_or(".")
        })
    }
}
