//! Reads one case and plays it in a fresh git repository.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use rusqlite::types::Value as Sql;
use rusqlite::{Connection, OpenFlags};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fixture::Fixture;

/// Only so that a run that hangs names its case.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    about: String,
    step: Vec<Step>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    remove: Vec<String>,
    write: BTreeMap<String, String>,
    write_base64: BTreeMap<String, String>,
    symlink: BTreeMap<String, String>,
    commit: bool,
    expect: Vec<Expectation>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Expectation {
    Rows {
        sql: String,
        rows: Value,
    },
    Search {
        search: String,
        includes_path: Option<String>,
    },
    Run {
        run: Vec<String>,
        #[serde(default)]
        exit: i32,
        #[serde(default)]
        includes: Vec<String>,
        #[serde(default)]
        excludes: Vec<String>,
    },
}

/// All that is wrong with the case in `text`, or with what cairn makes of it.
pub fn failures(text: &str) -> Vec<String> {
    play(text).unwrap_or_else(|error| vec![format!("{error:#}")])
}

fn play(text: &str) -> Result<Vec<String>> {
    let case: Case = toml::from_str(text)?;
    ensure!(case.step.iter().any(|step| !step.expect.is_empty()), "the case expects nothing");
    let project = Fixture::new("");
    project.git(&["init", "--quiet"]);
    let mut failures = Vec::new();
    for (number, step) in (1..).zip(&case.step) {
        step.apply(&project).with_context(|| format!("step {number}"))?;
        let errors = step.expect.iter().filter_map(|it| it.check(&project).err());
        failures.extend(errors.map(|error| format!("{}\nstep {number}: {error:#}", case.about)));
    }
    Ok(failures)
}

impl Step {
    fn apply(&self, project: &Fixture) -> Result<()> {
        for name in &self.remove {
            let path = place(project, name)?;
            let is_folder = path.symlink_metadata()?.is_dir();
            if is_folder { fs::remove_dir_all(path) } else { fs::remove_file(path) }?;
        }
        for (name, text) in &self.write {
            fs::write(place(project, name)?, text)?;
        }
        for (name, encoded) in &self.write_base64 {
            fs::write(place(project, name)?, BASE64_STANDARD.decode(encoded)?)?;
        }
        for (name, target) in &self.symlink {
            #[cfg(unix)]
            std::os::unix::fs::symlink(target, place(project, name)?)?;
            #[cfg(windows)]
            std::os::windows::fs::symlink_dir(target, place(project, name)?)?;
        }
        if self.commit {
            project.git(&["add", "--all"]);
            project.git(&["commit", "--quiet", "--message", "step"]);
        }
        cairn(project, &["index"], 0).map(drop)
    }
}

impl Expectation {
    fn check(&self, project: &Fixture) -> Result<()> {
        match self {
            Self::Rows { sql, rows } => {
                let actual = query(project, sql).with_context(|| sql.clone())?;
                ensure!(actual == *rows, "{sql}\nexpected: {rows}\nactual:   {actual}");
            }
            Self::Search { search, includes_path } => {
                let output = cairn(project, &["search", "--query", search, "--json"], 0)?;
                let answer: Value = serde_json::from_slice(&output)?;
                let results = answer["results"].as_array().context("no list of results")?;
                if let Some(path) = includes_path {
                    let is_found = results.iter().any(|result| result["path"] == *path);
                    ensure!(is_found, "search {search:?} has no result in {path}: {answer}");
                }
            }
            Self::Run { run, exit, includes, excludes } => {
                let arguments = Vec::from_iter(run.iter().map(String::as_str));
                let text = String::from_utf8(cairn(project, &arguments, *exit)?)?;
                for part in includes {
                    ensure!(text.contains(part), "cairn {run:?} lacks {part:?}:\n{text}");
                }
                for part in excludes {
                    ensure!(!text.contains(part), "cairn {run:?} has {part:?}:\n{text}");
                }
            }
        }
        Ok(())
    }
}

/// The path of `name`, with the folder that it needs.
fn place(project: &Fixture, name: &str) -> Result<PathBuf> {
    let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    ensure!(is_inside, "{name} leaves the project");
    let path = project.path(name);
    fs::create_dir_all(path.parent().unwrap())?;
    Ok(path)
}

/// The stdout of a command that ends with `code`. The user's own git settings stay out of it.
fn cairn(project: &Fixture, arguments: &[&str], code: i32) -> Result<Vec<u8>> {
    let mut command = project.command(arguments);
    command.env("HOME", project.path(".git")).env("GIT_CONFIG_NOSYSTEM", "1");
    command.env_remove("XDG_CONFIG_HOME").env_remove("GIT_CONFIG_GLOBAL");
    let output = command.timeout(PATIENCE).output()?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.code() == Some(code), "cairn {arguments:?}: {}: {stderr}", output.status);
    Ok(output.stdout)
}

fn query(project: &Fixture, sql: &str) -> Result<Value> {
    let path = project.path(".cairn/index.db");
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let mut statement = db.prepare(sql)?;
    let columns = statement.column_count();
    let cell = |value| match value {
        Sql::Null => Value::Null,
        Sql::Integer(number) => json!(number),
        Sql::Real(number) => json!(number),
        Sql::Text(text) => json!(text),
        Sql::Blob(bytes) => json!(bytes),
    };
    let rows =
        statement.query_map([], |row| (0..columns).map(|it| row.get(it).map(cell)).collect())?;
    Ok(Value::Array(rows.collect::<Result<_, _>>()?))
}
