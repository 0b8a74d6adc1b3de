//! Stands in for `backend` in a build without the feature `embeddings`.

use rusqlite::Connection;

use super::Event;
use super::choice::Source;
use super::model::{Model, Purpose};
use crate::{Error, Result};

pub(super) fn ensure_present() -> Result<()> {
    Err(absent())
}

pub(super) fn load(_: &Source, _: Purpose, _: &mut dyn FnMut(Event)) -> Result<Box<dyn Model>> {
    Err(absent())
}

pub(super) fn add_vector_functions(_: &Connection) -> rusqlite::Result<()> {
    Ok(())
}

fn absent() -> Error {
    Error::invalid(
        "this cairn was built without embeddings",
        "build it with `--features embeddings`",
    )
}
