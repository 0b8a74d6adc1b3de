//! Which symbols differ between two versions of a file.
//!
//! Each line belongs to the innermost symbol around it, and a symbol has changed when its own lines
//! have. Moving a function, or editing a method, therefore changes nothing around it.

use std::collections::{BTreeMap, BTreeSet};

use crate::extract::{FileFacts, Symbol, SymbolId, SymbolKind};
use crate::index::facts_of;

pub(super) struct Changes {
    /// The ids of what was added, edited or deleted. The file's stands for its top-level code.
    pub ids: BTreeSet<String>,
    /// Those of them that may have lost users, along with a decorator or an `export`.
    pub redeclared: BTreeSet<String>,
    /// The words of the top-level lines that differ, among which are any names imported anew.
    pub top_level_words: BTreeSet<String>,
}

/// What one version of a file has of one symbol.
#[derive(PartialEq)]
struct Code {
    lines: Vec<String>,
    decorators: Vec<String>,
    is_exported: bool,
}

#[derive(Default)]
struct Version {
    by_id: BTreeMap<String, Code>,
    /// The ids of the symbols whose order means something, as that of fields and routes does.
    sequence: Vec<String>,
}

/// `None` is a file that does not exist.
pub(super) fn between(path: &str, old: Option<&str>, new: Option<&str>) -> Changes {
    let [old, new] = [old, new].map(|text| text.map(|t| Version::of(path, t)).unwrap_or_default());
    let moved = (old.sequence_in(&new).zip(new.sequence_in(&old)))
        .filter_map(|(before, after)| (before != after).then_some(before));
    let all = old.by_id.keys().chain(new.by_id.keys());
    let edited = all.filter(|&id| old.by_id.get(id) != new.by_id.get(id));
    let ids = BTreeSet::from_iter(edited.chain(moved).cloned());
    let is_redeclared = |id: &&String| {
        old.by_id.get(*id).zip(new.by_id.get(*id)).is_some_and(|(old, new)| {
            old.is_exported && !new.is_exported
                || old.decorators.iter().any(|it| !new.decorators.contains(it))
        })
    };
    let redeclared = ids.iter().filter(is_redeclared).cloned().collect();

    let file = format!("file:{path}");
    let [old_top, new_top]: [BTreeSet<&String>; 2] =
        [&old, &new].map(|it| it.by_id.get(&file).into_iter().flat_map(|it| &it.lines).collect());
    let words = (old_top.symmetric_difference(&new_top))
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$'));
    Changes { ids, redeclared, top_level_words: words.map(str::to_owned).collect() }
}

impl Version {
    fn of(path: &str, text: &str) -> Self {
        let facts = facts_of(path, text).map_or_else(|_| FileFacts::plain(text), |(_, it)| it);
        let (mut version, mut repeated) = (Self::default(), (0, String::new()));
        for (position, (symbol, mut lines)) in
            facts.symbols.iter().zip(own_lines(text, &facts)).enumerate()
        {
            let id = match position {
                0 => format!("file:{path}"),
                _ => format!("symbol:{path}#{}{}", symbol.qualified_name, symbol.suffix),
            };
            // A constant with no value counts on from the last that has one, as after Go's `iota`.
            if symbol.kind == SymbolKind::Const {
                match lines.iter().find(|line| line.contains('=')) {
                    Some(valued) => repeated = (position, valued.clone()),
                    None => lines.push(format!("{} after {}", position - repeated.0, repeated.1)),
                }
            }
            version.sequence.extend(has_place_in_order(symbol).then(|| id.clone()));
            let (decorators, is_exported) = (symbol.decorators.clone(), symbol.exported);
            version.by_id.insert(id, Code { lines, decorators, is_exported });
        }
        version
    }

    /// Its sequence, without what that of `other` lacks.
    fn sequence_in<'v>(&'v self, other: &'v Self) -> impl Iterator<Item = &'v String> {
        let shared = BTreeSet::from_iter(&other.sequence);
        self.sequence.iter().filter(move |id| shared.contains(id))
    }
}

fn has_place_in_order(symbol: &Symbol) -> bool {
    use SymbolKind::{Const, Property, Test, Variable};
    matches!(symbol.kind, Const | Property | Variable)
        || symbol.kind != Test && !symbol.decorators.is_empty()
}

/// By symbol, the lines that have code and lie in no symbol further in.
fn own_lines(text: &str, facts: &FileFacts) -> Vec<Vec<String>> {
    let code = without_comments(text, facts);
    let lines: Vec<_> = code.lines().collect();
    let mut owners = vec![SymbolId::FILE; lines.len() + 2];
    for (symbol, extent) in &facts.extents {
        let extent = *extent.start() as usize..=*extent.end() as usize;
        owners.get_mut(extent).unwrap_or_default().fill(*symbol);
    }

    let mut own = vec![Vec::new(); facts.symbols.len()];
    // Symbols that start on one line, as in `class A { b() {} }`, all change with it.
    for (symbol, extent) in &facts.extents {
        let first = *extent.start() as usize;
        if owners.get(first) != Some(symbol) {
            own[symbol.index()].extend(lines.get(first - 1).copied().and_then(trimmed));
        }
    }
    let mut quoting = None;
    for (&line, &owner) in lines.iter().zip(&owners[1..]) {
        // Inside a string of several lines, blanks are content.
        let quotes = line.matches(['"', '`']).count() + line.matches("'''").count();
        quoting = ((quoting == Some(owner)) != (quotes % 2 == 1)).then_some(owner);
        own[owner.index()].extend(quoting.map(|_| line.to_owned()).or_else(|| trimmed(line)));
    }
    own
}

fn trimmed(line: &str) -> Option<String> {
    Some(line.trim_end()).filter(|it| !it.is_empty()).map(str::to_owned)
}

/// With every line where it was. The comments that tools obey stay, with those that go on from them,
/// and so do all of a broken file's.
fn without_comments(text: &str, facts: &FileFacts) -> String {
    const DIRECTIVES: [&str; 6] = ["//go:", "// +build", "#!", "coding", "-environment", "@jsx"];
    const EXAMPLES: [&str; 3] = ["```", "// Output:", "// Unordered output:"];
    let (mut code, mut end, mut example_end) = (String::with_capacity(text.len()), 0, None);
    for comment in facts.comments.iter().filter(|_| facts.syntax_errors.is_empty()) {
        let Some((before, words)) = text.get(end..comment.start).zip(text.get(comment.clone()))
        else {
            continue;
        };
        let has = |marks: &[&str]| marks.iter().any(|mark| words.contains(mark));
        let gap = example_end.and_then(|end| text.get(end..comment.start));
        let is_example = has(&EXAMPLES) || gap.is_some_and(|gap| gap.trim().is_empty());
        example_end = is_example.then_some(comment.end);
        if !is_example && !has(&DIRECTIVES) {
            code += before;
            code.extend(words.matches('\n'));
            end = comment.end;
        }
    }
    code + &text[end..]
}
