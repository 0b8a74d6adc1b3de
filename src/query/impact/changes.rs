//! Which symbols differ between two versions of a file.
//!
//! Each line belongs to the innermost symbol around it, and a symbol has changed when its own lines
//! have. Moving a function, or editing a method, therefore changes nothing around it.

use std::collections::{BTreeMap, BTreeSet};

use crate::extract::{FileFacts, SymbolId};
use crate::index::facts_of;

pub(super) struct Changes {
    /// The ids of what was added, edited or deleted. The file's stands for its top-level code.
    pub ids: BTreeSet<String>,
    /// The words of the top-level lines that differ, among which are any names imported anew.
    pub top_level_words: BTreeSet<String>,
}

/// `None` is a file that does not exist.
pub(super) fn between(path: &str, old: Option<&str>, new: Option<&str>) -> Changes {
    let [old, new] = [old, new].map(|text| text.map(|t| own_lines(path, t)).unwrap_or_default());
    let ids = old.keys().chain(new.keys()).filter(|&id| old.get(id) != new.get(id));

    let file = format!("file:{path}");
    let [old_top, new_top]: [BTreeSet<&str>; 2] = [&old, &new]
        .map(|lines| lines.get(&file).into_iter().flatten().map(String::as_str).collect());
    let words = (old_top.symmetric_difference(&new_top))
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$'));
    Changes { ids: ids.cloned().collect(), top_level_words: words.map(str::to_owned).collect() }
}

/// The lines that have code, by the id of their innermost symbol.
fn own_lines(path: &str, text: &str) -> BTreeMap<String, Vec<String>> {
    let facts = facts_of(path, text).map_or_else(|_| FileFacts::plain(text), |(_, facts)| facts);
    let code = without_comments(text, &facts);
    let lines: Vec<_> = code.lines().map(str::trim_end).collect();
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
            own[symbol.index()]
                .extend(lines.get(first - 1).filter(|it| !it.is_empty()).map(|&it| it.to_owned()));
        }
    }
    for (&line, owner) in lines.iter().zip(&owners[1..]).filter(|(line, _)| !line.trim().is_empty())
    {
        own[owner.index()].push(line.to_owned());
    }
    let symbols = facts.symbols[1..].iter();
    let ids =
        symbols.map(|symbol| format!("symbol:{path}#{}{}", symbol.qualified_name, symbol.suffix));
    [format!("file:{path}")].into_iter().chain(ids).zip(own).collect()
}

/// With every line where it was. The comments that tools obey stay, and so do all of a broken file's.
fn without_comments(text: &str, facts: &FileFacts) -> String {
    const DIRECTIVES: [&str; 7] =
        ["//go:", "// +build", "#!", "coding", "-environment", "@jsx", "```"];
    let (mut code, mut end) = (String::with_capacity(text.len()), 0);
    for comment in facts.comments.iter().filter(|_| facts.syntax_errors.is_empty()) {
        let Some((before, words)) = text.get(end..comment.start).zip(text.get(comment.clone()))
        else {
            continue;
        };
        if !DIRECTIVES.iter().any(|directive| words.contains(directive)) {
            code += before;
            code.extend(words.matches('\n'));
            end = comment.end;
        }
    }
    code + &text[end..]
}
