//! Shows on stderr what cairn does and how long it takes, if `CAIRN_LOG` asks for that.

use std::{env, io};

use tracing::Level;
use tracing_subscriber::filter::{Targets, filter_fn};
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::fmt::time::uptime;
use tracing_subscriber::prelude::*;

use super::Session;

/// Without a subscriber, a span costs one comparison.
pub(super) fn start(session: &Session) {
    let Some(filter) = env::var("CAIRN_LOG").ok().filter(|it| !it.is_empty()) else { return };
    match filter.parse::<Targets>() {
        Ok(targets) => tracing_subscriber::fmt()
            .with_max_level(Level::TRACE)
            .with_span_events(FmtSpan::CLOSE)
            .with_timer(uptime())
            .with_writer(io::stderr)
            .log_internal_errors(false)
            .finish()
            .with(targets)
            .with(filter_fn(|span| span.target().starts_with("cairn")))
            .init(),
        Err(error) => session.warn(format_args!(
            "CAIRN_LOG is ignored: {error}; set it to `debug` or `cairn_index::resolve=trace`"
        )),
    }
}
