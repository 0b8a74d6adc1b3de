//! The places where code calls or names something.

use super::classes::KEYWORDS;
use super::kind::{Kind, Node};
use super::literals::is_dotted;
use super::lower::{is_class_name, is_generic_class};
use super::{Extractor, Frame};
use crate::edge::spelt;
use crate::extract::SymbolId;
use crate::extract::build::ScopeId;
use crate::extract::model::{Expr, ExprId, SiteKind, hook};
use crate::extract::syntax::Field;
use crate::extract::type_text::TypeText;

impl<'s> Extractor<'s> {
    pub(super) fn reference(&mut self, node: Node<'s>) {
        let is_label = node.fills(Field::Attribute)
            || node.fills(Field::Name)
            || matches!(node.parent().kind(), Kind::DottedName | Kind::MemberType);
        if !is_label && !self.claimed[node.index] && node.text() != "self" {
            let is_read = node.is(Kind::Attribute)
                && !(node.fills(Field::Left) && node.parent().is(Kind::Assignment));
            let kind = if is_read { SiteKind::Read } else { SiteKind::Reference };
            self.named_site(kind, node, self.frame(node).within);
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
        self.ask_by_string(call, callee);
        self.refer_to_fields(call, callee);
        self.spell_computed_name(call, callee);
        if !call.parent().is(Kind::Decorator) {
            let value = self.value(call);
            self.builder.action(
                value,
                callee.last_name().map_or(callee.end(), Node::start),
                frame.within,
            );
        }
        if self.imported_typing_name(callee) == Some("cast")
            && let Some(quoted) = call.arguments().next()
        {
            self.frames.set(quoted.index, Frame { is_annotation: true, ..frame });
        }
    }

    /// The keywords of `Book(pages=400)`, where no `__init__` stands between them and the fields.
    fn refer_to_fields(&mut self, call: Node<'s>, callee: Node<'s>) {
        if !is_class_name(callee.last_word()) && callee.text() != "cls" {
            return;
        }
        let keywords = call.arguments().filter(|argument| argument.is(Kind::KeywordArgument));
        let mut fields = None;
        for name in keywords.filter_map(Node::first_child) {
            let fields = *fields.get_or_insert_with(|| {
                let class = self.value(callee);
                let instance = self.builder.exprs.add(Expr::InstanceOf(class));
                self.builder.exprs.member_or(instance, KEYWORDS, instance)
            });
            let (field, within) =
                (self.builder.exprs.member(fields, name.text()), self.frame(call).within);
            self.builder.site(SiteKind::Reference, Some(name.text()), name.start(), within, field);
        }
    }

    /// A string such as `"package.module.name"`, which something may import.
    pub(super) fn spell_name(&mut self, string: Node<'s>) {
        if let Some(name) = string.literal().filter(|text| is_dotted(text)) {
            self.builder.by_name(
                SiteKind::Spelling,
                name,
                string.start(),
                self.frame(string).within,
            );
        }
    }

    /// What `getattr` and `import_module` are given, as far as it is written.
    fn spell_computed_name(&mut self, call: Node<'s>, callee: Node<'s>) -> Option<()> {
        let (frame, mut arguments) = (self.frame(call), call.arguments());
        let (kind, spelling) = match callee.last_word() {
            "getattr" => {
                let is_own = frame
                    .receiver
                    .is_some_and(|it| Some(it.name()) == call.arguments().next().map(Node::text));
                let (object, spelling) = (arguments.next()?, self.spelling(arguments.next()?));
                let is_told = is_own || spelling != "*";
                let home = self.builder.scopes.binder(frame.scope, object.text());
                if !is_told && home == Some(ScopeId::MODULE) {
                    let module = spelt::IMPORT.to_owned() + object.text();
                    self.builder.by_name(SiteKind::Spelling, module, call.start(), frame.within);
                }
                (SiteKind::Read, if is_told { spelling } else { hook::ANY_MEMBER.to_owned() })
            }
            "globals" => (SiteKind::Read, hook::ANY_GLOBAL.to_owned()),
            "import_module" | "__import__" => {
                (SiteKind::Spelling, spelt::IMPORT.to_owned() + &self.spelling(arguments.next()?))
            }
            _ => return None,
        };
        self.builder.by_name(kind, spelling, call.start(), frame.within);
        Some(())
    }

    pub(super) fn decorator(&mut self, decorator: Node<'s>) {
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
                    _ => {}
                }
            }
        }
    }
}
