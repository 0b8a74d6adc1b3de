//! A search's answer in the JSON shape of my-dev-kit, with cairn's own keys added.

use std::path::Path;

use cairn_index::query::search::{Found, Hit, Search, Subject};
use serde_json::{Value, json};

pub(super) fn answer(search: &Search, found: &Found, folder: &Path) -> Value {
    let artifact = |name| folder.join(name).display().to_string();
    json!({
        "artifactKind": "my-dev-kit-v1-search-result",
        "version": "1.0.0",
        "createdAt": "1970-01-01T00:00:00.000Z",
        "indexDir": folder.display().to_string(),
        "query": search.text,
        "normalizedTerms": found.terms,
        "limit": search.limit,
        "results": Vec::from_iter(found.hits.iter().map(result)),
        "summary": {
            "resultCount": found.hits.len(),
            "searchedFileCount": found.searched_files,
            "searchedSymbolCount": found.searched_symbols,
            "searchedEdgeCount": found.searched_edges,
            "omittedCount": found.omitted,
        },
        "artifactPaths": {
            "manifest": artifact("manifest.json"),
            "symbolIndex": artifact("symbol-index.json"),
            "codeGraph": artifact("code-graph.json"),
        },
        "warnings": found.warnings,
    })
}

fn result(hit: &Hit) -> Value {
    let Hit { id, path, .. } = hit;
    let mut result = match &hit.subject {
        Subject::Symbol { kind, name, signature, .. } => json!({
            "kind": "symbol", "id": id, "label": name, "path": path, "nodeId": id,
            "symbolKind": kind, "signature": signature,
        }),
        Subject::Edge(edge) => json!({
            "kind": "edge", "id": id,
            "label": format!("{} --{}--> {}", edge.source, edge.kind, edge.target),
            "edge": edge, "path": path, "nodeId": edge.source,
        }),
        _ => json!({
            "kind": "file", "id": id, "label": path.rsplit('/').next(), "path": path, "nodeId": id,
        }),
    };
    result["line"] = json!(hit.line);
    if let Some(line) = &hit.matching_line {
        result["matchingLine"] = json!(line);
    }
    result["score"] = json!(hit.score);
    result["matchReasons"] = json!(hit.reasons);
    result
}
