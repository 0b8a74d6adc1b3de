//! Traits and impls.
//!
//! An impl may stand in any file of its crate, so it is offered to the whole package under the
//! name `impl Type`, where the type looks for it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::declarations::{Item, container_of};
use super::functions::is_receiver;
use super::generics::OPEN;
use super::kind::{Kind, Node};
use super::lower::Mode;
use super::{Extractor, Frame};
use crate::extract::build::{ScopeId, tidy};
use crate::extract::model::{Class, Entry, Expr, ExprId, SiteKind, Space, Table};
use crate::extract::syntax::Field;
use crate::extract::{SpecifierKind, SymbolId, SymbolKind};

#[derive(Default)]
pub(super) struct Impls<'s> {
    blocks: Vec<Node<'s>>,
    /// By the node of an impl, a trait or an enum.
    members: FxHashMap<usize, Vec<Item<'s>>>,
    /// The same members, by their name too.
    named: FxHashMap<(usize, &'s str), ExprId>,
    /// The other names that the file gives to types.
    aliases: FxHashMap<&'s str, &'s str>,
    /// The macros that other files can call.
    macros: BTreeMap<&'s str, Vec<ExprId>>,
}

impl<'s> Impls<'s> {
    pub(super) fn note_member(&mut self, item: Item<'s>) {
        let container = container_of(item.node).map_or(0, |container| container.index);
        self.members.entry(container).or_default().push(item);
        self.named.insert((container, item.name.word()), item.value);
    }

    pub(super) fn note_alias(&mut self, alias: &'s str, original: &'s str) {
        if alias != original {
            self.aliases.insert(alias, original);
        }
    }

    pub(super) fn note_macro(&mut self, name: &'s str, value: ExprId) {
        self.macros.entry(name).or_default().push(value);
    }

    pub(super) fn members_of(&self, container: Node<'s>) -> Vec<Item<'s>> {
        self.members.get(&container.index).cloned().unwrap_or_default()
    }

    pub(super) fn member(&self, container: Node<'s>, name: &'s str) -> Option<ExprId> {
        self.named.get(&(container.index, name)).copied()
    }
}

/// How many of a type's trait impls have a member, by the scope, the type and the member's name.
type Providers<'s> = FxHashMap<(ScopeId, &'s str, &'s str), usize>;

impl<'s> Extractor<'s> {
    pub(super) fn trait_item(&mut self, node: Node<'s>) -> Option<()> {
        let item = self.declare(node, SymbolKind::Trait)?;
        self.bind_item(item, Space::Type);
        for supertrait in node.list(Field::Bounds) {
            self.type_site(SiteKind::Extends, supertrait.head(), item.symbol?);
        }
        Some(())
    }

    pub(super) fn impl_item(&mut self, node: Node<'s>) -> Option<()> {
        let subject = node.field(Field::Type)?.head();
        let mut frame = Frame { container: Some(node), ..self.inner_frame(node) };
        self.frames.set(node.index, frame);
        self.impls.blocks.push(node);
        // The members of a type that is declared just above are its children.
        let own = self.names.types.get(&(self.frame(node.parent()).scope, subject.word()));
        if let Some(&(_, Some(symbol))) = own {
            frame.within = symbol;
            self.frames.set(node.index, frame);
            self.claim(subject);
        }
        let implemented = node.field(Field::Trait)?;
        if !self.tree.text[..implemented.start()].trim_end().ends_with('!') {
            self.type_site(SiteKind::Implements, implemented.head(), frame.within);
        }
        Some(())
    }

    /// Names a member of an impl after the impl's type, and says whether others can use a member.
    pub(super) fn place_member(&mut self, member: Node<'s>, id: SymbolId) {
        let Some(container) = container_of(member) else { return };
        let outer = self.frame(container.parent()).within;
        let prefix = self.builder.symbols.get(outer).qualified_name.clone();
        let symbol = self.builder.symbols.get(id);
        symbol.exported =
            member.is_public() || container.is_public() || container.field(Field::Trait).is_some();
        if let Some(subject) = container.field(Field::Type).map(Node::head) {
            let subject =
                subject.last_name().map_or_else(|| tidy(subject.text()), |name| tidy(name.word()));
            let names = [&prefix, &subject, &symbol.name].map(String::as_str);
            symbol.qualified_name = names[usize::from(prefix.is_empty())..].join(".");
        }
    }

    /// Where the impls of a struct, an enum or a trait are.
    pub(super) fn extensions(&mut self, declaration: Node<'s>) -> ExprId {
        let name = declaration.field(Field::Name).map_or("", Node::word);
        let package = self.builder.module_as(SpecifierKind::OwnPackage, "");
        self.builder.exprs.member_in(package, format!("impl {name}"), Space::Value)
    }

    /// The associated types of a trait are type parameters too, after those in its brackets.
    pub(super) fn lower_trait(&mut self, node: Node<'s>) -> ExprId {
        let mut type_parameters = self.type_parameters(node);
        let associated =
            self.impls.members_of(node).into_iter().filter(|it| it.node.is(Kind::AssociatedType));
        type_parameters.extend(associated.map(|item| item.value));
        let this = self.builder.exprs.later(node.index, Mode::Definition);
        let open = self.builder.exprs.apply(this, type_parameters.clone());
        let (members, mut statics) = self.member_entries(node, |_| false);
        statics.push(self.entry(OPEN, Space::Value, open));
        let class = Class {
            type_parameters: type_parameters.into(),
            bases: node
                .list(Field::Bounds)
                .map(|base| self.builder.exprs.later(base.index, Mode::TypeName))
                .collect(),
            members: self.builder.exprs.table(members),
            statics: self.builder.exprs.table(statics),
            extensions: self.extensions(node),
            ..Class::default()
        };
        self.builder.exprs.add(Expr::Class(Box::new(class)))
    }

