//! Literals, and strings that are put together from them.

use super::kind::Kind;
use super::{Extractor, Node};
use crate::extract::model::{ExprId, Primitive};

impl<'s> Extractor<'s> {
    /// A literal, as a value or as a type.
    pub(super) fn lower_literal(&mut self, node: Node<'s>) -> Option<ExprId> {
        let exprs = &mut self.builder.exprs;
        Some(match node.kind() {
            _ if let Some(text) = node.string() => exprs.literal(Primitive::Text, text),
            Kind::Number => exprs.literal(Primitive::Number, node.text()),
            Kind::Boolean => exprs.literal(Primitive::Boolean, node.text()),
            Kind::Nullish => exprs.primitive(Primitive::Null),
            Kind::TemplateString => {
                let mut parts = Vec::new();
                for (text, substitution) in template_parts(node) {
                    parts.push(self.builder.exprs.literal(Primitive::Text, text));
                    parts.extend(substitution.map(|it| self.value(it.first_child())));
                }
                self.builder.exprs.joined(parts)
            }
            _ => return None,
        })
    }

    pub(super) fn lower_predefined(&mut self, name: &str) -> Option<ExprId> {
        let kind = match name {
            "string" => Primitive::Text,
            "number" => Primitive::Number,
            "boolean" => Primitive::Boolean,
            _ => return None,
        };
        Some(self.builder.exprs.primitive(kind))
    }

    /// The first value of what may be given another, of which a literal says little.
    pub(super) fn initial(&mut self, node: Option<Node<'s>>) -> ExprId {
        let node = node.filter(|node| !node.is_nullish());
        let value = self.value(node);
        if node.is_some_and(Node::is_literal) {
            self.builder.exprs.changeable(value)
        } else {
            value
        }
    }
}

/// The string that `node` makes, with a `*` for each part that is computed.
pub(super) fn spelling(node: Node<'_>) -> String {
    let side = |side: Node<'_>| side.string().unwrap_or("*").to_owned();
    match node.kind() {
        Kind::TemplateString => {
            Vec::from_iter(template_parts(node).map(|(text, _)| text)).join("*")
        }
        Kind::BinaryExpression if node.has(Kind::Plus) => node.children().map(side).collect(),
        _ => side(node),
    }
}

/// Each stretch of text, with the substitution that follows it.
fn template_parts(template: Node<'_>) -> impl Iterator<Item = (&str, Option<Node<'_>>)> {
    let substitutions = template.children().filter(|it| it.is(Kind::TemplateSubstitution));
    let (text, mut from) = (template.text(), 1);
    substitutions.map(Some).chain([None]).map(move |substitution| {
        let end =
            substitution.map_or(text.len().saturating_sub(1), |it| it.start() - template.start());
        let before = text.get(from..end).unwrap_or_default();
        from = substitution.map_or(end, |it| it.end() - template.start());
        (before, substitution)
    })
}
