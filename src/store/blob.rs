//! Packs values that only cairn reads into compact blobs.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// LZ4 cannot shrink anything further than this.
const MAX_COMPRESSION: usize = 255;

pub(super) fn pack(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    lz4_flex::compress_prepend_size(&postcard::to_stdvec(value).expect("plain data can be packed"))
}

pub(super) fn unpack<T: DeserializeOwned>(blob: &[u8]) -> Result<T> {
    let unpack = || {
        let (size, compressed) = lz4_flex::block::uncompressed_size(blob).ok()?;
        // A damaged size must not be allocated.
        let size = size.min(MAX_COMPRESSION * blob.len());
        postcard::from_bytes(&lz4_flex::decompress(compressed, size).ok()?).ok()
    };
    unpack().ok_or_else(|| Error::Damaged("a stored value cannot be decoded".to_owned()))
}
