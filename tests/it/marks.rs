//! Projects whose calls are marked with the targets that they should have.

use crate::fixture::Fixture;

/// A line that ends in `mark` and `A.run B.run` must call those symbols and no others, apart from
/// classes, structs and variants. A bare `mark` ends a line whose calls must stay unresolved.
/// Where several files declare a name, it is written with its file, as in `lib/a.py#A.run`.
#[track_caller]
pub fn check(mark: &str, files: &str) {
    let fixture = Fixture::new(files);
    let found = fixture.rows(
        "SELECT DISTINCT c.path, c.line, substr(c.target_id, iif(
             EXISTS (SELECT 1 FROM v_symbols other
                     WHERE other.qualified_name = s.qualified_name AND other.path <> s.path),
             length('symbol:'), instr(c.target_id, '#')) + 1)
         FROM v_calls c JOIN v_symbols s ON s.node_id = c.target_id JOIN v_files f ON f.path = s.path
         WHERE s.kind NOT IN ('class', 'struct') AND (s.kind, f.language) <> ('property', 'rust') ORDER BY 3",
    );
    let mut wrong = Vec::new();
    let mut marks = 0;
    for path in fixture.rows("SELECT path FROM v_files").lines() {
        for (number, line) in (1..).zip(fixture.read(path).lines()) {
            let Some((_, expected)) = line.split_once(mark) else { continue };
            let site = format!("{path} {number} ");
            let targets: Vec<_> = found.lines().filter_map(|row| row.strip_prefix(&site)).collect();
            marks += 1;
            if targets.join(" ") != expected.trim() {
                wrong.push(format!("{path}:{number}: {} but found {targets:?}", line.trim()));
            }
        }
    }
    assert!(marks > 0, "no line is marked");
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
    assert_eq!(fixture.rows("SELECT * FROM v_diagnostics"), "");
}
