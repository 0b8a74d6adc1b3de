use insta::assert_snapshot;

use super::{add_service, shop};

#[test]
fn why_gathers_rules_records_documents_and_commits() {
    let shop = shop();
    add_service(&shop, "src/services", "auth");
    shop.git(&["init", "--quiet"]);
    shop.git(&["add", "."]);
    shop.git(&["commit", "--quiet", "--date=2024-01-02T12:00", "-m", "Add services"]);
    shop.git(&["mv", "src/services/auth.service.ts", "src/utils/"]);
    shop.git(&["commit", "--quiet", "--date=2024-03-04T12:00", "-m", "Break a cycle"]);
    shop.write(".planning/codebase/STRUCTURE.md", "# Structure\n\nAuthService is shared.\n");
    shop.write("docs/auth.md", "See `src/utils/auth.service.ts`.\n");
    shop.write("docs/other.md", "OAuthService and src/utils/money.ts are not it.\n");
    let path = "src/utils/auth.service.ts";
    shop.run(&["conventions", "feedback", "reject", path, "--reason", "avoids a cycle"]);
    shop.run(&["reuse", "decide", "reuse", "AuthService", "--reason", "one login"]);

    let mut text = shop.run(&["conventions", "why", "AuthService"]);
    for id in shop.git(&["log", "--format=%h"]).lines() {
        text = text.replace(id, "ID");
    }
    assert_snapshot!(text, @r"
    src/utils/auth.service.ts
    follows:
      8 of 8 JS/TS files that export one class are named after it (js.filename.class, firm)
      8 of 8 JS/TS classes are named in PascalCase (js.style.class, firm)
    breaks:
      6 of 7 classes that extend `Base` are in `src/services/`, in a file named after the class (js.place.extends.Base, likely)
    recorded:
      rejected js.place.extends.Base for src/utils/*: avoids a cycle
      decided to reuse AuthService: one login
    similar code:
      src/core/base.ts:1 Base
      src/services/cart.service.ts:2 CartService
      src/services/mail.service.ts:2 MailService
      src/services/order.service.ts:2 OrderService
      src/services/price.service.ts:2 PriceService
    documents:
      docs/auth.md:1 See `src/utils/auth.service.ts`.
      .planning/codebase/STRUCTURE.md:3 AuthService is shared.
    commits:
      ID 2024-03-04 moved from src/services/auth.service.ts: Break a cycle
      ID 2024-01-02 added as src/services/auth.service.ts: Add services
    ");
}

#[test]
fn why_needs_no_git() {
    let why = shop().json(&["conventions", "why", "src/services/cart.service.ts"]);
    assert_eq!(why["follows"][0]["id"], "js.place.extends.Base");
    assert_eq!(why["commits"], serde_json::json!([]));
}
