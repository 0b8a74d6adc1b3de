//! Runs the cases in `tests/cases/`, whose README describes them.

mod case;

use std::fs;
use std::path::Path;

use base64::prelude::*;
use rayon::prelude::*;

use self::case::failures;

#[test]
fn every_case_holds() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let mut cases: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    cases.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    cases.sort();
    assert!(!cases.is_empty());

    let report = |path: &Path| -> String {
        let name = path.file_name().unwrap().display();
        let failures = failures(&fs::read_to_string(path).unwrap());
        failures.iter().map(|failure| format!("\n{name}: {failure}\n")).collect()
    };
    let reports: String = cases.par_iter().map(|path| report(path)).collect();
    assert!(reports.is_empty(), "{reports}");
}

#[test]
fn a_long_expression_and_a_video_named_ts_do_not_stop_the_rest() {
    let terms = format!("  {}\n", "1+".repeat(40)).repeat(400);
    let empty_mpeg_packet = [&[0x47, 0x1f, 0xff, 0x10][..], &[0xff; 184]].concat();
    let clip = BASE64_STANDARD.encode(empty_mpeg_packet.repeat(2));
    let case = format!(
        r#"
about = "A generated file and a binary one leave their neighbours indexed."

[[step]]
write."app.js" = "export function start() {{\n  return 1;\n}}\n"
write."sum.js" = '''
export const sum =
{terms}  1;
'''
write_base64."media/clip.ts" = "{clip}"
expect = [
  {{ sql = "SELECT name, line FROM v_symbols WHERE path = 'app.js'", rows = [["start", 1]] }},
  {{ search = "start", includes_path = "app.js" }},
]
"#
    );
    assert_eq!(failures(&case), [""; 0]);
}

#[test]
fn a_case_that_is_wrong_or_checks_nothing_fails() {
    let steps = [
        "",
        "expects = [{ sql = 'SELECT 1', rows = [[1]] }]",
        "expect = [{ sql = 'SELECT 1' }]",
        "expect = [{ sql = 'SELECT 1', rows = [[2]] }]",
        "expect = [{ sql = 'SELECT nothing', rows = [] }]",
        "expect = [{ search = 'x', includes_path = 'absent.ts' }]",
    ];
    for step in steps {
        assert_eq!(failures(&format!("about = ''\n[[step]]\n{step}")).len(), 1, "{step}");
    }
}
