//! Finds which files count, and which of them may have changed.

mod content;
mod listing;
mod role;
mod rules;
mod snapshot;
mod stamp;
mod tracked;
mod walk;

pub(crate) use self::content::{Unusable, read_source};
pub(crate) use self::role::Role;
pub(crate) use self::rules::RULE_FILES;
pub(crate) use self::snapshot::{Snapshot, Standing};
pub(crate) use self::stamp::{Stamp, fingerprint, identity};
pub use self::walk::Omission;
pub(crate) use self::walk::walk;
