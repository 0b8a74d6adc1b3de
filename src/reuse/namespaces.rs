//! Finds the JavaScript and TypeScript modules that code uses as namespaces.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::inventory::family;
use crate::extract::Family;
use crate::{Index, Result};

/// Those of `paths` that some file takes whole, by `import * as` or `export * as`.
///
/// The index knows the line of an import but not its form, so that is read from the line.
pub(super) fn among(index: &Index, paths: &FxHashSet<&str>) -> Result<FxHashSet<String>> {
    let query = "SELECT f.path, i.line, t.path FROM imports i
                 CROSS JOIN files f ON f.id = i.file CROSS JOIN files t ON t.id = i.target
                 ORDER BY i.file";
    let mut imports: Vec<(String, u32, String)> = index.select(query, [], |row| row.try_into())?;
    imports.retain(|(_, _, target)| {
        paths.contains(target.as_str()) && family(target) == Some(Family::Node)
    });
    let project = index.project();
    let taken_whole = |imports: &[(String, u32, String)]| {
        let text = project.read_text(&imports[0].0)?;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| line.contains("* as "));
        let lines: FxHashSet<u32> = lines.map(|(number, _)| number).collect();
        let whole = imports.iter().filter(|(_, line, _)| lines.contains(line));
        Ok(whole.map(|(_, _, target)| target.clone()).collect())
    };
    let by_importer: Vec<Vec<String>> =
        imports.par_chunk_by(|a, b| a.0 == b.0).map(taken_whole).collect::<Result<_>>()?;
    Ok(by_importer.into_iter().flatten().collect())
}
