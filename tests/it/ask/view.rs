use insta::assert_snapshot;

use super::shop;
use crate::fixture::Fixture;

#[test]
fn dot_goes_beside_the_index_and_leaves_git_clean() {
    let project = Fixture::new("--- a.py\nimport b\n--- b.py");
    project.commit_all();
    assert_eq!(project.run(&["view"]), "wrote ROOT/.cairn/graph.dot (2 nodes, 1 edge)\n");
    assert_snapshot!(project.read(".cairn/graph.dot"), @r#"
    digraph CodeGraph {
      rankdir=LR;
      "file:a.py" [label="a.py", shape="box"];
      "file:b.py" [label="b.py", shape="box"];
      "file:a.py" -> "file:b.py" [dir="both", arrowtail="dot", arrowhead="inv", style="solid"];
      subgraph cluster_legend {
        label="Edge Legend";
        style="dotted";
        color="gray";
        legend_defines_src [label="", shape="plaintext", width=0, height=0.2];
        legend_defines_tgt [label="", shape="plaintext", width=0, height=0.2];
        legend_defines_src -> legend_defines_tgt [label="defines", fontsize=9, dir="both", arrowtail="dot", arrowhead="normal", style="solid"];
        legend_imports_src [label="", shape="plaintext", width=0, height=0.2];
        legend_imports_tgt [label="", shape="plaintext", width=0, height=0.2];
        legend_imports_src -> legend_imports_tgt [label="imports", fontsize=9, dir="both", arrowtail="dot", arrowhead="inv", style="solid"];
        legend_exports_src [label="", shape="plaintext", width=0, height=0.2];
        legend_exports_tgt [label="", shape="plaintext", width=0, height=0.2];
        legend_exports_src -> legend_exports_tgt [label="exports", fontsize=9, dir="both", arrowtail="dot", arrowhead="onormal", style="solid"];
        legend_calls_src [label="", shape="plaintext", width=0, height=0.2];
        legend_calls_tgt [label="", shape="plaintext", width=0, height=0.2];
        legend_calls_src -> legend_calls_tgt [label="calls", fontsize=9, dir="both", arrowtail="dot", arrowhead="normal", style="bold"];
        legend_depends_on_src [label="", shape="plaintext", width=0, height=0.2];
        legend_depends_on_tgt [label="", shape="plaintext", width=0, height=0.2];
        legend_depends_on_src -> legend_depends_on_tgt [label="depends-on", fontsize=9, dir="both", arrowtail="dot", arrowhead="inv", style="dashed"];
        legend_related_to_src [label="", shape="plaintext", width=0, height=0.2];
        legend_related_to_tgt [label="", shape="plaintext", width=0, height=0.2];
        legend_related_to_src -> legend_related_to_tgt [label="related-to", fontsize=9, dir="both", arrowtail="odot", arrowhead="odot", style="dotted"];
      }
    }
    "#);
    assert_eq!(project.git(&["status", "--porcelain"]), "");
}

#[test]
fn folders_get_one_edge_a_pair() {
    let arguments = ["view", "--level", "dir", "--edge-style", "labeled", "--out", "-"];
    assert_snapshot!(shop().run(&arguments), @r#"
    digraph CodeGraph {
      rankdir=LR;
      "dir:src" [label="src", shape="folder"];
      "dir:test" [label="test", shape="folder"];
      "dir:test" -> "dir:src" [label="import"];
    }
    "#);
}

#[test]
fn a_picture_coarsens_to_fit_and_says_so() {
    let shop = shop();
    let level = |limit| shop.json(&["view", "--limit", limit])["level"].clone();
    assert_eq!([level("100"), level("7"), level("6")], ["symbol", "file", "dir"]);
    assert_snapshot!(shop.exits(0, &["view", "--level", "file", "--limit", "3"]).1, @r"warning: left out the weakest 4 nodes and 10 edges; raise --limit");
}

#[test]
fn names_stay_text() {
    let project = Fixture::new(
        r#"--- a.test.ts
test('x"]; <b>&amp; `y` \\N', () => {});"#,
    );
    let draw = |format| {
        project.run(&["view", "--format", format, "--edge-style", "minimal", "--out", "-"])
    };
    assert_snapshot!(draw("dot") + &draw("mermaid"), @r#"
    digraph CodeGraph {
      rankdir=LR;
      "file:a.test.ts" [label="a.test.ts", shape="box"];
      "symbol:a.test.ts#x\"]; <b>&amp; `y` \\\\N" [label="x\"]; <b>&amp;amp; `y` \\\\N", shape="ellipse"];
      "file:a.test.ts" -> "symbol:a.test.ts#x\"]; <b>&amp; `y` \\\\N";
    }
    flowchart LR
      n0["a.test.ts"]
      n1(["x#34;#93;#59; #60;b#62;#38;amp#59; #96;y#96; #92;#92;N"])
      n0 --> n1
    "#);
}

#[test]
fn without_graphviz_there_is_an_error_or_dot() {
    let shop = shop();
    let png = ["view", "--format", "png", "--out", "picture.png"];
    shop.command(&png).env("PATH", "").assert().code(2);
    shop.command(&png).env("PATH", "").arg("--allow-dot-fallback").assert().success();
    assert!(shop.read("picture.dot").starts_with("digraph") && !shop.path("picture.png").exists());
}

#[cfg(unix)]
#[test]
fn a_link_in_the_default_place_is_not_written_through() {
    let (shop, outside) = (shop(), Fixture::new("--- kept\nkept"));
    shop.run(&["index"]);
    std::os::unix::fs::symlink(outside.path("kept"), shop.path(".cairn/graph.dot")).unwrap();
    shop.run(&["view"]);
    assert_eq!(outside.read("kept"), "kept\n");
}

#[test]
fn a_warning_counts_only_what_was_left_out() {
    let project = Fixture::new("");
    for name in 0..6 {
        let imports = (0..6).map(|other| format!("import './{other}';\n"));
        project.write(&format!("{name}.ts"), String::from_iter(imports));
    }
    let (_, warning) = project.exits(0, &["view", "--level", "file", "--limit", "6"]);
    assert_eq!(warning, "warning: left out the weakest 12 edges; raise --limit\n");
}
