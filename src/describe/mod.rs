//! One-line descriptions of files and functions, written by a model that the user brings.
//!
//! [`Index::description_plan`] says what lacks one, [`Index::description_request`] writes a prompt,
//! and [`Request::read_reply`] checks the answer. Nothing here runs or contacts a model.

mod prompt;
mod recorded;
mod reply;
mod source;

use rustc_hash::FxHashSet;
use serde::Serialize;

pub use self::recorded::Description;
pub use self::reply::{Answer, check_reply, save};
use self::source::Source;
use crate::authored::descriptions::Descriptions;
use crate::query::Symbol;
use crate::{Error, Index, Result, SymbolKind};

/// Which files and functions should have a description.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// Only this file, or the files in this folder.
    pub path: Option<String>,
    /// Only the files of this system.
    pub system: Option<String>,
    /// The length from which a function counts, in place of the setting.
    pub min_lines: Option<u32>,
}

/// Parts of one file.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Task {
    /// Relative to the root.
    pub path: String,
    /// Whether the file itself is one of them.
    pub whole_file: bool,
    /// Functions, each by the part of its id that follows the `#`.
    pub functions: Vec<String>,
}

impl Task {
    fn split(self, max_functions: usize) -> Vec<Self> {
        if self.functions.len() <= max_functions {
            return vec![self];
        }
        let part = |whole_file, functions| Self { path: self.path.clone(), whole_file, functions };
        let file = self.whole_file.then(|| part(true, Vec::new()));
        file.into_iter()
            .chain(self.functions.iter().map(|id| part(false, vec![id.clone()])))
            .collect()
    }
}

/// A prompt, and what it takes to check the reply.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Request {
    /// What is asked for.
    #[serde(flatten)]
    pub task: Task,
    /// The SHA-256 of the file's text.
    pub hash: String,
    /// For the model.
    pub prompt: String,
    #[serde(skip)]
    subjects: Vec<Subject>,
}

/// A function that is asked about.
#[derive(Clone, Debug)]
struct Subject {
    node_id: String,
    /// Its `Id:` in the `manifest` export, by which a reply may also name it.
    method_id: String,
    code_hash: String,
}

impl Index {
    /// The parts of the selection that lack a current description, by path.
    pub fn description_plan(&self, selection: &Selection) -> Result<Vec<Task>> {
        let known = Descriptions::load(self.project())?;
        let mut tasks = Vec::new();
        for file in self.describable_files(selection)? {
            let source = Source::read(self, &file.path)?;
            let is_due = |symbol: &Symbol| {
                known.get(&symbol.node_id).is_none_or(|old| !source.is_described_by(symbol, old))
            };
            let functions = self.long_functions(&file, selection)?;
            let functions: Vec<_> =
                functions.iter().filter(|function| is_due(function)).map(local_id).collect();
            if !source.is_blank() && (is_due(&file) || !functions.is_empty()) {
                tasks.push(Task { whole_file: is_due(&file), path: file.path, functions });
            }
        }
        Ok(tasks)
    }

    /// All the parts of one file that should have a description, current or not.
    pub fn description_task(&self, selection: &Selection) -> Result<Task> {
        let [file] = <[_; 1]>::try_from(self.describable_files(selection)?).map_err(|_| {
            Error::invalid("this takes one file of code", "`cairn describe plan` lists the files")
        })?;
        let functions = self.long_functions(&file, selection)?.iter().map(local_id).collect();
        Ok(Task { path: file.path, whole_file: true, functions })
    }

    /// The prompt for a task.
    pub fn description_request(&self, task: Task) -> Result<Request> {
        let source = Source::read(self, &task.path)?;
        self.request(task, &source)
    }

    /// The prompt for a task, or if it has over `max_functions`, one for the file and one for each.
    pub fn description_requests(&self, task: Task, max_functions: usize) -> Result<Vec<Request>> {
        let source = Source::read(self, &task.path)?;
        task.split(max_functions).into_iter().map(|part| self.request(part, &source)).collect()
    }

    fn request(&self, mut task: Task, source: &Source) -> Result<Request> {
        let functions: Vec<_> = task
            .functions
            .iter()
            .map(|id| self.function_called(&task.path, id))
            .collect::<Result<_>>()?;
        task.functions = functions.iter().map(local_id).collect();
        let subject = |function: &Symbol| {
            let method_id = self.method_id(function)?;
            Ok(Subject {
                node_id: function.node_id.clone(),
                method_id,
                code_hash: source.hash_of(function),
            })
        };
        let subjects = functions.iter().map(subject).collect::<Result<_>>()?;
        Ok(Request {
            prompt: prompt::write(&task, source, &functions),
            hash: source.hash.clone(),
            task,
            subjects,
        })
    }

    fn describable_files(&self, selection: &Selection) -> Result<Vec<Symbol>> {
        let condition = "s.kind = 'file' AND f.role <> 'doc' AND f.system = coalesce(?1, f.system)";
        let mut files = self.symbols_where(condition, [&selection.system])?;
        if let (Some(system), []) = (&selection.system, &*files) {
            return Err(Error::invalid(
                format!("no code is in the system `{system}`"),
                "`cairn systems` lists them",
            ));
        }
        if let Some(path) = &selection.path {
            let named = self.resolve_target_or_folder(path)?;
            let named: FxHashSet<_> = named.iter().map(|symbol| symbol.key.file()).collect();
            files.retain(|file| named.contains(&file.key));
        }
        Ok(files)
    }

    fn long_functions(&self, file: &Symbol, selection: &Selection) -> Result<Vec<Symbol>> {
        let min_lines = selection.min_lines.unwrap_or(self.project().settings().describe.min_lines);
        let mut symbols = self.symbols_in_file(file.key)?;
        symbols.retain(|symbol| {
            is_function(symbol) && symbol.end_line + 1 >= symbol.line.saturating_add(min_lines)
        });
        Ok(symbols)
    }

    fn function_called(&self, path: &str, id: &str) -> Result<Symbol> {
        for node_id in [&format!("symbol:{path}#{id}"), id] {
            if let Some(function) =
                self.symbol_by_id(node_id)?.filter(|it| is_function(it) && it.path == path)
            {
                return Ok(function);
            }
        }
        for function in self.symbols_where("f.path = ?1", [path])?.into_iter().filter(is_function) {
            if self.method_id(&function)? == id {
                return Ok(function);
            }
        }
        Err(Error::invalid(
            format!("{path} has no function `{id}`"),
            "`cairn describe plan --json` lists the ids",
        ))
    }
}

fn is_function(symbol: &Symbol) -> bool {
    matches!(symbol.kind, SymbolKind::Function | SymbolKind::Method)
}

fn local_id(function: &Symbol) -> String {
    function.node_id["symbol:#".len() + function.path.len()..].to_owned()
}
