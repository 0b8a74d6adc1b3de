use super::routes;
use crate::fixture::Fixture;

const RULES: &str = ".cairn/frameworks/bottle.toml";
const APP: &str = "
--- app.py
from bottle import Bottle
app = Bottle()
@app.route('/hello/<name>', method='POST')
def hello(name): ...";

fn documented_rules() -> &'static str {
    let page = include_str!("../../../docs/frameworks.md");
    page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap()
}

#[test]
fn the_documented_rule_file_teaches_a_framework() {
    let project = Fixture::new(APP);
    assert_eq!(routes(&project), "");
    project.write(RULES, format!("\u{FEFF}{}", documented_rules().replace('\n', "\r\n")));
    assert_eq!(routes(&project), "POST /hello/{name} hello\n");
}

#[test]
fn a_fault_in_a_rule_file_is_reported_with_its_line() {
    for (good, bad, message) in [
        ("version = 1", "version = 2", "only rules of version 1"),
        ("\"python\"", "\"cobol\"", "unknown variant `cobol`"),
        ("route =", "rout =", "unknown field `rout`"),
        ("0 | path", "0 | $pth", "cannot be read from `$pth`"),
        ("0 | path", "(0", "ends too early"),
    ] {
        let (project, text) = (Fixture::new(APP), documented_rules().replacen(good, bad, 1));
        project.write(RULES, &text);
        let line = text.lines().position(|line| line.contains(bad)).unwrap() + 1;
        let problem = project.rows("SELECT path, line, message FROM v_diagnostics");
        assert!(
            problem.starts_with(&format!("{RULES} {line} ")) && problem.contains(message),
            "{problem}"
        );
        assert_eq!(routes(&project), "");
    }
}

#[test]
fn a_broken_rule_file_is_a_caveat_of_the_answers_that_it_bears_on() {
    let project = Fixture::new("--- main.py\ndef run(): ...\n--- test_a.py\ndef test(): ...\n");
    let rules = "version = 1\nname = 'a'\nlanguage = 'python'\n[[rule]]\ncall = 'a.{b'\n";
    project.write(".cairn/frameworks/a.toml", rules);
    for question in [&["routes"][..], &["unused"], &["tests", "run"]] {
        let answer = project.run(question);
        assert!(answer.contains("caveat: .cairn/frameworks/a.toml:5: a bracket in"), "{answer}");
    }
}
