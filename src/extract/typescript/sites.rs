//! Calls and references, and what is declared by a call: tests.

use super::classes::base_class;
use super::kind::Kind;
use super::literals::spelling;
use super::modules::loaded_module;
use super::symbols::Parent;
use super::{Extractor, Mode, Node, Receiver, parse};
use crate::edge::spelt;
use crate::extract::SymbolKind;
use crate::extract::facts::Element;
use crate::extract::model::{ExprId, ImportKind, SiteKind, hook};
use crate::extract::syntax::Field;

const TEST_FUNCTIONS: [&str; 4] = ["test", "it", "describe", "suite"];
#[rustfmt::skip]
const TEST_MODIFIERS: [&str; 18] = [
    "only", "skip", "todo", "each", "for", "concurrent", "sequential", "serial", "parallel",
    "failing", "fails", "fixme", "skipIf", "runIf", "describe", "effect", "live", "scoped",
];
const FORM_CONTROLS: [&str; 5] = ["button", "input", "select", "textarea", "form"];

impl<'s> Extractor<'s> {
    pub(super) fn visit_reference(&mut self, node: Node<'s>) -> Option<()> {
        let is_declared = (node.fills(Field::Name) && !node.parent().is(Kind::GenericType))
            || (node.fills(Field::Alias) && !node.parent().is(Kind::MappedTypeClause));
        if is_declared || self.claimed[node.index] {
            return None;
        }
        if let Some(specifier) = self.import_type(node) {
            self.builder.import(ImportKind::Import, specifier, None, node.start());
            return Some(());
        }
        let is_type = matches!(node.kind(), Kind::TypeIdentifier | Kind::NestedTypeIdentifier);
        let name = node.name()?;
        let target = self.later(node, if is_type { Mode::TypeName } else { Mode::Value });
        let within = self.frame(node).within;
        let is_written = node.fills(Field::Left) && node.parent().is(Kind::AssignmentExpression);
        let is_read = node.is(Kind::MemberExpression) && !is_written;
        let kind = if is_read { SiteKind::Read } else { SiteKind::Reference };
        self.builder.site(kind, Some(name.text), name.at, within, target);
        Some(())
    }

    /// `this[name]` may be any member of its class, and ``a[`on${b}`]`` any whose name fits.
    pub(super) fn visit_computed_member(&mut self, node: Node<'s>) -> Option<()> {
        let index = node.field(Field::Index).filter(|it| !it.is(Kind::Number))?;
        let (name, within) = (spelling(index), self.frame(node).within);
        let is_own = node.field(Field::Object)?.is(Kind::This) && node.fills(Field::Function);
        if name.contains('*') && (is_own || name.contains(char::is_alphabetic)) {
            self.builder.by_name(SiteKind::Read, name, index.start(), within);
        } else if name.contains('*') && node.fills(Field::Function) {
            self.builder.by_name(SiteKind::Read, hook::ANY_MEMBER, index.start(), within);
        }
        Some(())
    }

