//! What no entry reaches.

use cairn_index::SymbolKind;
use cairn_index::query::unused::{Item, Mismatch, Unused};

use super::Surface;
use super::words::{caveats, counted, left_out, line, name_in};

pub(crate) const DEFAULT_LIMIT: usize = 100;
pub(crate) const NOT_USED: &str = "neither an entry nor a test is known to reach it";

pub(crate) fn text(unused: &Unused, with_test_only: bool, surface: Surface) -> String {
    let mut text = line(match unused.results.len() + unused.omitted {
        0 => "no unused code was found".to_owned(),
        count => format!("{count} unused"),
    });
    text.extend(unused.results.iter().map(row));
    text += &left_out(unused.omitted, surface);
    if with_test_only {
        text += &line(format!("{} that only tests reach", unused.test_only.len()));
        text.extend(unused.test_only.iter().map(row));
    }
    if let Some(exports) = &unused.exports {
        text += &line(counted(exports.len(), "needless export"));
        text.extend(exports.iter().map(row));
    }
    if let Some(mismatches) = &unused.dependencies {
        text += &line(format!(
            "{} where manifests and code disagree",
            counted(mismatches.len(), "place")
        ));
        text.extend(mismatches.iter().map(|Mismatch { listed, path, name, .. }| match listed {
            true => line(format!("{path} lists {name}, which nothing names")),
            false => line(format!("{path} imports {name}, which no manifest lists")),
        }));
    }
    text + &caveats(&unused.caveats, surface)
}

fn row(item: &Item) -> String {
    let length = counted((item.end_line + 1).saturating_sub(item.line) as usize, "line");
    line(match item.kind {
        SymbolKind::File => format!("{} ({length})", item.path),
        kind => format!("{}:{} {kind} {} ({length})", item.path, item.line, name_in(&item.node_id)),
    })
}
