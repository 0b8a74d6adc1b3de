//! What git tracks is indexed, whatever ignore rule matches it.

use std::thread;
use std::time::Duration;

use super::paths;
use crate::fixture::Fixture;

const TREE: &str = "
--- .gitignore
*.gen.ts
build/
--- a.gen.ts
--- b.gen.ts
--- build/.gitignore
!*
--- build/deep/kept.py
--- build/deep/scratch.py
--- build/other/scratch.py
--- build.py
";

/// The files that git would offer, tracked or not.
fn as_git_sees(fixture: &Fixture) -> String {
    let arguments = ["ls-files", "--cached", "--others", "--exclude-standard", "*.py", "*.ts"];
    let listed = fixture.git(&arguments);
    let mut paths = Vec::from_iter(listed.split_inclusive('\n'));
    paths.sort_unstable();
    paths.concat()
}

#[test]
fn the_index_follows_git_in_each_of_its_formats() {
    let formats: [(&str, &[&str]); 5] = [
        ("sha1", &[]),
        ("sha256", &[]),
        ("sha1", &["--index-version=4"]),
        ("sha1", &["--split-index"]),
        ("sha256", &["--index-version=4", "--split-index"]),
    ];
    for (hash, flags) in formats {
        let fixture = Fixture::new(TREE);
        // More than one word of a split index's bitmap, and one byte of a shared prefix's length.
        (0..70).for_each(|n| fixture.write(&format!("build/{n:0200}.py"), ""));
        fixture.git(&["init", "-q", "--object-format", hash]);
        fixture.git(&["config", "splitIndex.maxPercentChange", "100"]);
        fixture.git(&["add", "-f", "a.gen.ts", "build/0*", "build/deep/kept.py"]);
        fixture.git(&[&["update-index"], flags].concat());
        for step in [
            &["status"][..],
            &["add", "-f", "--intent-to-add", "b.gen.ts"],
            &["rm", "--cached", "build/deep/kept.py"],
            &["rm", "--cached", "a.gen.ts", "build/0*"],
        ] {
            fixture.git(step);
            assert_eq!(paths(&fixture), as_git_sees(&fixture), "{hash} {flags:?} {step:?}");
        }
        assert_eq!(paths(&fixture), "b.gen.ts\nbuild.py\n");
    }
}

#[test]
fn a_question_notices_a_file_that_is_only_added_to_git() {
    let fixture = Fixture::new(TREE);
    fixture.git(&["init", "-q"]);
    let files = || {
        // Stamps this young would be checked again in any case.
        thread::sleep(Duration::from_millis(60));
        fixture.json(&["status"])["files"].as_u64().unwrap()
    };
    assert_eq!([files(), files()], [1, 1]);
    fixture.git(&["add", "-f", "a.gen.ts"]);
    assert_eq!(files(), 2);
    fixture.git(&["rm", "--cached", "a.gen.ts"]);
    assert_eq!(files(), 1);
}

#[test]
fn a_worktree_and_a_root_inside_a_repository_have_their_tracked_files() {
    let fixture =
        Fixture::new("--- .gitignore\n*.gen.ts\n--- app/a.gen.ts\n--- app/scratch.gen.ts");
    fixture.git(&["init", "-q"]);
    fixture.git(&["add", "-f", ".gitignore", "app/a.gen.ts"]);
    fixture.git(&["commit", "-m", "Start"]);
    fixture.git(&["worktree", "add", "copy"]);
    fixture.write("copy/app/scratch.gen.ts", "");
    for root in ["app", "copy/app"] {
        let project = cairn_index::project::Project::open(fixture.path(root)).unwrap();
        let preview = cairn_index::Index::preview(&project, &Default::default()).unwrap();
        assert_eq!(Vec::from_iter(preview.taken.into_iter().map(|it| it.path)), ["a.gen.ts"]);
    }
}

#[test]
fn a_git_index_that_is_cut_short_tracks_nothing() {
    let fixture = Fixture::new(TREE);
    fixture.git(&["init", "-q"]);
    fixture.git(&["add", "-f", "a.gen.ts", "b.gen.ts"]);
    let whole = std::fs::read(fixture.path(".git/index")).unwrap();
    for length in [0, 11, 40, 100, whole.len() - 1] {
        fixture.write(".git/index", &whole[..length]);
        assert_eq!(paths(&fixture), "build.py\n", "{length}");
    }
}
