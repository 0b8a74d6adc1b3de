//! Just enough of a tokenizer to tell code from comments, literals and JSX.

use std::ops::Range;

use super::Dialect;

/// Words after which an operand starts.
#[rustfmt::skip]
const OPERATOR_WORDS: [&str; 16] = [
    "return", "typeof", "case", "in", "of", "instanceof", "new", "delete", "throw", "else", "yield",
    "await", "extends", "as", "default", "async",
];

#[derive(Clone, Copy)]
pub(super) struct Token<'s> {
    /// A word, a literal, `=>` or one byte of punctuation. A template comes in pieces.
    pub text: &'s str,
    pub start: usize,
    /// Whether this is part of a JSX tag, or the text between tags.
    pub is_markup: bool,
}

impl Token<'_> {
    pub(super) fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn is_word(self) -> bool {
        self.text.bytes().next().is_some_and(is_word_byte)
    }

    pub(super) fn is_string(self) -> bool {
        self.text.starts_with(['"', '\''])
    }

    /// Whether an expression or a type can end here.
    pub(super) fn ends_operand(self) -> bool {
        self.text.ends_with([')', ']', '}', '"', '\'', '`'])
            || (self.is_word() && !OPERATOR_WORDS.contains(&self.text))
    }
}

/// What has been opened and not yet closed.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Brace,
    /// A template's `${`.
    Substitution,
    OpeningTag,
    /// A closing tag, or the type arguments of an opening one.
    Angle,
    /// An element, between its tags.
    Children,
}

pub(super) struct Tokenized<'s> {
    pub tokens: Vec<Token<'s>>,
    pub comments: Vec<Range<usize>>,
    /// The offsets of what was taken for a regular expression or a tag, as only a parser can be sure.
    pub guesses: Vec<usize>,
}

pub(super) fn tokenize(text: &str, dialect: Dialect) -> Tokenized<'_> {
    let has_jsx = dialect != Dialect::TypeScript;
    let (mut comments, mut guesses) = (Vec::new(), Vec::new());
    let mut tokens: Vec<Token<'_>> = Vec::with_capacity(text.len() / 4);
    let mut open = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let rest = &text.as_bytes()[start..];
        let innermost = open.last().copied();
        if innermost != Some(Open::Children)
            && let Some(length) = trivia(rest)
        {
            if rest[0] == b'/' {
                comments.push(start..start + length);
            }
            start += length;
            continue;
        }
        let is_markup = matches!(innermost, Some(Open::Children | Open::OpeningTag | Open::Angle));
        let depth = open.len();
        let length = if is_markup {
            markup(rest, &mut open)
        } else {
            code(rest, tokens.last(), has_jsx, &mut open)
        };
        let opens_tag = open.len() > depth && open.last() == Some(&Open::OpeningTag);
        if opens_tag || (!is_markup && rest[0] == b'/' && length > 1) {
            guesses.push(start);
        }
        tokens.push(Token { text: &text[start..start + length], start, is_markup });
        start += length;
    }
    Tokenized { tokens, comments, guesses }
}

/// The length of the token of code at the start of `rest`.
fn code(rest: &[u8], previous: Option<&Token<'_>>, has_jsx: bool, open: &mut Vec<Open>) -> usize {
    let starts_operand = || {
        previous.is_none_or(|it| !it.ends_operand() && !matches!(it.text, "<" | "+" | "-" | "!"))
    };
    match rest {
        [b'"' | b'\'', ..] => quoted(rest),
        // A comment that never ends, which the parser must see in order to report it.
        [b'/', b'*', ..] => rest.len(),
        [b'/', ..] if starts_operand() || follows_not(previous, rest) => regular_expression(rest),
        [b'<', after @ ..] if has_jsx && starts_operand() && starts_tag(after) => {
            open.push(Open::OpeningTag);
            1
        }
        [b'{', ..] => {
            open.push(Open::Brace);
            1
        }
        [b'}', ..] if open.pop() != Some(Open::Substitution) => 1,
        [b'`' | b'}', ..] => {
            let length = template_piece(rest);
            open.extend(rest[..length].ends_with(b"${").then_some(Open::Substitution));
            length
        }
        [b'=', b'>', ..] => 2,
        _ => word(rest).max(1),
    }
}

