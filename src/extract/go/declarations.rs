//! What all declarations share: a symbol, with its signature and its comment.

use super::Extractor;
use super::kind::{Kind, Node, is_exported};
use crate::extract::build::Declaration;
use crate::extract::comments::{SHARED_WITHIN, leading, plain_comment};
use crate::extract::{SymbolId, SymbolKind};

/// All that the names of one declaration, such as `var a, b int`, have in common.
pub(super) struct Heading<'s> {
    /// With its keyword, unless it stands in a group.
    node: Node<'s>,
    /// The keyword before the group.
    keyword: Option<&'static str>,
    start: usize,
    signature_end: usize,
    doc: Option<String>,
}

impl<'s> Extractor<'s> {
    pub(super) fn heading(&self, node: Node<'s>, signature_end: usize) -> Heading<'s> {
        let keyword = match node.kind() {
            Kind::ConstSpec => Some("const"),
            Kind::VarSpec => Some("var"),
            Kind::TypeSpec | Kind::TypeAlias => Some("type"),
            _ => None,
        };
        let stands_alone = keyword.is_some() && node.parent().end() == node.end();
        let node = if stands_alone { node.parent() } else { node };
        let (start, doc) = self.documentation(node);
        Heading {
            node,
            keyword: keyword.filter(|_| !stands_alone),
            start,
            signature_end,
            doc: doc.or_else(|| self.trailing_comment(node)),
        }
    }

    pub(super) fn declare(
        &mut self,
        heading: &Heading<'s>,
        name: Node<'s>,
        kind: SymbolKind,
        parent: SymbolId,
    ) -> Option<SymbolId> {
        let shares_doc = name.start() <= heading.node.start() + SHARED_WITHIN;
        let id = self.builder.symbols.declare(Declaration {
            name: Some(name.text()).filter(|&name| name != "_")?,
            kind,
            parent,
            name_at: name.start(),
            head: heading.node.start()..heading.signature_end,
            extent: heading.start..heading.node.end(),
            doc: heading.doc.as_ref().filter(|_| shares_doc).cloned(),
            decorators: Vec::new(),
            continues: None,
        })?;
        let symbol = self.builder.symbols.get(id);
        symbol.exported = is_exported(name.text());
        if let Some(keyword) = heading.keyword {
            symbol.signature = format!("{keyword} {}", symbol.signature);
        }
        Some(id)
    }

    /// Where `node` starts, counting the comment above it, and what that comment says.
    pub(super) fn documentation(&self, node: Node<'s>) -> (usize, Option<String>) {
        let Some(comment) = leading(self.tree.text, &self.tree.comments, node.start()) else {
            return (node.start(), None);
        };
        let lines = self.tree.text[comment.clone()].lines();
        let prose: Vec<_> = lines.filter(|line| !is_directive(line.trim_start())).collect();
        (comment.start, plain_comment(&prose.join("\n")))
    }

    /// Fields and constants are often explained at the end of their line.
    fn trailing_comment(&self, node: Node<'s>) -> Option<String> {
        let Self { tree, .. } = self;
        let next = tree.comments.partition_point(|comment| comment.start < node.end());
        let comment = tree.comments.get(next)?;
        let gap = tree.text.get(node.end()..comment.start)?;
        let text = &tree.text[comment.clone()];
        let is_beside = gap.bytes().all(|byte| matches!(byte, b' ' | b'\t'));
        (is_beside && !is_directive(text)).then(|| plain_comment(text)).flatten()
    }
}

/// Whether a line speaks to a tool, as `//go:generate` and `//nolint:errcheck` do.
fn is_directive(line: &str) -> bool {
    let is_word = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit();
    line.strip_prefix("//").and_then(|rest| rest.split_once(':')).is_some_and(|(tool, verb)| {
        !tool.is_empty() && tool.chars().all(is_word) && verb.starts_with(is_word)
    })
}
