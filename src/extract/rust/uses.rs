//! `use` trees and `extern crate`.

use super::Extractor;
use super::kind::{Kind, Node};
use super::lower::Mode;
use super::modules::PUBLIC;
use crate::extract::SymbolId;
use crate::extract::build::ScopeId;
use crate::extract::model::{ExprId, ImportKind, SiteKind, Space};
use crate::extract::syntax::Field;

/// A longer path is not read, which keeps the cost of a tree in step with its size.
const MAX_SEGMENTS: usize = 32;

/// One leaf of a `use` tree.
pub(super) struct Use<'s> {
    declaration: Node<'s>,
    /// Never empty. A `self` at the end is left out.
    path: Vec<Node<'s>>,
    leaf: Node<'s>,
    /// For a glob, the globs before it in its scope. Its path cannot depend on the others.
    earlier_globs: Option<Vec<ExprId>>,
}

impl<'s> Extractor<'s> {
    pub(super) fn use_declaration(&mut self, declaration: Node<'s>) {
        let mut pending =
            Vec::from_iter(declaration.field(Field::Argument).map(|tree| (tree, Vec::new())));
        while let Some((tree, mut path)) = pending.pop() {
            let (written, list) = match tree.kind() {
                Kind::UseList => (None, Some(tree)),
                Kind::ScopedUseList => (tree.field(Field::Path), tree.field(Field::List)),
                Kind::UseAsClause => (tree.field(Field::Path), None),
                Kind::UseWildcard => (tree.first_child(), None),
                _ => (Some(tree), None),
            };
            path.extend(written.into_iter().flat_map(segments));
            match list {
                _ if path.len() > MAX_SEGMENTS => {}
                Some(list) => {
                    let first = pending.len();
                    pending.extend(list.children().map(|branch| (branch, path.clone())));
                    pending[first..].reverse();
                }
                None => _ = self.bind_use(declaration, path, tree),
            }
        }
    }

    fn bind_use(
        &mut self,
        declaration: Node<'s>,
        mut path: Vec<Node<'s>>,
        leaf: Node<'s>,
    ) -> Option<()> {
        let is_module = path.len() > 1 && path.pop_if(|last| last.is(Kind::SelfKeyword)).is_some();
        let (root, last) = (*path.first()?, *path.last()?);
        let (frame, is_public) = (self.frame(declaration), declaration.is_public());
        let position = self.uses.len();
        let meaning = |this: &mut Self, space| this.builder.exprs.later(position, Mode::Use(space));
        let mut earlier_globs = None;
        if leaf.is(Kind::UseWildcard) {
            earlier_globs = Some(self.names.earlier_globs(frame.scope));
            let mut source = meaning(self, Space::Type);
            if !matches!(last.kind(), Kind::Super | Kind::Crate) {
                source = self.builder.exprs.member_or(source, PUBLIC, source);
            }
            self.names.bind_glob(frame.scope, source, is_public);
        } else {
            let name = leaf.field(Field::Alias).unwrap_or(last).word();
            // `use log::log` must leave the crate's name alone.
            let hides_root = name == root.word() && path.len() > 1;
            let spaces = [(Space::Value, !is_module && path.len() > 1), (Space::Type, !hides_root)];
            let mut values = Vec::new();
            for (space, _) in spaces.into_iter().filter(|&(_, is_bound)| is_bound) {
                let value = meaning(self, space);
                self.names.bind_item(frame.scope, name, space, value, is_public);
                values.push(value);
            }
            self.names.origins.insert((frame.scope, name), root.word());
            self.impls.note_alias(name, last.word());
            if is_public && frame.within == SymbolId::FILE && name != "_" {
                let target = self.builder.exprs.either(values);
                self.builder.site(SiteKind::Export, Some(name), last.start(), frame.within, target);
            }
        }
        self.uses.push(Use { declaration, path, leaf, earlier_globs });
        Some(())
    }

    pub(super) fn extern_crate(&mut self, declaration: Node<'s>) {
        let Some(name) = declaration.field(Field::Name) else { return };
        let local = declaration.field(Field::Alias).unwrap_or(name).word();
        let value = if name.text() == "self" {
            self.crate_root()
        } else {
            self.builder.import(ImportKind::Import, name.word(), None, name.start());
            self.outside(name.word(), Space::Type)
        };
        let scope = self.frame(declaration).scope;
        self.names.bind_item(scope, local, Space::Type, value, declaration.is_public());
    }

    /// What the leaf at `position` in `uses` names.
    pub(super) fn lower_use(&mut self, position: usize, space: Space) -> ExprId {
        let Use { declaration, ref path, leaf, ref earlier_globs } = self.uses[position];
        let (path, earlier_globs) = (path.clone(), earlier_globs.clone());
        let (frame, root) = (self.frame(declaration), path[0]);
        let is_global = self.tree.text[..root.start()].ends_with("::");
        let names_itself =
            path.len() == 1 && earlier_globs.is_none() && !leaf.is(Kind::UseAsClause);
        let mut value = match root.kind() {
            Kind::SelfKeyword => self.module_value(frame.module),
            Kind::Super => self.parent_module(frame.module),
            Kind::Crate => self.crate_root(),
            _ if is_global || names_itself => self.outside(root.word(), Space::Type),
            _ => self.read_in(frame.scope, root.word(), Space::Type, 0, earlier_globs.as_deref()),
        };
        for (count, segment) in (2..).zip(&path[1..]) {
            let space = if count == path.len() { space } else { Space::Type };
            value = self.builder.exprs.member_in(value, segment.word(), space);
        }
        value
    }

    /// Lists each `use` that leaves the file, with its path as the file's top level would write it.
    pub(super) fn list_imports(&mut self) {
        for position in 0..self.uses.len() {
            let Use { declaration, leaf, .. } = self.uses[position];
            let Some(specifier) = self.specifier(&self.uses[position]) else { continue };
            let kind = match (declaration.is_public(), leaf.kind()) {
                (false, _) => ImportKind::Import,
                (true, Kind::UseWildcard) => ImportKind::ExportAll,
                (true, _) => ImportKind::ReExport,
            };
            self.builder.import(kind, specifier, None, leaf.start());
        }
    }

    fn specifier(&self, import: &Use<'s>) -> Option<String> {
        let Use { declaration, path, leaf, .. } = import;
        let mut words: Vec<_> = path.iter().map(|segment| segment.word()).collect();
        let depth = self.modules_around(*declaration).take(MAX_SEGMENTS).count();
        let supers = words.iter().take_while(|&&word| word == "super").count();
        let scope = self.builder.scopes.hoisting(self.frame(*declaration).scope);
        let is_own = self.names.types.contains_key(&(scope, words[0]));
        if supers > depth {
            words.drain(..depth);
        } else if supers > 0 || words[0] == "self" || is_own {
            words.drain(..supers.max(usize::from(words[0] == "self")));
            // Of the file's own items, only a `mod name;` leads to another file.
            let (item, _) = self.names.types.get(&(ScopeId::MODULE, *words.first()?))?;
            if supers < depth || !item.is(Kind::ModItem) || item.field(Field::Body).is_some() {
                return None;
            }
            words.insert(0, "self");
        }
        words.extend(leaf.is(Kind::UseWildcard).then_some("*"));
        Some(words.join("::"))
    }
}

fn segments(path: Node<'_>) -> Vec<Node<'_>> {
    let prefixes = std::iter::successors(Some(path), |path| path.field(Field::Path));
    let mut names: Vec<_> = prefixes.map(|path| path.field(Field::Name).unwrap_or(path)).collect();
    names.reverse();
    names
}
