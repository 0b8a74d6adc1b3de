//! Packs values that only cairn reads into compact blobs.

use std::marker::PhantomData;

use rusqlite::types::{FromSql, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// LZ4 cannot shrink anything further than this.
const MAX_COMPRESSION: usize = 255;

/// A `T` as it is stored. Packing and unpacking need no store, and so hold up no writer.
pub(crate) struct Packed<T>(Vec<u8>, PhantomData<fn() -> T>);

impl<T: Serialize> Packed<T> {
    pub(crate) fn new(value: &T) -> Self {
        let plain = postcard::to_stdvec(value).expect("plain data can be packed");
        Self(lz4_flex::compress_prepend_size(&plain), PhantomData)
    }
}

impl<T: DeserializeOwned> Packed<T> {
    pub(crate) fn unpack(&self) -> Result<T> {
        let unpack = || {
            let (size, compressed) = lz4_flex::block::uncompressed_size(&self.0).ok()?;
            // A damaged size must not be allocated.
            let size = size.min(MAX_COMPRESSION * self.0.len());
            postcard::from_bytes(&lz4_flex::decompress(compressed, size).ok()?).ok()
        };
        unpack().ok_or_else(|| Error::Damaged("a stored value cannot be decoded".to_owned()))
    }
}

/// Stands for a value that is missing, and fails to unpack.
impl<T> Default for Packed<T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<T> ToSql for Packed<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl<T> FromSql for Packed<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Ok(Self(value.as_blob().unwrap_or_default().to_vec(), PhantomData))
    }
}
