//! What one file adds to the application, which has meaning only beside what the others add.

use serde::{Deserialize, Serialize};

use super::rules::Conventions;
use crate::resolve::NodeKey;
use crate::resolve::infer::MethodSet;

/// The hash of where a router or a signal is made.
pub(super) type Id = u64;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contribution {
    pub(super) routers: Vec<Router>,
    /// In the order in which they are registered.
    pub(super) branches: Vec<(Id, Branch)>,
    /// Routers that are only a parameter's type, and whose code was also followed from a caller.
    pub(super) superseded: Vec<Id>,
    /// The routers that settings name as the outermost.
    pub(super) tops: Vec<Id>,
    pub(super) requests: Vec<Request>,
    /// The functions whose requests were followed from a caller.
    pub(super) wrappers: Vec<NodeKey>,
    pub(super) listeners: Vec<(Id, NodeKey)>,
    pub(super) firings: Vec<(Id, Spot)>,
    /// What a framework has one symbol call, as a group calls its commands.
    pub(super) dispatches: Vec<(NodeKey, NodeKey)>,
    /// The names of templates, with `*` for what is not known.
    pub(super) templates: Vec<(String, Spot)>,
    pub(in crate::resolve) method_sets: Vec<MethodSet>,
    /// The types that say which interface they implement, with that interface.
    pub(in crate::resolve) asserted: Vec<(NodeKey, NodeKey)>,
}

/// A line of a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Spot {
    pub source: NodeKey,
    pub line: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Router {
    pub id: Id,
    /// A template.
    pub prefix: String,
    /// The templates of the paths that do not get it.
    pub exempt: Vec<String>,
    /// Whether its paths end in no slash, whatever their framework's do.
    pub trims: bool,
    pub namespace: Option<String>,
    /// Whether its paths are not known unless it is mounted.
    pub is_part: bool,
    /// Whether it is a part if the project has top routers, and it is none of them.
    pub needs_top: bool,
}

/// What a router has below it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Branch {
    Route(Route),
    Mount(Mount),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Route {
    pub method: String,
    /// A template.
    pub path: String,
    /// `None` if it is not the project's.
    pub handler: Option<NodeKey>,
    pub name: Option<String>,
    /// Whether it stands only for what a class leaves to its foreign base.
    pub is_fallback: bool,
    pub spot: Spot,
    pub framework: String,
    pub conventions: Conventions,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Mount {
    pub router: Id,
    pub prefix: String,
    pub replaces_prefix: bool,
    pub namespace: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Request {
    pub spot: Spot,
    pub method: String,
    /// Each place that it may go to.
    pub addresses: Vec<Address>,
    /// The router that the client is tied to.
    pub app: Option<Id>,
    /// Whether the function's caller supplies a part of the path.
    pub is_forwarded: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Address {
    Path(String),
    /// The name of a route, with `:` after each namespace.
    Name(String),
}

impl Contribution {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
