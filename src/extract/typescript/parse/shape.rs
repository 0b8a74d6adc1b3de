//! The shape of a file, or of what stands in a pair of brackets.
//!
//! | Code | Shape |
//! |---|---|
//! | `function total(cart: Cart<Tea, 2>) { … }` | `function xx(xx) {}` |
//! | its parameters | `(xx: xx<x,>)` |

use std::ops::Range;

use super::tokens::Token;
use super::{Dialect, Kind, grammar};
use crate::extract::syntax::{self, Grammar};

/// Brackets that lie deeper than this stay in the shape around them.
const MAX_DEPTH: usize = 64;

/// A hole is the index of the token that opens it.
pub(super) type Shape = syntax::Shape<usize>;

pub(super) struct Source<'a> {
    grammar: &'a Grammar<Kind>,
    text: &'a str,
    repaired: &'a [u8],
    tokens: &'a [Token<'a>],
    /// For a token that opens a hole, the index of the one that closes it, and otherwise 0.
    partners: Vec<u32>,
}

impl<'a> Source<'a> {
    pub(super) fn new(
        dialect: Dialect,
        text: &'a str,
        repaired: &'a [u8],
        tokens: &'a [Token<'a>],
    ) -> Self {
        let mut source = Self {
            grammar: grammar(dialect),
            text,
            repaired,
            tokens,
            partners: vec![0; tokens.len()],
        };
        let mut open: Vec<(u8, usize)> = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let is_angle = |&mut (bracket, _): &mut (u8, usize)| bracket == b'<';
            let closed = match *source.spelling(index) {
                [bracket @ (b'(' | b'[' | b'{')] => {
                    open.push((bracket, index));
                    continue;
                }
                [b'<'] if dialect != Dialect::JavaScript && source.may_open_types(index) => {
                    open.push((b'<', index));
                    continue;
                }
                [b'>'] if !token.is_markup => open.pop_if(is_angle),
                [end @ (b';' | b')' | b']' | b'}')] => {
                    while open.pop_if(is_angle).is_some() {}
                    open.pop_if(|_| end != b';')
                }
                _ => continue,
            };
            if let Some((_, first)) = closed.filter(|_| open.len() < MAX_DEPTH)
                && source.is_a_part(first, index)
            {
                source.partners[first] = index as u32;
            }
        }
        source
    }

    fn spelling(&self, index: usize) -> &'a [u8] {
        self.tokens.get(index).map_or(&[], |token| &self.repaired[token.range()])
    }

    /// A comparison has a space after its sign, as a rule.
    fn may_open_types(&self, index: usize) -> bool {
        let Token { start, is_markup, .. } = self.tokens[index];
        let (before, after) = self.text.split_at(start);
        !is_markup && !before.ends_with('<') && !after[1..].starts_with([' ', '=', '<'])
    }

    /// Whether a hole can only be parameters, though a name in its place might be a type.
    fn is_parameter_list(&self, hole: usize) -> bool {
        self.spelling(self.extent(hole).end) == b"=>"
            && (self.spelling(hole + 1) == b"."
                || matches!(self.spelling(hole + 2), b":" | b"?" | b","))
    }

    /// Whether these brackets are a node that can be parsed alone, and hold enough to be worth it.
    fn is_a_part(&self, first: usize, last: usize) -> bool {
        let before = |distance| self.spelling(first.wrapping_sub(distance));
        let is_header = matches!(before(1), b"for" | b"await" | b"catch") && before(2) != b".";
        last - first > 2
            && !self.tokens[first].is_markup
            && matches!(
                (self.spelling(first), self.spelling(last), is_header),
                (b"(", b")", false) | (b"<", b">", _) | (b"{", b"}", _)
            )
    }

    /// The tokens of a hole, with its brackets.
    pub(super) fn extent(&self, hole: usize) -> Range<usize> {
        hole..self.partners[hole] as usize + 1
    }

    /// Appends `tokens` to `shape`. The brackets from `first_hole` on become holes.
    pub(super) fn write(&self, shape: &mut Shape, tokens: Range<usize>, first_hole: usize) {
        let mut at = tokens.start;
        while at < tokens.end {
            if at > tokens.start {
                self.write_gap(shape, at);
            }
            if self.partners[at] == 0 || at < first_hole {
                self.write_token(shape, at);
                at += 1;
                continue;
            }
            let after = self.extent(at).end;
            let range = self.tokens[at].start..self.tokens[after - 1].range().end;
            match self.spelling(at) {
                b"(" if self.is_parameter_list(at) => shape.add_hole(at, b"()", range),
                b"(" => shape.add_hole(at, b"(xx)", range),
                // The comma rules out a comparison and a tag.
                b"<" => shape.add_hole(at, b"<x,>", range),
                _ => shape.add_hole(at, b"{}", range),
            }
            at = after;
        }
    }

    /// Leaves out comments, and the spaces in which a list on one line differs from one on many.
    fn write_gap(&self, shape: &mut Shape, index: usize) {
        let gap = self.tokens[index - 1].range().end..self.tokens[index].start;
        if gap.is_empty() {
            return;
        }
        let is_needed = !matches!(self.spelling(index - 1), b"(" | b"[" | b"{" | b",")
            && !matches!(self.spelling(index), b")" | b"]" | b"}");
        if is_needed {
            shape.text.pad(if self.repaired[gap.clone()].contains(&b'\n') { b'\n' } else { b' ' });
        }
        // A repair puts it there.
        if self.repaired[gap.end - 1] == b';' {
            shape.text.push(b';', gap.end - 1);
        }
    }

    fn write_token(&self, shape: &mut Shape, index: usize) {
        let (token, spelling) = (self.tokens[index], self.spelling(index));
        let range = token.range();
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$');
        match *spelling {
            [sign] if !is_in_name(&sign) => shape.text.push(sign, range.start),
            _ if token.is_markup => shape.text.copy(self.repaired, range),
            [b'"', .., b'"'] | [b'\'', .., b'\''] if spelling.len() > 2 => {
                shape.text.push(b'"', range.start);
                shape.text.stand_in(b"xx", range.start + 1..range.end - 1);
                shape.text.push(b'"', range.end - 1);
            }
            _ if spelling.iter().all(u8::is_ascii_digit) => shape.text.stand_in(b"11", range),
            [first, ..]
                if !first.is_ascii_digit()
                    && spelling.iter().all(is_in_name)
                    && !self.is_special(index) =>
            {
                shape.text.stand_in(b"xx", range);
            }
            _ => shape.text.copy(self.repaired, range),
        }
    }

    /// Whether a word is a keyword, or the rest of an escape or of a number such as `1.e3`.
    fn is_special(&self, index: usize) -> bool {
        self.grammar.has_word(self.spelling(index))
            || matches!(
                self.repaired[..self.tokens[index].start],
                [.., b'\\'] | [.., b'0'..=b'9', b'.']
            )
    }
}
