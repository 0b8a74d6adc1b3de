//! `import` and `from … import`.

use super::Extractor;
use super::kind::{Kind, Node};
use crate::extract::model::ImportKind;
use crate::extract::syntax::Field;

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
