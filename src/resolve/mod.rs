//! Follows specifiers to files, names to symbols and receivers to types.
//!
//! Reads extracted facts only, never the disk or the database. What cannot be shown stays
//! unresolved: a wrong edge would mislead every query that crosses it.

mod dependencies;
mod diff;
mod files;
mod infer;
mod link;
mod units;

use rustc_hash::FxHashSet;

use self::dependencies::Key;
pub(crate) use self::dependencies::{ChangedKeys, Changes, Keys};
pub(crate) use self::files::{FileId, Files};
use self::infer::Inference;
pub(crate) use self::link::Layout;
use self::units::{Unit, Units};
use crate::edge::{Confidence, EdgeKind, Reason};
use crate::extract::SymbolId;
use crate::extract::model::{Expr, ExprId, ImportKind, Model, SiteKind};

/// Resolves any number of files, from any number of threads.
pub(crate) struct Resolver<'a> {
    units: Units<'a>,
}

impl<'a> Resolver<'a> {
    /// `load` gives the model of a file. It is called at most once a file, and only if needed.
    pub(crate) fn new(
        files: &'a Files,
        layout: &'a Layout,
        load: &'a (dyn Fn(FileId) -> Model + Sync),
    ) -> Self {
        Self { units: Units::new(files, layout, load) }
    }

    /// The result does not depend on what else was resolved, nor in which order.
    pub(crate) fn resolve(&self, file: FileId) -> Resolved<'_> {
        let unit = self.units.get(file);
        let model = &unit.model;
        let mut inference = Inference::new(&self.units, model.sites.len());
        let imports = model.imports.iter().map(|import| ResolvedImport {
            kind: import.kind,
            is_namespace: import.is_namespace,
            line: import.line,
            specifier: model.specifier(import.specifier),
            member: import.member.map(|member| model.name(member)),
            target: inference.imported_file(unit, import),
        });
        let imports = imports.collect();
        let edges = edges(file, unit, &mut inference);
        let mut keys = inference.into_keys();
        let star_keys = self.units.star_keys(unit);
        // A barrel is resolved again when its reach changes, which renews its `star_keys`.
        keys.push(Key::stars(self.units.files.path(file)));
        Resolved { imports, edges, keys: Keys::new(keys), star_keys: Keys::new(star_keys) }
    }
}

fn edges<'r>(file: FileId, unit: &'r Unit, inference: &mut Inference<'r>) -> Vec<Edge<'r>> {
    let model = &unit.model;
    let whole_values = whole_values(model);
    let mut referenced = FxHashSet::default();
    let mut edges = Vec::with_capacity(model.sites.len());
    for site in &model.sites {
        let kind = match site.kind {
            SiteKind::Call => EdgeKind::Calls,
            SiteKind::Reference if whole_values.contains(&(site.within, site.target)) => {
                EdgeKind::Aliases
            }
            SiteKind::Reference => EdgeKind::References,
            SiteKind::Extends => EdgeKind::Extends,
            SiteKind::Implements => EdgeKind::Implements,
            SiteKind::Export => EdgeKind::Exports,
        };
        let source = NodeKey { file, key: model.symbol_keys[site.within.index()] };
        let name = site.name.map(|name| model.name(name));
        let edge = |target| Edge { source, kind, line: site.line, name, target, reason: None };
        let mut targets = inference.targets(unit, site.target);
        if site.kind == SiteKind::Reference {
            targets.retain(|&(target, _)| referenced.insert((source, site.line, target)));
        } else if targets.is_empty() {
            edges.push(edge(None));
        }
        edges.extend(targets.into_iter().map(Some).map(edge));
    }
    edges
}

/// The expressions that are all of some symbol's value, such as `b` in `const a = b`.
fn whole_values(model: &Model) -> FxHashSet<(SymbolId, ExprId)> {
    let mut values = FxHashSet::default();
    for expr in &model.exprs {
        let &Expr::Declared { symbol: Some(symbol), value } = expr else { continue };
        match *model.expr(value) {
            Expr::Either(ref options) => {
                values.extend(options.iter().map(|&option| (symbol, option)))
            }
            Expr::Prefer(first, second) => values.extend([(symbol, first), (symbol, second)]),
            _ => values.extend([(symbol, value)]),
        }
    }
    values
}

pub(crate) struct Resolved<'r> {
    pub imports: Vec<ResolvedImport<'r>>,
    pub edges: Vec<Edge<'r>>,
    /// All that was looked at.
    pub keys: Keys,
    /// What decides which modules the file reaches through `*`. Its importers record one key for all.
    pub star_keys: Keys,
}

pub(crate) struct ResolvedImport<'r> {
    pub kind: ImportKind,
    pub is_namespace: bool,
    pub line: u32,
    pub specifier: &'r str,
    pub member: Option<&'r str>,
    pub target: Option<FileId>,
}

/// A symbol, or with key 0 its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeKey {
    pub file: FileId,
    /// One of [`Model::symbol_keys`].
    pub key: u32,
}

pub(crate) struct Edge<'r> {
    pub source: NodeKey,
    pub kind: EdgeKind,
    pub line: u32,
    pub name: Option<&'r str>,
    pub target: Option<(NodeKey, Confidence)>,
    /// Present if this is a call with no target.
    pub reason: Option<Reason>,
}
