use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use super::shop;
use crate::fixture::Fixture;

struct Client {
    server: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Client {
    fn new(project: &Fixture) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cairn"));
        command.args(["mcp", "--root"]).arg(project.root());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap()).lines();
        let mut client = Self { server, replies };
        let about = json!({ "name": "test", "version": "0" });
        let hello =
            json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about });
        assert_eq!(client.request("initialize", hello)["serverInfo"]["name"], "cairn");
        client.send(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        client
    }

    fn send(&mut self, message: Value) {
        writeln!(self.server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": parameters }));
        self.replies.next().unwrap().unwrap().parse::<Value>().unwrap()["result"].take()
    }

    fn call(&mut self, tool: &str, arguments: Value) -> Result<String, String> {
        let result = self.request("tools/call", json!({ "name": tool, "arguments": arguments }));
        let text = result["content"][0]["text"].as_str().unwrap().to_owned();
        if result["isError"] == true { Err(text) } else { Ok(text) }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // `wait` closes stdin first.
        assert!(self.server.wait().unwrap().success() || std::thread::panicking());
    }
}

#[test]
fn the_tools_are_few_small_and_documented() {
    let tools = Client::new(&shop()).request("tools/list", json!({}))["tools"].take();
    assert!(tools.as_array().unwrap().len() <= 10);
    assert!(tools.to_string().len() < 7000, "{}", tools.to_string().len());
    for name in super::column(&tools, "name").lines() {
        assert!(include_str!("../../../docs/mcp.md").contains(&format!("| `{name}` |")), "{name}");
    }
}

#[test]
fn answers_are_the_command_lines_text() {
    let shop = shop();
    let mut client = Client::new(&shop);
    let query = "SELECT count(*) FROM v_files";
    for (tool, arguments, command) in [
        (
            "search",
            json!({ "query": "coupon", "limit": 3 }),
            &["search", "coupon", "--limit", "3"][..],
        ),
        ("source", json!({ "target": "addTax" }), &["source", "addTax"]),
        ("source", json!({ "target": "src", "outline": true }), &["outline", "src"]),
        ("references", json!({ "target": "total" }), &["callers", "total"]),
        ("references", json!({ "target": "Cart", "kind": "refs" }), &["refs", "Cart"]),
        ("impact", json!({ "target": "round" }), &["impact", "round"]),
        ("impact", json!({ "target": "round", "tests": true }), &["tests", "round"]),
        ("references", json!({ "target": "round", "limit": 0 }), &["callers", "round"]),
        ("source", json!({ "target": "cart.ts", "limit": 0 }), &["source", "cart.ts", "--limit=0"]),
        ("search", json!({ "query": "tax", "limit": 0 }), &["search", "tax", "--limit=0"]),
        ("map", json!({}), &["map"]),
        (
            "conventions",
            json!({ "action": "why", "target": "Cart" }),
            &["conventions", "why", "Cart"],
        ),
        (
            "conventions",
            json!({ "action": "advise", "target": "src/cart.ts" }),
            &["conventions", "advise", "src/cart.ts"],
        ),
        ("sql", json!({ "query": query }), &["sql", query]),
    ] {
        let expected = shop.run(command).replace("--possible", "`possible`");
        assert_eq!(client.call(tool, arguments), Ok(expected));
    }
}

#[test]
fn an_edit_is_in_the_next_answer() {
    let shop = shop();
    let mut client = Client::new(&shop);
    assert!(client.call("source", json!({ "target": "tip" })).is_err());
    shop.write("src/tip.ts", "export const tip = 1;\n");
    assert!(client.call("source", json!({ "target": "tip" })).unwrap().contains("tip = 1"));
}

#[test]
fn a_stated_rule_is_recorded_and_explains_its_files() {
    let shop = shop();
    let mut client = Client::new(&shop);
    let rule = json!({ "action": "rule", "target": "src/*.ts", "reason": "Prices are in cents." });
    client.call("conventions", rule).unwrap();
    assert!(shop.read(".cairn/decisions.toml").contains("Prices are in cents."));
    let why = client.call("conventions", json!({ "action": "why", "target": "src/money.ts" }));
    assert!(why.unwrap().contains("match `src/*.ts` (stated."));
}

