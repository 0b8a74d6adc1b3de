//! Literals, and strings that are put together from them.

use super::Extractor;
use super::kind::{Kind, Node};
use crate::extract::model::{ExprId, Primitive};

/// How many `+` of one expression are looked through to spell it.
const MAX_PARTS: usize = 8;

impl<'s> Extractor<'s> {
    pub(super) fn lower_literal(&mut self, node: Node<'s>) -> ExprId {
        let exprs = &mut self.builder.exprs;
        match node.kind() {
            Kind::String if let Some(text) = node.literal() => {
                let literal = exprs.literal(Primitive::Text, text);
                if is_dotted(text) {
                    self.builder.locate(literal, node.start());
                }
                literal
            }
            Kind::String | Kind::ConcatenatedString => {
                let part = |part: Node<'s>| match part.kind() {
                    Kind::StringContent => {
                        Some(self.builder.exprs.literal(Primitive::Text, part.text()))
                    }
                    Kind::Interpolation => Some(self.value_of(part.first_child())),
                    Kind::String => Some(self.value(part)),
                    _ => None,
                };
                let parts = node.children().filter_map(part).collect();
                self.builder.exprs.joined(parts)
            }
            _ => self.written_literal(node.text()),
        }
    }

    /// The literal that `text` spells, as in `Literal[…]`.
    pub(super) fn written_literal(&mut self, text: &'s str) -> ExprId {
        let exprs = &mut self.builder.exprs;
        match text {
            "None" => exprs.primitive(Primitive::Null),
            "True" => exprs.literal(Primitive::Boolean, "true"),
            "False" => exprs.literal(Primitive::Boolean, "false"),
            _ if text.starts_with(['"', '\'']) => {
                exprs.literal(Primitive::Text, text.trim_matches(['"', '\'']))
            }
            _ if text.parse::<i64>().is_ok() => exprs.literal(Primitive::Integer, text),
            _ if text.parse::<f64>().is_ok() => exprs.primitive(Primitive::Float),
            _ => ExprId::UNKNOWN,
        }
    }

    /// `"/a/%s" % b` or `"/a/{}".format(b)`, in which each placeholder may be any text.
    pub(super) fn lower_format(&mut self, format: &'s str, opening: char) -> ExprId {
        let mut parts = Vec::new();
        for text in outside_placeholders(format, opening) {
            parts.extend([self.builder.exprs.literal(Primitive::Text, text), ExprId::UNKNOWN]);
        }
        parts.pop();
        self.builder.exprs.joined(parts)
    }

    /// The string that `node` makes, with a `*` for each part that is computed.
    pub(super) fn spelling(&self, node: Node<'s>) -> String {
        let mut spelling = String::new();
        let mut pending = vec![node];
        for _ in 0..MAX_PARTS * 4 {
            let Some(node) = pending.pop() else { break };
            let first = pending.len();
            match (node.kind(), self.format_of(node)) {
                (_, Some((format, opening))) => {
                    spelling += &Vec::from_iter(outside_placeholders(format, opening)).join("*");
                }
                (Kind::StringContent, _) => spelling += node.text(),
                (Kind::String, _) => {
                    pending.extend(node.children().filter(|it| !it.is(Kind::Other)))
                }
                (Kind::BinaryOperator, _) if self.operator(node) == "+" => {
                    pending.extend(node.children())
                }
                _ if spelling.ends_with('*') => {}
                _ => spelling.push('*'),
            }
            pending[first..].reverse();
        }
        spelling
    }

    /// The string that `node` formats, and what opens a placeholder in it.
    pub(super) fn format_of(&self, node: Node<'s>) -> Option<(&'s str, char)> {
        match node.kind() {
            Kind::BinaryOperator => {
                let format = node.first_child()?.literal()?;
                (self.operator(node) == "%").then_some((format, '%'))
            }
            Kind::Call if node.head().last_word() == "format" => {
                Some((node.head().first_child()?.literal()?, '{'))
            }
            _ => None,
        }
    }
}

/// Whether `text` is like `package.module.name` or `module:name`.
pub(super) fn is_dotted(text: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    text.contains(['.', ':']) && text.split(['.', ':']).all(is_name)
}

fn outside_placeholders(format: &str, opening: char) -> impl Iterator<Item = &str> {
    format.split(opening).enumerate().map(move |(position, piece)| {
        let rest = match piece.strip_prefix('(') {
            _ if position == 0 => return piece,
            _ if opening == '{' => return piece.split_once('}').map_or("", |(_, after)| after),
            Some(named) => named.split_once(')').map_or("", |(_, after)| after),
            None => piece,
        };
        rest.split_once(char::is_alphabetic).map_or("", |(_, after)| after)
    })
}
