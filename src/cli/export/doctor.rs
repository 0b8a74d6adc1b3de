//! `cairn doctor`.

use std::fmt::Write;
use std::process::ExitCode;

use cairn_index::Index;
use cairn_index::export::Export;
use cairn_index::reuse::{self, Finding, Place, Review, Severity};
use serde_json::{Value, json};

use super::{counted, sample};
use crate::cli::{Session, output};

/// Places that text shows for each finding. JSON has them all.
const MAX_PLACES: usize = 8;
/// Warnings of one code that text shows, unless they fail the gate.
const MAX_WARNINGS: usize = 25;

/// Find what the project has twice, and fail if that or a committed export is not in order
///
/// Exits 1 on an error, or when an export of the settings or a reuse export is out of date.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cairn doctor
  cairn doctor --strict --format github")]
pub(in crate::cli) struct Arguments {
    /// Fail on a warning too, and show them all
    #[arg(long)]
    strict: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t, conflicts_with = "json")]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// As annotations for GitHub Actions
    Github,
}

struct Report {
    review: Review,
    /// For each export that is out of date, a sentence that says so.
    stale: Vec<String>,
    is_ready: bool,
}

impl Arguments {
    pub(super) fn run(self, session: &Session) -> anyhow::Result<ExitCode> {
        let index = session.open_fresh()?;
        let (review, stale) = (reuse::review(&index)?, stale_exports(&index)?);
        let failures = if self.strict { review.findings.len() } else { review.summary.errors };
        let report = Report { is_ready: failures == 0 && stale.is_empty(), review, stale };
        match self.format {
            _ if session.json => output::json(&report.json())?,
            Format::Text if self.strict => output::text(&report.text(usize::MAX))?,
            Format::Text => output::text(&report.text(MAX_WARNINGS))?,
            Format::Github => output::text(&report.annotations())?,
        }
        Ok(if report.is_ready { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn stale_exports(index: &Index) -> anyhow::Result<Vec<String>> {
    let mut stale = Vec::new();
    for export in Export::gated(index.project())? {
        if !export.check(index)?.is_empty() {
            let (format, out) = (export.format, export.folder.display());
            stale.push(format!(
                "{out} is out of date; run `cairn export --format {format} --out {out}`"
            ));
        }
    }
    Ok(stale)
}

impl Report {
    fn json(&self) -> Value {
        let messages = |severity| {
            let findings =
                self.review.findings.iter().filter(|finding| finding.severity == severity);
            findings
                .map(|it| format!("{} {}: {}", it.code, it.message, sample(&it.paths)))
                .collect::<Value>()
        };
        json!({
            "ready": self.is_ready,
            "stale": !self.stale.is_empty(),
            "errors": messages(Severity::Error),
            "warnings": messages(Severity::Warning),
            "summary": self.review.summary,
            "findings": self.review.findings,
            "waived": self.review.waived,
            "staleExports": self.stale,
        })
    }

    fn text(&self, max_warnings: usize) -> String {
        let mut text = String::new();
        if !self.review.findings.is_empty() {
            text += &listed(&by_severity(&self.review.findings), max_warnings);
            text += "to accept a finding: cairn reuse waive CODE PATH --reason TEXT\n";
        }
        text.extend(self.stale.iter().map(|message| format!("stale: {message}\n")));
        text + &self.verdict()
    }

    fn verdict(&self) -> String {
        let Review { summary, waived, .. } = &self.review;
        format!(
            "{}: {}, {} and {waived} waived in {}\n",
            if self.is_ready { "ready" } else { "not ready" },
            counted(summary.errors, "error"),
            counted(summary.warnings, "warning"),
            counted(summary.source_files, "file"),
        )
    }

    fn annotations(&self) -> String {
        let mut text = String::new();
        for Finding { severity, code, message, places, next_step, .. } in &self.review.findings {
            let all = sample(&places.iter().map(location).collect::<Vec<_>>());
            let message = escaped(&format!("{message}: {all}; {next_step}"));
            for Place { path, line, .. } in places {
                let file = escaped(path).replace(':', "%3A").replace(',', "%2C");
                let line = line.unwrap_or(1);
                _ = writeln!(text, "::{severity} file={file},line={line},title={code}::{message}");
            }
        }
        text.extend(
            self.stale.iter().map(|message| format!("::error title=stale::{}\n", escaped(message))),
        );
        text + &self.verdict()
    }
}

/// The first `limit` findings, the errors before the warnings.
pub(crate) fn findings_text(findings: &[Finding], limit: usize) -> String {
    let mut shown = by_severity(findings);
    shown.truncate(limit);
    let text = listed(&shown, limit);
    match findings.len() - shown.len() {
        _ if shown.is_empty() => "no findings\n".to_owned(),
        0 => text,
        rest => format!("{text}and {}\n", counted(rest, "more finding")),
    }
}

fn by_severity(findings: &[Finding]) -> Vec<&Finding> {
    let mut findings: Vec<_> = findings.iter().collect();
    findings.sort_by_key(|finding| finding.severity);
    findings
}

/// Each finding with its places, and after each kind of finding the next step.
fn listed(findings: &[&Finding], max_warnings: usize) -> String {
    let mut text = String::new();
    for kind in findings.chunk_by(|a, b| a.code == b.code) {
        let errors = kind.partition_point(|finding| finding.severity == Severity::Error);
        let (shown, rest) = kind.split_at(errors + max_warnings.min(kind.len() - errors));
        for Finding { severity, code, message, places, .. } in shown {
            _ = writeln!(text, "{severity} {code}: {message}");
            text.extend(
                places.iter().take(MAX_PLACES).map(|place| format!("  {}\n", location(place))),
            );
            if places.len() > MAX_PLACES {
                _ = writeln!(text, "  and {} more, which --json lists", places.len() - MAX_PLACES);
            }
        }
        if !rest.is_empty() {
            _ = writeln!(text, "and {} more, which --strict and --json list", rest.len());
        }
        _ = writeln!(text, "next step for {}: {}\n", kind[0].code, kind[0].next_step);
    }
    text
}

fn location(Place { path, line, symbol, .. }: &Place) -> String {
    let mut text = path.clone();
    text.extend(line.map(|line| format!(":{line}")));
    text.extend(symbol.as_ref().map(|symbol| format!(" {symbol}")));
    text
}

/// Keeps text from ending a workflow command, and so from starting another.
fn escaped(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
