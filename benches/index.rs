//! Times indexing beside its floor, which is a bare parallel parse of the same files.
//!
//! ```sh
//! CAIRN_BENCH_CORPUS=path/to/django cargo bench --bench index
//! ```

use std::process::Command;
use std::sync::LazyLock;
use std::time::Instant;
use std::{env, fs};

use cairn_index::Index;
use cairn_index::index::{Event, Options};
use cairn_index::project::Project;
use divan::Bencher;
use rayon::prelude::*;
use tempfile::TempDir;
use tree_sitter::{Language, Parser};

const CORPUS_VARIABLE: &str = "CAIRN_BENCH_CORPUS";

static CORPUS: LazyLock<Option<Project>> =
    LazyLock::new(|| env::var_os(CORPUS_VARIABLE).map(|root| Project::open(root).unwrap()));

fn main() {
    if CORPUS.is_none() {
        return println!("set {CORPUS_VARIABLE} to the root of a project to time");
    }
    divan::main();
    print_stages();
}

/// Reads and parses every file that cairn parses, and does nothing with the trees.
#[divan::bench(sample_count = 5, sample_size = 1)]
fn floor(bencher: Bencher) {
    let (project, _folder) = unindexed();
    let taken = Index::preview(&project, &Options::default()).unwrap().taken;
    let files: Vec<_> = taken
        .iter()
        .filter_map(|file| Some((project.root().join(&file.path), grammar(&file.path)?)))
        .collect();
    bencher.bench_local(|| {
        files.par_iter().for_each_init(Parser::new, |parser, (path, grammar)| {
            parser.set_language(grammar).unwrap();
            divan::black_box_drop(parser.parse(fs::read(path).unwrap(), None));
        });
    });
}

/// The whole process, as users run it. It has an allocator of its own, which the floor lacks.
#[divan::bench(sample_count = 5, sample_size = 1)]
fn cold_index(bencher: Bencher) {
    bencher.with_inputs(unindexed).bench_local_refs(|(project, _)| {
        let mut cairn = Command::new(env!("CARGO_BIN_EXE_cairn"));
        cairn
            .args(["index", "--quiet", "--root"])
            .arg(project.root())
            .arg("--db")
            .arg(project.database());
        assert!(cairn.status().unwrap().success());
    });
}

/// What every question pays when nothing has changed.
#[divan::bench(sample_count = 30, sample_size = 1)]
fn freshness_check(bencher: Bencher) {
    let (project, _folder) = unindexed();
    Index::open(&project).unwrap();
    bencher.bench_local(|| drop(Index::open(&project).unwrap()));
}

/// The stages of one cold index. Each includes the writing of its rows, which runs beside it.
fn print_stages() {
    let (project, _folder) = unindexed();
    let mut marks = vec![("scan".to_owned(), Instant::now())];
    let mut last_file = Instant::now();
    let mut mark = |event: Event| match event {
        Event::Began { stage, .. } => marks.push((stage.to_string(), Instant::now())),
        _ => last_file = Instant::now(),
    };
    Index::build(&project, &Options::default(), &mut mark).unwrap();
    marks.extend([("commit".to_owned(), last_file), (String::new(), Instant::now())]);
    for [(stage, start), (_, end)] in marks.array_windows() {
        println!("{stage:8}{:8.1} ms", (*end - *start).as_secs_f64() * 1000.0);
    }
}

/// The corpus, with its index in a folder that lasts as long as the second value.
fn unindexed() -> (Project, TempDir) {
    let folder = TempDir::new().unwrap();
    (CORPUS.clone().unwrap().with_database(folder.path().join("index.db")).unwrap(), folder)
}

fn grammar(path: &str) -> Option<Language> {
    Some(Language::new(match path.rsplit_once('.')?.1 {
        "py" | "pyi" => tree_sitter_python::LANGUAGE,
        "ts" | "mts" | "cts" => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        "tsx" => tree_sitter_typescript::LANGUAGE_TSX,
        "js" | "jsx" | "mjs" | "cjs" => tree_sitter_javascript::LANGUAGE,
        "go" => tree_sitter_go::LANGUAGE,
        "rs" => tree_sitter_rust::LANGUAGE,
        _ => return None,
    }))
}
