//! Modules, and what they show to others.
//!
//! Every item can be asked for by name, because a module's descendants see the private ones too.

use super::kind::{Kind, Node};
use super::lower::Mode;
use super::{Extractor, Frame};
use crate::extract::build::{Exports, ScopeId, ScopeKind};
use crate::extract::model::{Entry, Expr, ExprId, ImportKind, Space, SpecifierId, hook};
use crate::extract::syntax::Field;
use crate::extract::{SpecifierKind, SymbolKind};

/// The member of a module that has what a glob takes from outside: the `pub` names.
pub(super) const PUBLIC: &str = "pub *";
/// A `mod name;` inside more inline modules than this is not linked.
const MAX_NESTING: usize = 32;

impl<'s> Extractor<'s> {
    pub(super) fn module(&mut self, node: Node<'s>) -> Option<()> {
        let item = self.declare(node, SymbolKind::Namespace)?;
        self.bind_item(item, Space::Type);
        let frame = self.frame(node);
        if let Some(body) = node.field(Field::Body) {
            let scope = self.builder.scopes.open(frame.scope, ScopeKind::Module);
            self.frames.set(body.index, Frame { scope, module: node, container: None, ..frame });
        } else {
            let specifier = self.file_specifier(node);
            self.builder.list_import(ImportKind::Import, specifier, None, item.name.start());
        }
        Some(())
    }

    pub(super) fn lower_module(&mut self, node: Node<'s>) -> ExprId {
        let Some(body) = node.field(Field::Body) else {
            let specifier = self.file_specifier(node);
            return self.builder.exprs.add(Expr::Module(specifier));
        };
        let scope = self.frame(body).scope;
        let entries = self.module_entries(node, scope);
        let (members, globs) = (self.builder.exprs.table(entries), self.glob_sources(scope, false));
        self.namespace(members, globs)
    }

    /// `a::b` for `mod a { mod b; }`, with `./x.rs` in place of a name that has a `#[path]`.
    fn file_specifier(&mut self, declaration: Node<'s>) -> SpecifierId {
        let segment = |module: Node<'s>| {
            let path = self.attributes_named(module, "path").find_map(|it| it.field(Field::Value));
            match path.and_then(Node::first_child) {
                Some(path) => format!("./{}", path.text().trim_start_matches("./")),
                None => module.field(Field::Name).map_or("", Node::word).to_owned(),
            }
        };
        let around = self.modules_around(declaration).take(MAX_NESTING);
        let mut segments: Vec<_> = [declaration].into_iter().chain(around).map(segment).collect();
        segments.reverse();
        self.builder.specifier_as(SpecifierKind::Declared, segments.join("::"))
    }

    /// The inline modules around `node`, innermost first.
    pub(super) fn modules_around(&self, node: Node<'s>) -> impl Iterator<Item = Node<'s>> {
        let outward = std::iter::successors(Some(node), |&inner| Some(self.frame(inner).module));
        outward.skip(1).take_while(|module| module.is(Kind::ModItem))
    }

    /// An inline module, or with the root node the file.
    pub(super) fn module_value(&mut self, module: Node<'s>) -> ExprId {
        match module.kind() {
            Kind::ModItem => self.builder.exprs.later(module.index, Mode::Definition),
            _ => self.builder.module("self"),
        }
    }

    pub(super) fn parent_module(&mut self, module: Node<'s>) -> ExprId {
        match module.kind() {
            Kind::ModItem => self.module_value(self.frame(module).module),
            _ => self.builder.module("super"),
        }
    }

    pub(super) fn crate_root(&mut self) -> ExprId {
        self.builder.module("crate")
    }

    fn module_entries(&mut self, module: Node<'s>, scope: ScopeId) -> Vec<Entry> {
        let public = self.items(scope, true);
        let (members, globs) = (self.builder.exprs.table(public), self.glob_sources(scope, true));
        let public = self.namespace(members, globs);
        let parent = self.parent_module(module);
        let mut entries = self.items(scope, false);
        entries.push(self.entry(PUBLIC, Space::Value, public));
        entries.push(self.entry("super", Space::Type, parent));
        entries
    }

    pub(super) fn exports(&mut self) -> Exports {
        // These are found through the package, as no path leads to them.
        let mut entries = self.package_entries();
        let offered = entries.iter().map(|entry| entry.name).collect();
        entries.extend(self.module_entries(self.tree.node(0), ScopeId::MODULE));
        let globbed = self.globbed(ScopeId::MODULE);
        entries.push(self.entry(hook::WHOLE_MODULE, Space::Value, globbed));
        let table = self.builder.exprs.table(entries);
        Exports { table, offered, ..Exports::default() }
    }
}
