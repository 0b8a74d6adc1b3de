//! `call-graph.json`: every call, resolved or not.

use serde::Serialize;
use serde_json::json;

use super::Graph;
use crate::export::catalog::File;
use crate::export::json::Json;
use crate::{Index, Result};

/// The calls in the keys from `?1` to `?2`. Those that the format cannot tell apart are one.
const CALLS: &str = "
    SELECT DISTINCT iif(s.kind = 'file', '<module>', s.qualified_name), s.line, tf.path,
                    coalesce(nullif(t.qualified_name, ''), e.name, '') AS callee, e.line
    FROM edges e
    CROSS JOIN symbols s ON s.id = e.source
    LEFT JOIN symbols t ON t.id = e.target
    LEFT JOIN files tf ON tf.id = e.target >> 32
    WHERE e.source BETWEEN ?1 AND ?2 AND e.kind = 'calls' AND callee <> ''";

pub(super) fn write(graph: &Graph, json: &mut Json) -> Result<()> {
    json.keys(json!({
        "schemaVersion": "2",
        "buildTime": graph.job.stamp.time_with_milliseconds(),
        "edgeCount": graph.call_counts.iter().sum::<i64>(),
    }))?;
    let query = format!("{CALLS} ORDER BY 5, 2, 1, 4, 3");
    json.list("edges", |json| {
        graph.files.iter().try_for_each(|file| {
            graph.job.index.each_row(&query, file.keys(), |row| {
                json.item(Call {
                    caller: Caller { file: &file.path, name: row.get(0)?, line: row.get(1)? },
                    callee: Callee { file: row.get(2)?, name: row.get(3)? },
                    call_line: row.get(4)?,
                })
            })
        })
    })
}

pub(super) fn count(index: &Index, file: &File) -> Result<i64> {
    let mut count = index.db().prepare_cached(&format!("SELECT count(*) FROM ({CALLS})"))?;
    Ok(count.query_row(file.keys(), |row| row.get(0))?)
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
