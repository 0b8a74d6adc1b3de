//! The files that people write for cairn, however they save them.

use crate::fixture::Fixture;

const FILES: [(&str, &str); 5] = [
    (".cairn/config.toml", "[systems.caisse]\npaths = ['mes données/']\ndescription = 'Café'\n"),
    (
        ".cairn/decisions.toml",
        "# À nous\n[[canonical]]\nkind = 'directory'\npath = 'mes données'\n",
    ),
    (".cairn/descriptions.jsonl", "{\"id\":\"file:mes données/a.py\",\"text\":\"Première.\"}\n"),
    ("old/project-index.json", "{\n\"reuse_decisions\": [{\"reason\": \"déjà vu\"}]\n}\n"),
    ("old/files/b.meta", "# mes données/b.py\n**Description:** Deuxième.\n"),
];

/// What cairn makes of [`FILES`] when each is encoded by `save`.
fn outcome(save: impl Fn(&str) -> Vec<u8>) -> String {
    let fixture = Fixture::new("--- mes données/a.py\na = 1\n--- mes données/b.py\nb = 1");
    FILES.iter().for_each(|(path, text)| fixture.write(path, save(text)));
    fixture.run(&["import", "old"]);
    fixture.run(&["export", "--format", "manifest", "--out", "out"]);
    let results = ["out/systems/caisse.md", ".cairn/decisions.toml", ".cairn/descriptions.jsonl"];
    results.map(|path| fixture.read(path)).concat()
}

#[test]
fn a_byte_order_mark_crlf_and_utf16_change_nothing() {
    let clean = outcome(|text| text.into());
    for kept in ["Café", "# À nous", "Première.", "déjà vu", "Deuxième."] {
        assert!(clean.contains(kept), "{clean}");
    }
    let windows = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    // An edit keeps a file's own line ends.
    let unix = |text: String| text.replace("\r\n", "\n");
    assert_eq!(unix(outcome(|text| windows(text).into())), clean);
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 = |text: &str| windows(text).encode_utf16().flat_map(bytes).collect();
        assert_eq!(unix(outcome(utf16)), clean);
    }
}
