//! The gate's findings and verdict, as text, JSON or annotations for GitHub Actions.

use std::fmt::Write;

use cairn_index::export::Export;
use cairn_index::reuse::{Finding, Occurrence, Review, Severity, Verdict};
use serde_json::{Value, json};

use super::Surface;
use super::words::{caveats, counted, sample};

/// Places that text shows for each finding. JSON has them all.
const MAX_PLACES: usize = 8;
/// Warnings of one code that text shows, unless they fail the gate.
const MAX_WARNINGS: usize = 25;

pub(crate) struct Report<'a> {
    review: &'a Review,
    /// For each export that is out of date, a sentence that says so.
    stale: Vec<String>,
    is_ready: bool,
}

impl<'a> Report<'a> {
    pub(crate) fn new(verdict: &'a Verdict<Export>) -> Self {
        let sentence = |export: &Export| {
            let (format, out) = (export.format, export.folder.display());
            format!("{out} is out of date; run `cairn export --format {format} --out {out}`")
        };
        let stale = verdict.outdated.iter().map(sentence).collect();
        Self { review: &verdict.review, stale, is_ready: verdict.is_ready }
    }

    pub(crate) fn json(&self) -> Value {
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
            "caveats": self.review.caveats,
        })
    }

    pub(crate) fn text(&self, is_strict: bool) -> String {
        let max_warnings = if is_strict { usize::MAX } else { MAX_WARNINGS };
        let mut text = String::new();
        if !self.review.findings.is_empty() {
            text += &listed(
                &by_severity(&self.review.findings),
                max_warnings,
                MAX_PLACES,
                Surface::Cli,
            );
            text += "to accept a finding: cairn reuse waive CODE PATH --reason TEXT\n";
        }
        text.extend(self.stale.iter().map(|message| format!("stale: {message}\n")));
        text + &self.verdict() + &caveats(&self.review.caveats, Surface::Cli)
    }

    fn verdict(&self) -> String {
        let Review { summary, waived, .. } = self.review;
        format!(
            "{}: {}, {} and {waived} waived in {}\n",
            if self.is_ready { "ready" } else { "not ready" },
            counted(summary.errors, "error"),
            counted(summary.warnings, "warning"),
            counted(summary.source_files, "file"),
        )
    }

    pub(crate) fn annotations(&self) -> String {
        let mut text = String::new();
        for Finding { severity, code, message, places, next_step, .. } in &self.review.findings {
            let all = sample(&places.iter().map(location).collect::<Vec<_>>());
            let message = escaped(&format!("{message}: {all}; {next_step}"));
            for Occurrence { path, line, .. } in places {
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

/// For MCP: the first `limit` findings, the errors before the warnings.
pub(crate) fn findings_text(findings: &[Finding], limit: usize) -> String {
    let mut shown = by_severity(findings);
    shown.truncate(limit);
    let max_places = if limit == usize::MAX { limit } else { MAX_PLACES };
    let text = listed(&shown, limit, max_places, Surface::Mcp);
    match findings.len() - shown.len() {
        _ if shown.is_empty() => "no findings\n".to_owned(),
        0 => text,
        rest => format!("{text}and {}; raise `limit`\n", counted(rest, "more finding")),
    }
}

fn by_severity(findings: &[Finding]) -> Vec<&Finding> {
    let mut findings: Vec<_> = findings.iter().collect();
    findings.sort_by_key(|finding| finding.severity);
    findings
}

/// Each finding with its places, and after each kind of finding the next step.
fn listed(
    findings: &[&Finding],
    max_warnings: usize,
    max_places: usize,
    surface: Surface,
) -> String {
    let mut text = String::new();
    for kind in findings.chunk_by(|a, b| a.code == b.code) {
        let errors = kind.partition_point(|finding| finding.severity == Severity::Error);
        let (shown, rest) = kind.split_at(errors + max_warnings.min(kind.len() - errors));
        for Finding { severity, code, message, places, .. } in shown {
            _ = writeln!(text, "{severity} {code}: {message}");
            text.extend(
                places.iter().take(max_places).map(|place| format!("  {}\n", location(place))),
            );
            if places.len() > max_places {
                let way = surface.either("--json", "`limit: 0`");
                _ = writeln!(text, "  and {} more, which {way} lists", places.len() - max_places);
            }
        }
        if !rest.is_empty() {
            _ = writeln!(text, "and {} more, which --strict and --json list", rest.len());
        }
        _ = writeln!(text, "next step for {}: {}\n", kind[0].code, kind[0].next_step);
    }
    text
}

fn location(Occurrence { path, line, symbol, .. }: &Occurrence) -> String {
    let mut text = path.clone();
    text.extend(line.map(|line| format!(":{line}")));
    text.extend(symbol.as_ref().map(|symbol| format!(" {symbol}")));
    text
}

/// Keeps text from ending a workflow command, and so from starting another.
fn escaped(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
