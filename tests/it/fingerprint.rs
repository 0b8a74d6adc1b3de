//! An index is parsed again only if `extract::VERSION` has changed, so it must change with the facts.

use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

/// The facts of the code in `tests/cases/`, under the version that made them.
const RECORD: &str = include_str!("fingerprint.txt");

#[test]
fn facts_change_only_with_their_version() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let source = fs::read_to_string(root.join("src/extract/mod.rs")).unwrap();
    let (_, rest) = source.split_once("const VERSION: u32 = ").unwrap();
    let (version, _) = rest.split_once(';').unwrap();

    let mut lines = RECORD.lines();
    let recorded_version = lines.next().unwrap();
    let (mut current, mut changed) = (format!("{version}\n"), Vec::new());
    for line in lines {
        let (case, recorded) = line.split_once(' ').unwrap_or((line, ""));
        let digest = digest(&fs::read_to_string(root.join("tests/cases").join(case)).unwrap());
        current += &format!("{case} {digest}\n");
        changed.extend((digest != recorded).then_some(case));
    }
    assert!(
        changed.is_empty() && version == recorded_version,
        "the facts of {changed:?} differ from those of version {recorded_version}. Raise \
         extract::VERSION if that one was released, and make tests/it/fingerprint.txt:\n{current}"
    );
}

/// Of the files of code that the first step of a case writes.
fn digest(case: &str) -> String {
    let case: toml::Table = toml::from_str(case).unwrap();
    let files = case["step"][0]["write"].as_table().unwrap().iter();
    let dumps =
        files.filter_map(|(path, text)| cairn_index::dump(path, text.as_str()?.as_bytes()).ok());
    let dumps = String::from_iter(dumps);
    assert!(!dumps.is_empty(), "the case has code");
    hex::encode(&Sha256::digest(dumps)[..8])
}
