//! Splits text into the words that search matches.
//!
//! Indexing and queries share these rules, so `getToken`, `get_token` and "get token" find each
//! other. Stemming and accents are left to SQLite's tokenizer.

use std::iter;

/// Anything longer is data, such as a hash or an encoded image.
const MAX_IDENTIFIER_BYTES: usize = 128;

// The classes of the bytes in identifiers, as bits.
const PLAIN: u8 = 1;
const DIVIDING: u8 = 2;
const FOREIGN: u8 = 4;

/// Appends the words of `text`, each followed by a space: an identifier's parts, and then, if there
/// are several, the whole. `getURL` gives `get url geturl`.
pub(crate) fn append(words: &mut String, text: &str) {
    let start = words.len();
    // Enough for most texts, where joined parts make up for the punctuation that goes.
    words.reserve(text.len() + text.len().min(64));
    for (run, classes) in runs(text) {
        if classes & FOREIGN != 0 {
            identifiers(run).for_each(|identifier| append_parts(words, identifier));
        } else if run.len() > MAX_IDENTIFIER_BYTES {
            continue;
        } else if classes == PLAIN {
            words.push_str(run);
            words.push(' ');
        } else {
            append_parts(words, run);
        }
    }
    words[start..].make_ascii_lowercase();
}

fn append_parts(words: &mut String, identifier: &str) {
    let mut count = 0;
    for part in parts(identifier) {
        words.push_str(part);
        words.push(' ');
        count += 1;
    }
    if count > 1 {
        words.extend(identifier.chars().filter(|&c| c != '_'));
        words.push(' ');
    }
}

/// The runs of bytes that may belong to identifiers, each with the classes that occur in it. This
/// spares decoding and splitting for most of any text.
fn runs(text: &str) -> impl Iterator<Item = (&str, u8)> {
    static CLASSES: [u8; 256] = {
        let mut classes = [FOREIGN; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            classes[byte as usize] = match byte {
                b'a'..=b'z' | b'0'..=b'9' => PLAIN,
                b'A'..=b'Z' | b'_' => DIVIDING,
                _ => 0,
            };
            byte += 1;
        }
        classes
    };
    let class = |byte: u8| CLASSES[usize::from(byte)];
    let mut rest = text;
    iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| class(byte) != 0)?..];
        let mut classes = 0;
        let in_run = rest.bytes().map(class).take_while(|&class| class != 0);
        let run;
        (run, rest) = rest.split_at(in_run.inspect(|class| classes |= class).count());
        Some((run, classes))
    })
}

/// The words of `text`, as [`append`] gives them.
pub(crate) fn of(text: &str) -> String {
    let mut words = String::new();
    append(&mut words, text);
    words
}

/// Like [`of`], and with each two neighbouring parts as one word, so that "websocket" finds
/// `WebSocketReader`.
pub(crate) fn of_name(name: &str) -> String {
    let mut words = of(name);
    for identifier in identifiers(name) {
        let parts = Vec::from_iter(parts(identifier));
        if parts.len() > 2 {
            words.extend(parts.windows(2).flat_map(|pair| [pair[0], pair[1], " "]));
        }
    }
    words.make_ascii_lowercase();
    words
}

/// The letters and digits of `text` in lower case, which is the same for all spellings of a name.
pub(crate) fn folded(text: &str) -> String {
    text.chars().filter(|&c| is_letter_or_digit(c)).flat_map(char::to_lowercase).collect()
}

/// The runs of letters, digits and underscores. In a script that is written without spaces, each
/// character stands alone.
pub(crate) fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    let runs = iter::from_fn(move || {
        rest = &rest[rest.find(is_in_identifier)?..];
        let run;
        (run, rest) = rest.split_at(match rest.find(|c| !is_in_identifier(c) || is_unspaced(c)) {
            Some(0) => rest.ceil_char_boundary(1),
            Some(end) => end,
            None => rest.len(),
        });
        Some(run)
    });
    runs.filter(|run| run.len() <= MAX_IDENTIFIER_BYTES)
}

/// The parts of an identifier. Digits stay with the letters before them, as in `sha256`.
pub(crate) fn parts(identifier: &str) -> impl Iterator<Item = &str> {
    let mut rest = identifier;
    iter::from_fn(move || {
        rest = rest.trim_start_matches('_');
        let part;
        (part, rest) = rest.split_at(first_part_len(rest));
        (!part.is_empty()).then_some(part)
    })
}

fn first_part_len(identifier: &str) -> usize {
    let mut follows_capital = false;
    for (at, c) in identifier.char_indices() {
        let is_capital = c.is_uppercase();
        let starts_part = is_capital
            && at > 0
            && (!follows_capital || continues_word(&identifier[at + c.len_utf8()..]));
        if starts_part || c == '_' {
            return at;
        }
        follows_capital = is_capital;
    }
    identifier.len()
}

/// Whether the capital before `rest` starts a word, as in `HTTPServer`, rather than ending an
/// acronym, as in `URLs` and `IPv6`.
fn continues_word(rest: &str) -> bool {
    let mut small = rest.chars().take_while(|c| c.is_lowercase());
    !matches!((small.next(), small.next()), (None, _) | (Some('s' | 'v'), None))
}

fn is_in_identifier(c: char) -> bool {
    is_letter_or_digit(c) || c == '_'
}

fn is_letter_or_digit(c: char) -> bool {
    let is_combining_accent = matches!(c, '\u{300}'..='\u{36F}');
    c.is_alphanumeric() || is_combining_accent
}

/// Whether `c` is Thai, Lao, kana or a Han character.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{E00}'..='\u{EFF}' | '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}'
        | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_are_split_and_kept_whole() {
        for (text, words) in [
            ("getToken(get_token)", "get token gettoken get token gettoken"),
            ("HTTPServer", "http server httpserver"),
            ("parseURLs IPv6", "parse urls parseurls ipv6"),
            ("__init__ MAX_AGE", "init max age maxage"),
            ("sha256Sum 404", "sha256 sum sha256sum 404"),
            ("größeÄndern", "größe Ändern größeÄndern"),
            ("user登录id", "user 登 录 id"),
            ("_ -> $", ""),
        ] {
            assert_eq!(of(text).trim_end(), words);
        }
    }

    #[test]
    fn encoded_data_is_left_out() {
        assert_eq!(of(&format!("logo = '{}'", "aB3".repeat(50))), "logo ");
    }
}
