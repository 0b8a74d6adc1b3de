use std::fs;

use insta::assert_snapshot;

use super::server::{Reply, Server};
use super::{SHOP, User};

const BUSY: Reply = Reply::Raw("429 Too Many Requests\r\nRetry-After: 0", "slow down");
const DOWN: Reply = Reply::Raw("503 Service Unavailable\r\nRetry-After: 0", "down");
const ONE_FUNCTION: &str = "--- money.py\ndef refund(): pass";

#[test]
fn voyage_is_told_documents_from_queries() {
    let server = Server::start();
    let user = User::with_service(ONE_FUNCTION, "voyage", &server).with("VOYAGE_API_KEY", "sesame");
    user.embed(&[]);
    user.run(&["search", "--mode", "semantic", "reimburse"]);
    let requests = server.requests();
    assert!(requests[0].head.starts_with("post /v1/embeddings "));
    assert!(requests[0].head.contains("authorization: bearer sesame\n"));
    assert_snapshot!(format!("{}\n{}", requests[0].body, requests[1].body), @r#"
    {"model":"voyage-code-3","input":["money.py\nrefund\ndef refund(): pass"],"input_type":"document"}
    {"model":"voyage-code-3","input":["reimburse"],"input_type":"query"}
    "#);
}

#[test]
fn an_endpoint_like_openais_needs_no_key_and_may_answer_in_any_order() {
    let server = Server::start();
    let user = User::with_service(SHOP, "openai", &server).with("VOYAGE_API_KEY", "sesame");
    user.embed(&[]);
    assert_eq!(user.best(&["--mode", "semantic", "reimburse"]), "symbol:money.py#refund");
    let request = &server.requests()[0];
    assert!(!request.head.contains("authorization") && request.body.get("input_type").is_none());
}

#[test]
fn a_request_keeps_to_the_limits() {
    let server = Server::start();
    let user = User::with_service("", "voyage", &server);
    user.project.write("a.md", String::from_iter((0..1001).map(|n| format!("# H{n}\n"))));
    let long = |n| format!("# H{n}\n{}\n", "é".repeat(3000));
    user.project.write("b.md", String::from_iter((0..70).map(long)));
    user.embed(&[]);
    let requests = server.requests();
    assert_eq!(Vec::from_iter(requests.iter().map(|one| one.inputs().len())), [1000, 60, 11]);
    assert!(requests.iter().all(|one| one.inputs().concat().len() < 120_000));
}

#[test]
fn passing_failures_are_retried_but_not_for_ever() {
    let server = Server::start();
    let user = User::with_service(SHOP, "openai", &server);
    server.script(vec![DOWN; 20]);
    assert_snapshot!(user.error(&["embed"]), @"error: 127.0.0.1 answered 503 Service Unavailable: down; try again later");
    assert_eq!(server.requests().len(), 8);

    server.script([Reply::Raw("429 Too Many Requests\r\nRetry-After: 86400", "")]);
    user.error(&["embed"]);
    assert_eq!(server.requests().len(), 1);

    server.script([Reply::HangUp, BUSY, DOWN]);
    assert_eq!(user.embed(&[]), (5, 0));
}

#[test]
fn a_bad_reply_stores_nothing() {
    let server = Server::start();
    let user = User::with_service("--- a.md\n# A\n# B", "openai", &server);
    for (body, complaint) in [
        ("<html>", "gave no vectors"),
        (r#"{"data":[{"index":0,"embedding":[1]}]}"#, "gave 1 vectors for 2 texts"),
        (r#"{"data":[{"index":0,"embedding":[1]},{"index":0,"embedding":[1]}]}"#, "indexes"),
        (r#"{"data":[{"index":0,"embedding":[1]},{"index":1,"embedding":[1,2]}]}"#, "2 dimensions"),
        (r#"{"data":[{"index":0,"embedding":[1]},{"index":1,"embedding":[0]}]}"#, "all zeros"),
    ] {
        server.script([Reply::Raw("200 OK", body)]);
        let error = user.error(&["embed"]);
        assert!(error.contains(complaint), "{error}");
    }
    assert_eq!(user.embed(&[]), (2, 0));
}

#[test]
fn a_key_is_never_printed_or_stored() {
    let server = Server::start();
    let user = User::with_service(SHOP, "openai", &server).with("OPENAI_API_KEY", "sesame");
    server.script([Reply::Raw("401 Unauthorized", "sesame is not a key")]);
    assert_snapshot!(user.error(&["embed"]), @"error: 127.0.0.1 answered 401 Unauthorized: [key] is not a key; check OPENAI_API_KEY, which is sent only by https or to this machine");
    user.embed(&[]);
    for file in fs::read_dir(user.project.path(".cairn")).unwrap() {
        let bytes = fs::read(file.unwrap().path()).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("sesame") && !text.contains("127.0.0.1"));
    }
}

#[test]
fn a_redirect_is_not_followed() {
    let server = Server::start();
    server.script([Reply::Raw("302 Found\r\nLocation: /elsewhere", "")]);
    assert!(User::with_service(SHOP, "openai", &server).error(&["embed"]).contains("302"));
    assert_eq!(server.requests().len(), 1);
}

#[test]
fn a_service_is_asked_only_with_a_mode_or_by_the_users_settings() {
    let server = Server::start();
    let user = User::new(SHOP);
    let settings = format!("[embeddings]\r\nprovider = 'OpenAI'\r\nurl = '{}'\r\n", server.url);
    user.home.write(".config/cairn/config.toml", format!("\u{FEFF}{settings}"));
    user.embed(&[]);
    server.requests();

    assert_eq!(user.best(&["reimburse somebody"]), "");
    user.run(&["reuse", "find", "reimburse somebody"]);
    assert!(server.requests().is_empty());
    assert_eq!(user.best(&["--mode", "hybrid", "reimburse somebody"]), "symbol:money.py#refund");
    user.home.write(".config/cairn/config.toml", settings + "search_by_default = true");
    assert_eq!(user.best(&["reimburse somebody"]), "symbol:money.py#refund");
    server.requests();
    user.run(&["reuse", "find", "reimburse somebody"]);
    assert!(server.requests().is_empty());
}

#[test]
fn a_project_cannot_choose_a_service() {
    let server = Server::start();
    let mut user = User::with_service(SHOP, "openai", &server);
    user.embed(&[]);
    server.requests();
    let settings = format!("[embeddings]\nprovider = 'openai'\nurl = '{}'\n", server.url);
    user.project.write("cairn/config.toml", &settings);
    user.environment = vec![("XDG_CONFIG_HOME", ".".to_owned())];
    let error = user.error(&["search", "--mode", "semantic", "reimburse"]);
    assert!(error.contains("the vectors are from openai:text-embedding-3-small, not local:"));
    assert!(server.requests().is_empty());
}

#[test]
fn one_providers_url_is_not_used_for_another() {
    let server = Server::start();
    let user = User::with_service(SHOP, "openai", &server).with("CAIRN_EMBED_MODEL", "mine");
    let summary = user.json(&["embed", "--provider", "voyage", "--dry-run"]);
    assert_eq!(summary["model"], "voyage:voyage-code-3");
}

#[test]
fn hybrid_falls_back_to_keywords_and_says_so() {
    let server = Server::start();
    let user = User::with_service(ONE_FUNCTION, "openai", &server);
    user.embed(&[]);
    server.script(vec![DOWN; 4]);
    assert_snapshot!(user.run(&["search", "--mode", "hybrid", "a refund"]), @r"
    money.py:1 function refund()
    searched by keyword only: 127.0.0.1 answered 503 Service Unavailable: down; try again later
    ");
    assert!(user.error(&["search", "--mode", "semantic", "a refund"]).contains("503"));
}