    /// The specifier of an `import("…")` in a type, which the repairs leave as an identifier.
    pub(super) fn import_type(&self, node: Node<'s>) -> Option<&'s str> {
        node.is_word("import").then(|| parse::import_specifier(&self.tree.text[node.end()..]))?
    }

    pub(super) fn visit_call(&mut self, call: Node<'s>) -> Option<()> {
        self.list_loaded(call);
        let callee = call.callee().filter(|callee| !callee.is(Kind::Import))?.unwrapped();
        self.call_site(call, callee);
        if !call.parent().is(Kind::Decorator) && !callee.is_word("require") {
            let (value, at) =
                (self.later(call, Mode::Call), callee.name().map_or(callee.end(), |it| it.at));
            self.builder.action(value, at, self.frame(call).within);
        }
        self.visit_reflection(call, callee);
        self.declare_test(call, callee)
    }

    /// The module that a `require`, an `import()` or a `new URL(…, import.meta.url)` names.
    fn list_loaded(&mut self, call: Node<'s>) -> Option<()> {
        let (callee, first) = (call.callee()?, call.arguments().next()?);
        let within = self.frame(call).within;
        if let Some((kind, specifier)) = loaded_module(call) {
            self.builder.import(kind, specifier, None, call.start());
        } else if callee.is(Kind::Import) || callee.is_word("require") {
            let pattern = spelt::IMPORT.to_owned() + &spelling(first);
            self.builder.by_name(SiteKind::Spelling, pattern, first.start(), within);
        } else if let Some(rest) =
            (["import.meta.glob", "require.context"].into_iter().zip(["", "/*"]))
                .find_map(|(loader, rest)| (callee.text() == loader).then_some(rest))
        {
            for glob in first.children().chain([first]).filter_map(Node::string) {
                let start = glob.split(['*', '{', '[']).next().unwrap_or(glob);
                let rest = if start == glob { rest } else { "*" };
                let pattern = [spelt::IMPORT, start, rest].concat();
                self.builder.by_name(SiteKind::Spelling, pattern, first.start(), within);
            }
        } else if callee.is_word("URL") && call.arguments().nth(1)?.text() == "import.meta.url" {
            let path =
                first.string().filter(|path| path.starts_with('.') && !path.ends_with('/'))?;
            // A folder's name has no extension, and names no module here.
            path.rsplit('/').next()?.trim_start_matches('.').contains('.').then_some(())?;
            self.builder.import(ImportKind::Dynamic, path, None, call.start());
        }
        Some(())
    }

    fn call_site(&mut self, call: Node<'s>, callee: Node<'s>) {
        self.claim(callee);
        let name = callee.name().filter(|_| !callee.is_function() && !callee.is_class());
        let frame = self.frame(call);
        let target = match (callee.kind(), frame.receiver, name) {
            (Kind::Super, Receiver::Of(owner), _) => {
                self.value(base_class(self.tree.node(owner.node)).map(Node::unwrapped))
            }
            (_, _, Some(_)) => self.invoked(callee),
            (_, _, None) if loaded_module(callee).is_some() => self.value(callee),
            (_, _, None) => ExprId::UNKNOWN,
        };
        let arguments = call.field(Field::Arguments).unwrap_or(call);
        let at = name.map_or(arguments.start(), |name| name.at);
        self.builder.site(SiteKind::Call, name.map(|name| name.text), at, frame.within, target);
    }

    /// `f.call(…)` and `f.apply(…)` run `f`, unless it has such a member of its own.
    pub(super) fn invoked(&mut self, callee: Node<'s>) -> ExprId {
        for method in ["call", "apply"] {
            if let Some(function) = callee.object_of(method).filter(|&it| names_a_function(it)) {
                let (object, function) = (self.value(function), self.value(function.unwrapped()));
                return self.builder.exprs.member_or(object, method, function);
            }
        }
        self.value(callee)
    }

    pub(super) fn visit_decorator(&mut self, decorator: Node<'s>) -> Option<()> {
        if matches!(decorator.parent().kind(), Kind::ClassBody | Kind::ExportStatement) {
            let subject = self.visit_decorated_sibling(decorator)?;
            let within = self.frame(subject).within;
            self.reframe(decorator, |frame| (frame.within, frame.owner) = (within, within));
        }
        let applied = decorator.first_child()?.unwrapped();
        applied.is_name().then(|| self.call_site(decorator, applied))
    }

    /// Visits a decorator's subject ahead of its turn, so that its symbol owns the decorator.
    fn visit_decorated_sibling(&mut self, decorator: Node<'s>) -> Option<Node<'s>> {
        if let Some((first, subject)) = self.decorated
            && first.parent() == decorator.parent()
            && subject.index > decorator.index
        {
            return Some(subject);
        }
        let mut siblings = std::iter::successors(Some(decorator), |node| node.next_sibling());
        let subject =
            siblings.find(|node| !matches!(node.kind(), Kind::Decorator | Kind::Default))?;
        self.decorated = Some((decorator, subject));
        self.frames.inherit(subject.index, decorator.parent().index);
        self.visit(subject);
        Some(subject)
    }

    pub(super) fn visit_jsx_tag(&mut self, tag: Node<'s>) -> Option<()> {
        let name = tag.field(Field::Name)?;
        let is_component = name.is(Kind::MemberExpression)
            || (name.is(Kind::Identifier)
                && !name.text().starts_with(|c: char| c.is_ascii_lowercase()));
        if tag.is(Kind::JsxClosingElement) || !is_component {
            self.claimed[name.subtree()].fill(true);
        }
        if tag.is(Kind::JsxClosingElement) {
            return None;
        }
        if is_component {
            self.call_site(tag, name);
            // Only an element with a path can be a route.
            if attributes(tag).any(|(name, _)| name == "path") {
                let call = self.later(tag, Mode::Call);
                self.builder.action(call, name.start(), self.frame(tag).within);
            }
        }
        let control = FORM_CONTROLS.into_iter().find(|&control| control == name.text())?;
        self.builder
            .elements
            .push(Element { tag: control, line: self.builder.lines.at(name.start()) });
        Some(())
    }

    fn declare_test(&mut self, call: Node<'s>, callee: Node<'s>) -> Option<()> {
        let root = callee.descend(|node| match node.kind() {
            Kind::CallExpression => node.callee(),
            _ => node.field(Field::Object).filter(|_| {
                node.name().is_some_and(|modifier| TEST_MODIFIERS.contains(&modifier.text))
            }),
        });
        if !root.is(Kind::Identifier) || !TEST_FUNCTIONS.contains(&root.text()) {
            return None;
        }
        let mut arguments = call.arguments();
        let title = arguments.next().filter(|title| title.string().is_some())?;
        arguments
            .find(|body| body.is_function() || body.is_name() || body.is(Kind::CallExpression))?;
        self.declare(call, title.as_name(), SymbolKind::Test, Parent::Here).map(drop)
    }
}

/// The name and the value of each attribute of a JSX tag that has one.
pub(super) fn attributes(tag: Node<'_>) -> impl Iterator<Item = (&str, Node<'_>)> {
    let attributes = tag.children().filter(|it| it.is(Kind::JsxAttribute));
    attributes.filter_map(|it| Some((it.first_child()?.text(), it.children().nth(1)?)))
}

/// Whether this is `f`, `this.f` or `C.prototype.f`. Any other `a.b` may well be an object with a
/// `call` or `apply` of its own.
fn names_a_function(receiver: Node<'_>) -> bool {
    receiver.unwrapped().field(Field::Object).is_none_or(|object| {
        matches!(object.kind(), Kind::This | Kind::Super) || object.object_of("prototype").is_some()
    })
}
