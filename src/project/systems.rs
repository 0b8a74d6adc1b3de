//! Says which system a path belongs to.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Project;

const UNASSIGNED: &str = "unassigned";

/// Has the shape of [`Systems::FILE`].
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Systems {
    /// The first that matches wins.
    #[serde(default)]
    rules: Vec<Rule>,
    default: Option<String>,
    /// Why [`Systems::FILE`] could not be used.
    #[serde(skip_deserializing)]
    pub problem: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Rule {
    prefix: String,
    system: String,
}

impl Systems {
    pub(crate) const FILE: &str = "config/system-paths.json";

    /// The rules of the settings, and after them those of [`Self::FILE`].
    pub(crate) fn read(project: &Project) -> Self {
        let mut systems = Self::from_file(project)
            .unwrap_or_else(|problem| Self { problem: Some(problem), ..Self::default() });
        let mut declared = Vec::new();
        for (name, system) in &project.settings().systems {
            declared.extend(system.paths.iter().map(|prefix| Rule {
                prefix: prefix.trim_start_matches("./").to_owned(),
                system: name.clone(),
            }));
        }
        for rules in [&mut declared, &mut systems.rules] {
            rules.sort_by_key(|rule| Reverse(rule.prefix.len()));
        }
        systems.rules.splice(..0, declared);
        systems
    }

    fn from_file(project: &Project) -> Result<Self, String> {
        match project.read_optional_text(Self::FILE).map_err(|error| error.to_string())? {
            Some(text) => serde_json::from_str(&text).map_err(|error| error.to_string()),
            None => Ok(Self::default()),
        }
    }

    pub(crate) fn of(&self, path: &str) -> String {
        let rule = self.rules.iter().find(|rule| path.starts_with(&rule.prefix));
        let declared = rule.map(|rule| &rule.system).or(self.default.as_ref());
        declared.cloned().unwrap_or_else(|| guess(path))
    }
}

fn guess(path: &str) -> String {
    let Some((top, rest)) = path.split_once('/') else { return UNASSIGNED.to_owned() };
    match (top, rest.split_once('/')) {
        ("tests" | "test" | "docs" | "doc", _) => UNASSIGNED.to_owned(),
        ("vendor" | "dist" | "build" | "venv", _) => "excluded".to_owned(),
        ("services", Some((part, _))) => format!("system-{part}"),
        ("backend" | "frontend", Some((part, _))) => format!("system-{top}-{part}"),
        _ => format!("system-{top}"),
    }
}