#[test]
fn a_bad_call_is_a_tool_error_and_the_server_goes_on() {
    let shop = shop();
    let mut client = Client::new(&shop);
    for (tool, arguments) in [
        ("references", json!({})),
        ("references", json!({ "target": "total", "kind": "friends" })),
        ("search", json!({ "query": "x", "limit": -1 })),
        ("impact", json!({})),
        ("sql", json!({ "query": "DELETE FROM files" })),
        ("sql", json!({ "query": "ATTACH ':memory:' AS other" })),
    ] {
        assert!(client.call(tool, arguments.clone()).is_err(), "{tool} {arguments}");
    }
    assert!(client.call("map", json!({})).is_ok());
}

#[test]
fn an_answer_is_bounded_unless_more_is_asked_for() {
    let project = Fixture::new("");
    project.write("a.py", format!("# {}\n", "é".repeat(60)).repeat(150));
    let mut client = Client::new(&project);
    let cut = client.call("source", json!({ "target": "a.py" })).unwrap();
    assert!(cut.len() < 8192 && cut.ends_with("pass `limit` to get them\n"));
    assert!(
        client.call("source", json!({ "target": "a.py", "limit": 150 })).unwrap().len() > 18_000
    );
}

#[test]
fn advice_names_an_argument_that_works() {
    let shop = shop();
    let mut client = Client::new(&shop);
    let advise = json!({ "action": "advise" });
    shop.commit_all();
    for (tool, mut arguments, advice, followed) in [
        (
            "source",
            json!({ "target": "Cart", "limit": 2 }),
            "raise `limit`",
            json!({ "limit": 50 }),
        ),
        (
            "source",
            json!({ "target": "src/cart.ts:1-9", "limit": 2 }),
            "raise `limit`",
            json!({ "limit": 9 }),
        ),
        (
            "source",
            json!({ "target": "src", "outline": true, "limit": 2 }),
            "raise `limit`",
            json!({ "limit": 50 }),
        ),
        (
            "source",
            json!({ "target": "src" }),
            "`source` with `outline`",
            json!({ "outline": true }),
        ),
        (
            "references",
            json!({ "target": "total" }),
            "`possible` lists",
            json!({ "possible": true }),
        ),
        (
            "references",
            json!({ "target": "Discount" }),
            r#"`kind: "refs"`"#,
            json!({ "kind": "refs" }),
        ),
        (
            "references",
            json!({ "target": "total", "limit": 1 }),
            "raise `limit`",
            json!({ "limit": 2 }),
        ),
        (
            "impact",
            json!({ "target": "round", "limit": 1 }),
            "raise `limit`",
            json!({ "limit": 50 }),
        ),
        (
            "impact",
            json!({ "target": "src", "tests": true, "limit": 1 }),
            "raise `limit`",
            json!({ "limit": 50 }),
        ),
        (
            "sql",
            json!({ "query": "SELECT * FROM nothing_here" }),
            "`sql` with no query",
            json!({ "query": null }),
        ),
        (
            "conventions",
            json!({ "action": "why", "target": "Cart", "limit": 1 }),
            "raise `limit`",
            json!({ "limit": 50 }),
        ),
        (
            "conventions",
            json!({ "action": "accept", "target": "src", "reason": "r" }),
            r#"`action: "advise"`"#,
            advise,
        ),
    ] {
        let (Ok(first) | Err(first)) = client.call(tool, arguments.clone());
        assert!(first.contains(advice) && !first.contains(" --"), "{tool} {arguments}: {first}");
        arguments.as_object_mut().unwrap().extend(followed.as_object().unwrap().clone());
        let second = client.call(tool, arguments.clone()).unwrap();
        assert!(!second.contains(advice), "{tool} {arguments}: {second}");
    }
}

#[test]
fn every_tool_that_can_be_cut_takes_the_limit_that_it_advises() {
    let tools = Client::new(&shop()).request("tools/list", json!({}))["tools"].take();
    for tool in tools.as_array().unwrap() {
        // A map keeps to its budget, and is never cut.
        let bound = if tool["name"] == "map" { "budget" } else { "limit" };
        assert!(tool["inputSchema"]["properties"][bound].is_object(), "{}", tool["name"]);
    }
}

#[test]
fn the_server_ends_with_its_stdin() {
    shop().command(&["mcp"]).write_stdin("").assert().success().stdout("");
}
