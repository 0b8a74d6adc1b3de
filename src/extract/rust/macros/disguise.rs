//! Finds macro invocations, and the edits that make each read as ordinary code.

use std::ops::Range;

use super::tokens::{Token, is_word, tokens};

/// Macros whose arguments are not run where they stand.
const QUOTING: [&str; 7] =
    ["cfg", "parse_quote", "quote", "quote_spanned", "stringify", "macro_rules", "Token"];
const ITEM_STARTS: [&str; 12] = [
    "#",
    "enum",
    "extern",
    "fn",
    "impl",
    "macro_rules",
    "mod",
    "pub",
    "static",
    "struct",
    "trait",
    "use",
];
/// These may start an expression as well.
const ITEM_MODIFIERS: [&str; 4] = ["async", "const", "type", "unsafe"];

/// An offset, and what replaces as many bytes there.
type Edit = (usize, &'static str);

pub(super) struct Disguise {
    pub range: Range<usize>,
    /// What takes the place of the closing delimiter.
    closing: &'static str,
    pub edits: Vec<Edit>,
}

/// Whether the second argument of this macro is a pattern.
pub(in crate::extract::rust) fn takes_pattern(name: &str) -> bool {
    matches!(name, "matches" | "assert_matches" | "debug_assert_matches")
}

/// Whether this macro's body is made of `pattern = future => handler`.
pub(in crate::extract::rust) fn has_arms(name: &str) -> bool {
    matches!(name, "select" | "select_biased")
}

pub(super) fn find(text: &str) -> Vec<Disguise> {
    let tokens: Vec<_> = tokens(text).collect();
    let mut finder = Finder {
        text,
        tokens: &tokens,
        group: Group::of(Content::Items),
        outer: Vec::new(),
        found: Vec::new(),
        pattern_edits: Vec::new(),
    };
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => finder.open(index),
            ")" | "]" | "}" => finder.close(*token),
            _ => finder.pass(index),
        }
    }
    finder.found
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Items,
    Code,
    /// The first argument of `matches!`.
    Scrutinee,
    /// Its second argument, which is disguised as an expression.
    Pattern,
    /// `{ "key": value }`, as in `json!`, which is disguised as an array.
    Pairs,
    /// The `if #[cfg(…)] { … } else { … }` of `cfg_if!`, of which only the items are kept.
    Branches,
    /// The body of `select!`, whose futures and handlers are disguised as arguments.
    Arms,
    Tokens,
}

/// What stands between two delimiters.
struct Group {
    content: Content,
    /// What a brace would open, once the current statement has shown that.
    next: Option<Content>,
    disguise: Option<Disguise>,
}

impl Group {
    fn of(content: Content) -> Self {
        Self { content, next: None, disguise: None }
    }

    fn disguised(content: Content, start: usize, edits: Vec<Edit>, closing: &'static str) -> Self {
        let disguise = Disguise { range: start..start, closing, edits };
        Self { disguise: Some(disguise), ..Self::of(content) }
    }
}

struct Finder<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
    group: Group,
    outer: Vec<Group>,
    found: Vec<Disguise>,
    /// For the `matches!` that is being read, whose pattern may have groups of its own.
    pattern_edits: Vec<Edit>,
}

