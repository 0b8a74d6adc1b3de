//! Routers: what tells them apart, and how they are mounted on each other.

use std::rc::Rc;

use super::Wiring;
use super::contribution::{Branch, Id, Mount, Router};
use super::held::{Held, Identity, starred};
use super::rules::{self, Selector};
use super::select::Match;
use crate::hash::stable_hash_of;
use crate::resolve::NodeKey;
use crate::resolve::dependencies::Key;
use crate::resolve::infer::Place;
use crate::route;

impl<'r> Wiring<'_, 'r> {
    /// The router that a rule describes. With no `id`, the call makes it.
    pub(super) fn new_router(
        &mut self,
        found: &Match<'r>,
        rule: &rules::Router,
        id: Option<Id>,
    ) -> Rc<Identity> {
        let parent = self.select(found, rule.on.as_ref()).and_then(|on| self.identity_of(&on));
        let prefix = self.select(found, rule.prefix.as_ref());
        let site = (self.site(found.at.place), parent.as_ref().map(|it| it.router.id));
        let mut exempt = Vec::new();
        if let Some(listed) = self.select(found, rule.except.as_ref()) {
            self.each_leaf(&listed, "", &mut |_, _, it| {
                exempt.extend(it.as_text().map(route::template))
            });
        }
        let router = Router {
            exempt,
            trims: self.text(found, rule.trailing_slash.as_ref()).is_some_and(|it| it == "false"),
            id: id.unwrap_or_else(|| stable_hash_of(&site)),
            prefix: prefix.map(|prefix| template(&prefix, rule.is_regex)).unwrap_or_default(),
            namespace: self.text(found, rule.namespace.as_ref()),
            is_part: rule.is_part || rule.on.is_some(),
            needs_top: rule.needs_top,
        };
        Rc::new(Identity { router, parent, file: found.at.place.unit.file, is_typed: false })
    }

    /// For what is known only by the foreign type that is written at `place`.
    pub(super) fn typed_identity(&self, place: Place<'r>, origin: &str) -> Rc<Identity> {
        let (id, is_part) = (self.site(place), self.book.is_group(origin));
        let router = Router { id, is_part, ..Router::default() };
        Rc::new(Identity { router, parent: None, file: place.unit.file, is_typed: true })
    }

    fn site(&self, place: Place<'r>) -> Id {
        stable_hash_of(&(place.unit.file.map(|file| self.path_of(file)), place.id))
    }

    /// Any module, class or function can be a router, and so can a name that a package shares.
    pub(super) fn identity_of(&mut self, held: &Held<'r>) -> Option<Rc<Identity>> {
        let id = match held {
            Held::Any(options) => return options.iter().find_map(|it| self.identity_of(it)),
            Held::Foreign(foreign) => return foreign.identity.clone(),
            Held::Instance(instance) => {
                let made = self.as_foreign(instance.class, instance.made.as_ref());
                return made.iter().find_map(|foreign| foreign.identity.clone());
            }
            Held::Module(module) => match self.whole(module).and_then(|it| self.identity_of(&it)) {
                Some(whole) => return Some(whole),
                None => self.node_id(NodeKey { file: module.unit()?.file?, key: 0 }),
            },
            &Held::Class(_, node) => self.node_id(node?),
            Held::Function(function) => self.node_id(function.node?),
            Held::Text(name, None) => stable_hash_of(&(self.package_folder(), &**name)),
            _ => return None,
        };
        let router = Router { id, ..Router::default() };
        Some(Rc::new(Identity { router, parent: None, file: None, is_typed: false }))
    }

    pub(super) fn node_id(&self, node: NodeKey) -> Id {
        stable_hash_of(&(self.path_of(node.file), node.key, ()))
    }

    /// Makes `identity` known to the other files, with the routers above it.
    pub(super) fn register(&mut self, identity: &Identity) -> Id {
        let Identity { router, parent, .. } = identity;
        let says_more = *router != Router { id: router.id, ..Router::default() };
        if says_more && self.registered.insert(router.id) {
            self.found.contribution.routers.push(router.clone());
            if let Some(parent) = parent {
                let mount = Branch::Mount(Mount { router: router.id, ..Mount::default() });
                let parent = self.register(parent);
                self.found.contribution.branches.push((parent, mount));
            }
        }
        self.has_routers = true;
        self.id_of(identity)
    }

    /// The id of `identity`, on which the file then depends.
    pub(super) fn id_of(&mut self, identity: &Identity) -> Id {
        for identity in std::iter::successors(Some(identity), |it| it.parent.as_deref()) {
            self.inference.depend_on(identity.file.map(|file| Key::whole(self.path_of(file))));
        }
        identity.router.id
    }

    /// The router that `on` selects, or else the receiver.
    pub(super) fn parent_router(&mut self, found: &Match<'r>, on: Option<&Selector>) -> Id {
        let selected = self.select(found, on.or(Some(&Selector::Root(rules::Root::Receiver))));
        match selected.and_then(|on| self.identity_of(&on)) {
            Some(identity) => self.register(&identity),
            None => self.node_id(NodeKey { key: 0, ..found.source }),
        }
    }

    pub(super) fn mount(&mut self, found: &Match<'r>, rule: &rules::Mount) -> Option<()> {
        let selected = self.select(found, Some(&rule.router))?;
        let place = |selector| found.written(selector).map(|at| at.place);
        let is_router =
            rule.prefix.as_ref().and_then(place).is_some_and(|it| Some(it) == place(&rule.router));
        let prefix =
            self.select(found, rule.prefix.as_ref()).filter(|it| !is_router && is_path(it));
        let mut namespace = self.text(found, rule.namespace.as_ref());
        let mut routers = Vec::new();
        self.each_leaf(&selected, "", &mut |_, _, leaf| routers.push(leaf.clone()));
        // As in `include((patterns, "app"))`.
        if rule.takes_modules && routers.len() > 1 && routers[routers.len() - 1].as_text().is_some()
        {
            namespace =
                namespace.or(routers.pop().as_ref().and_then(Held::as_text).map(str::to_owned));
        }
        let mut parent = None;
        for router in routers {
            let router = match router {
                Held::Text(name, _) if rule.takes_modules => {
                    self.module_named(found, &name).map_or(Held::Unknown, Held::Module)
                }
                Held::Text(..) => continue,
                Held::Function(_) | Held::Class(..) if rule.only_routers => continue,
                other => other,
            };
            for router in self.identities(&router) {
                let mount = Mount {
                    router: self.register(&router),
                    prefix: prefix
                        .as_ref()
                        .map(|prefix| template(prefix, false))
                        .unwrap_or_default(),
                    replaces_prefix: rule.replaces_prefix && prefix.is_some(),
                    namespace: namespace.clone(),
                };
                let parent =
                    *parent.get_or_insert_with(|| self.parent_router(found, rule.on.as_ref()));
                self.found.contribution.branches.push((parent, Branch::Mount(mount)));
            }
        }
        Some(())
    }

    pub(super) fn name_top_router(&mut self, found: &Match<'r>, name: &Selector) -> Option<()> {
        let name = self.text(found, Some(name))?;
        let module = Held::Module(self.module_named(found, &name)?);
        let top = self.identity_of(&module)?.router.id;
        self.found.contribution.tops.push(top);
        Some(())
    }

    /// A class also has the routes of its ancestors.
    fn identities(&mut self, held: &Held<'r>) -> Vec<Rc<Identity>> {
        let &Held::Class(class, _) = held else { return Vec::from_iter(self.identity_of(held)) };
        let lineage = self.inference.lineage(class).into_iter();
        let classes =
            Vec::from_iter(lineage.map(|class| Held::Class(class, self.node_of_class(class))));
        classes.iter().filter_map(|class| self.identity_of(class)).collect()
    }

    pub(super) fn text(
        &mut self,
        found: &Match<'r>,
        selector: Option<&Selector>,
    ) -> Option<String> {
        Some(starred(&self.select(found, selector)?.best_text()))
    }
}

/// Whether this may be a path, rather than the middleware or router that follows where one is left out.
pub(super) fn is_path(held: &Held<'_>) -> bool {
    held.items().any(|option| match option {
        Held::Text(..) | Held::Unknown | Held::Given => true,
        Held::Foreign(foreign) => {
            !foreign.is_value || foreign.last_name().to_lowercase().contains("env")
        }
        _ => false,
    })
}

pub(super) fn template(path: &Held<'_>, is_regex: bool) -> String {
    let path =
        if let Held::List(paths) = path { paths.first().unwrap_or(path) } else { path }.best_text();
    starred(&if is_regex { route::template_of_regex(&path) } else { route::template(&path) })
}
