use insta::assert_snapshot;
use serde_json::json;

use super::{column, shop};
use crate::fixture::Fixture;

fn committed_shop() -> Fixture {
    let shop = shop();
    shop.commit_all();
    shop
}

#[test]
fn only_the_edited_symbol_counts() {
    let shop = committed_shop();
    assert_eq!(shop.run(&["impact", "--diff"]), "the diff changes no indexed code\n");
    shop.replace("src/money.ts", "toFixed(2)", "toFixed(3)");
    shop.replace("src/money.ts", "/** Adds", "\n\n/** Adds");
    shop.write("src/cart.ts", shop.read("src/cart.ts").replace('\n', "\r\n"));
    shop.write("package.json", "{}");
    assert_snapshot!(shop.run(&["impact", "--diff"]), @r"
    2 dependants in 2 files for src/money.ts#formatPrice
    depth 1
    src/checkout.ts:4 receipt > formatPrice
    test/money.test.ts:3 shows cents > formatPrice
    caveat: changed, but not indexed: package.json
    ");
}

#[test]
fn a_deleted_symbols_dependants_come_from_the_base_revision() {
    let project = Fixture::new(
        "
--- tsconfig.json
{ \"compilerOptions\": { \"paths\": { \"@/*\": [\"./*\"] } } }
--- old.ts
export default function gone() {}
--- user.ts
import renamed from '@/old';
export function use() { return [renamed]; }
export function namesake(x: any) { x.gone(); }
--- top.ts
import { use } from './user';
export function top() { use(); }
",
    );
    project.commit_all();
    project.remove("old.ts");
    assert_snapshot!(project.run(&["impact", "--diff"]), @r"
    3 dependants in 2 files for old.ts, old.ts#gone
    depth 1
    user.ts > old.ts
    user.ts:2 use > gone
    depth 2
    top.ts:2 top > use > gone
    ");
}

#[test]
fn a_changed_import_affects_those_that_use_its_names() {
    let shop = committed_shop();
    shop.write("src/legacy.ts", "export const formatPrice = (n: number) => `${n}`;\n");
    shop.commit_all();
    shop.write(
        "src/page.ts",
        "import { receipt } from './checkout';\nexport const page = () => receipt(0);\n",
    );
    shop.commit_all();
    shop.replace("src/checkout.ts", "./money", "./legacy");
    let found = column(&shop.json(&["impact", "--diff"])["results"], "nodeId");
    assert!(found.contains("symbol:src/page.ts#page\n"), "{found}");
}

#[test]
fn a_new_test_is_among_the_tests_of_the_diff() {
    let shop = committed_shop();
    shop.write("test/new one.test.ts", "test('new', () => {});\n");
    assert_eq!(shop.run(&["tests", "--diff", "--paths"]), "test/new one.test.ts\n");
}

#[test]
fn a_range_ignores_the_working_tree() {
    let shop = committed_shop();
    shop.replace("src/money.ts", "1.2", "1.25");
    shop.commit_all();
    shop.replace("src/money.ts", "toFixed(2)", "toFixed(3)");
    let subjects = |revisions| shop.json(&["impact", "--diff", revisions])["subjects"].clone();
    assert_eq!(subjects("HEAD~1..HEAD"), json!(["symbol:src/money.ts#addTax"]));
    assert_eq!(subjects("HEAD~1..."), json!(["symbol:src/money.ts#addTax"]));
    assert_eq!(subjects("HEAD~1").as_array().unwrap().len(), 2);
}

#[test]
fn the_root_may_lie_below_the_top_of_the_repository() {
    let shop = committed_shop();
    shop.replace("src/money.ts", "function round", "function rounded");
    let mut cairn = assert_cmd::Command::new(env!("CARGO_BIN_EXE_cairn"));
    let output = cairn.args(["impact", "--diff", "--root"]).arg(shop.path("src")).unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("\nmoney.ts:2 addTax > round\n"));
}

#[test]
fn a_revision_is_never_an_option() {
    let shop = committed_shop();
    for revision in ["--output=written", "HEAD..--output=written", "^HEAD", "nowhere"] {
        let error = shop.error_of(&["impact", &format!("--diff={revision}")]);
        assert!(error.contains("git knows no commit"), "{error}");
    }
    assert!(!shop.path("written").exists());
}

#[cfg(unix)]
#[test]
fn a_clones_settings_run_nothing() {
    let shop = committed_shop();
    let mark = format!("touch '{}'; cat", shop.path("ran").display());
    for key in ["core.fsmonitor", "diff.external", "diff.x=y.textconv", "filter.x=y.clean"] {
        shop.git(&["config", key, &mark]);
    }
    shop.git(&["config", "filter.x=y.required", "true"]);
    shop.write(".git/info/attributes", "* diff=x=y filter=x=y\n");
    // An index no newer than its files makes git compare their contents, through the filter.
    let index = std::fs::File::options().write(true).open(shop.path(".git/index")).unwrap();
    index.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1)).unwrap();
    shop.replace("src/money.ts", "1.2", "1.3");

    assert_eq!(shop.run(&["tests", "--diff", "--paths"]), "test/cart.test.ts\n");
    assert!(!shop.path("ran").exists());
}

#[test]
fn editing_a_method_leaves_its_class_unchanged() {
    let project = Fixture::new("--- a.py\nclass A:\n    def m(self):\n        return 1");
    project.commit_all();
    project.replace("a.py", "1", "2");
    assert_eq!(project.json(&["impact", "--diff"])["subjects"], json!(["symbol:a.py#A.m"]));
}
