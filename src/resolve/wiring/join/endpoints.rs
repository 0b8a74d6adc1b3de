//! Follows the mounts from each outermost router down to its routes.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::resolve::NodeKey;
use crate::resolve::wiring::Contribution;
use crate::resolve::wiring::contribution::{Branch, Id, Route, Router};
use crate::resolve::wiring::rules::{Conventions, Joining};
use crate::route::fit;

/// Routers that are mounted many times over multiply their routes.
const MAX_STEPS: usize = 1 << 20;
const MAX_DEPTH: usize = 32;

/// A route with its whole path.
pub(crate) struct Endpoint {
    pub method: String,
    /// With a `*` for each part that is not known.
    pub template: String,
    pub handler: Option<NodeKey>,
    /// What it can be asked for by.
    pub names: Vec<String>,
    pub framework: String,
    /// The symbol that registers it.
    pub source: NodeKey,
    pub line: u32,
    pub is_fallback: bool,
    /// The routers above it, the outermost first.
    pub(super) routers: Vec<Id>,
    pub(super) conventions: Conventions,
}

impl Endpoint {
    pub(crate) fn is_whole(&self) -> bool {
        !self.template.contains('*')
    }
}

#[derive(Clone, Default)]
struct Way<'a> {
    routers: Vec<Id>,
    fragments: Vec<&'a str>,
    /// Each as its mount calls it, and as it calls itself.
    namespaces: Vec<[&'a str; 2]>,
    /// What the latest mount calls the next router that has a namespace.
    renaming: Option<&'a str>,
    /// The position of a prefix among the fragments, and the paths that do not get it.
    exempt: Option<(usize, &'a [String])>,
    trims: bool,
}

#[derive(Default)]
struct Tree<'a> {
    routers: FxHashMap<Id, &'a Router>,
    branches: FxHashMap<Id, Vec<&'a Branch>>,
    endpoints: Vec<Endpoint>,
    steps: usize,
}

/// In the order in which their frameworks would try them.
pub(super) fn of(all: &[Contribution]) -> Vec<Endpoint> {
    let mut tree = Tree::default();
    for router in all.iter().flat_map(|it| &it.routers) {
        tree.routers.entry(router.id).or_insert(router);
    }
    let mut covered = FxHashSet::from_iter(all.iter().flat_map(|it| &it.superseded).copied());
    let (mut seen, mut parents) = (FxHashSet::default(), Vec::new());
    for (parent, branch) in all.iter().flat_map(|it| &it.branches).filter(|&it| seen.insert(it)) {
        parents.push(*parent);
        tree.branches.entry(*parent).or_default().push(branch);
        if let Branch::Mount(mount) = branch
            && mount.router != *parent
        {
            covered.insert(mount.router);
        }
    }
    let tops = FxHashSet::from_iter(all.iter().flat_map(|it| &it.tops));
    for root in parents.into_iter().filter(|&root| covered.insert(root)) {
        let is_below_top = !tops.is_empty() && !tops.contains(&root);
        let is_part = tree
            .routers
            .get(&root)
            .is_some_and(|root| root.is_part || root.needs_top && is_below_top);
        tree.descend(
            root,
            Way { fragments: Vec::from_iter(is_part.then_some("*/")), ..Way::default() },
            true,
        );
    }
    tree.endpoints
}

impl<'a> Tree<'a> {
    fn descend(&mut self, id: Id, mut way: Way<'a>, has_own_prefix: bool) {
        if way.routers.contains(&id) || way.routers.len() >= MAX_DEPTH {
            return;
        }
        way.routers.push(id);
        let router = self.routers.get(&id).copied();
        let exempt = router.map(|it| &*it.exempt).filter(|it| !it.is_empty() && has_own_prefix);
        way.exempt = exempt.map(|paths| (way.fragments.len(), paths)).or(way.exempt);
        way.trims |= router.is_some_and(|router| router.trims);
        way.fragments.extend(router.filter(|_| has_own_prefix).map(|router| &*router.prefix));
        let own = router.and_then(|router| router.namespace.as_deref());
        let renamed = way.renaming.take();
        way.namespaces.extend(renamed.or(own).map(|first| [first, own.unwrap_or(first)]));
        for branch in self.branches.get(&id).cloned().unwrap_or_default() {
            self.steps += 1;
            match branch {
                _ if self.steps > MAX_STEPS => return,
                Branch::Route(route) => self.endpoints.push(endpoint(&way, route)),
                Branch::Mount(mount) => {
                    let mut way = Way { renaming: mount.namespace.as_deref(), ..way.clone() };
                    way.fragments.push(&mount.prefix);
                    self.descend(mount.router, way, !mount.replaces_prefix);
                }
            }
        }
    }
}

fn whole_path(fragments: &[&str], route: &Route, trims: bool) -> String {
    let mut template = String::from("/");
    for fragment in fragments.iter().copied().chain([&*route.path]).filter(|it| !it.is_empty()) {
        if template.ends_with('/') {
            template += fragment.trim_start_matches('/');
        } else {
            let is_apart = route.conventions.join != Joining::Text && !fragment.starts_with('/');
            template.extend([if is_apart { "/" } else { "" }, fragment]);
        }
    }
    if (trims || route.conventions.join == Joining::Trimmed) && template.len() > 1 {
        template.truncate(template.trim_end_matches('/').len());
    }
    template
}

fn endpoint(way: &Way<'_>, route: &Route) -> Endpoint {
    let exempt = way.exempt.and_then(|(prefix, paths)| {
        let bare = whole_path(&way.fragments[prefix + 1..], route, way.trims);
        paths.iter().any(|path| fit(path, &bare).is_some()).then_some(bare)
    });
    let template = exempt.unwrap_or_else(|| whole_path(&way.fragments, route, way.trims));
    let qualified = |name: &str, side: usize| {
        String::from_iter(way.namespaces.iter().flat_map(|it| [it[side], ":"]).chain([name]))
    };
    let mut names =
        Vec::from_iter(route.name.iter().flat_map(|it| [qualified(it, 0), qualified(it, 1)]));
    names.dedup();
    Endpoint {
        method: route.method.clone(),
        template,
        handler: route.handler,
        names,
        framework: route.framework.clone(),
        source: route.spot.source,
        line: route.spot.line,
        is_fallback: route.is_fallback,
        routers: way.routers.clone(),
        conventions: route.conventions,
    }
}
