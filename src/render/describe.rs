//! What lacks a description, and what a run of the user's model did about it.

use cairn_index::describe::engine::{Estimate, Outcome, Plan, Summary};
use cairn_index::describe::{Answer, Task};
use serde_json::{Value, json};

use super::Surface;
use super::words::{counted, left_out};

const ALL_CURRENT: &str = "every description is current";

pub(crate) fn plan_text(plan: &Plan, limit: usize) -> String {
    let row = |task: &Task| {
        let file = task.whole_file.then(|| "the file".to_owned());
        let functions =
            (!task.functions.is_empty()).then(|| counted(task.functions.len(), "function"));
        format!(
            "{}: {}\n",
            task.path,
            Vec::from_iter(file.into_iter().chain(functions)).join(" and ")
        )
    };
    let rows: String = plan.tasks.iter().take(limit).map(row).collect();
    let rest = left_out(plan.tasks.len().saturating_sub(limit), Surface::Cli);
    format!("{rows}{rest}{}\n", estimate_text(plan.estimate()))
}

pub(crate) fn estimate_text(estimate: Estimate) -> String {
    let Estimate { descriptions, requests, input_tokens, output_tokens, .. } = estimate;
    if requests == 0 {
        return ALL_CURRENT.to_owned();
    }
    let (descriptions, requests) =
        (counted(descriptions, "description"), counted(requests, "request"));
    format!("{descriptions} in {requests}: about {input_tokens} tokens in and {output_tokens} out")
}

pub(crate) fn summary_text(summary: Summary) -> String {
    let Summary { described, remaining, requests, failed, .. } = summary;
    if requests == 0 {
        return format!("{ALL_CURRENT}\n");
    }
    let (saved, requests) = (counted(described, "description"), counted(requests, "request"));
    let rest = match remaining {
        0 => String::new(),
        _ => format!("; run this again for the other {remaining}"),
    };
    format!("saved {saved}; {requests}, {failed} failed{rest}\n")
}

/// A line of `describe run --log`.
pub(crate) fn log_entry(outcome: &Outcome<'_>, now: jiff::Timestamp) -> Value {
    let Outcome { request, answer, batch, retries, .. } = outcome;
    let of_file = answer.as_ref().ok().and_then(Answer::of_file).unwrap_or_default();
    json!({
        "item_id": request.task.path,
        "stage": "describe",
        "status": if answer.is_ok() { "ok" } else { "failed" },
        "backend": "command",
        "method_count": request.task.functions.len(),
        "module_chars": of_file.chars().count(),
        "batch_index": batch,
        "retry_count": retries,
        "timestamp": format!("{now:.3}"),
        "error": answer.as_ref().err().map(ToString::to_string),
    })
}
