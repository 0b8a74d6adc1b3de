use insta::assert_snapshot;

use super::{column, shop};
use crate::fixture::Fixture;

#[test]
fn json_gives_the_site_and_the_other_end() {
    let shop = shop();
    for (command, target, path, line, other) in [
        ("callers", "addTax", "src/cart.ts", 14, "symbol:src/cart.ts#Cart.total"),
        ("callees", "addTax", "src/money.ts", 3, "symbol:src/money.ts#round"),
        ("refs", "round", "src/money.ts", 3, "symbol:src/money.ts#addTax"),
    ] {
        let site = &shop.json(&[command, target])["results"][0];
        assert_eq!((&site["path"], &site["line"]), (&path.into(), &line.into()));
        assert_eq!(site["nodeId"], other);
    }
}

#[test]
fn calls_through_a_chain_of_aliases_are_marked() {
    let project = Fixture::new(
        "
--- a.ts
export function send() {}
export const post = send;
export const mail = post;
--- b.ts
import { mail, send } from './a';
mail();
send();
",
    );
    assert_snapshot!(project.run(&["callers", "send"]), @r"
    2 calls to a.ts#send
    b.ts:3: send();
    b.ts:2 [through mail]: mail();
    ");
}

#[test]
fn a_base_method_stands_for_its_overrides_unless_it_is_named_outright() {
    let project = Fixture::new(
        "
--- a.py
class Base:
    def __init__(self): ...
    def save(self): ...
    def close(self):
        self.save()
class Middle(Base): ...
class Leaf(Middle):
    def __init__(self): ...
    def save(self):
        super().save()
Base()
Leaf()
",
    );
    let answers = ["Leaf.save", "Leaf.__init__"].map(|target| project.run(&["callers", target]));
    assert_snapshot!(answers.concat(), @r"
    1 call to a.py#Leaf.save
    a.py:5 Base.close [through Base.save]: self.save()
    1 call to a.py#Leaf.__init__
    a.py:12 [through Leaf]: Leaf()
    ");
}

#[test]
fn a_private_member_overrides_nothing() {
    let project = Fixture::new(
        "
--- a.py
class Base:
    def __step(self): ...
    def run(self): self.__step()
class Leaf(Base):
    def __step(self): ...
--- a.js
class Base { #step() {} run() { this.#step(); } }
class Leaf extends Base { #step() {} }
",
    );
    for target in ["a.py#Leaf.__step", "a.js#Leaf.#step"] {
        assert!(project.run(&["callers", target]).starts_with("no call is known"), "{target}");
    }
}

#[test]
fn a_member_is_sought_in_128_base_types() {
    let project = Fixture::new("");
    let chain = (1..=130).map(|n| format!("class C{n} extends C{} {{}}\n", n - 1));
    let ends = "class C0 { m() {} run() { this.m(); } }
        class Near extends C100 { m() {} }
        class Far extends C130 { m() {} }";
    project.write("a.ts", String::from_iter(chain) + ends);
    assert!(project.run(&["callers", "Near.m"]).starts_with("1 call "));
    assert!(project.run(&["callers", "Far.m"]).starts_with("no call "));
}

#[cfg(unix)]
#[test]
fn a_line_break_in_a_file_name_splits_no_row() {
    let project = Fixture::new("");
    let code = "export function f() {}\nexport function g() { f(); }\ntest('t', () => g());\n";
    project.write("x\ny.ts", code);
    for command in ["callers f", "callees g", "impact f", "tests f", "tests f --paths", "map"]
        .into_iter()
        .chain(["outline", "source f", "lookup f", "slice f"])
    {
        let text = project.run(&Vec::from_iter(command.split(' ')));
        assert!(text.contains("x\u{FFFD}y.ts") && !text.contains("\ny.ts"), "{command}: {text}");
    }
}

#[test]
fn cyclic_bases_and_aliases_end() {
    let project = Fixture::new(
        "
--- a.ts
class A extends B { m() {} }
class B extends A { m() {} }
const x = y;
const y = x;
",
    );
    for target in ["A.m", "x"] {
        assert!(project.run(&["callers", target]).starts_with("no call is known"));
        assert!(project.json(&["impact", target])["results"].is_array());
    }
}

#[test]
fn no_callers_is_never_a_silent_guess() {
    let project = Fixture::new(
        "
--- a.py
def flush(): ...
def run(thing):
    thing.flush()
--- b.js
anything.flush();
",
    );
    assert_snapshot!(project.run(&["callers", "flush"]), @r"
    no call is known to run a.py#flush; `refs` lists other uses
    caveat: 1 unresolved call of the name flush; --possible lists them
    ");
    let answer = project.json(&["callers", "flush", "--possible"]);
    assert_eq!(column(&answer["possible"], "nodeId"), "symbol:a.py#run\n");
}

#[test]
fn a_limit_says_what_it_left_out() {
    let project = Fixture::new("--- a.py\ndef f(): ...\nf()\nf()\nf()");
    assert_snapshot!(project.run(&["callers", "f", "--limit", "1"]), @r"
    3 calls to a.py#f
    a.py:2: f()
    ... 2 more; raise --limit
    ");
    assert_eq!(project.json(&["callers", "f", "--limit", "0"])["omitted"], 0);
}

#[test]
fn a_file_is_used_by_its_importers() {
    assert_snapshot!(shop().run(&["refs", "src/money.ts"]), @r#"
    6 uses of src/money.ts
    src/cart.ts:2 [imports]: import { addTax } from "./money";
    src/cart.ts:14 Cart.total [calls]: return addTax(discount ? discount.apply(net) : net);
    src/checkout.ts:2 [imports]: import { formatPrice } from "./money";
    src/checkout.ts:5 receipt [calls]: return `Total: ${formatPrice(cart.total())}`;
    src/index.ts:4 [imports]: export * from "./money";
    test/money.test.ts:4 shows cents [calls]: expect(formatPrice(3)).toBe("€3.00");
    "#);
}

#[test]
fn an_edit_is_in_the_next_answer() {
    let shop = shop();
    assert!(shop.run(&["callers", "round"]).starts_with("1 call "));
    shop.write("src/tip.ts", "import { round } from './money';\nround(1);\n");
    assert!(shop.run(&["callers", "round"]).contains("src/tip.ts:2: round(1);"));
}
