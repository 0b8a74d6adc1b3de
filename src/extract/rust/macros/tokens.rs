//! Just enough of a lexer to find delimiters and words outside comments and literals.

#[derive(Clone, Copy, Default)]
pub(in crate::extract::rust) struct Token<'s> {
    /// A word, a literal, or one character of punctuation.
    pub text: &'s str,
    pub start: usize,
}

pub(in crate::extract::rust) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let start = text.len() - rest.len();
            let (token, after) = rest.split_at(length(rest)?);
            rest = after;
            if !token.starts_with("//") && !token.starts_with("/*") {
                return Some(Token { text: token, start });
            }
        }
    })
}

/// The length of the token or comment that `rest` starts with. One left open takes all the rest.
fn length(rest: &str) -> Option<usize> {
    let closed = match rest.as_bytes() {
        [] => return None,
        [b'/', b'/', ..] => rest.find('\n'),
        [b'/', b'*', ..] => block_comment(rest.as_bytes()),
        [b'"', ..] | [b'\'', b'\\', ..] => quoted(rest.as_bytes()),
        [b'\'', ..] => Some(character(rest).unwrap_or(1)),
        _ => match rest.find(|c| !is_word(c)) {
            Some(0) => Some(rest.ceil_char_boundary(1)),
            Some(end) if matches!(&rest[..end], "r" | "br" | "cr") => raw_string(rest, end),
            end => end,
        },
    };
    Some(closed.unwrap_or(rest.len()))
}

pub(in crate::extract::rust) fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn block_comment(rest: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        match rest.get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}

fn quoted(rest: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *rest.get(at)? != rest[0] {
        at += if rest[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// `None` for the quote of a lifetime.
fn character(rest: &str) -> Option<usize> {
    let (at, third) = rest.char_indices().nth(2)?;
    (third == '\'').then_some(at + 1)
}

fn raw_string(rest: &str, prefix: usize) -> Option<usize> {
    let Some(content) = rest[prefix..].trim_start_matches('#').strip_prefix('"') else {
        return Some(prefix);
    };
    let opened = rest.len() - content.len();
    let closing = format!("\"{}", &rest[prefix..opened - 1]);
    Some(opened + content.find(&closing)? + closing.len())
}
