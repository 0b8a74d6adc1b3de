//! A link follows the tree, although the importer does not change.

use super::links;
use crate::fixture::Fixture;

/// Writes each `(path, text)` in turn and then undoes them all, checking the target of the
/// project's one import at every step.
#[track_caller]
fn check_steps(files: &str, steps: &[(&str, &str, &str)]) {
    let project = Fixture::new(files);
    let target = || links(&project).split_once(" -> ").unwrap().1.trim_end().to_owned();
    let mut undo = Vec::new();
    for &(path, text, expected) in steps {
        undo.push((path, project.path(path).exists().then(|| project.read(path)), target()));
        project.write(path, text);
        assert_eq!(target(), expected, "after writing {path}");
    }
    for (path, text, expected) in undo.into_iter().rev() {
        match text {
            Some(text) => project.write(path, text),
            None => project.remove(path),
        }
        assert_eq!(target(), expected, "after restoring {path}");
    }
}

#[test]
fn a_better_file_takes_over() {
    check_steps(
        "--- main.ts\nimport './cart';\n--- other.ts",
        &[
            ("cart/index.js", "", "cart/index.js"),
            ("cart/package.json", r#"{ "main": "../other" }"#, "other.ts"),
            ("cart.js", "", "cart.js"),
            ("cart.ts", "", "cart.ts"),
        ],
    );
}

#[test]
fn aliases_follow_every_config_in_the_chain() {
    check_steps(
        "--- app/main.ts\nimport 'it';\n--- one.ts\n--- two.ts",
        &[
            ("tsconfig.json", r#"{ "extends": "./base" }"#, "none"),
            ("base.json", r#"{ "compilerOptions": { "paths": { "it": ["./one"] } } }"#, "one.ts"),
            ("base.json", r#"{ "compilerOptions": { "paths": { "it": ["./two"] } } }"#, "two.ts"),
            ("app/jsconfig.json", "{}", "none"),
        ],
    );
}

#[test]
fn a_package_follows_its_workspace_its_manifest_and_its_build() {
    check_steps(
        "--- app/main.ts\nimport 'kit';\n--- libs/kit/index.ts",
        &[
            ("pnpm-workspace.yaml", "packages: [libs/*]", "none"),
            ("libs/kit/package.json", r#"{ "name": "kit" }"#, "libs/kit/index.ts"),
            ("libs/kit/package.json", r#"{ "name": "kit", "exports": "./out/a.js" }"#, "none"),
            ("libs/kit/src/a.js", "", "none"),
            (
                "libs/kit/tsconfig.json",
                r#"{ "compilerOptions": { "outDir": "out" } }"#,
                "libs/kit/src/a.js",
            ),
            ("libs/kit/src/a.ts", "", "libs/kit/src/a.ts"),
        ],
    );
}

#[test]
fn python_roots_follow_projects_and_packages() {
    check_steps(
        "--- app/main.py\nfrom shop import cart\n--- other/lib/shop/cart.py",
        &[
            ("other/setup.cfg", "[options]\npackage_dir = =lib", "other/lib/shop/cart.py"),
            ("src/shop/__init__.py", "", "src/shop/__init__.py"),
            ("src/shop/cart.py", "", "src/shop/cart.py"),
            ("app/shop.py", "", "app/shop.py"),
            ("app/__init__.py", "", "src/shop/cart.py"),
        ],
    );
}
