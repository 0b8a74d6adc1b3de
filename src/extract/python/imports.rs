//! `import` and `from … import`.

use super::Extractor;
use super::kind::{Kind, Node};
use crate::extract::model::{Expr, ImportKind, Space, SpecifierId};
use crate::extract::syntax::Field;

/// Bounds the names of a module times its stars.
const MAX_REBINDINGS: usize = 4096;

/// Stands in `typing_names` for the module itself.
pub(super) const TYPING: &str = "typing";

impl<'s> Extractor<'s> {
    pub(super) fn import(&mut self, statement: Node<'s>) {
        let frame = self.frame(statement);
        self.claimed[statement.subtree()].fill(true);
        for (path, alias) in imported(statement) {
            let module = self.builder.import(ImportKind::Import, path.text(), None, path.start());
            // `import a.b` loads `a.b`, yet binds `a`.
            let package = path.first_child().unwrap_or(path).text();
            let (name, value) = match alias {
                Some(alias) => (alias, module),
                None => (package, self.builder.module(package)),
            };
            if is_typing(path.text()) {
                self.typing_names.insert(name, TYPING);
            }
            self.bind(frame, self.mangled(frame, name), value, statement.end());
        }
    }

    pub(super) fn import_from(&mut self, statement: Node<'s>) {
        let frame = self.frame(statement);
        self.claimed[statement.subtree()].fill(true);
        let specifier = statement.field(Field::ModuleName).map_or("__future__", Node::text);
        if statement.has(Kind::WildcardImport) {
            self.builder.import(ImportKind::Import, specifier, None, statement.start());
            let star = self.builder.specifier(specifier);
            self.stars.push(star);
            self.rebind_starred(statement, star);
        }
        for (member, alias) in imported(statement) {
            let (member, name) = (member.text(), alias.unwrap_or(member.text()));
            let module =
                self.builder.import(ImportKind::Import, specifier, Some(member), statement.start());
            if is_typing(specifier) {
                self.typing_names.insert(name, member);
            }
            let value = self.attribute(frame, module, member);
            self.bind(frame, self.mangled(frame, name), value, statement.end());
        }
    }

    /// A star replaces what the module has bound so far, wherever it has a name of its own.
    fn rebind_starred(&mut self, statement: Node<'s>, module: SpecifierId) {
        let frame = self.frame(statement);
        let names = self.builder.scopes.names(frame.scope);
        if names.len() * self.stars.len() > MAX_REBINDINGS {
            return;
        }
        for word in names.into_iter().filter(|name| !name.starts_with('_')) {
            let otherwise = self.builder.read(frame.scope, word, Space::Value, statement.start());
            let name = self.builder.exprs.name(word);
            let value = self.builder.exprs.add(Expr::Starred { module, name, otherwise });
            self.bind(frame, word, value, statement.end());
        }
    }
}

/// Each dotted name after `import`, with its `as` name.
fn imported(statement: Node<'_>) -> impl Iterator<Item = (Node<'_>, Option<&str>)> {
    statement.fields(Field::Name).filter_map(|item| match item.kind() {
        Kind::AliasedImport => {
            Some((item.first_child()?, item.field(Field::Alias).map(Node::text)))
        }
        _ => Some((item, None)),
    })
}

fn is_typing(specifier: &str) -> bool {
    matches!(specifier, "typing" | "typing_extensions")
}
