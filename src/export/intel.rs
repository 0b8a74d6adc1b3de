//! The format `intel`: what GSD proposes for `.planning/indices`.

use serde_json::{Value, json};

use super::{Job, Layout, Output, catalog, has_keys};
use crate::Result;
use crate::conventions::{self, Exception, Rule};

const FILES: [&str; 4] = ["symbols.json", "patterns.json", "conventions.json", "meta.json"];

pub(super) const LAYOUT: Layout = Layout {
    render,
    owns: |path| FILES.contains(&path),
    recognizes: |text| {
        has_keys(text, &["lastCommit", "lastUpdate", "stats"])
            || ["files", "patterns", "conventions"]
                .iter()
                .any(|key| has_keys(text, &["version", key]))
    },
    holds_unimported: |_, _| Ok(None),
    stamped_lines: &["  \"lastCommit\":", "  \"lastUpdate\":"],
};

fn render(job: &Job) -> Result<Vec<Output>> {
    let mut files = catalog::files(job.index)?;
    files.retain(|file| file.role != "doc");
    let rules = conventions::list(job.index)?;
    let symbols: usize = files.iter().map(|file| file.symbols.len()).sum();
    let contents = [
        json!({ "version": 1, "files": files.iter().map(file).collect::<Value>() }),
        json!({ "version": 1, "patterns": rules.iter().map(pattern).collect::<Value>() }),
        json!({ "version": 1, "conventions": rules.iter().map(convention).collect::<Value>() }),
        json!({
            "version": 1,
            "lastCommit": job.stamp.commit.as_ref().map(|commit| &commit.revision),
            "lastUpdate": job.stamp.time(),
            "stats": { "files": files.len(), "symbols": symbols, "conventions": rules.len() },
        }),
    ];
    Ok(FILES.iter().zip(&contents).map(|(path, content)| Output::json(path, content)).collect())
}

fn file(file: &catalog::File) -> Value {
    let top_level = |kind: &str| {
        let symbols = file.symbols.iter().filter(|it| it.parent.is_none() && it.kind == kind);
        symbols
            .map(|it| json!({ "name": it.name, "line": it.line, "exported": it.exported }))
            .collect::<Value>()
    };
    let imports =
        file.imports.iter().map(|it| json!({ "specifier": it.specifier, "path": it.target }));
    let mut imports: Vec<_> = imports.collect();
    imports.dedup();
    json!({
        "path": file.path,
        "language": file.language,
        "exports": file.exports.iter().map(|export| export.name.as_str()).collect::<Value>(),
        "imports": imports,
        "classes": top_level("class"),
        "functions": top_level("function"),
    })
}

fn pattern(rule: &Rule) -> Value {
    json!({ "id": rule.id, "pattern": rule.subject, "count": rule.following, "locations": rule.locations })
}

fn convention(rule: &Rule) -> Value {
    // An exception is certain once someone has recorded it, and else as doubtful as its rule is sure.
    let doubt = (1000.0 * (1.0 - rule.confidence)).round() / 1000.0;
    let exception = |Exception { location, pattern, reason }: &Exception| {
        let confidence = if reason.is_some() { 1.0 } else { doubt };
        json!({ "pattern": pattern, "location": location, "reason": reason, "confidence": confidence })
    };
    json!({
        "id": rule.id,
        "rule": rule.statement,
        "confidence": rule.confidence,
        "examples": rule.examples,
        "exceptions": rule.exceptions.iter().map(exception).collect::<Value>(),
    })
}
