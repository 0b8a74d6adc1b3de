//! The shape of a statement or an operand.
//!
//! | Code | Shape |
//! |---|---|
//! | `if cart.total("net") > 20:` and a block | `if xx > 11:pass` |
//! | the operand `cart.total("net")` | `xx.xx(xx)` |
//! | the operand `"net"` | `"xx"` |

use std::ops::Range;

use super::layout::{Class, Tokenized};
use super::tokens::{opening_quote, word_length};
use crate::extract::syntax;

pub(super) type Shape = syntax::Shape<Hole>;

pub(super) enum Hole {
    /// Indented lines.
    Block(Range<usize>),
    /// The tokens of a name or of strings, with the attributes and calls that follow.
    Operand(Range<usize>),
}

impl Shape {
    /// Becomes the statement that starts `lines`, with its decorators and clauses, and takes it off them.
    pub(super) fn take_statement(&mut self, layout: &Tokenized, lines: &mut Range<usize>) {
        self.clear();
        loop {
            let (first, after) = (lines.start, layout.lines[lines.start].after);
            if layout.first_word(first) == b"match" {
                // Its cases mean nothing without it.
                self.add_line(layout, first, first + 1);
                let mut case = first + 1;
                while case < after {
                    self.text.pad(b' ');
                    self.add_line(layout, case, layout.lines[case].after);
                    case = layout.lines[case].after;
                }
            } else {
                self.add_line(layout, first, after);
            }
            lines.start = after;
            let is_clause = |line| {
                matches!(layout.first_word(line), b"elif" | b"else" | b"except" | b"finally")
            };
            if after == lines.end || !(layout.first_word(first) == b"@" || is_clause(after)) {
                return;
            }
        }
    }

    pub(super) fn take_operand(&mut self, layout: &Tokenized, tokens: Range<usize>) {
        self.clear();
        self.add_tokens(layout, tokens.clone(), tokens.start + 1);
        self.text.pad(b'\n');
    }

    /// Adds a line, with a hole for those that follow it up to `after`.
    fn add_line(&mut self, layout: &Tokenized, index: usize, after: usize) {
        let line = &layout.lines[index];
        let Range { start, end } = line.tokens;
        // Dotted names in imports and patterns only look like operands.
        let has_operands = !matches!(layout.first_word(index), b"import" | b"from" | b"case");
        self.add_tokens(layout, start..end, if has_operands { start } else { end });
        if index + 1 < after {
            let block = layout.tokens[end].range().start..line.block_end;
            self.add_hole(Hole::Block(index + 1..after), b"pass", block);
        }
        self.text.pad(b'\n');
    }

    /// The operands from `first_hole` on become holes.
    fn add_tokens(&mut self, layout: &Tokenized, tokens: Range<usize>, first_hole: usize) {
        let mut at = tokens.start;
        while at < tokens.end {
            if at > tokens.start && is_spaced(layout, at) {
                self.text.pad(b' ');
            }
            match (at >= first_hole).then(|| operand_end(layout, &tokens, at)).flatten() {
                Some(end) => {
                    let [first, last] = [at, end - 1].map(|token| layout.tokens[token].range());
                    self.add_hole(Hole::Operand(at..end), b"xx", first.start..last.end);
                    at = end;
                }
                None => {
                    self.add_token(layout, at);
                    at += 1;
                }
            }
        }
    }

    fn add_token(&mut self, layout: &Tokenized, index: usize) {
        let token = layout.tokens[index];
        match token.class {
            Class::Name => self.text.stand_in(b"xx", token.range()),
            Class::Digits => self.text.stand_in(b"11", token.range()),
            Class::String => self.add_string(layout.text, token.range()),
            Class::Word => self.text.copy(layout.text, token.range()),
            _ => self.text.push(layout.text[token.range().start], token.range().start),
        }
    }

    fn add_string(&mut self, text: &[u8], string: Range<usize>) {
        let (prefix, quoted) = text[string.clone()].split_at(word_length(&text[string.clone()]));
        let quotes = opening_quote(quoted).len();
        let content = string.start + prefix.len() + quotes..string.end - quotes;
        let may_hold_code = prefix.iter().any(|letter| b"fFtT".contains(letter));
        if may_hold_code || content.is_empty() {
            return self.text.copy(text, string);
        }
        self.text.copy(text, string.start..content.start);
        self.text.stand_in(b"xx", content.clone());
        self.text.copy(text, content.end..string.end);
    }
}

/// Leaves out the spaces in which a list on one line differs from one on many.
fn is_spaced(layout: &Tokenized, index: usize) -> bool {
    let (previous, token) = (layout.tokens[index - 1], layout.tokens[index]);
    // An operand's hole is a name, which must not run into a keyword as in `f()or g`.
    let may_merge = matches!(
        (previous.class, token.class),
        (Class::Close | Class::String, Class::Word) | (Class::Word, Class::String)
    );
    may_merge
        || previous.range().end < token.range().start
            && !matches!(previous.class, Class::Open(_) | Class::Comma)
            && token.class != Class::Close
}

/// Where the operand that starts at `start` ends, unless there is none or it is a bare name.
fn operand_end(layout: &Tokenized, within: &Range<usize>, start: usize) -> Option<usize> {
    let class = |index| within.contains(&index).then(|| layout.tokens[index].class);
    let head = class(start).filter(|head| matches!(head, Class::Name | Class::String))?;
    match class(start.wrapping_sub(1)) {
        Some(Class::Dot | Class::String) => return None,
        Some(Class::Word) if matches!(layout.spelling(start - 1), b"def" | b"class") => {
            return None;
        }
        _ => {}
    }
    let mut end = start + 1;
    loop {
        end = match class(end) {
            Some(Class::String) if head == Class::String => end + 1,
            Some(Class::Dot) if matches!(class(end + 1), Some(Class::Name | Class::Word)) => {
                end + 2
            }
            Some(Class::Open(after)) if layout.spelling(end) == b"(" => after as usize,
            // In an annotation, the grammar reads `a[b]` as another kind of node than `a.b[c]`.
            Some(Class::Open(_)) => return None,
            _ => return (end > start + 1 || head == Class::String).then_some(end),
        };
    }
}
