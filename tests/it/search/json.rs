use insta::assert_snapshot;

use super::SHOP;
use crate::fixture::Fixture;

#[test]
fn the_answer_has_the_shape_of_my_dev_kit() {
    let answer = Fixture::new(SHOP).run(&["search", "--query", "Cart", "--limit", "1", "--json"]);
    assert_snapshot!(answer, @"");
}

#[test]
fn reasons_add_up_to_scores_that_never_rise() {
    let shop = Fixture::new(SHOP);
    for text in ["addTax", "cart", "empty cart total with tax"] {
        let answer = shop.json(&["search", text, "--kind", "file,function,method,test,edge"]);
        let mut scores = Vec::new();
        for hit in answer["results"].as_array().unwrap() {
            let reasons = hit["matchReasons"].as_array().unwrap();
            let sum: i64 = reasons.iter().map(|reason| reason["weight"].as_i64().unwrap()).sum();
            assert_eq!(hit["score"], sum);
            scores.push(sum);
        }
        assert!(scores.len() > 3 && scores.iter().rev().is_sorted(), "{scores:?}");
    }
}
