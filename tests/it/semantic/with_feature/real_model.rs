use crate::fixture::Fixture;

const TOOLS: &str = r#"
--- net.py
def retry(request, attempts):
    """Repeats a failed request, sleeping longer each time."""
--- auth.py
def check_password(user, password):
    """Compares the salted hash with the stored one."""
--- draw.ts
export function resizeImage(image: Image, width: number, height: number) {}
"#;

#[test]
#[ignore = "downloads the default model"]
fn the_default_model_finds_code_by_meaning() {
    let (project, settings) = (Fixture::new(TOOLS), Fixture::new(""));
    let run = |arguments: &[&str]| {
        let mut command = project.command(arguments);
        for variable in ["CAIRN_EMBED_PROVIDER", "CAIRN_EMBED_MODEL", "CAIRN_EMBED_URL"] {
            command.env_remove(variable);
        }
        let assert = command.env("XDG_CONFIG_HOME", settings.root()).assert().success();
        String::from_utf8(assert.get_output().stdout.clone()).unwrap()
    };
    run(&["embed"]);
    for (query, place) in [
        ("exponential backoff", "net.py:1"),
        ("verify login credentials", "auth.py:1"),
        ("shrink photo thumbnails", "draw.ts:1"),
    ] {
        let answer = run(&["search", query]);
        assert!(answer.starts_with(place), "{query}: {answer}");
    }
}
