//! `cairn index --log`.

use std::fs::File;
use std::io::{self, BufWriter, Write as _};
use std::path::PathBuf;

use anyhow::Context as _;
use cairn_index::index::Event;
use serde_json::json;

pub(super) struct Log {
    path: PathBuf,
    /// A failure to log does not stop the run, and is reported after it.
    file: io::Result<BufWriter<File>>,
}

impl Log {
    pub(super) fn create(path: PathBuf) -> anyhow::Result<Self> {
        let file =
            File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path, file: Ok(BufWriter::new(file)) })
    }

    pub(super) fn record(&mut self, event: Event) {
        let Event::Passed { stage, path, skipped, error, .. } = event else { return };
        let Ok(file) = &mut self.file else { return };
        let line = json!({
            "timestamp": format!("{:.3}", jiff::Timestamp::now()),
            "item_id": path,
            "stage": stage.to_string(),
            "status": skipped.map(|_| "skipped").or(error.map(|_| "error")).unwrap_or("ok"),
            "error": skipped.or(error),
        });
        if let Err(error) = writeln!(file, "{line}") {
            self.file = Err(error);
        }
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        let written = self.file.and_then(|mut file| file.flush());
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
