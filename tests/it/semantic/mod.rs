//! `embed`, and search by meaning. The models and servers are the tests' own, with one exception.

#[cfg(feature = "embeddings")]
mod with_feature;

#[cfg(not(feature = "embeddings"))]
#[test]
fn a_build_without_the_feature_says_what_is_missing() {
    let project = crate::fixture::Fixture::new("--- a.py\ndef send_mail(): pass");
    for command in [&["embed"][..], &["search", "--mode", "semantic", "send mail"]] {
        assert!(project.exits(2, command).1.contains("--features embeddings"));
    }
    let answer = project.run(&["search", "--mode", "hybrid", "send mail"]);
    assert!(answer.contains("send_mail") && answer.contains("--features embeddings"), "{answer}");
}
