//! Just enough of JavaScript's tokens to tell where an expression in markup ends, and to split it.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SpanKind {
    /// One byte of code.
    Sign(u8),
    /// A string, a regular expression or a piece of a template.
    Literal,
    Comment,
    /// A bracket that closes nothing, or a literal that never ends.
    Stray,
}

pub(super) struct Span {
    pub kind: SpanKind,
    pub range: Range<usize>,
    /// How many brackets are open after it.
    pub depth: usize,
}

pub(super) fn spans(code: &str) -> impl Iterator<Item = Span> {
    let (mut at, mut previous, mut closers) = (0, b'(', Vec::new());
    std::iter::from_fn(move || {
        let rest = &code.as_bytes()[at..];
        let (kind, length) = match *rest {
            [] => return None,
            [b'/', b'/', ..] => {
                (SpanKind::Comment, memchr::memchr(b'\n', rest).or(Some(rest.len())))
            }
            [b'/', b'*', ..] => {
                (SpanKind::Comment, memchr::memmem::find(&rest[2..], b"*/").map(|end| end + 4))
            }
            [b'/', ..] if b"(,=:[!&|?{;".contains(&previous) => {
                (SpanKind::Literal, literal(rest, |it| it.starts_with(b"/")))
            }
            [quote @ (b'"' | b'\''), ..] => (SpanKind::Literal, literal(rest, |it| it[0] == quote)),
            [first, ..] if first == b'`' || (first == b'}' && closers.last() == Some(&b'`')) => {
                closers.pop_if(|_| first == b'}');
                let length = literal(rest, |it| it.starts_with(b"`") || it.starts_with(b"${"));
                let opens = length.is_some_and(|length| rest[length - 1] == b'$');
                closers.extend(opens.then_some(b'`'));
                (SpanKind::Literal, length.map(|length| length + usize::from(opens)))
            }
            [closer @ (b')' | b']' | b'}'), ..] => match closers.pop_if(|it| *it == closer) {
                Some(_) => (SpanKind::Sign(closer), Some(1)),
                None => (SpanKind::Stray, Some(1)),
            },
            [sign, ..] => {
                closers.extend(b"([{".iter().position(|&it| it == sign).map(|it| b")]}"[it]));
                (SpanKind::Sign(sign), Some(1))
            }
        };
        let range = at..at + length.unwrap_or(rest.len());
        if kind != SpanKind::Comment && !rest[0].is_ascii_whitespace() {
            previous = code.as_bytes()[range.end - 1];
        }
        at = range.end;
        let kind = if length.is_some() { kind } else { SpanKind::Stray };
        Some(Span { kind, range, depth: closers.len() })
    })
}

/// The length up to and with the first later byte that `is_end` and is not escaped.
fn literal(rest: &[u8], is_end: impl Fn(&[u8]) -> bool) -> Option<usize> {
    let mut at = 1;
    while !is_end(rest.get(at..).filter(|it| !it.is_empty())?) {
        at += 1 + usize::from(rest[at] == b'\\');
    }
    Some(at + 1)
}

/// Where the `}` stands that ends the code at the start of `text`.
pub(super) fn closing_brace(text: &str) -> Option<usize> {
    let Span { range, depth, .. } = spans(text).find(|span| span.kind == SpanKind::Stray)?;
    (depth == 0 && &text[range.clone()] == "}").then_some(range.start)
}

/// Whether there is code, and it closes all that it opens, so that it cannot damage what follows.
pub(super) fn is_whole(code: &str) -> bool {
    let (mut has_code, mut depth) = (false, 0);
    for span in spans(code) {
        match span.kind {
            SpanKind::Stray => return false,
            SpanKind::Sign(sign) => has_code |= !sign.is_ascii_whitespace(),
            SpanKind::Literal => has_code = true,
            SpanKind::Comment => {}
        }
        depth = span.depth;
    }
    has_code && depth == 0
}

/// The offsets of `sign` outside all brackets and literals. It may be an opening bracket.
pub(super) fn outermost(code: &str, sign: u8) -> impl Iterator<Item = usize> {
    let depth = usize::from(b"([{".contains(&sign));
    let found = spans(code).filter(move |it| it.kind == SpanKind::Sign(sign) && it.depth == depth);
    found.map(|span| span.range.start)
}

/// What stands before and after each outermost `word`.
pub(super) fn around<'s>(code: &'s str, word: &str) -> impl Iterator<Item = (&'s str, &'s str)> {
    outermost(code, word.as_bytes()[0]).filter_map(move |at| {
        let (before, after) = (&code[..at], code[at..].strip_prefix(word)?);
        let ends_word = |c: char| c.is_whitespace() || "()[]{}".contains(c);
        let ends = after.is_empty() || after.starts_with(ends_word);
        (before.ends_with(ends_word) && ends).then_some((before, after))
    })
}

/// The first item of a list, and the others.
pub(super) fn split_first(list: &str) -> (&str, &str) {
    let comma = outermost(list, b',').next();
    comma.map_or((list, &list[list.len()..]), |at| (&list[..at], &list[at + 1..]))
}
