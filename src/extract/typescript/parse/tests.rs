use super::assemble::assemble;
use super::{Dialect, Tree, parse, parse_whole, tokenize};
use crate::extract::syntax::testing::{Patterns, assert_alike, assert_same, corpus};

#[rustfmt::skip]
const PATTERNS: Patterns = Patterns {
    statements: &[
        "a;", "import { a, b as c } from 'm';", "export { a, b as c };", "enum E { A = 1, B }",
        "// c\n~let a = %;", "const { a, b = % }: ^ = %;", "return (%)\n~b;", "type A<B, C = ^> = ^;",
        "if (a < b + (%)) {$~} else {$~}", "for (const a of %) {$~}", "for (let i=0;i<a;i++) {$~}",
        "try {$~} catch (e: any) {$~}", "switch (a.b) { case 1: f(%); }", "namespace N {$~}",
        "function f<A, B>(a: ^, b = %): ^ {$~}", "interface I<A, B> { a: ^; b(c: ^): ^ }",
        "class A extends B<^, C> { @a(%, b) get c(): ^ {$~} }",
    ],
    expressions: &[
        "a", "é", "12", "1.e3", "null", "'a // b'", "/[(]\\/*/", "this.#a", "f(%, %)", "[%, /* c */ %]",
        "a.catch(%, b)", "({ a: %, b() {$~} })", "(async (a: ^, b?): A<^> => {$~})", "f<^, A>(%, b)",
        "(% as ^)", "(a ? (%) : b)", "new A(\n%,\nb,\n)",
    ],
    types: &[
        "A", "string", "a.B", "'a'", "A<^, ^>", "(^ | B)[]", "{ a: ^; b?: B }", "((a: ^, b) => ^)", "[^, B]",
    ],
};

fn in_pieces(dialect: Dialect, text: &str) -> Option<Tree<'_>> {
    assemble(dialect, text, text.as_bytes(), tokenize(text, dialect))
}

fn check(dialect: Dialect, text: &str) {
    assert_same(in_pieces(dialect, text), &parse_whole(dialect, text, text.as_bytes()).unwrap());
}

#[test]
fn pieces_give_the_tree_of_the_whole() {
    for text in PATTERNS.texts(300) {
        check(Dialect::TypeScript, &text);
        check(Dialect::Tsx, &text);
    }
}

#[test]
fn markup_and_templates_are_not_code() {
    let text = "f(<A b={{ c: g(d, e) }}>it's // (x, y) {h(i, j)}</A>, `{a, b} ${k(l, m)} // n`);";
    check(Dialect::JavaScript, text);
    check(Dialect::Tsx, text);
}

#[test]
fn what_is_not_valid_is_left_to_the_whole_parse() {
    for text in
        ["f(a, b", "f(a b c)", "f(a, b]", "a = { b: ; }", "a = 'b\n", "a /* b", "a<b+1>(c, d)"]
    {
        assert!(in_pieces(Dialect::TypeScript, text).is_none(), "{text:?}");
    }
}

#[test]
fn a_wrong_guess_at_a_tag_or_a_regular_expression_drops_no_code() {
    for text in [
        "a = <p>(see http://b) {f()}\n</p>",
        "a++ / g('/') + f('b')",
        "if (a) /[//]/.test(f())",
        "// a\u{2028}f()",
    ] {
        let tree = parse(Dialect::JavaScript, text).unwrap();
        assert!(tree.nodes().any(|node| node.text() == "f"), "{text:?}");
    }
}

#[test]
#[ignore = "a benchmark, which needs a corpus"]
fn shapes_agree_on_a_corpus() {
    let dialects =
        [("ts", Dialect::TypeScript), ("tsx", Dialect::Tsx), ("js", Dialect::JavaScript)];
    for (extension, dialect) in dialects {
        let texts = corpus(&[extension]);
        let shaped = Vec::from_iter(texts.iter().filter_map(|text| in_pieces(dialect, text)));
        println!("{} of {} .{extension} files are shaped", shaped.len(), texts.len());
        for tree in shaped {
            assert_alike(&tree, &parse_whole(dialect, tree.text, tree.text.as_bytes()).unwrap());
        }
    }
}
