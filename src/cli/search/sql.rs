//! The command line of `sql`.

use std::io::{self, Read};
use std::time::Duration;

use anyhow::Context;
use cairn_index::query::sql::Limits;

use crate::cli::{Session, output};
use crate::render::table::{self, schema_text};

#[derive(clap::Args)]
pub(in crate::cli) struct Options {
    /// One statement, or - to read it from stdin
    #[arg(allow_hyphen_values = true, required_unless_present = "schema")]
    query: Option<String>,
    /// Explain the views, and run nothing
    #[arg(long, conflicts_with_all = ["query", "csv"])]
    schema: bool,
    /// Answer in CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Show at most N rows; 0 shows all
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Fail if the statement takes longer than this
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl Options {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<()> {
        let query = match self.query.as_deref() {
            None if session.json => {
                return Ok(output::json(&serde_json::json!({ "schema": schema_text() }))?);
            }
            None => return Ok(output::text(schema_text())?),
            Some("-") => read_stdin().context("cannot read the query from stdin")?,
            Some(query) => query.to_owned(),
        };
        let mut limits = Limits::default();
        limits.rows = self.limit.filter(|&rows| rows > 0);
        limits.time = self.timeout;
        let table = session.open_with_texts()?.sql(&query, limits)?;

        if session.json {
            output::json(&table::objects(&table))?;
        } else if self.csv {
            output::text(&table::csv(&table)?)?;
        } else {
            return Ok(output::text(&table::text(&table))?);
        }
        if table.is_truncated {
            session.warn(table::truncation(&table));
        }
        Ok(())
    }
}

/// Editors on Windows save SQL with a byte-order mark, or in UTF-16.
fn read_stdin() -> io::Result<String> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}
