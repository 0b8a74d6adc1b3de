//! Rewrites valid code that the grammars reject into code that they accept.
//!
//! Every repair keeps each offset and each line break. Only the parser sees the result: names,
//! signatures and search text come from the original.
//!
//! A repair is either certain, because no accepted code has its tokens, or a guess. Guesses are made
//! only on lines where the grammar has found an error.

use std::borrow::Cow;
use std::ops::Range;

use super::Dialect;
use super::tokens::Token;

/// Words that the grammar takes for types even where they are names.
const TYPE_WORDS: [&str; 9] =
    ["any", "boolean", "never", "number", "object", "readonly", "string", "symbol", "unknown"];
/// No guess is made for further errors.
const MAX_ERRORS: usize = 256;
const MAX_SIGNATURE_TOKENS: usize = 1024;
/// How far a repair looks for the end of a short list, such as an import's attributes.
const MAX_LIST_TOKENS: isize = 32;

/// `errors` are those that remain without any guess.
pub(super) fn repair<'s>(
    dialect: Dialect,
    text: &'s str,
    tokens: &[Token<'_>],
    errors: &[Range<usize>],
) -> Cow<'s, [u8]> {
    let line = |error: &Range<usize>| {
        let (before, after) = text.as_bytes().split_at(error.start.min(text.len()));
        let rest = after.get(error.len()..).unwrap_or_default();
        let start = memchr::memrchr(b'\n', before).unwrap_or(0);
        start..error.end + memchr::memchr(b'\n', rest).unwrap_or(rest.len())
    };
    let rejected = errors.iter().take(MAX_ERRORS).map(line).collect();
    let mut repairs = Repairs { text, bytes: Cow::Borrowed(text.as_bytes()), rejected };
    let mut tokens = Cow::Borrowed(tokens);
    if tokens.iter().any(|token| token.is_markup) {
        repairs.markup(dialect, &tokens);
        tokens.to_mut().retain(|token| !token.is_markup);
    }
    for index in 0..tokens.len() {
        let around = Around { tokens: &tokens, index };
        if !matches!(tokens[index].text.as_bytes(), [b'a'..=b'z', _, ..] | [b'{' | b'`' | b'}', ..])
        {
            // Each repair starts at a keyword, a pattern or a template.
            continue;
        }
        repairs.javascript_word(around);
        if dialect != Dialect::JavaScript {
            repairs.typescript_word(around);
        }
    }
    if dialect != Dialect::JavaScript {
        repairs.angle_brackets(&tokens);
    }
    repairs.bytes
}

/// The specifier in the `("…")` that follows a repaired `import`.
pub(in crate::extract::typescript) fn import_specifier(after: &str) -> Option<&str> {
    let quoted = after.trim_start().strip_prefix('(')?.trim_start();
    let quote = quoted.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
    Some(quoted[1..].split_once(quote)?.0)
}

struct Repairs<'s> {
    text: &'s str,
    bytes: Cow<'s, [u8]>,
    /// The lines that have errors.
    rejected: Vec<Range<usize>>,
}

/// One token among its neighbours, which are counted from it.
#[derive(Clone, Copy)]
struct Around<'t, 's> {
    tokens: &'t [Token<'s>],
    index: usize,
}

impl<'s> Around<'_, 's> {
    fn get(self, offset: isize) -> Option<Token<'s>> {
        self.tokens.get(self.index.wrapping_add_signed(offset)).copied()
    }

    fn text(self, offset: isize) -> &'s str {
        self.get(offset).map_or("", |token| token.text)
    }

    /// From the start of one token to the end of another.
    fn range(self, first: isize, last: isize) -> Range<usize> {
        let tokens = self.get(first).zip(self.get(last));
        tokens.map_or(0..0, |(first, last)| first.start..last.range().end)
    }

    fn is_string(self, offset: isize) -> bool {
        self.get(offset).is_some_and(Token::is_string)
    }

    /// The offset of the nearest `text` that follows.
    fn next(self, text: &str) -> Option<isize> {
        (1..MAX_LIST_TOKENS).find(|&offset| self.text(offset) == text)
    }

    /// Whether the tokens from `offset` on are `texts`.
    fn reads(self, offset: isize, texts: &[&str]) -> bool {
        (offset..).zip(texts).all(|(offset, &text)| self.text(offset) == text)
    }

    /// Whether the next token is a name rather than an operator.
    fn precedes_name(self) -> bool {
        self.get(1).is_some_and(Token::is_word)
            && !matches!(self.text(1), "extends" | "as" | "in" | "of" | "instanceof" | "satisfies")
    }
}

