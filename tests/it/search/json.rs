use insta::assert_snapshot;

use super::SHOP;
use crate::fixture::Fixture;

#[test]
fn the_answer_has_the_shape_of_my_dev_kit() {
    let answer = Fixture::new(SHOP).run(&["search", "--query", "Cart", "--limit", "1", "--json"]);
    assert_snapshot!(answer, @r#"
    {
      "artifactKind": "my-dev-kit-v1-search-result",
      "version": "1.0.0",
      "createdAt": "1970-01-01T00:00:00.000Z",
      "indexDir": "ROOT/.cairn/export/graph",
      "query": "Cart",
      "mode": "keyword",
      "normalizedTerms": [
        "cart"
      ],
      "limit": 1,
      "results": [
        {
          "kind": "symbol",
          "id": "symbol:src/cart.ts#Cart",
          "label": "Cart",
          "path": "src/cart.ts",
          "nodeId": "symbol:src/cart.ts#Cart",
          "symbolKind": "class",
          "signature": "export class Cart",
          "line": 3,
          "score": 14300,
          "matchReasons": [
            {
              "field": "exactName",
              "term": "Cart",
              "weight": 10000,
              "text": "Cart"
            },
            {
              "field": "symbolName",
              "term": "Cart",
              "weight": 2000,
              "text": "Cart"
            },
            {
              "field": "keyword",
              "term": "cart",
              "weight": 1000,
              "text": "Cart"
            },
            {
              "field": "file",
              "term": "Cart",
              "weight": 1000,
              "text": "src/cart.ts"
            },
            {
              "field": "fileName",
              "term": "Cart",
              "weight": 300,
              "text": "src/cart.ts"
            }
          ]
        }
      ],
      "summary": {
        "resultCount": 1,
        "searchedFileCount": 5,
        "searchedSymbolCount": 7,
        "searchedEdgeCount": 0,
        "omittedCount": 4
      },
      "artifactPaths": {
        "manifest": "ROOT/.cairn/export/graph/manifest.json",
        "symbolIndex": "ROOT/.cairn/export/graph/symbol-index.json",
        "codeGraph": "ROOT/.cairn/export/graph/code-graph.json"
      },
      "warnings": []
    }
    "#);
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
