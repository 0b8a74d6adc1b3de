use insta::assert_snapshot;
use serde_json::{Value, json};

use super::{TOPICS, add_service, shop};
use crate::fixture::Fixture;

#[test]
fn rules_that_say_the_same_are_listed_once() {
    let shop = shop();
    add_service(&shop, "src/utils", "auth");
    assert_snapshot!(shop.run(&["conventions", "list"]), @r"
    6 of 7 classes that extend `Base` are in `src/services/`, in a file named after the class
      js.place.extends.Base (likely, 0.67)
      like src/services/cart.service.ts#CartService, src/services/order.service.ts#OrderService
      except src/utils/auth.service.ts#AuthService
    8 of 8 JS/TS files that export one class are named after it
      js.filename.class (firm, 0.80)
      like src/core/base.ts#Base, src/services/mail.service.ts#MailService
    8 of 8 JS/TS classes are named in PascalCase
      js.style.class (firm, 0.80)
      like src/core/base.ts#Base, src/services/mail.service.ts#MailService
    4 of 4 JS/TS functions are named in camelCase
      js.style.function (likely, 0.67)
      like src/utils/dates.ts#parseDate, src/utils/dates.ts#addDays
    ");
    let merged = shop.rule("js.place.extends.Base")["merged"].take();
    assert!(merged.as_array().unwrap().contains(&json!("js.place.suffix.Service")), "{merged}");
}

#[test]
fn a_limit_of_zero_lists_all() {
    let shop = shop();
    let list = |limit| shop.run(&["conventions", "list", "--limit", limit]);
    assert!(list("1").ends_with("... 3 more; raise --limit\n"));
    assert_eq!(list("0"), list("4"));
}

#[test]
fn confidence_grows_with_evidence_under_the_same_id() {
    let project = Fixture::new("--- main.ts\n--- lib/a.ts\n--- lib/b.ts");
    let mut strengths = Vec::new();
    for count in [2, 4, 15] {
        (0..count).for_each(|n| add_service(&project, "services", &format!("s{n}")));
        strengths.push(project.rule("js.place.extends.Base")["strength"].take());
    }
    assert_eq!(strengths, ["tentative", "likely", "firm"]);
}

#[test]
fn a_place_can_be_a_folder_or_a_file_in_every_package() {
    let project = Fixture::new("");
    for app in &TOPICS[..4] {
        project.write(&format!("{app}/__init__.py"), "");
        project.write(&format!("{app}/apps.py"), format!("class {app}(AppConfig): ...\n"));
        project
            .write(&format!("{app}/jobs/sync_{app}.py"), format!("@task(1)\ndef {app}(): ...\n"));
    }
    let statement = |id| project.rule(id)["rule"].take();
    assert_eq!(
        statement("py.place.extends.AppConfig"),
        "4 of 4 classes that extend `AppConfig` are in a file called `apps.py`"
    );
    assert_eq!(
        statement("py.place.decorator.task"),
        "4 of 4 functions marked `@task` are in a `jobs/` folder"
    );
    assert_snapshot!(
        project.advice_on_draft("tools/purge.py", "import order.apps\n@task\ndef purge(): ...\n"),
        @"tools/purge.py -> order/jobs/purge.py (py.place.decorator.task)"
    );
}

#[test]
fn a_flat_project_has_no_rule_about_places() {
    let project =
        Fixture::new("--- a.py\nclass A(B): ...\n--- c.py\nclass C(B): ...\n--- d.py\n--- e.py");
    assert_eq!(project.run(&["conventions", "list"]), "no rule has enough examples yet\n");
}

#[test]
fn clusters_ask_for_vectors() {
    let (_, error) = shop().exits(2, &["conventions", "list", "--clusters"]);
    assert!(error.contains("cairn embed"), "{error}");
}

#[test]
fn the_intel_export_has_symbols_and_rules() {
    let shop = shop();
    add_service(&shop, "src/utils", "auth");
    shop.run(&[
        "conventions",
        "feedback",
        "reject",
        "src/utils/auth.service.ts",
        "--reason",
        "old",
    ]);
    shop.run(&["export", "--format", "intel", "--stamp"]);
    shop.run(&["export", "--format", "intel", "--check"]);
    shop.run(&["export", "--format", "intel"]);
    let read = |name: &str| -> Value {
        shop.read(&format!(".cairn/export/intel/{name}.json")).parse().unwrap()
    };
    let find = |name: &str| {
        let mut entries = read(name)[name].as_array().unwrap().clone().into_iter();
        entries.find(|it| it["id"] == "js.place.extends.Base").unwrap()
    };
    assert_eq!(
        read("symbols")["files"][1],
        json!({
            "path": "src/services/cart.service.ts",
            "language": "typescript",
            "exports": ["CartService"],
            "imports": [{ "specifier": "../core/base", "path": "src/core/base.ts" }],
            "classes": [{ "name": "CartService", "line": 2, "exported": true }],
            "functions": [],
        })
    );
    assert_eq!(find("patterns")["locations"].as_array().unwrap().len(), TOPICS.len());
    assert_eq!(
        find("conventions")["exceptions"],
        json!([{
            "pattern": "src/utils/*",
            "location": "src/utils/auth.service.ts#AuthService",
            "reason": "old",
            "confidence": 1.0,
        }])
    );
    assert_eq!(read("meta")["lastCommit"], Value::Null);
    assert_eq!(read("meta")["stats"]["files"], 10);
}
