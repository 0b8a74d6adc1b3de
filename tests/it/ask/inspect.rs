//! What a contributor can see of cairn's work.

use super::shop;

fn log_of(filter: &str) -> String {
    let shop = shop();
    let run = shop.command(&["callers", "addTax"]).env("CAIRN_LOG", filter).assert().success();
    let output = run.stdout(shop.run(&["callers", "addTax"])).get_output().clone();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_log_shows_the_spans_that_its_filter_names() {
    let log = log_of("debug");
    assert!(
        log.lines().any(|line| line.contains(" open: ") && line.contains("time.busy")),
        "{log}"
    );
    for filter in ["", "info", "elsewhere=trace"] {
        assert_eq!(log_of(filter), "", "{filter}");
    }
}

#[test]
fn a_bad_filter_is_named_and_the_answer_still_comes() {
    assert!(log_of("cairn=loud").starts_with("warning: CAIRN_LOG is ignored"));
}
