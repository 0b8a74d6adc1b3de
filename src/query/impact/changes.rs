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
    let [old_top, new_top]: [BTreeSet<&str>; 2] =
        [&old, &new].map(|lines| lines.get(&file).into_iter().flatten().copied().collect());
    let words = (old_top.symmetric_difference(&new_top))
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$'));
    Changes { ids: ids.cloned().collect(), top_level_words: words.map(str::to_owned).collect() }
}

/// The lines that are not blank, by the id of their innermost symbol.
fn own_lines<'t>(path: &str, text: &'t str) -> BTreeMap<String, Vec<&'t str>> {
    let facts = facts_of(path, text).map_or_else(|_| FileFacts::plain(text), |(_, facts)| facts);
    let lines: Vec<_> = text.lines().collect();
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
            own[symbol.index()].extend(lines.get(first - 1));
        }
    }
    for (&line, owner) in lines.iter().zip(&owners[1..]).filter(|(line, _)| !line.trim().is_empty())
    {
        own[owner.index()].push(line);
    }
    let symbols = facts.symbols[1..].iter();
    let ids =
        symbols.map(|symbol| format!("symbol:{path}#{}{}", symbol.qualified_name, symbol.suffix));
    [format!("file:{path}")].into_iter().chain(ids).zip(own).collect()
}