impl Repairs<'_> {
    fn markup(&mut self, dialect: Dialect, tokens: &[Token<'_>]) {
        for token in tokens.iter().filter(|token| token.is_markup) {
            // `<this.Row />`
            if dialect == Dialect::JavaScript && token.text == "this" {
                self.write(token.start, "_");
            }
            // The grammars take every `&` in JSX for the start of an entity.
            for at in memchr::memchr_iter(b'&', token.text.as_bytes()) {
                if self.is_rejected(token.start + at..token.start + at + 1) {
                    self.write(token.start + at, "_");
                }
            }
        }
    }

    fn javascript_word(&mut self, at: Around<'_, '_>) {
        match at.text(0) {
            // `static accessor name`
            "accessor" if self.modifies_name(at) => {
                self.blank(at.range(0, 0));
            }
            // `import defer * as name from "…"`
            "defer" if at.text(-1) == "import" && at.text(1) == "*" => self.blank(at.range(0, 0)),
            // `export * from "…" with { type: "json" }`
            "with" | "assert" if at.text(-2) == "from" && at.is_string(-1) && at.text(1) == "{" => {
                self.blank(at.next("}").map_or(0..0, |end| at.range(0, end)));
            }
            // A name that is a keyword elsewhere.
            "abstract" | "accessor" | "using"
                if matches!(at.text(1), "(" | ")" | "=" | "." | "," | ";" | "?" | "}") =>
            {
                self.write(at.range(0, 0).start, "_");
            }
            "as" | "satisfies" if at.text(-1) == "let" => self.write(at.range(0, 0).start, "_"),
            _ => {}
        }
    }

    fn typescript_word(&mut self, at: Around<'_, '_>) {
        let word = at.range(0, 0);
        match (at.text(-1), at.text(0)) {
            // `<in out T>` and `abstract override name`
            ("<" | "," | "const", "in") | ("<" | ",", "out") | ("abstract", "override")
                if self.modifies_name(at) =>
            {
                self.blank(word);
            }
            ("in", "out") if matches!(at.text(-2), "<" | ",") && self.modifies_name(at) => {
                self.blank(word)
            }
            // A parameter that is named like a type, as in `(any) => void`.
            ("(", name) if TYPE_WORDS.contains(&name) && at.reads(1, &[")", "=>"]) => {
                self.write(word.start, "_");
            }
            // The label of a tuple's element, as in `[symbol: string]`.
            ("[" | ",", name)
                if TYPE_WORDS.contains(&name)
                    && (at.text(1) == ":" || at.reads(1, &["?", ":"])) =>
            {
                self.write(word.start, "_");
            }
            ("(", "{") => self.untyped_pattern(at),
            // `static readonly [key: string]: T`
            (_, "static")
                if at.reads(1, &["readonly", "["]) && at.text(4) == ":"
                    || at.text(1) == "[" && at.text(3) == ":" =>
            {
                self.blank(word);
            }
            // `static declare name`, and `global {}` inside `declare module "…" {}`
            ("static", "declare") if self.modifies_name(at) => self.blank(word),
            ("{" | ";" | "}", "global")
                if at.text(1) == "{" && self.is_one_line(at.range(0, 1)) =>
            {
                self.blank(word)
            }
            // `export { type }` and `export { type as kind }`
            ("{" | ",", "type")
                if matches!(at.text(1), "," | "}")
                    || at.text(1) == "as" && matches!(at.text(3), "," | "}") =>
            {
                self.write(word.start, "_");
            }
            (_, piece) if piece.starts_with(['`', '}']) => self.template_escapes(word),
            // `export type * from "…"`
            ("export", "type") if at.text(1) == "*" => self.blank(word),
            // `export import name = require("…")`
            ("export", "import") if at.text(3) == "require" => self.write(word.start, "const "),
            // A member whose name is a keyword.
            (_, "in" | "instanceof" | "abstract")
                if at.text(1) == ":" || (at.text(1), at.text(2)) == ("?", ":") =>
            {
                self.write(word.start, "_");
            }
            // `await using name = …` is read as an assignment, which declares nothing.
            (before, "using")
                if at.precedes_name()
                    && matches!(at.text(2), "=" | ":" | "of")
                    && self.is_one_line(at.range(0, 1)) =>
            {
                self.write(word.start, "const");
                self.blank(if before == "await" { at.range(-1, -1) } else { 0..0 });
            }
            (_, "import") if at.text(1) == "(" && at.is_string(2) => self.import_type(at),
            _ => {}
        }
    }

    /// `typeof import("…")` and `import("…").Name` become a plain name.
    fn import_type(&mut self, at: Around<'_, '_>) {
        let end = if at.reads(3, &[",", "{", "with"]) { at.next(")") } else { Some(3) };
        let Some(end) = end.filter(|&end| at.text(end) == ")") else { return };
        let is_promise =
            at.text(end + 1) != "." || matches!(at.text(end + 2), "then" | "catch" | "finally");
        if at.text(-1) == "typeof" || (at.text(-1) != "." && !is_promise) {
            self.write(at.range(0, 0).start, "_");
            self.blank(at.range(1, end));
        }
    }

    /// The pattern in the type `({ a, b }, c) => void` becomes a plain name.
    fn untyped_pattern(&mut self, at: Around<'_, '_>) {
        let is_listed = |offset| at.get(offset).is_some_and(|it| it.is_word() || it.text == ",");
        let Some(end) = (1..MAX_LIST_TOKENS).find(|&offset| !is_listed(offset)) else { return };
        let is_parenthesis = |&offset: &isize| matches!(at.text(offset), "(" | ")");
        let Some(close) = (end..end + MAX_LIST_TOKENS).find(is_parenthesis) else { return };
        // In an arrow function, `void` has an operand.
        let ends_type = matches!(at.text(close + 3), ";" | "," | ")" | "}" | ">" | "=" | "")
            || !self.is_one_line(at.range(close + 2, close + 3))
                && self.is_rejected(at.range(0, close + 2));
        if at.text(end) == "}" && at.reads(close, &[")", "=>", "void"]) && ends_type {
            self.blank(at.range(0, end));
            self.write(at.range(0, 0).start, "_");
        }
    }

    /// The grammar allows no escapes in a template that is a type.
    fn template_escapes(&mut self, piece: Range<usize>) {
        let mut bytes = piece.clone().zip(self.text[piece].bytes());
        while let Some((at, _)) = bytes.find(|&(_, byte)| byte == b'\\') {
            let is_plain = bytes.next().is_some_and(|(_, escaped)| escaped.is_ascii_graphic());
            self.write(at, if is_plain { "__" } else { "_" });
        }
    }

    /// Pairs each `<` with its `>`, if one comes before the statement or the outer bracket ends.
    fn angle_brackets(&mut self, tokens: &[Token<'_>]) {
        let mut open: Vec<usize> = Vec::new();
        let mut blanked_to = 0;
        for (index, token) in tokens.iter().enumerate() {
            let is_angle = |&mut open: &mut usize| tokens[open].text == "<";
            match token.text {
                "<" | "(" | "[" | "{" => open.push(index),
                ";" | ")" | "]" | "}" => {
                    while open.pop_if(is_angle).is_some() {}
                    open.pop_if(|_| token.text != ";");
                }
                ">" => {
                    let Some(first) = open.pop_if(is_angle).filter(|&first| first > 0) else {
                        continue;
                    };
                    let (before, opening) = (tokens[first - 1], tokens[first]);
                    let Some(after) = tokens.get(index + 1) else { continue };
                    if after.text == "(" && tokens[first + 1].text == "<" {
                        self.generic_argument(Around { tokens: &tokens[..index], index: first });
                    } else if after.text == "("
                        && open.last().is_some_and(|&it| tokens[it].text == "{")
                        && is_signature(&tokens[..first], &tokens[index + 1..])
                    {
                        self.separate_call_signature(before, opening);
                    } else if after.text.starts_with('`')
                        && before.ends_operand()
                        && before.range().end == opening.start
                        && opening.start >= blanked_to
                    {
                        // The type arguments of a tagged template.
                        blanked_to = after.start;
                        self.blank(opening.start..after.start);
                    }
                }
                _ => {}
            }
        }
    }

    /// The `<<` of `f<<T>(x: T) => T>()` is read as a shift, so the type loses its `<T>`.
    fn generic_argument(&mut self, at: Around<'_, '_>) {
        let end = (2..MAX_LIST_TOKENS).find(|&offset| at.reads(offset, &[">", "("]));
        if let Some(end) = end.filter(|_| at.range(0, 1).len() == "<<".len()) {
            self.blank(at.range(1, end));
        }
    }

    /// A member `<T>(x: T): T` on a line of its own is read as part of the member before it.
    fn separate_call_signature(&mut self, before: Token<'_>, opening: Token<'_>) {
        let gap = &self.text[before.range().end..opening.start];
        if (before.ends_operand() || before.text == ">")
            && gap.contains('\n')
            && gap.ends_with([' ', '\t'])
        {
            self.write(opening.start - 1, ";");
        }
    }

    /// A word at the end of a line is a name of its own, since a semicolon may be left out.
    fn modifies_name(&self, at: Around<'_, '_>) -> bool {
        at.precedes_name() && self.is_one_line(at.range(0, 1))
    }

    fn is_rejected(&self, range: Range<usize>) -> bool {
        self.rejected.iter().any(|line| line.start < range.end && range.start < line.end)
    }

    fn is_one_line(&self, range: Range<usize>) -> bool {
        !self.text[range].contains('\n')
    }

    fn write(&mut self, at: usize, replacement: &str) {
        self.bytes.to_mut()[at..at + replacement.len()].copy_from_slice(replacement.as_bytes());
    }

    fn blank(&mut self, range: Range<usize>) {
        for byte in self.bytes.to_mut()[range].iter_mut().filter(|byte| **byte != b'\n') {
            *byte = b' ';
        }
    }
}

/// Whether the parentheses that start `after` are a signature's, which has a type for its result.
/// A colon follows a call only in a conditional or a `case`.
fn is_signature(before: &[Token<'_>], after: &[Token<'_>]) -> bool {
    let mut depth = 0;
    let close = after.iter().take(MAX_SIGNATURE_TOKENS).position(|token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        depth == 0
    });
    let mut callee =
        before.iter().rev().skip_while(|it| it.is_word() && it.text != "case" || it.text == ".");
    close.and_then(|close| after.get(close + 1)).is_some_and(|next| next.text == ":")
        && callee.next().is_none_or(|token| !matches!(token.text, "?" | "case"))
}

