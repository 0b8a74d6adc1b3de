//! What sets a Vue or Svelte component apart from the module that it is rewritten as.

use std::ops::Range;

use super::kind::Name;
use super::{Extractor, Node};
use crate::extract::build::Declaration;
use crate::extract::model::{ExprId, SiteKind};
use crate::extract::{SymbolId, SymbolKind};

#[derive(Default)]
pub(in crate::extract) struct Component<'s> {
    pub name: &'s str,
    /// Whether `$name` reads the store `name`.
    pub has_stores: bool,
    /// The blocks that stand for its markup, in order.
    pub markup: Vec<Range<usize>>,
}

impl<'s> Extractor<'s> {
    /// The component's symbol owns the markup. It stands at the top, and encloses no other.
    pub(super) fn declare_component(&mut self) -> Option<()> {
        let symbol = self.builder.symbols.declare(Declaration {
            name: self.component?.name,
            kind: SymbolKind::Function,
            parent: SymbolId::FILE,
            name_at: 0,
            head: 0..0,
            extent: 0..0,
            doc: None,
            decorators: Vec::new(),
            continues: None,
        })?;
        self.builder.symbols.make_modest(symbol);
        let component = self.builder.symbols.get(symbol);
        component.signature = format!("<{}>", component.name);
        component.opening.clone_from(&component.signature);
        self.component_symbol = Some(symbol);
        Some(())
    }

    pub(super) fn enter_markup(&mut self, block: Node<'s>) -> Option<()> {
        self.component?.markup.binary_search_by_key(&block.start(), |it| it.start).ok()?;
        let symbol = self.component_symbol?;
        self.reframe(block, |frame| frame.within = symbol);
        Some(())
    }

    /// A component is its file's default export, unless the script has one, which then uses it.
    pub(super) fn export_component(&mut self) -> Option<()> {
        let declared = self.builder.exprs.declared(Some(self.component_symbol?), ExprId::UNKNOWN);
        match self.default_export {
            Some(options) => self.builder.site(SiteKind::Reference, None, 0, options, declared),
            None => self.export_value(Name { text: "default", at: 0 }, declared),
        }
        Some(())
    }
}
