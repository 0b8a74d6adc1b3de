use super::assemble::assemble;
use super::parse_whole;
use crate::extract::python::kind::{Kind, Node};
use crate::extract::syntax::Tree;
use crate::extract::syntax::testing::{Patterns, assert_alike, assert_same, corpus};

#[rustfmt::skip]
const PATTERNS: Patterns = Patterns {
    statements: &[
        "%", "a.b = %", "a, b = %; del a.b", "a: ^ = %", "return %", "import a.b as c",
        "from .a.b import (c,\n~d)", "if a: pass", "# c\n~a", "while a:  # c$",
        "if %:$~elif %:$~else:$", "for a.b in %:$", "try:$~except a.B as b:$~finally:$",
        "with a.b(%) as c:$", "@a.b(%)\n~async def f(a, b: ^ = %) -> ^:$", "class A(b.C):$",
    ],
    expressions: &[
        "a", "é", "12", "1.5e-3", "None", "''", "rb'#'", "'a' \"b\"", "f'{a.b}'", "'''\n'''.x", "a.type",
        "type(%).b", "f()", "a.b(%, k=%)", "a.b[%]", "(%)", "[%,\n~%, # c\n~]", "{%: %}",
        "f(% for b in (%))", "(lambda b=%: %)", "(% if a else %)", "(%) + \\\n (%)",
        "(f()or(%))", "('a'if(%)else'b')", "(not'a')",
    ],
    types: &["A", "a.B", "'A'", "A[^]", "a.B[^, int]"],
};

#[test]
fn pieces_give_the_tree_of_the_whole() {
    for text in PATTERNS.texts(300) {
        assert_same(assemble(&text), &parse_whole(&text).unwrap());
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
        "a\nelse:\n  b\n", "@a\nb\n", "f() = 1\n", "f(a.b=1)\n", "f(a b)\n", "def f(a.b): pass\n",
        "def f(*a.b: c): pass\n", "lambda 'a': b\n", "global a.b\n", "for f() in a: pass\n", "(f(), a) = b\n",
        "\\\n",
    ];
    for text in texts {
        assert!(assemble(text).is_none(), "{text:?}");
    }
}

#[test]
#[ignore = "a benchmark, which needs a corpus"]
fn shapes_agree_on_a_corpus() {
    let texts = corpus(&["py", "pyi"]);
    let shaped = Vec::from_iter(texts.iter().filter_map(|text| Some((text, assemble(text)?))));
    println!("{} of {} Python files are shaped", shaped.len(), texts.len());
    for (text, tree) in shaped {
        assert_alike(&tree, &parse_whole(text).unwrap());
    }
}
