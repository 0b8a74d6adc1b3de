//! The places where code calls or names something.

use super::kind::{Kind, Node};
use super::lower::is_generic_class;
use super::routes::route;
use super::{Extractor, Frame};
use crate::extract::SymbolId;
use crate::extract::model::{ExprId, SiteKind};
use crate::extract::syntax::Field;
use crate::extract::type_text::TypeText;

impl<'s> Extractor<'s> {
    pub(super) fn reference(&mut self, node: Node<'s>) {
        let is_label = node.fills(Field::Attribute)
            || node.fills(Field::Name)
            || matches!(node.parent().kind(), Kind::DottedName | Kind::MemberType);
        if !is_label && !self.claimed[node.index] && node.text() != "self" {
            self.named_site(SiteKind::Reference, node, self.frame(node).within);
        }
    }

    pub(super) fn call(&mut self, call: Node<'s>) {
        let frame = self.frame(call);
        if frame.is_annotation {
            self.frames.set(call.index, Frame { is_annotation: false, ..frame });
        }
        let callee = call.head();
        self.call_site(callee, frame.within);
        self.extend_exports(call, callee);
        self.note_appended(call, callee);
        if self.imported_typing_name(callee) == Some("cast")
            && let Some(quoted) = call.arguments().next()
        {
            self.frames.set(quoted.index, Frame { is_annotation: true, ..frame });
        }
    }

    pub(super) fn decorator(&mut self, decorator: Node<'s>) {
        self.builder.routes.extend(route(decorator, self.builder.lines));
        let Some(callee) = decorator.first_child().map(Node::bare) else { return };
        if matches!(callee.last_word(), "setter" | "getter" | "deleter") {
            // A property does not use itself by having a setter.
            callee.first_child().into_iter().for_each(|property| self.claim(property));
        }
        if !callee.is(Kind::Call) {
            self.call_site(callee, self.frame(decorator).within);
        }
    }

    /// The call in `type(x).y = z`, which is not in the tree.
    pub(super) fn misread_type_call(&mut self, statement: Node<'s>) {
        let frame = self.frame(statement);
        if statement.text().trim_start_matches("type").trim_start().starts_with('(') {
            let at = statement.start();
            self.builder.site(SiteKind::Call, Some("type"), at, frame.within, ExprId::UNKNOWN);
        }
        for side in statement.children().filter_map(Node::first_child) {
            self.frames.set(side.index, frame);
        }
    }

    fn call_site(&mut self, callee: Node<'s>, within: SymbolId) {
        let named = if is_generic_class(callee) { callee.head() } else { callee };
        if !self.named_site(SiteKind::Call, named, within) {
            self.builder.site(SiteKind::Call, None, callee.end(), within, ExprId::UNKNOWN);
        }
    }

    /// Lists `node` as a site if it ends in a name, and says whether it does.
    pub(super) fn named_site(&mut self, kind: SiteKind, node: Node<'s>, within: SymbolId) -> bool {
        let Some(name) = node.last_name() else { return false };
        self.claim(node);
        let target = self.value(node);
        self.builder.site(kind, Some(name.text()), name.start(), within, target);
        true
    }

    pub(super) fn enter_annotation(&mut self, node: Node<'s>) {
        if node.fills(Field::Type) || node.fills(Field::ReturnType) || node.fills(Field::Right) {
            self.frames.set(node.index, Frame { is_annotation: true, ..self.frame(node) });
        }
    }

    /// Strings are types between the brackets of a generic, but data in `Literal` and `Annotated`.
    pub(super) fn enter_type_arguments(&mut self, node: Node<'s>) {
        let frame = self.frame(node);
        let form = self.typing_name(node.head());
        let is_typing = self.imported_typing_name(node.head()).is_some();
        let is_annotation =
            !matches!(form, "Literal" | "Annotated") && (frame.is_annotation || is_typing);
        if is_annotation != frame.is_annotation {
            self.frames.set(node.index, Frame { is_annotation, ..frame });
        }
        if form == "Annotated" {
            let second = node.children().nth(1);
            let annotated = if node.is(Kind::GenericType) {
                second.and_then(Node::first_child)
            } else {
                second
            };
            if let Some(annotated) = annotated {
                self.frames.set(annotated.index, Frame { is_annotation: true, ..frame });
            }
        }
    }

    /// Lists the names in string annotations. Every scope must be complete.
    pub(super) fn refer_to_quoted_types(&mut self) {
        for string in std::mem::take(&mut self.quoted_types) {
            let mut pending = vec![TypeText::parse(string.literal().unwrap_or_default())];
            while let Some(text) = pending.pop() {
                match text {
                    TypeText::Named { path, mut arguments, .. } => {
                        let name = path.last().copied();
                        let (target, within) =
                            (self.read_path(string, &path), self.frame(string).within);
                        self.builder.site(
                            SiteKind::Reference,
                            name,
                            string.start(),
                            within,
                            target,
                        );
                        match name {
                            Some("Literal") => arguments.clear(),
                            Some("Annotated") => arguments.truncate(1),
                            _ => {}
                        }
                        pending.extend(arguments.into_iter().rev());
                    }
                    TypeText::Union(parts) | TypeText::List(parts) => {
                        pending.extend(parts.into_iter().rev())
                    }
                    TypeText::Unknown | TypeText::Array(_) | TypeText::Ellipsis => {}
                }
            }
        }
    }
}
