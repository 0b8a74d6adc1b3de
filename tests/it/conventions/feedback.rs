use insta::assert_snapshot;

use super::{add_service, shop};
use crate::fixture::Fixture;

const RULE: &str = "js.place.extends.Base";
const DECISIONS: &str = ".cairn/decisions.toml";

impl Fixture {
    fn feedback(&self, arguments: &[&str]) -> String {
        self.run(&[&["conventions", "feedback"], arguments, &["--reason", "agreed"]].concat())
    }
}

#[test]
fn rejected_advice_stays_away_without_the_index_and_for_later_files() {
    let shop = shop();
    add_service(&shop, "src/[old]", "auth");
    let before = shop.confidence(RULE);
    shop.feedback(&["reject", "src/[old]/auth.service.ts"]);
    assert!(shop.confidence(RULE) < before);
    assert_snapshot!(shop.read(DECISIONS).split_once("\n\n").unwrap().1, @r#"
    [[feedback]]
    verdict = "reject"
    rule = "js.place.extends.Base"
    path = "src/[old]/auth.service.ts"
    pattern = "src/[[]old[]]/*"
    reason = "agreed"
    "#);
    shop.remove(".cairn/index.db");
    assert_eq!(shop.advice(&["--all"]), "");

    add_service(&shop, "src/[old]", "login");
    add_service(&shop, "src/utils", "tax");
    assert_snapshot!(
        shop.advice(&["--all"]),
        @"src/utils/tax.service.ts -> src/services/tax.service.ts (js.place.extends.Base)"
    );
}

#[test]
fn a_rejection_can_cover_a_tree_or_the_whole_rule() {
    let shop = shop();
    add_service(&shop, "legacy", "auth");
    shop.feedback(&["reject", "legacy/auth.service.ts", "--pattern", "legacy/**"]);
    assert_eq!(shop.advice_on_draft("legacy/deep/tax.service.ts", super::service("tax")), "");
    add_service(&shop, "src", "tax");
    assert_ne!(shop.advice(&["--all"]), "");
    shop.feedback(&["reject", RULE]);
    assert_eq!(shop.advice(&["--all"]), "");
}

#[test]
fn accepting_raises_the_confidence_once() {
    let shop = shop();
    add_service(&shop, "src/utils", "auth");
    let before = shop.confidence(RULE);
    shop.feedback(&["accept", "src/utils/auth.service.ts"]);
    let after = shop.confidence(RULE);
    assert!(after > before);
    shop.feedback(&["accept", "src/utils/auth.service.ts"]);
    assert_eq!(shop.confidence(RULE), after);
}

#[test]
fn a_stated_rule_needs_no_examples_and_beats_an_inferred_one() {
    let shop = shop();
    shop.feedback(&["rule", "src/jobs/", "--subject", "extends:Job"]);
    shop.feedback(&["rule", "src/auth/auth*.ts"]);
    shop.write("src/mail.ts", "export class Mail extends Job {}\n");
    add_service(&shop, "src/auth", "auth");
    let advice = shop.advice(&["--all"]);
    assert!(advice.starts_with("src/mail.ts -> src/jobs/mail.ts (stated."), "{advice}");
    assert_eq!(advice.lines().count(), 1, "{advice}");
    assert_eq!(
        shop.json(&["conventions", "advise", "--for", "a job"])["place"]["folder"],
        "src/jobs"
    );
}

#[test]
fn a_document_proposes_rules_and_records_none() {
    let shop = shop();
    add_service(&shop, "src/utils", "auth");
    shop.write(
        "CONVENTIONS.md",
        "\u{FEFF}# Layout\r\n- Services: `src/services/<name>.service.ts`, and/or see https://a.test/b/.\r\n\
         - Helpers go in **src/utils/**, like src/utils/money.ts.\r\n| Hooks | `src/hooks/use*.{ts,tsx}` |\r\n",
    );
    assert_snapshot!(shop.run(&["conventions", "feedback", "--from", "CONVENTIONS.md"]), @r"
    src/services/*.service.ts (line 2)
      6 of 7 files called `*.service.ts` match `src/services/*.service.ts`
      except src/utils/auth.service.ts
    src/utils/ (line 3)
      3 of 3 files below `src/utils/` match `src/utils/`
    src/hooks/use*.{ts,tsx} (line 4)
      no code is there or named so
    to state one: cairn conventions feedback rule 'PATTERN' --reason TEXT
    ");
    assert!(!shop.path(DECISIONS).exists());
}

#[test]
fn bad_feedback_changes_nothing() {
    let shop = shop();
    let error = |arguments: &[&str]| {
        shop.exits(2, &[&["-q", "conventions", "feedback", "--reason"], arguments].concat()).1
    };
    let errors = [
        &["why", "reject", "src/utils/money.ts"][..],
        &["why", "accept", "js.place.extends.Nothing"],
        &["why", "rule", "src/[a"],
        &[" ", "accept", RULE],
    ];
    assert_snapshot!(errors.map(error).concat(), @r"
    error: there is no advice on src/utils/money.ts; name the rule with --rule
    error: `js.place.extends.Nothing` is neither a rule nor a file of code; `cairn conventions advise` shows paths with their rules
    error: `src/[a` is not a glob: unclosed character class; missing ']'; give one such as 'src/legacy/**'
    error: the reason is empty; say why, for whoever reads it later
    ");
    assert!(!shop.path(DECISIONS).exists());

    let broken = "version = 1\n[[rule]]\npattern = 'src/[a'\nreason = 'why'\n";
    shop.write(DECISIONS, broken);
    assert!(error(&["why", "accept", RULE]).contains("decisions.toml:3:"));
    assert_eq!(shop.read(DECISIONS), broken);
}
