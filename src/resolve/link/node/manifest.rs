//! The part of a `package.json` that bears on imports.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::MAX_PATH_BYTES;

pub(super) const FILE_NAME: &str = "package.json";

/// The fields that name a package's entry point, best first.
pub(super) const MAIN_FIELDS: [&str; 5] = ["source", "types", "typings", "main", "module"];

/// What every package is called in [`Manifest::json`], so that one that is installed under another
/// name, or has none, can still be asked for its `exports`.
pub(super) const OWN_NAME: &str = "self";

/// A folder that no project has. `imports` that lead to another package are made to lead into it,
/// because `oxc_resolver` would consult `NODE_OPTIONS` on its way to that package.
pub(super) const OTHER_PACKAGES: &str = "<packages>";

/// Where bundlers are usually told to put what they make of `src`.
const BUILT_FOLDERS: [&str; 8] =
    ["dist", "dist/esm", "dist/cjs", "dist/es", "dist/types", "build", "lib", "out"];

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub name: Option<String>,
    pub has_exports: bool,
    pub has_source: bool,
    /// Conditions such as `source` and `@scope/source`, which lead to files before their build.
    pub source_conditions: BTreeSet<String>,
    /// Its `types`, and the `main` that they describe.
    pub described: Option<(String, String)>,
    /// The folders that its entries lie in, if a build makes those.
    pub built_folders: Vec<String>,
    /// What `oxc_resolver` reads. A new version or dependency leaves it as it is.
    pub json: String,
}

impl Manifest {
    pub(super) fn new(package: &Value) -> Self {
        let mut kept = Map::from_iter([("name".to_owned(), OWN_NAME.into())]);
        let mut source_conditions = BTreeSet::new();
        for field in MAIN_FIELDS.into_iter().chain(["exports", "imports"]) {
            let mut value = package[field].clone();
            normalise(&mut value, field == "imports", &mut source_conditions);
            if !value.is_null() {
                kept.insert(field.to_owned(), value);
            }
        }
        let text = |field: &str| package[field].as_str().map(str::to_owned);
        let (has_exports, json) = (kept.contains_key("exports"), Value::Object(kept).to_string());
        let is_built = |folder: &&str| {
            let is_named = [format!("\"{folder}/"), format!("\"./{folder}/")]
                .iter()
                .any(|it| json.contains(it));
            is_named && (folder.starts_with("dist") || package["scripts"]["build"].is_string())
        };
        Self {
            described: text("types")
                .or(text("typings"))
                .zip(text("main").or(Some("index.js".into()))),
            built_folders: BUILT_FOLDERS.into_iter().filter(is_built).map(str::to_owned).collect(),
            name: package["name"].as_str().map(str::to_owned),
            has_exports,
            has_source: package["source"].is_string(),
            source_conditions,
            json,
        }
    }
}

/// Puts source conditions first and adds them to `sources`. Recurses as deep as the JSON, which its
/// parser limits.
fn normalise(target: &mut Value, is_import: bool, sources: &mut BTreeSet<String>) {
    match target {
        Value::Array(items) => items.iter_mut().for_each(|it| normalise(it, is_import, sources)),
        Value::Object(map) => {
            map.values_mut().for_each(|value| normalise(value, is_import, sources));
            let (first, others): (Vec<_>, Vec<_>) = std::mem::take(map)
                .into_iter()
                .partition(|(key, _)| key.ends_with("source") && !key.starts_with(['.', '#']));
            sources.extend(first.iter().map(|(key, _)| key.clone()));
            map.extend(first.into_iter().chain(others));
        }
        Value::String(path) if path.len() > MAX_PATH_BYTES => *target = Value::Null,
        Value::String(path) if is_import && !path.starts_with(['.', '/']) => {
            *path = format!("./{OTHER_PACKAGES}/{path}");
        }
        _ => {}
    }
}