#[cfg(test)]
mod tests {
    use super::super::tokenize;
    use super::{Cow, Dialect};
    use crate::extract::typescript::extract;

    fn repair(dialect: Dialect, text: &str) -> Cow<'_, [u8]> {
        super::repair(
            dialect,
            text,
            &tokenize(text, dialect).tokens,
            &[0..text.len() / 2, text.len() / 2..text.len()],
        )
    }

    #[rustfmt::skip]
    const PIECES: [&str; 48] = [
        "<", ">", "</", "/>", "(", ")", "{", "}", "[", "]", ",", ";", ":", "?", ".", "=", "*", "&",
        "/", "//", "/*", "*/", "\\", "`", "${", "'", "\"m\"", "\n", "\n ", " ", "é", "T", "in ",
        "out ", "export ", "type ", "import", "import(\n'm')", "typeof ", "abstract ", "override ",
        "accessor ", "await ", "using ", "require", "from 'm' with {", "<a>", "f<T>`",
    ];

    #[test]
    fn any_text_keeps_its_offsets_and_can_be_extracted() {
        let line_breaks =
            |text: &str| text.match_indices('\n').map(|(at, _)| at).collect::<Vec<_>>();
        let mut random = fastrand::Rng::with_seed(1);
        let texts: Vec<String> = (0..5000)
            .map(|_| {
                (0..random.usize(..40)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
            })
            .collect();
        let mut changed = 0;
        for text in &texts {
            for dialect in [Dialect::TypeScript, Dialect::Tsx, Dialect::JavaScript] {
                let repaired = String::from_utf8(repair(dialect, text).into_owned()).unwrap();
                assert_eq!(repaired.len(), text.len(), "{text:?}");
                assert_eq!(line_breaks(&repaired), line_breaks(text), "{text:?}");
                assert!(extract(dialect, text).is_ok(), "{text:?}");
                changed += usize::from(repaired != *text);
            }
        }
        assert!(changed > 500, "only {changed} texts were repaired");
    }

    #[test]
    fn lookalikes_are_left_alone() {
        for text in [
            "for (const key in out) f(a, out, b < out in c)",
            "'<in T>'; /<in T>/; `<in T>${a & b}` // <in T>",
            "const a = accessor + using\nnext = await import('m'); import('m').then(f)",
            "const f = <T,>(a: A & B) => <a b={c && d}>it's {e & f}</a>",
            "run(({ a }) => void a(), b satisfies (C)); import { type D, type E as F } from 'm'",
            "type F = <T>(a: A & B) => C & D",
            "a << b >> (c); type R = ReturnType<<T>(x: T) => T>; run(({ a }, b: () => void) => a)",
        ] {
            assert_eq!(&*repair(Dialect::Tsx, text), text.as_bytes(), "{text}");
        }
    }
}
