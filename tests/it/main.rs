//! Runs cairn on tiny projects. One binary holds all these tests, because linking is the slow part.

mod ask;
mod cases;
mod export;
mod fixture;
mod index;
mod modules;
mod python;
mod search;
mod typescript;
mod updates;
