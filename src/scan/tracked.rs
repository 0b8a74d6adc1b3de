//! The paths that git tracks, which no ignore rule applies to.
//!
//! They are read from git's index file, as `gitformat-index(5)` describes it. Running git would cost
//! more than a walk does, and make the rows depend on whether it is installed.

use std::path::Path;
use std::{fs, iter};

use crate::hash::stable_hash_of;

/// The lengths of an object's id under SHA-1 and SHA-256. The file does not say which it uses.
const ID_BYTES: [usize; 2] = [20, 32];
/// What an entry holds before its object's id: times, mode, owner and size.
const STAT_BYTES: usize = 40;
/// The flags hold the length of a path, or this for any that is as long or longer.
const LENGTH_MASK: u16 = 0xFFF;
const HAS_MORE_FLAGS: u16 = 0x4000;
/// No system opens a longer path. Shared prefixes would let a small file spell huge ones.
const MAX_PATH_BYTES: usize = 32 << 10;

/// Sorted, and relative to the top of the repository.
#[derive(Default)]
pub(super) struct Tracked(Vec<Vec<u8>>);

impl Tracked {
    /// An index that is missing or cannot be understood tracks nothing.
    pub(super) fn read(index: &Path) -> Self {
        let mut paths = all_paths(index).unwrap_or_default();
        paths.sort_unstable();
        // A file with a merge conflict has an entry for each side.
        paths.dedup();
        Self(paths)
    }

    /// Whether `path` is tracked, or anything below it.
    pub(super) fn has(&self, path: &Path) -> bool {
        let names = Vec::from_iter(path.iter().map(|name| name.as_encoded_bytes()));
        let mut path = names.join(&b'/');
        self.0.binary_search(&path).is_ok() || {
            path.push(b'/');
            let first = self.0.partition_point(|tracked| *tracked < path);
            self.0.get(first).is_some_and(|tracked| tracked.starts_with(&path))
        }
    }

    /// Stays the same when git only refreshes its own stamps, or an edit is staged.
    pub(super) fn digest(&self) -> u64 {
        stable_hash_of(&self.0)
    }
}

fn all_paths(index: &Path) -> Option<Vec<Vec<u8>>> {
    let bytes = read_regular(index)?;
    let IndexFile { mut paths, link, id_bytes } = IndexFile::parse(&bytes)?;
    let Some(mut link) = link else { return Some(paths) };
    let shared_id = link.take(id_bytes)?;
    if shared_id.iter().any(|&byte| byte != 0) {
        let shared = index.with_file_name(format!("sharedindex.{}", hex::encode(shared_id)));
        let shared = IndexFile::parse(&read_regular(&shared)?)?.paths;
        let kept = shared.into_iter().zip(bitmap(link)).filter(|&(_, is_deleted)| !is_deleted);
        // An entry that replaces a shared one has no path of its own.
        paths.retain(|path| !path.is_empty());
        paths.extend(kept.map(|(path, _)| path));
    }
    Some(paths)
}

fn read_regular(file: &Path) -> Option<Vec<u8>> {
    file.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    fs::read(file).ok()
}

struct IndexFile<'a> {
    paths: Vec<Vec<u8>>,
    /// In a split index: the id of the shared part, and which of its entries are deleted.
    link: Option<Bytes<'a>>,
    id_bytes: usize,
}

impl<'a> IndexFile<'a> {
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        ID_BYTES.into_iter().find_map(|id_bytes| Self::parse_with(bytes, id_bytes))
    }

    fn parse_with(bytes: &'a [u8], id_bytes: usize) -> Option<Self> {
        let before_checksum = bytes.get(..bytes.len().checked_sub(id_bytes)?)?;
        let mut rest = Bytes(before_checksum.strip_prefix(b"DIRC")?);
        let version = rest.u32().filter(|version| (2..=4).contains(version))?;
        let mut paths: Vec<Vec<u8>> = Vec::new();
        for _ in 0..rest.u32()? {
            let start = rest.0.len();
            rest.take(STAT_BYTES + id_bytes)?;
            let flags = u16::from_be_bytes(rest.array()?);
            if flags & HAS_MORE_FLAGS != 0 {
                rest.take(2)?;
            }
            let path = if version == 4 {
                let previous = paths.last().map_or(&[][..], Vec::as_slice);
                let shared = previous.len().checked_sub(rest.varint()?)?;
                [&previous[..shared], rest.until_nul()?].concat()
            } else {
                let path = rest.until_nul()?.to_vec();
                let length = start - rest.0.len();
                rest.take(length.next_multiple_of(8) - length)?;
                path
            };
            let is_as_stated =
                path.len().min(LENGTH_MASK.into()) == usize::from(flags & LENGTH_MASK);
            paths.push((is_as_stated && path.len() <= MAX_PATH_BYTES).then_some(path)?);
        }
        let mut link = None;
        while !rest.0.is_empty() {
            let (signature, length) = (rest.array()?, rest.u32()?);
            let extension = Bytes(rest.take(length as usize)?);
            if &signature == b"link" {
                link = Some(extension);
            }
        }
        Some(Self { paths, link, id_bytes })
    }
}

/// The bits of an EWAH bitmap, followed by zeros without end.
fn bitmap(mut bytes: Bytes) -> impl Iterator<Item = bool> {
    let length = bytes.u32().and_then(|_bits| bytes.u32()).unwrap_or(0);
    let mut stored = iter::from_fn(move || bytes.array().map(u64::from_be_bytes)).take(length as _);
    // A marker gives a run of equal words, and the number of literal words that follow it.
    let words = iter::from_fn(move || {
        let marker = stored.next()?;
        let run = iter::repeat_n((marker & 1).wrapping_neg(), (marker >> 1) as u32 as usize);
        Some(run.chain(Vec::from_iter(stored.by_ref().take((marker >> 33) as usize))))
    });
    let bits = words.flatten().flat_map(|word| (0..64).map(move |bit| word >> bit & 1 == 1));
    bits.chain(iter::repeat(false))
}

/// What is left to read.
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_be_bytes)
    }

    fn until_nul(&mut self) -> Option<&'a [u8]> {
        self.take(memchr::memchr(0, self.0)? + 1)?.strip_suffix(&[0])
    }

    /// Seven bits a byte, the highest first. Each further byte also adds one to those before it.
    fn varint(&mut self) -> Option<usize> {
        let mut value = 0_usize;
        loop {
            let [byte] = self.array()?;
            value |= usize::from(byte & 0x7F);
            if byte & 0x80 == 0 {
                return Some(value);
            }
            value = value.checked_add(1)?.checked_mul(0x80)?;
        }
    }
}
