//! Reads what coverage tools write: coverage.py's data or JSON, V8's JSON, and LCOV.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::store::{CoveredLines, read_coverage};
use crate::text::decode;
use crate::{Error, Result};

/// What one file of coverage says.
pub(super) enum Report {
    /// Lines by file and by test, as coverage.py has them.
    Contexts(Vec<CoveredLines>),
    /// One test file's run, by a name for it if there is one, and what ran in each file.
    Runs(Vec<(String, BTreeMap<String, Ran>)>),
}

pub(super) enum Ran {
    Lines(Vec<u32>),
    /// The offsets, in UTF-16, at which the functions that were called start.
    Functions(Vec<usize>),
}

#[derive(Deserialize)]
struct Json {
    /// Of V8.
    result: Option<Vec<Script>>,
    /// Of coverage.py.
    files: Option<BTreeMap<String, Measured>>,
}

#[derive(Deserialize)]
struct Script {
    url: String,
    functions: Vec<Function>,
}

#[derive(Deserialize)]
struct Function {
    ranges: Vec<Stretch>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stretch {
    start_offset: usize,
    count: u64,
}

#[derive(Deserialize)]
struct Measured {
    #[serde(default)]
    contexts: BTreeMap<u32, Vec<String>>,
}

pub(super) fn read(path: &Path) -> Result<Report> {
    let refuse = |why: &str| {
        let next_step =
            "give coverage.py's data with test contexts, or V8 or LCOV coverage of one test file";
        Error::invalid(format!("cannot learn from {}: {why}", path.display()), next_step)
    };
    let bytes = fs::read(path).map_err(Error::io("read", path))?;
    if bytes.starts_with(b"SQLite format 3") {
        return read_coverage(path).map(Report::Contexts).map_err(|why| refuse(&why));
    }
    let text = decode(&bytes).text;
    if !text.trim_start().starts_with('{') {
        return Some(Report::Runs(lcov(&text, path)))
            .filter(|_| text.contains("SF:"))
            .ok_or_else(|| refuse("its format is not known"));
    }
    match serde_json::from_str(&text).map_err(|why| refuse(&why.to_string()))? {
        Json { result: Some(scripts), .. } => Ok(Report::Runs(vec![(String::new(), v8(scripts))])),
        Json { files: Some(files), .. } => Ok(Report::Contexts(by_context(files))),
        _ => Err(refuse("its format is not known")),
    }
}

fn v8(scripts: Vec<Script>) -> BTreeMap<String, Ran> {
    let scripts = scripts
        .into_iter()
        .filter(|it| !it.url.starts_with("node:") && !it.url.contains("/node_modules/"));
    let called = |script: Script| {
        // The first function is the script itself.
        let wholes = script.functions.iter().skip(1).filter_map(|function| function.ranges.first());
        let starts = wholes.filter(|whole| whole.count > 0).map(|whole| whole.start_offset);
        let path = percent_encoding::percent_decode_str(&script.url).decode_utf8_lossy();
        (path.into_owned(), Ran::Functions(starts.collect()))
    };
    scripts.map(called).collect()
}

fn by_context(files: BTreeMap<String, Measured>) -> Vec<CoveredLines> {
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    for (file, measured) in &files {
        for (&line, contexts) in &measured.contexts {
            contexts
                .iter()
                .for_each(|context| lines.entry((file, context)).or_default().push(line));
        }
    }
    let covered = lines.into_iter().map(|((file, context), lines)| CoveredLines {
        file: file.clone(),
        context: context.clone(),
        lines,
    });
    covered.collect()
}

/// A run with no `TN:` goes by the name of its file.
fn lcov(text: &str, path: &Path) -> Vec<(String, BTreeMap<String, Ran>)> {
    let mut runs = BTreeMap::<String, BTreeMap<String, Ran>>::new();
    let (mut test, mut file, mut lines) = (path.to_string_lossy().into_owned(), "", Vec::new());
    let (mut declared, mut idle) = (BTreeMap::new(), Vec::new());
    for line in text.lines().map(str::trim) {
        let (key, value) = line.split_once(':').unwrap_or((line, ""));
        let (first, rest) = value.split_once(',').unwrap_or((value, ""));
        let number = first.parse::<u32>().ok();
        match key {
            "TN" if !value.is_empty() => value.clone_into(&mut test),
            "SF" => file = value,
            "FN" => _ = declared.insert(rest.rsplit(',').next(), number),
            "FNDA" if first == "0" => idle.extend(declared.get(&Some(rest)).copied().flatten()),
            "DA" if !rest.starts_with('0') => lines.extend(number),
            "end_of_record" => {
                // The first line of a function that was never called ran only to declare it.
                lines.retain(|line| !idle.contains(line));
                runs.entry(test.clone())
                    .or_default()
                    .insert(file.to_owned(), Ran::Lines(std::mem::take(&mut lines)));
                (declared, idle) = Default::default();
            }
            _ => {}
        }
    }
    runs.into_iter().collect()
}
