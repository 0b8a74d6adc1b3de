//! A change behind several barrels reaches those who import through them.

use crate::fixture::Fixture;

#[test]
fn through_narrow_and_wide_barrels() {
    for width in [0, 8] {
        let project = Fixture::new(
            "--- app.ts\nimport { f } from './b3'; f();\n--- one.ts\nexport function f() {}",
        );
        let others: String = (0..width).map(|n| format!("export * from './absent{n}';")).collect();
        for level in 1..=3 {
            project.write(
                &format!("b{level}.ts"),
                format!("{others} export * from './b{}';", level - 1),
            );
        }
        let target = || project.rows("SELECT target_path FROM v_calls");
        assert_eq!(target(), "-\n");
        project.write("b0.ts", "export * from './two'; export * from './one';");
        assert_eq!(target(), "one.ts\n");
        project.write("two.ts", "export function f() {}");
        assert_eq!(target(), "two.ts\n");
        project.write("two.ts", "export function g() {}");
        assert_eq!(target(), "one.ts\n");
    }
}
