//! Hashes that are stored, and so must never depend on the platform or on a crate's version.

use serde::Serialize;
use sha2::{Digest as _, Sha256};
use xxhash_rust::xxh3::xxh3_64;

/// The SHA-256 of a file's decoded text.
pub(crate) type Digest = [u8; 32];

pub(crate) fn digest(text: &str) -> Digest {
    Sha256::digest(text).into()
}

pub(crate) fn stable_hash(bytes: impl AsRef<[u8]>) -> u64 {
    xxh3_64(bytes.as_ref())
}

pub(crate) fn stable_hash_of(value: &impl Serialize) -> u64 {
    stable_hash(postcard::to_stdvec(value).expect("plain data can be serialised"))
}
