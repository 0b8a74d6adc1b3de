//! Finds exported names that several files of one package define.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::inventory::{Symbol, family, folder_of};
use super::repeats::{Repeats, is_of_ui};
use crate::Result;
use crate::edge::EdgeKind;
use crate::graph::{Graph, Key, Mentions};
use crate::language::Family;

/// One name, and the symbols of one package that are exported under it.
pub(crate) struct Collision {
    pub name: String,
    /// One for each file, by path.
    pub owners: Vec<Symbol>,
    /// Whether the repeat looks meant, so that only a declaration makes it a finding.
    pub is_conventional: bool,
}

pub(super) fn collisions(graph: Graph, symbols: &[Symbol]) -> Result<Vec<Collision>> {
    let (aliases, re_exports) = (export_aliases(graph)?, re_exports(graph)?);
    let mut packages = Packages { root: graph.project().root(), by_folder: FxHashMap::default() };
    let mut groups: BTreeMap<_, Vec<&Symbol>> = BTreeMap::new();
    for symbol in symbols {
        let Some(family) = family(&symbol.path) else { continue };
        if !symbol.exported
            || symbol.in_test
            || re_exports.contains(&symbol.key)
            || is_story(&symbol.path)
        {
            continue;
        }
        let package = packages.of(folder_of(&symbol.path), family);
        let names =
            aliases.get(&symbol.key).map_or(std::slice::from_ref(&symbol.name), Vec::as_slice);
        for name in names {
            groups.entry((name, package, family)).or_default().push(symbol);
        }
    }

    groups.retain(|_, owners| {
        // `a.d.ts` beside `a.js`, or `Button.ios.tsx` beside `Button.android.tsx`, is one module.
        let mut modules = FxHashSet::default();
        owners.retain(|owner| modules.insert(module_of(&owner.path)));
        owners.len() > 1
    });
    let repeats = Repeats::new(graph, &Vec::from_iter(groups.values().map(Vec::as_slice)))?;
    let collision = |(&(name, _, family), owners): (&(&String, &str, Family), &Vec<&Symbol>)| {
        // Where code says `cart.New` and `order.New`, folders repeat names on purpose.
        let is_qualified = family.names_by_folder();
        Ok(Collision {
            name: name.clone(),
            owners: owners.iter().copied().cloned().collect(),
            is_conventional: is_qualified || repeats.is_meant(name, owners)?,
        })
    };
    groups.iter().map(collision).collect()
}

impl Collision {
    pub(super) fn is_of_ui(&self) -> bool {
        is_of_ui(&self.owners)
    }
}

/// The names that symbols are exported under, as in `export { a as b }`.
fn export_aliases(graph: Graph) -> Result<FxHashMap<Key, Vec<String>>> {
    let mut names: FxHashMap<Key, Vec<String>> = FxHashMap::default();
    for (key, name) in graph.exported_names()? {
        names.entry(key).or_default().push(name);
    }
    Ok(names)
}

/// The variables that only give another name to a symbol, as in `const a = other.a`.
fn re_exports(graph: Graph) -> Result<FxHashSet<Key>> {
    let aliases = graph.mentions(Mentions::OfKinds(&[EdgeKind::Aliases]))?;
    Ok(aliases.iter().map(|alias| alias.source).collect())
}

/// Storybook takes every export for a story, so each file has its `Primary`.
fn is_story(path: &str) -> bool {
    path.contains(".stories.") || path.contains(".story.")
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
    by_folder: FxHashMap<(&'a str, Family), &'a str>,
}

impl<'a> Packages<'a> {
    fn of(&mut self, folder: &'a str, family: Family) -> &'a str {
        let manifests = family.manifests();
        self.by_folder.entry((folder, family)).or_insert_with(|| {
            let upward =
                std::iter::successors(Some(folder), |&at| (at != ".").then(|| folder_of(at)));
            let is_package =
                |at: &&str| manifests.iter().any(|name| self.root.join(at).join(name).is_file());
            upward.into_iter().find(is_package).unwrap_or(".")
        })
    }
}
