//! Reads a file with merge conflicts as its first side, which is the code that was checked out.

use crate::extract::facts::SyntaxError;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Shared,
    Ours,
    /// The base, or theirs.
    Other,
}

/// `text` with the markers and the other sides as empty lines. `None` if it has no whole conflict.
pub(super) fn resolved(text: &str) -> Option<(String, Vec<SyntaxError>)> {
    memchr::memmem::find(text.as_bytes(), b"\n>>>>>>>")?;
    let (mut kept, mut conflicts) = (String::with_capacity(text.len()), Vec::new());
    let mut side = Side::Shared;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let is_marker = |marker| {
            line.strip_prefix(marker)
                .is_some_and(|rest: &str| rest.is_empty() || rest.starts_with([' ', '\n']))
        };
        let before = side;
        side = match side {
            Side::Shared if is_marker("<<<<<<<") => {
                let message = "merge conflict; only its first side is read".to_owned();
                conflicts.push(SyntaxError { line: number, message });
                Side::Ours
            }
            Side::Ours if is_marker("=======") || is_marker("|||||||") => Side::Other,
            Side::Other if is_marker(">>>>>>>") => Side::Shared,
            unchanged => unchanged,
        };
        kept += if side == before && side != Side::Other { line } else { "\n" };
    }
    (side == Side::Shared && !conflicts.is_empty()).then_some((kept, conflicts))
}
