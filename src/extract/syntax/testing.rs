//! Random code, on which parsing in pieces must give the tree that parsing the whole does.

use std::fmt::Debug;

use super::{Kind, Node, Tree};

/// In a pattern, `%` stands for an expression, `^` for a type, `$` for an indented block of
/// statements, and `~` for the indentation.
pub(in crate::extract) struct Patterns {
    pub statements: &'static [&'static str],
    pub expressions: &'static [&'static str],
    pub types: &'static [&'static str],
}

impl Patterns {
    pub(in crate::extract) fn texts(&self, count: usize) -> Vec<String> {
        let mut random = fastrand::Rng::with_seed(1);
        (0..count).map(|_| self.block("", 3, &mut random)).collect()
    }

    fn block(&self, indent: &str, depth: usize, random: &mut fastrand::Rng) -> String {
        let line = |_| format!("{indent}{}\n", self.one_of(self.statements, indent, depth, random));
        (0..2).map(line).collect()
    }

    fn one_of(
        &self,
        patterns: &[&str],
        indent: &str,
        depth: usize,
        random: &mut fastrand::Rng,
    ) -> String {
        let fitting = patterns.iter().filter(|it| depth > 0 || !it.contains(['%', '^', '$']));
        let pattern = random.choice(Vec::from_iter(fitting)).unwrap();
        let fill = |character| match character {
            '%' => self.one_of(self.expressions, indent, depth - 1, random),
            '^' => self.one_of(self.types, indent, depth - 1, random),
            '$' => format!("\n{}", self.block(&format!("{indent}  "), depth - 1, random)),
            '~' => indent.to_owned(),
            other => other.to_string(),
        };
        pattern.chars().map(fill).collect()
    }
}

pub(in crate::extract) fn assert_same<K: Kind + Debug>(
    assembled: Option<Tree<'_, K>>,
    whole: &Tree<'_, K>,
) {
    let text = whole.text;
    assert!(!whole.has_errors(), "not valid:\n{text}");
    let assembled = assembled.unwrap_or_else(|| panic!("refused:\n{text}"));
    let facets = |node: Node<'_, K>| {
        let slot = node.slot();
        (slot.kind, slot.field, slot.is_named, node.range(), slot.parent, slot.after)
    };
    for (node, expected) in assembled.nodes().zip(whole.nodes()).skip(1) {
        assert_eq!(facets(node), facets(expected), "{text}");
    }
    assert_eq!(assembled.nodes().len(), whole.nodes().len(), "{text}");
}

/// Like [`assert_same`], for real code. A shape has no escapes inside its strings, and no comment
/// for the node before it to take in, and the body of its `match` starts at the colon. No extractor
/// reads any of those.
pub(in crate::extract) fn assert_alike<K: Kind + Debug>(
    assembled: &Tree<'_, K>,
    whole: &Tree<'_, K>,
) {
    let facets = |tree: &Tree<'_, K>| {
        let known = tree.nodes().skip(1).filter(|node| node.slot().kind != K::OTHER);
        Vec::from_iter(known.map(|node| {
            let comment = whole.comments.binary_search_by_key(&node.end(), |it| it.end);
            let end = comment.map_or(node.end(), |position| whole.comments[position].start);
            let (slot, end) = (node.slot(), whole.text[..end].trim_end().len());
            (
                slot.kind,
                slot.field,
                node.end() - node.text().trim_start_matches(':').trim_start().len(),
                end,
                node.parent().slot().kind,
            )
        }))
    };
    let (assembled, expected) = (facets(assembled), facets(whole));
    let difference = assembled.iter().zip(&expected).find(|(node, expected)| node != expected);
    assert_eq!((difference, assembled.len()), (None, expected.len()), "{}", whole.text);
}

/// The texts of the files with one of `extensions`, below the folder that `CAIRN_BENCH_CORPUS` names.
pub(in crate::extract) fn corpus(extensions: &[&str]) -> Vec<String> {
    let folder = std::env::var("CAIRN_BENCH_CORPUS").expect("CAIRN_BENCH_CORPUS names a folder");
    let files = ignore::WalkBuilder::new(folder).standard_filters(false).build().flatten();
    let wanted = files.filter(|file| {
        file.path().extension().is_some_and(|it| extensions.iter().any(|own| it == *own))
    });
    wanted
        .filter_map(|file| Some(crate::text::decode(&std::fs::read(file.path()).ok()?).text))
        .collect()
}