    /// The file's impls and macros, under the names by which the package looks for them.
    pub(super) fn package_entries(&mut self) -> Vec<Entry> {
        let blocks = std::mem::take(&mut self.impls.blocks);
        let providers = self.providers(&blocks);
        let mut by_type: BTreeMap<&str, Vec<ExprId>> = BTreeMap::new();
        for block in blocks {
            let name = subject_name(block);
            let classes = self.impl_classes(block, &providers);
            for name in [name].into_iter().chain(self.impls.aliases.get(name).copied()) {
                by_type.entry(name).or_default().extend(&classes);
            }
        }
        let mut entries = Vec::new();
        for (name, classes) in by_type {
            let classes = self.builder.exprs.all(classes);
            entries.push(self.entry(format!("impl {name}"), Space::Value, classes));
        }
        for (name, definitions) in std::mem::take(&mut self.impls.macros) {
            let definitions = self.builder.exprs.either(definitions);
            entries.push(self.entry(format!("{name}!"), Space::Value, definitions));
        }
        entries
    }

    fn providers(&self, blocks: &[Node<'s>]) -> Providers<'s> {
        let mut providers = Providers::default();
        for &block in blocks.iter().filter(|block| block.field(Field::Trait).is_some()) {
            for member in self.impls.members_of(block) {
                let key =
                    (self.frame(block.parent()).scope, subject_name(block), member.name.word());
                *providers.entry(key).or_default() += 1;
            }
        }
        providers
    }

    /// One class for the members, and one for what the type inherits, which is searched later.
    fn impl_classes(&mut self, block: Node<'s>, providers: &Providers<'s>) -> Vec<ExprId> {
        let (scope, implemented) = (self.frame(block.parent()).scope, block.field(Field::Trait));
        // Only an argument's type could choose between `From<A>` and `From<B>`.
        let is_contested =
            |name| implemented.is_some() && providers[&(scope, subject_name(block), name)] > 1;
        let (members, mut statics) = self.member_entries(block, is_contested);
        if let Some(implemented) = implemented.filter(|_| !statics.is_empty()) {
            let own = self.builder.exprs.table(statics.clone());
            let own = self.namespace(own, Vec::new());
            statics.push(self.entry(as_trait(implemented), Space::Value, own));
        }
        let empty = Class {
            type_parameters: self.type_parameters(block).into(),
            subject: self.builder.exprs.later(block.index, Mode::SelfType),
            ..Class::default()
        };
        let exprs = &mut self.builder.exprs;
        let mut classes = vec![Class {
            implements: implemented
                .iter()
                .map(|it| exprs.later(it.index, Mode::TypeName))
                .collect(),
            members: exprs.table(members),
            statics: exprs.table(statics),
            ..empty.clone()
        }];
        classes.retain(|class| class.statics != Table::default());
        if let Some(implemented) = implemented {
            let base = self.implemented(block, implemented);
            classes.push(Class {
                bases: [self.builder.exprs.add(Expr::TypeOf(base))].into(),
                ..empty
            });
        }
        classes
            .into_iter()
            .map(|class| self.builder.exprs.add(Expr::Class(Box::new(class))))
            .collect()
    }

    /// The trait with the impl's associated types. To implement `Deref` is to inherit its target.
    fn implemented(&mut self, block: Node<'s>, implemented: Node<'s>) -> ExprId {
        if implemented.last_word() == "Deref" {
            return self.impls.member(block, "Target").unwrap_or_default();
        }
        let associated =
            self.impls.members_of(block).into_iter().filter(|it| it.node.is(Kind::TypeItem));
        self.instance_with(
            implemented,
            associated.map(|item| (item.name.word(), item.value)).collect(),
        )
    }

    /// What an impl or a trait gives to instances, and what it gives to the type.
    fn member_entries(
        &mut self,
        container: Node<'s>,
        is_contested: impl Fn(&'s str) -> bool,
    ) -> (Vec<Entry>, Vec<Entry>) {
        let (mut members, mut statics) = (BTreeMap::new(), BTreeMap::new());
        for Item { node, name, symbol, value } in self.impls.members_of(container) {
            let is_type = matches!(node.kind(), Kind::TypeItem | Kind::AssociatedType);
            let key = (name.word(), if is_type { Space::Type } else { Space::Value });
            let symbol = symbol.filter(|_| !is_contested(name.word()));
            let mut add = |table: &mut BTreeMap<_, Vec<_>>, value| {
                table.entry(key).or_default().push(self.builder.exprs.declared(symbol, value));
            };
            add(&mut statics, value);
            if is_type {
                add(&mut members, value);
            } else if node.list(Field::Parameters).next().is_some_and(is_receiver) {
                let method = self.builder.exprs.later(node.index, Mode::Method);
                members.entry(key).or_default().push(self.builder.exprs.declared(symbol, method));
            }
        }
        let mut entries = |table: BTreeMap<(&'s str, Space), Vec<ExprId>>| {
            let entry = |((name, space), twins)| {
                let value = self.builder.exprs.either(twins);
                self.entry(name, space, value)
            };
            table.into_iter().map(entry).collect()
        };
        (entries(members), entries(statics))
    }
}

/// The static member of a type with what it declares in its impl of this trait.
pub(super) fn as_trait(written: Node<'_>) -> String {
    format!("as {}", written.head().last_word())
}

fn subject_name(block: Node<'_>) -> &str {
    block.field(Field::Type).map_or("", |subject| subject.head().last_word())
}
