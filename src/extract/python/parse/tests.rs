//! Parsing in pieces must give the tree that parsing the whole does.

use super::assemble::assemble;
use super::parse_whole;
use crate::extract::python::kind::{Kind, Node};
use crate::extract::syntax::Tree;

/// `%` stands for an expression, `$` for a block, and `~` for the indentation.
#[rustfmt::skip]
const EXPRESSIONS: [&str; 22] = [
    "a", "é", "12", "1.5e-3", "None", "''", "rb'#'", "'a' \"b\"", "f'{a.b}'", "'''\n'''.x", "a.type",
    "type(%).b", "f()", "a.b(%, k=%)", "a.b[%]", "(%)", "[%,\n~%, # c\n~]", "{%: %}",
    "f(% for b in (%))", "(lambda b=%: %)", "(% if a else %)", "(%) + \\\n (%)",
];
#[rustfmt::skip]
const STATEMENTS: [&str; 16] = [
    "%", "a.b = %", "a, b = %; del a.b", "a: b.C[int] = %", "return %", "import a.b as c",
    "from .a.b import (c,\n~d)", "if a: pass", "# c\n~a",
    "if %:$~elif %:$~else:$", "for a.b in %:$", "try:$~except a.B as b:$~finally:$",
    "with a.b(%) as c:$", "@a.b(%)\n~async def f(a, b: c.D = %) -> a.B:$", "class A(b.C):$",
    "while a:  # c$",
];

fn fill(pattern: &str, indent: &str, budget: usize, random: &mut fastrand::Rng) -> String {
    let mut text = String::new();
    for character in pattern.chars() {
        match character {
            '%' => {
                let choice = random.usize(..if budget == 0 { 11 } else { EXPRESSIONS.len() });
                text += &fill(EXPRESSIONS[choice], indent, budget.saturating_sub(1), random);
            }
            '$' => text += &format!("\n{}", block(&format!("{indent}  "), budget - 1, random)),
            '~' => text += indent,
            other => text.push(other),
        }
    }
    text
}

fn block(indent: &str, budget: usize, random: &mut fastrand::Rng) -> String {
    let statement = |_| {
        let choice = random.usize(..if budget == 0 { 9 } else { STATEMENTS.len() });
        format!("{indent}{}\n", fill(STATEMENTS[choice], indent, budget, random))
    };
    (0..2).map(statement).collect()
}

#[test]
fn pieces_give_the_tree_of_the_whole() {
    let outline = |tree: &Tree<'_, Kind>| Vec::from_iter(tree.nodes().skip(1).map(Node::describe));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let text = block("", 3, &mut random);
        let assembled = assemble(&text).unwrap_or_else(|| panic!("refused:\n{text}"));
        let whole = parse_whole(&text).unwrap();
        assert!(!whole.has_errors(), "{text}");
        let (assembled, whole) = (outline(&assembled), outline(&whole));
        assembled
            .iter()
            .zip(&whole)
            .for_each(|(node, expected)| assert_eq!(node, expected, "{text}"));
        assert_eq!(assembled.len(), whole.len(), "{text}");
    }
}

#[test]
fn cases_stay_with_their_match() {
    let text = "match a.b:\n  case c.D(e):\n    f(e)\n  case 'g': pass\nmatch = 1\n";
    let kinds = |tree: Tree<'_, Kind>| Vec::from_iter(tree.nodes().map(Node::kind));
    assert_eq!(kinds(assemble(text).unwrap()), kinds(parse_whole(text).unwrap()));
}

#[test]
fn what_is_not_valid_is_left_to_the_whole_parse() {
    #[rustfmt::skip]
    let texts = [
        "f(a\n", "f(a]\n", "a = 'b\n", "a\n  b\n", "if a:\nb\n", "if a:\n    b\n  c\n", "a:\n  b\n",
        "a\nelse:\n  b\n", "@a\nb\n", "f() = 1\n", "f(a.b=1)\n", "f(a b)\n", "\\\n",
    ];
    for text in texts {
        assert!(assemble(text).is_none(), "{text:?}");
    }
}
