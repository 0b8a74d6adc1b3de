//! Tells from a file's metadata that its content cannot have changed.

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::hash::{stable_hash, stable_hash_of};

/// The longest that a file system's clock stands still, if it records fractions of a second.
const FINE_TICK: Duration = Duration::from_millis(50);
/// The same, if it records whole seconds.
const COARSE_TICK: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stamp {
    Absent,
    /// Says nothing. A file that changed within the current tick can change again unnoticed.
    #[default]
    Unsure,
    Settled(#[serde(with = "postcard::fixint::le")] u64),
}

impl Stamp {
    pub(super) fn take(root: &Path, path: &str) -> Self {
        // Every question takes thousands, and `join` would allocate twice.
        let mut file = PathBuf::with_capacity(root.as_os_str().len() + 1 + path.len());
        file.extend([root, Path::new(path)]);
        Self::of(&file.symlink_metadata())
    }

    pub(super) fn of(metadata: &io::Result<Metadata>) -> Self {
        let Ok(metadata) = metadata else { return Self::Absent };
        let (_, changed) = inode_and_change_time(metadata);
        let tick = if changed.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
        if changed + tick > since_epoch(Ok(SystemTime::now())) {
            return Self::Unsure;
        }
        Self::Settled(fingerprint(metadata))
    }

    pub(super) fn vouches_for(self, later: Self) -> bool {
        self != Self::Unsure && self == later
    }

    /// Takes the stamp again, and says whether the old one vouches for it.
    pub(super) fn renew(&mut self, root: &Path, path: &str) -> bool {
        std::mem::replace(self, Self::take(root, path)).vouches_for(*self)
    }
}

/// A hash of the size, the times and the inode.
pub(crate) fn fingerprint(metadata: &Metadata) -> u64 {
    let (inode, changed) = inode_and_change_time(metadata);
    let modified = since_epoch(metadata.modified());
    let parts = [metadata.len().into(), inode.into(), modified.as_nanos(), changed.as_nanos()];
    stable_hash(parts.map(u128::to_le_bytes).as_flattened())
}

/// A number that a folder keeps when it is renamed or edited, and that no copy or clone of it has.
pub(crate) fn identity(folder: &Path) -> u64 {
    folder.metadata().map_or(0, |metadata| {
        stable_hash_of(&(inode_and_change_time(&metadata).0, since_epoch(metadata.created())))
    })
}

fn since_epoch(time: io::Result<SystemTime>) -> Duration {
    time.ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default()
}

/// Unlike the time of modification, the time of change cannot be set back by a program.
#[cfg(unix)]
fn inode_and_change_time(metadata: &Metadata) -> (u64, Duration) {
    use std::os::unix::fs::MetadataExt as _;
    (metadata.ino(), Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32))
}

#[cfg(not(unix))]
fn inode_and_change_time(metadata: &Metadata) -> (u64, Duration) {
    (0, since_epoch(metadata.modified()))
}
