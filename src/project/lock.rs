//! Lets one process at a time write the index and the authored files.

use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use super::Project;
use crate::{Error, Result};

const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// The right to write. The system releases it when this is dropped or the process dies.
pub(crate) struct Lock {
    _file: File,
}

impl Project {
    /// Waits for the lock for as long as it takes.
    pub(crate) fn lock(&self) -> Result<Lock> {
        let (file, path) = self.lock_file()?;
        file.lock().map_err(Error::io("lock", path))?;
        Ok(Lock { _file: file })
    }

    /// `None` if another process still holds the lock after `patience`.
    pub(crate) fn lock_within(&self, patience: Duration) -> Result<Option<Lock>> {
        let (file, path) = self.lock_file()?;
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(Lock { _file: file })),
                Err(TryLockError::Error(cause)) => return Err(Error::io("lock", path)(cause)),
                Err(TryLockError::WouldBlock) if start.elapsed() >= patience => return Ok(None),
                Err(TryLockError::WouldBlock) => thread::sleep(POLL_INTERVAL),
            }
        }
    }

    fn lock_file(&self) -> Result<(File, PathBuf)> {
        self.prepare_database_folder()?;
        let path = self.database_file(".lock")?;
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        Ok((file.map_err(Error::io("write", &path))?, path))
    }
}
