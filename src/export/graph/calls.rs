//! `call-graph.json`: every call, resolved or not.

use serde::Serialize;
use serde_json::json;

use super::Shared;
use crate::Result;
use crate::export::json::Json;

pub(super) fn write(shared: &Shared, json: &mut Json) -> Result<()> {
    json.keys(json!({
        "schemaVersion": "2",
        "buildTime": shared.job.stamp.time_with_milliseconds(),
        "edgeCount": shared.call_counts.iter().sum::<u32>(),
    }))?;
    json.list("edges", |json| {
        shared.files.iter().try_for_each(|file| {
            shared.job.graph.each_named_call(file.key, |call| {
                json.item(Call {
                    caller: Caller { file: &file.path, name: call.caller, line: call.caller_line },
                    callee: Callee { file: call.callee_path, name: call.callee },
                    call_line: call.line,
                })
            })
        })
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Call<'a> {
    caller: Caller<'a>,
    callee: Callee,
    call_line: u32,
}

#[derive(Serialize)]
struct Caller<'a> {
    file: &'a str,
    name: String,
    line: u32,
}

#[derive(Serialize)]
struct Callee {
    /// `None` if the call is not resolved.
    file: Option<String>,
    name: String,
}
