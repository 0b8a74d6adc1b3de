//! Rewrites valid Python that the grammar rejects. Every byte keeps its offset.
//!
//! | Valid code | Parsed as |
//! |---|---|
//! | a line break inside brackets, before a line that is indented less | a space |
//! | `class Box[T = int]` | `class Box[T : int]` |
//! | `return *(a or b), c` | `return  (a or b), c` |

use super::tokens::token_length;

/// The repaired text, unless there is nothing to repair.
pub(super) fn repair(text: &str) -> Option<Vec<u8>> {
    let mut scanner = Scanner {
        text: text.as_bytes(),
        repaired: text.as_bytes().to_vec(),
        depth: 0,
        breaks: Vec::new(),
        previous: [b"\n"; 2],
        is_in_type_parameters: false,
    };
    let mut at = 0;
    while at < text.len() {
        at = scanner.token(at);
    }
    Some(scanner.repaired).filter(|repaired| repaired != text.as_bytes())
}

struct Scanner<'s> {
    text: &'s [u8],
    repaired: Vec<u8>,
    /// How many brackets are open.
    depth: usize,
    /// The line breaks and comments in them, which stay as they are if the brackets never close.
    breaks: Vec<std::ops::Range<usize>>,
    /// The last two tokens, in source order.
    previous: [&'s [u8]; 2],
    is_in_type_parameters: bool,
}

impl Scanner<'_> {
    /// Reads the token at `start`, and returns its end.
    fn token(&mut self, start: usize) -> usize {
        let rest = &self.text[start..];
        let end = start + token_length(rest);
        match rest[0] {
            b' ' | b'\t' | b'\\' => return end,
            b'#' | b'\n' if self.depth > 0 => {
                self.breaks.push(start..end);
                return end;
            }
            b'(' | b'[' | b'{' => self.open(rest[0]),
            b')' | b']' | b'}' => self.close(),
            b'=' if self.depth == 1 && self.is_in_type_parameters => self.repaired[start] = b':',
            b'*' if self.depth == 0 && self.starts_an_item() => self.repaired[start] = b' ',
            _ => {}
        }
        self.previous = [self.previous[1], &self.text[start..end]];
        end
    }

    fn open(&mut self, bracket: u8) {
        if self.depth == 0 {
            self.is_in_type_parameters =
                bracket == b'[' && matches!(self.previous[0], b"class" | b"def" | b"type");
        }
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        if self.depth == 0 {
            self.breaks.drain(..).for_each(|range| self.repaired[range].fill(b' '));
        }
    }

    fn starts_an_item(&self) -> bool {
        matches!(self.previous[1], b"=" | b"," | b"return" | b"yield" | b"in")
    }
}

#[cfg(test)]
mod tests {
    use super::repair;
    use crate::extract::python::extract;

    const PIECES: &str = "def |class |type |return |lambda |match |case |import |for |if | in | as |a|B|é|self\
        |(|)|[|]|{|}|=|:|,|.|*|@|#|\\|'|\"|'''|f\"|\n|\n    | ";

    #[test]
    fn any_text_keeps_its_offsets_and_can_be_extracted() {
        let pieces: Vec<_> = PIECES.split('|').collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let length = random.usize(..40);
            let text: String = (0..length).map(|_| pieces[random.usize(..pieces.len())]).collect();
            if let Some(repaired) = repair(&text) {
                assert_eq!(repaired.len(), text.len(), "{text:?}");
                assert!(str::from_utf8(&repaired).is_ok(), "{text:?}");
                let mut changed =
                    repaired.iter().zip(text.as_bytes()).filter(|(new, old)| new != old);
                assert!(changed.all(|(new, _)| b" :".contains(new)), "{text:?}");
            }
            assert!(extract(&text).is_ok(), "{text:?}");
        }
    }

    #[test]
    fn strings_and_brackets_that_never_close_are_left_alone() {
        assert_eq!(repair("a = '''(\n, *b)'''\nc = (1,\ndef d(): ...\n"), None);
    }
}
