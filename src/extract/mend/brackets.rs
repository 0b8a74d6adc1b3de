//! Finds a bracket that is never closed, by the indentation of the lines after it.

use crate::extract::facts::SyntaxError;
use crate::language::Family;
use crate::text::Lines;

/// How many brackets are suspected at once.
const MAX_SUSPECTS: usize = 3;
/// A quote with no partner this near is taken for an apostrophe.
const MAX_STRING_BYTES: usize = 1000;

#[derive(Clone, Copy)]
struct Open {
    at: usize,
    /// That of its line.
    indent: usize,
    /// Where the code on its line ends, once that is known.
    line_end: Option<usize>,
}

/// A bracket that seems to lack its partner, and the end of the code that seems to be inside it.
struct Suspect {
    open: Open,
    end: usize,
}

/// Texts in which one more bracket is closed, the likeliest first, each with what was wrong.
pub(super) fn closings(family: Family, text: &str) -> impl Iterator<Item = (String, SyntaxError)> {
    let lines = Lines::new(text);
    suspects(family, text.as_bytes()).into_iter().flat_map(move |Suspect { open, end }| {
        let opening = char::from(text.as_bytes()[open.at]);
        let closing = char::from(partner(opening as u8));
        let line = &text[..open.line_end.unwrap_or(end).min(end)];
        let before_punctuation =
            line.trim_end_matches([':', '{', ';', ',', ' ']).len().max(open.at + 1);
        let mut places = vec![end, text[..end].trim_end_matches(';').len(), before_punctuation];
        places.dedup();
        let closed =
            places.into_iter().map(move |at| format!("{}{closing}{}", &text[..at], &text[at..]));
        let dropped =
            std::iter::once_with(move || format!("{} {}", &text[..open.at], &text[open.at + 1..]));
        let line = lines.at(open.at);
        let error = move || SyntaxError { line, message: format!("`{opening}` is never closed") };
        closed.chain(dropped).map(move |text| (text, error()))
    })
}

fn partner(opening: u8) -> u8 {
    match opening {
        b'(' => b')',
        b'[' => b']',
        _ => b'}',
    }
}

fn suspects(family: Family, text: &[u8]) -> Vec<Suspect> {
    let (mut stack, mut suspects) = (Vec::<Open>::new(), Vec::new());
    // By closing bracket, how many are lacking.
    let mut lacking = [0_i32; 128];
    let (mut at, mut indent, mut line_start, mut code_end) = (0, 0, Some(0), 0);
    while let Some(&byte) = text.get(at) {
        let (length, is_code) = token(family, &text[at..]);
        if byte == b'\n' {
            line_start = Some(at + 1);
            let unfinished = stack.iter_mut().rev().take_while(|open| open.line_end.is_none());
            unfinished.for_each(|open| open.line_end = Some(code_end));
        }
        if is_code {
            let is_closing = matches!(byte, b')' | b']' | b'}');
            if let Some(start) = line_start.take() {
                indent = at - start;
                let is_label =
                    [&b"case "[..], b"default:"].iter().any(|it| text[at..].starts_with(it));
                let is_left =
                    |open: &mut Open| indent < open.indent + usize::from(!is_closing && !is_label);
                suspects.extend(
                    std::iter::from_fn(|| stack.pop_if(is_left))
                        .map(|open| Suspect { open, end: code_end }),
                );
            }
            if is_closing {
                lacking[usize::from(byte)] -= 1;
                let is_other = |open: &mut Open| partner(text[open.at]) != byte;
                suspects.extend(stack.pop_if(is_other).map(|open| Suspect { open, end: code_end }));
                stack.pop();
            } else if matches!(byte, b'(' | b'[' | b'{') {
                lacking[usize::from(partner(byte))] += 1;
                stack.push(Open { at, indent, line_end: None });
            }
            code_end = at + length;
        }
        at += length;
    }
    suspects.extend(stack.into_iter().rev().map(|open| Suspect { open, end: code_end }));
    suspects.retain(|it| lacking[usize::from(partner(text[it.open.at]))] > 0);
    suspects.truncate(MAX_SUSPECTS);
    suspects
}

/// The length of what starts `rest`, and whether that is code rather than a blank or a comment.
fn token(family: Family, rest: &[u8]) -> (usize, bool) {
    let through = |skipped: usize, end: &[u8]| {
        memchr::memmem::find(&rest[skipped..], end)
            .map_or(rest.len(), |at| skipped + at + end.len())
    };
    let line = || memchr::memchr(b'\n', rest).unwrap_or(rest.len());
    let quoted = |limit: usize| {
        let mut at = 1;
        while at < limit && rest[at] != rest[0] {
            at += if rest[at] == b'\\' { 2 } else { 1 };
        }
        if at < limit { at + 1 } else { 1 }
    };
    match (family, rest) {
        (Family::Python, [b'#', ..]) => (line(), false),
        (Family::Python, [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..]) => {
            (through(3, &rest[..3]), true)
        }
        (Family::Python, [b'/', ..]) => (1, true),
        (_, [b'/', b'/', ..]) => (line(), false),
        (_, [b'/', b'*', ..]) => (through(2, b"*/"), false),
        (Family::Rust, [b'r', b'#', b'"', ..]) => (through(3, b"\"#"), true),
        (Family::Rust, [b'"', ..]) | (Family::Node, [b'`', ..]) => (quoted(rest.len()), true),
        (Family::Rust, [b'\'', b'\\', ..] | [b'\'', _, b'\'', ..]) => {
            (quoted(rest.len().min(12)), true)
        }
        (Family::Rust, [b'\'', ..]) => (1, true),
        (Family::Go, [b'`', ..]) => (through(1, b"`"), true),
        (_, [b'"' | b'\'', ..]) => (
            quoted(rest.iter().take(MAX_STRING_BYTES).take_while(|&&it| it != b'\n').count()),
            true,
        ),
        (_, [first, ..]) if !first.is_ascii() => {
            (rest.iter().take_while(|it| !it.is_ascii()).count(), true)
        }
        _ => (1, !rest[0].is_ascii_whitespace()),
    }
}
