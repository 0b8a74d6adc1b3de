//! Runs cairn on tiny projects. One binary holds all these tests, because linking is the slow part.

mod ask;
mod cases;
mod conventions;
mod describe;
mod export;
mod fixture;
mod go;
mod index;
mod marks;
mod modules;
mod outlines;
mod python;
mod rust;
mod search;
mod semantic;
mod setup;
mod typescript;
mod updates;
