//! Just enough of a tokenizer to tell words, strings and comments from punctuation.

/// The length of the token at the start of `rest`, which is not empty. A string's prefix is a word
/// of its own, and so is each run of digits in a number.
pub(super) fn token_length(rest: &[u8]) -> usize {
    match rest {
        [b'#', ..] => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
        [b'"' | b'\'', ..] => string_length(rest).unwrap_or_else(|unclosed| unclosed),
        [b'\\', b'\n', ..] => 2,
        _ => word_length(rest).max(1),
    }
}

pub(super) fn word_length(rest: &[u8]) -> usize {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    rest.iter().position(|&byte| !is_in_word(byte)).unwrap_or(rest.len())
}

/// The one or three quotes at the start of `string`.
pub(super) fn opening_quote(string: &[u8]) -> &[u8] {
    &string[..if string.starts_with(&[string[0]; 3]) { 3 } else { 1 }]
}

/// The length of the string at the start of `rest`, as an error if it is never closed.
pub(super) fn string_length(rest: &[u8]) -> Result<usize, usize> {
    let quote = opening_quote(rest);
    let limit = if quote.len() == 1 { b'\n' } else { quote[0] };
    let mut at = quote.len();
    while let Some(found) =
        rest.get(at..).and_then(|rest| memchr::memchr3(quote[0], b'\\', limit, rest))
    {
        at += found;
        match rest[at] {
            b'\\' => at += 2,
            b'\n' => return Err(at),
            _ if rest[at..].starts_with(quote) => return Ok(at + quote.len()),
            _ => at += 1,
        }
    }
    Err(rest.len())
}

/// Whether the grammar reads `word` as anything but a name, if only in some places.
#[rustfmt::skip]
pub(super) fn is_keyword(word: &[u8]) -> bool {
    matches!(word,
        b"False" | b"None" | b"True" | b"_" | b"__future__" | b"and" | b"as" | b"assert" | b"async"
        | b"await" | b"break" | b"case" | b"class" | b"continue" | b"def" | b"del" | b"elif"
        | b"else" | b"except" | b"exec" | b"finally" | b"for" | b"from" | b"global" | b"if"
        | b"import" | b"in" | b"is" | b"lambda" | b"match" | b"nonlocal" | b"not" | b"or" | b"pass"
        | b"print" | b"raise" | b"return" | b"try" | b"type" | b"while" | b"with" | b"yield")
}