impl<'a> Finder<'a> {
    fn near(&self, index: usize, distance: isize) -> Token<'a> {
        let token = index.checked_add_signed(distance).and_then(|index| self.tokens.get(index));
        token.copied().unwrap_or_default()
    }

    fn open(&mut self, index: usize) {
        let [third, name, bang, opening] = [-3, -2, -1, 0].map(|it| self.near(index, it));
        let is_attribute = bang.text == "#" || [name.text, bang.text] == ["#", "!"];
        let is_macro = bang.text == "!"
            && name.text.starts_with(is_word)
            && name.start + name.text.len() == bang.start;
        let [key, colon] = [1, 2].map(|it| self.near(index, it));
        let has_pairs = opening.text == "{" && key.text.starts_with('"') && colon.text == ":";
        let replaced = |content, by, closing| {
            Group::disguised(content, opening.start, vec![(opening.start, by)], closing)
        };
        let group = match self.group.content {
            Content::Tokens => Group::of(Content::Tokens),
            _ if is_attribute || third.text == "macro_rules" => Group::of(Content::Tokens),
            _ if is_macro => self.invocation(index).unwrap_or(Group::of(Content::Tokens)),
            Content::Pattern => Group::of(Content::Pattern),
            Content::Branches => replaced(Content::Items, " ", " "),
            _ if has_pairs => replaced(Content::Pairs, "[", "]"),
            _ if opening.text == "{" => Group::of(self.group.next.take().unwrap_or(Content::Code)),
            _ => Group::of(Content::Code),
        };
        self.outer.push(std::mem::replace(&mut self.group, group));
    }

    fn invocation(&self, index: usize) -> Option<Group> {
        let [name, bang, opening, first] = [-2, -1, 0, 1].map(|it| self.near(index, it));
        let has_items = ITEM_STARTS.contains(&first.text);
        let (content, edits, closing) = if QUOTING.contains(&name.text) {
            return None;
        } else if self.group.content == Content::Items && self.group.next.is_none() {
            // An empty pair of braces takes the place of the opening delimiter and of one blank.
            let is_blank = |at| self.text.as_bytes().get(at).is_some_and(u8::is_ascii_whitespace);
            let blank = [opening.start + 1, opening.start - 1].into_iter().find(|&at| is_blank(at));
            let content = match first.text {
                "if" => Content::Branches,
                word if has_items || ITEM_MODIFIERS.contains(&word) => Content::Items,
                _ => return None,
            };
            (content, vec![(blank?.min(opening.start), "{}")], " ")
        } else if has_arms(name.text) {
            (Content::Arms, vec![(bang.start, " "), (opening.start, "(")], ")")
        } else if opening.text == "{" || has_items {
            return None;
        } else {
            let content = if takes_pattern(name.text) { Content::Scrutinee } else { Content::Code };
            (content, vec![(bang.start, " "), (opening.start, "(")], ")")
        };
        Some(Group::disguised(content, name.start, edits, closing))
    }

    fn close(&mut self, closing: Token<'a>) {
        let Some(outer) = self.outer.pop() else { return };
        if let Some(mut disguise) = std::mem::replace(&mut self.group, outer).disguise {
            disguise.range.end = closing.start + 1;
            disguise.edits.push((closing.start, disguise.closing));
            disguise.edits.append(&mut self.pattern_edits);
            self.found.push(disguise);
        }
    }

    fn pass(&mut self, index: usize) {
        let [previous, token, next, after] = [-1, 0, 1, 2].map(|it| self.near(index, it));
        let group = &mut self.group;
        // After a handler in braces, the comma is optional.
        if let (Content::Arms, Some(disguise)) = (group.content, &mut group.disguise)
            && previous.text == "}"
            && self.text[previous.start + 1..].starts_with('\n')
            && token.text.starts_with(is_word)
        {
            disguise.edits.push((previous.start + 1, ","));
        }
        match token.text {
            ";" => group.next = None,
            "fn" => group.next = Some(Content::Code),
            "=" | "let" => _ = group.next.get_or_insert(Content::Code),
            "extern" | "impl" | "mod" | "trait" => _ = group.next.get_or_insert(Content::Items),
            _ => {}
        }
        if group.content == Content::Pattern {
            let replacement = match token.text {
                "ref" | "mut" => Some("   "),
                "@" => Some("|"),
                "." if next.text == "." && after.text == "}" => Some("  "),
                _ => None,
            };
            self.pattern_edits.extend(replacement.map(|replacement| (token.start, replacement)));
        }
        let Some(Disguise { edits, .. }) = &mut group.disguise else { return };
        match (group.content, token.text) {
            (Content::Items, _) => {}
            (Content::Branches, "if") => edits.push((token.start, "  ")),
            (Content::Branches, "else") => edits.push((token.start, "    ")),
            (Content::Pairs, ":") if previous.text != ":" && next.text != ":" => {
                edits.push((token.start, ","));
            }
            (Content::Scrutinee, ",") => group.content = Content::Pattern,
            (Content::Pattern, "if") => {
                group.content = Content::Code;
                edits.push((token.start, ", "));
            }
            (Content::Arms, "if") if previous.text == "," => edits.push((token.start, "  ")),
            (Content::Arms, "else") if next.text == "=" => edits.push((token.start, "true")),
            (Content::Arms, "mut") if previous.text != "&" => edits.push((token.start, "   ")),
            // As in `info!(target: "name", …)`.
            (Content::Code, "target" | "parent")
                if previous.text == "(" && next.text == ":" && after.text != ":" =>
            {
                edits.extend([(token.start, "      "), (next.start, " ")]);
            }
            (_, ";") => edits.push((token.start, ",")),
            // As in the pairs of a map, and in the fields of `tracing`.
            (_, "=") if next.text == ">" => edits.push((token.start, ", ")),
            (_, "?" | "%") if matches!(previous.text, "(" | "," | "=") => {
                edits.push((token.start, " "));
            }
            _ => {}
        }
    }
}
