//! Cuts a file into tokens, logical lines and indented blocks.

use std::ops::Range;

use super::tokens::{is_keyword, string_length, token_length, word_length};

/// How deep blocks may nest, and brackets. Python itself allows no deeper blocks.
const MAX_DEPTH: usize = 100;

pub(super) struct Tokenized<'s> {
    pub text: &'s [u8],
    pub tokens: Vec<Token>,
    pub lines: Vec<Line>,
    pub comments: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub class: Class,
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Name,
    Digits,
    /// With its prefix.
    String,
    /// A keyword, or a word that only the grammar can judge, such as `0x1F`.
    Word,
    /// A bracket, with the index of the token that follows its partner.
    Open(u32),
    Close,
    Dot,
    Comma,
    /// One byte of any other punctuation.
    Sign,
}

pub(super) struct Line {
    pub tokens: Range<usize>,
    /// The index of the line that follows this one and its indented block.
    pub after: usize,
    /// The offset where that block ends, with the comments that are indented like it.
    pub block_end: usize,
}

impl Token {
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl<'s> Tokenized<'s> {
    /// `None` if a string or a bracket stays open, the indentation is uneven, or nesting is too deep.
    pub(super) fn of(text: &'s str) -> Option<Self> {
        let tokens = Vec::with_capacity(text.len() / 6);
        let layout =
            Self { text: text.as_bytes(), tokens, lines: Vec::new(), comments: Vec::new() };
        let mut reader = Reader { layout, at: 0, blocks: Vec::new(), brackets: Vec::new() };
        while reader.at < text.len() {
            reader.line()?;
        }
        reader.indent_to(b"")?;
        Some(reader.layout)
    }

    pub(super) fn spelling(&self, token: usize) -> &'s [u8] {
        &self.text[self.tokens[token].range()]
    }

    pub(super) fn first_word(&self, line: usize) -> &'s [u8] {
        self.spelling(self.lines[line].tokens.start)
    }
}

struct Reader<'s> {
    layout: Tokenized<'s>,
    at: usize,
    /// Those that are open, outermost first.
    blocks: Vec<Block<'s>>,
    /// The indices of the tokens that opened them.
    brackets: Vec<usize>,
}

struct Block<'s> {
    /// The index of the line that opens it.
    header: usize,
    indent: &'s [u8],
    end: usize,
}

impl<'s> Reader<'s> {
    fn line(&mut self) -> Option<()> {
        let rest = &self.layout.text[self.at..];
        let width = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\x0C')).count();
        self.at += width;
        match rest.get(width) {
            None | Some(b'\n') => {}
            Some(b'#') => {
                let reach = self.reach();
                self.comment();
                // It joins the blocks that it is indented like, but none that an earlier one has left.
                let joins = |block: &&mut Block| block.indent.len() <= width && block.end == reach;
                self.blocks.iter_mut().take_while(joins).for_each(|block| block.end = self.at);
            }
            Some(_) => {
                self.indent_to(&rest[..width])?;
                let first = self.layout.tokens.len();
                self.code()?;
                let end = self.reach();
                let Tokenized { lines, tokens, .. } = &mut self.layout;
                // A line of nothing but a backslash has none.
                tokens.get(first)?;
                self.blocks.iter_mut().for_each(|block| block.end = end);
                lines.push(Line {
                    tokens: first..tokens.len(),
                    after: lines.len() + 1,
                    block_end: end,
                });
            }
        }
        self.at += 1;
        Some(())
    }

    /// Where the last token or comment ends.
    fn reach(&self) -> usize {
        let Tokenized { tokens, comments, .. } = &self.layout;
        let token = tokens.last().map_or(0, |token| token.range().end);
        comments.last().map_or(token, |comment| comment.end.max(token))
    }

    fn indent_to(&mut self, indent: &'s [u8]) -> Option<()> {
        let current = |blocks: &[Block<'s>]| blocks.last().map_or(&[][..], |block| block.indent);
        let Tokenized { text, lines, tokens, .. } = &mut self.layout;
        let after = lines.len();
        if tokens.last().is_some_and(|last| text[last.range()] == *b":") {
            let is_deeper = indent.len() > current(&self.blocks).len();
            self.blocks.push(Block { header: after - 1, indent, end: self.at });
            return (is_deeper && self.blocks.len() <= MAX_DEPTH).then_some(());
        }
        while let Some(block) = self.blocks.pop_if(|block| block.indent.len() > indent.len()) {
            (lines[block.header].after, lines[block.header].block_end) = (after, block.end);
        }
        (indent == current(&self.blocks)).then_some(())
    }

    /// Reads to the end of the logical line.
    fn code(&mut self) -> Option<()> {
        loop {
            let rest = &self.layout.text[self.at..];
            match rest {
                [] | [b'\n', ..] if self.brackets.is_empty() => return Some(()),
                [] => return None,
                [b' ' | b'\t' | b'\n', ..] => self.at += 1,
                [b'\\', b'\n', ..] => self.at += 2,
                [b'#', ..] => self.comment(),
                [b'(' | b'[' | b'{', ..] if self.brackets.len() == MAX_DEPTH => return None,
                [b'(' | b'[' | b'{', ..] => {
                    self.brackets.push(self.layout.tokens.len());
                    self.take(Class::Open(0), 1);
                }
                [b')' | b']' | b'}', ..] => {
                    self.take(Class::Close, 1);
                    let tokens = &mut self.layout.tokens;
                    let after = tokens.len() as u32;
                    tokens[self.brackets.pop()?].class = Class::Open(after);
                }
                [b'.', ..] => self.take(Class::Dot, 1),
                [b',', ..] => self.take(Class::Comma, 1),
                _ => {
                    let (class, length) = classify(rest)?;
                    self.take(class, length);
                }
            }
        }
    }

    fn comment(&mut self) {
        let start = self.at;
        self.at += token_length(&self.layout.text[start..]);
        self.layout.comments.push(start..self.at);
    }

    fn take(&mut self, class: Class, length: usize) {
        let start = self.at as u32;
        self.at += length;
        self.layout.tokens.push(Token { class, start, end: self.at as u32 });
    }
}

/// The class and the length of the word, string or sign at the start of `rest`.
fn classify(rest: &[u8]) -> Option<(Class, usize)> {
    let (word, after) = rest.split_at(word_length(rest));
    let is_prefix = || word.iter().all(|letter| b"bfrtu".contains(&letter.to_ascii_lowercase()));
    let class = match word {
        _ if matches!(after, [b'"' | b'\'', ..]) && is_prefix() => {
            return Some((Class::String, word.len() + string_length(after).ok()?));
        }
        [] => return Some((Class::Sign, 1)),
        _ if word.iter().all(u8::is_ascii_digit) => Class::Digits,
        [first, ..] if first.is_ascii_digit() || is_keyword(word) || !word.is_ascii() => {
            Class::Word
        }
        _ => Class::Name,
    };
    Some((class, word.len()))
}