/// `!/a/.test(b)` has a regular expression, and `a! / b` has none.
fn follows_not(previous: Option<&Token<'_>>, rest: &[u8]) -> bool {
    previous.is_some_and(|it| it.text == "!") && rest.get(1) != Some(&b' ')
}

/// Whether what follows a `<` is a tag rather than a list of type parameters.
fn starts_tag(after: &[u8]) -> bool {
    let (name, rest) = after.split_at(word(after));
    let is_parameter = [",", "=", ">(", "extends "]
        .iter()
        .any(|sign| rest.trim_ascii_start().starts_with(sign.as_bytes()));
    if name.is_empty() { rest.starts_with(b">") } else { !is_parameter && name != b"const" }
}

/// The length of the token of JSX at the start of `rest`.
fn markup(rest: &[u8], open: &mut Vec<Open>) -> usize {
    let until = |ends: &[u8]| rest[1..].iter().position(|byte| ends.contains(byte));
    let (length, closes, opens) = match (open.last(), rest) {
        (_, [b'{', ..]) => (1, false, Some(Open::Brace)),
        (Some(Open::Children), [b'<', b'/', ..]) => (2, true, Some(Open::Angle)),
        (Some(Open::Children), [b'<', ..]) => (1, false, Some(Open::OpeningTag)),
        (Some(Open::Children), _) => (until(b"<{").map_or(rest.len(), |at| at + 1), false, None),
        (_, [b'<', ..]) => (1, false, Some(Open::Angle)),
        (_, [b'/', b'*', ..]) => (rest.len(), false, None),
        (_, [b'/', b'>', ..]) => (2, true, None),
        (Some(Open::OpeningTag), [b'>', ..]) => (1, true, Some(Open::Children)),
        (_, [b'>', ..]) => (1, true, None),
        (_, [b'"' | b'\'', ..]) => (until(&rest[..1]).map_or(rest.len(), |at| at + 2), false, None),
        _ => (word(rest).max(1), false, None),
    };
    open.pop_if(|_| closes);
    open.extend(opens);
    length
}

fn word(rest: &[u8]) -> usize {
    rest.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(rest.len())
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'#' | 0x80..)
}

/// The length of the white space or comment at the start of `rest`.
fn trivia(rest: &[u8]) -> Option<usize> {
    let length = match rest {
        [b'/', b'/', ..] => line_length(rest),
        [b'/', b'*', body @ ..] => Some(memchr::memmem::find(body, b"*/")? + 4),
        [first, ..] if first.is_ascii_whitespace() => {
            rest.iter().position(|byte| !byte.is_ascii_whitespace())
        }
        _ => return None,
    };
    Some(length.unwrap_or(rest.len()))
}

/// Besides a line feed, U+2028 and U+2029 end a line.
fn line_length(rest: &[u8]) -> Option<usize> {
    let ends_line = |&at: &usize| matches!(rest[at..], [b'\n', ..] | [0xE2, 0x80, 0xA8 | 0xA9, ..]);
    memchr::memchr2_iter(b'\n', 0xE2, rest).find(ends_line)
}

/// The length up to and with the first byte after the opening one that `is_end` and is not escaped.
fn literal(rest: &[u8], mut is_end: impl FnMut(usize, u8) -> bool) -> usize {
    let mut at = 1;
    while let Some(&byte) = rest.get(at) {
        if byte == b'\\' {
            at += 1;
        } else if is_end(at, byte) {
            return at + 1;
        }
        at += 1;
    }
    rest.len()
}

fn quoted(rest: &[u8]) -> usize {
    literal(rest, |_, byte| byte == rest[0] || byte == b'\n')
}

fn template_piece(rest: &[u8]) -> usize {
    literal(rest, |at, byte| byte == b'`' || (byte == b'{' && rest[at - 1] == b'$'))
}

fn regular_expression(rest: &[u8]) -> usize {
    let mut in_class = false;
    literal(rest, |_, byte| {
        in_class = byte == b'[' || (in_class && byte != b']');
        byte == b'\n' || (byte == b'/' && !in_class)
    })
}
