use insta::assert_snapshot;

use super::{SHOP, User};

fn embedded_shop() -> User {
    let user = User::with_toy_model(SHOP);
    user.embed(&[]);
    user
}

#[test]
fn code_is_found_by_words_that_it_does_not_have() {
    let user = embedded_shop();
    for mode in ["semantic", "hybrid"] {
        assert_eq!(user.best(&["--mode", mode, "correspondence"]), "symbol:mail.py#send_letter");
        assert_eq!(user.best(&["--mode", mode, "pastry"]), "symbol:README.md#Baking");
    }
    assert_eq!(user.best(&["--mode", "keyword", "some correspondence"]), "");
}

#[test]
fn hybrid_is_the_default_for_several_words_once_there_are_vectors() {
    let user = User::with_toy_model(SHOP);
    let mode = |query| user.json(&["search", query])["mode"].clone();
    assert_eq!(mode("some correspondence"), "keyword");
    user.embed(&[]);
    assert_eq!(mode("some correspondence"), "hybrid");
    for name in ["correspondence", "send_letter", "Garage.park"] {
        assert_eq!(mode(name), "keyword");
    }
}

#[test]
fn changed_code_is_found_by_keyword_and_not_by_its_old_meaning() {
    let user = embedded_shop();
    user.project.write("money.py", "def refund(zebra):\n    return 0\n");
    assert_eq!(user.best(&["striped zebra"]), "symbol:money.py#refund");
    let answer = user.run(&["search", "--mode", "semantic", "reimburse"]);
    assert!(!answer.contains("money.py"), "{answer}");
    assert_snapshot!(answer.lines().next().unwrap(), @"1 of 5 definitions changed since `cairn embed`, and can be found only by keyword");
}

#[test]
fn filters_and_exact_names_hold_in_every_mode() {
    let user = embedded_shop();
    for mode in ["semantic", "hybrid"] {
        let best = |rest: &[&str]| user.best(&[&["--mode", mode], rest].concat());
        assert_eq!(best(&["automobile", "--kind", "class"]), "symbol:garage.ts#Garage");
        assert_eq!(best(&["automobile", "--kind", "file"]), "file:garage.ts");
        assert_eq!(best(&["pastry reimburse", "--language", "python"]), "symbol:money.py#refund");
        assert_eq!(best(&["Garage"]), "symbol:garage.ts#Garage");
        assert_eq!(best(&["?!"]), "");
    }
}

#[test]
fn the_reasons_add_up() {
    let answer = embedded_shop().json(&["search", "reimburse a payment"]);
    let hit = &answer["results"][0];
    let reasons = hit["matchReasons"].as_array().unwrap();
    let sum: i64 = reasons.iter().map(|reason| reason["weight"].as_i64().unwrap()).sum();
    assert_eq!(hit["score"], sum);
    for field in ["keyword", "meaning", "fileMeaning"] {
        assert!(reasons.iter().any(|reason| reason["field"] == field), "{hit}");
    }
}

#[test]
fn a_mode_without_vectors_names_the_next_step() {
    let user = User::new(SHOP);
    assert_snapshot!(user.error(&["search", "--mode", "semantic", "refund"]), @"error: the project has no vectors; run `cairn embed`");
    assert_snapshot!(user.run(&["search", "--mode", "hybrid", "refund"]), @r"
    money.py:1 function refund(payment)
    searched by keyword only: the project has no vectors; run `cairn embed`
    ");
}

#[test]
fn reuse_find_goes_by_meaning_too() {
    let user = embedded_shop();
    for description in ["reimburse", "reimburse somebody"] {
        let found = user.json(&["reuse", "find", description]);
        assert_eq!(found["results"][0]["nodeId"], "symbol:money.py#refund");
    }
}

#[test]
fn exports_do_not_depend_on_vectors() {
    let user = User::with_toy_model(SHOP);
    let formats = ["graph", "inventory", "reuse", "manifest"];
    for format in formats {
        user.run(&["export", "--format", format]);
    }
    user.embed(&[]);
    for format in formats {
        user.run(&["export", "--format", format, "--check"]);
    }
}
