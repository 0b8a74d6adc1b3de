//! The user's command: a prompt on stdin, and a reply on stdout.

use std::fs::File;
use std::io::{self, Read as _, Seek as _, Write as _};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context as _, bail, ensure};

const ATTEMPTS: u32 = 3;
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The rest of a longer reply is not read.
const MAX_REPLY_BYTES: u64 = 1 << 20;
const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };

#[derive(clap::Args)]
pub(super) struct Model {
    /// A shell command that reads a prompt on stdin and writes the reply to stdout
    #[arg(long, value_name = "CMD")]
    command: String,
    /// Stop a request that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    timeout: u32,
    /// Wait this long before the second attempt, and twice as long before the third
    #[arg(long, value_name = "SECONDS", default_value_t = 2)]
    retry_wait: u32,
}

impl Model {
    /// Asks until `read` accepts a reply. Returns the outcome, and how many attempts failed before it.
    pub(super) fn ask<T>(
        &self,
        prompt: &str,
        read: impl Fn(&str) -> cairn_index::Result<T>,
    ) -> (anyhow::Result<T>, u32) {
        let mut retries = 0;
        loop {
            let outcome = self.ask_once(prompt).and_then(|reply| Ok(read(&reply)?));
            if outcome.is_ok() || retries + 1 == ATTEMPTS {
                return (outcome, retries);
            }
            thread::sleep(Duration::from_secs(u64::from(self.retry_wait) << retries));
            retries += 1;
        }
    }

    pub(super) fn ask_once(&self, prompt: &str) -> anyhow::Result<String> {
        // Files rather than pipes, which could fill up while the other side is not reading.
        let (mut input, output, errors) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        input.write_all(prompt.as_bytes())?;
        input.rewind()?;
        let mut shell = Command::new(SHELL[0]);
        shell
            .args([SHELL[1], &self.command])
            .stdin(input)
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?);
        let mut child = shell.spawn().context("cannot start the command")?;
        let start = Instant::now();
        while child.try_wait()?.is_none() {
            if start.elapsed().as_secs() >= self.timeout.into() {
                child.kill().and_then(|()| child.wait())?;
                bail!("the command took over {} s", self.timeout);
            }
            thread::sleep(POLL_INTERVAL);
        }
        let (status, errors) = (child.wait()?, contents(errors)?);
        let last_words = errors.trim_end().lines().last().unwrap_or("nothing on stderr");
        ensure!(status.success(), "the command ended with {status} ({last_words})");
        Ok(contents(output)?)
    }
}

fn contents(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_REPLY_BYTES).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
