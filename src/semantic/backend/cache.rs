//! Keeps the default model in the user's cache.

use std::fs;
use std::io::Read as _;
use std::path::PathBuf;
use std::time::Duration;

use sha2::{Digest as _, Sha256};

use crate::project::write_atomically;
use crate::semantic::Event;
use crate::semantic::choice::{DEFAULT_MODEL, MODEL_FILES, user_folder, variable};
use crate::semantic::model::Purpose;
use crate::{Error, Result};

/// The size and SHA-256 of each of [`MODEL_FILES`].
const PINS: [(u64, &str); 3] = [
    (612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
    (466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
    (90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
];

const HUB: &str = "https://huggingface.co";
const MAX_SILENCE: Duration = Duration::from_secs(300);
const PROGRESS_STEP: u64 = 1 << 18;
const BY_HAND: &str = "try again, or give a folder that holds the model with --model DIR";

/// The model's folder. For passages, files that are missing or damaged are downloaded first.
pub(super) fn default_model(purpose: Purpose, progress: &mut dyn FnMut(Event)) -> Result<PathBuf> {
    let cache = user_folder("XDG_CACHE_HOME", ".cache")
        .ok_or_else(|| Error::invalid("there is no home folder", "set XDG_CACHE_HOME"))?;
    let folder = cache.join("models").join(DEFAULT_MODEL);
    let hub = variable("HF_ENDPOINT").unwrap_or_else(|| HUB.to_owned());
    for (name, (size, hash)) in MODEL_FILES.into_iter().zip(PINS) {
        let path = folder.join(name);
        let is_genuine = |bytes: &[u8]| hex::encode(Sha256::digest(bytes)) == hash;
        match purpose {
            Purpose::Query if path.is_file() => {}
            Purpose::Query => {
                let problem = format!("the model is not in {}", folder.display());
                return Err(Error::invalid(problem, "run `cairn embed` to download it"));
            }
            Purpose::Passages if fs::read(&path).is_ok_and(|bytes| is_genuine(&bytes)) => {}
            Purpose::Passages => {
                let url =
                    format!("{}/{DEFAULT_MODEL}/resolve/main/{name}", hub.trim_end_matches('/'));
                let bytes = download(&url, size, progress).map_err(|cause| {
                    Error::invalid(format!("cannot download {url}: {cause}"), BY_HAND)
                })?;
                if !is_genuine(&bytes) {
                    let problem = format!("{url} does not have the SHA-256 {hash}");
                    return Err(Error::invalid(problem, BY_HAND));
                }
                write_atomically(&path, &bytes)?;
            }
        }
    }
    Ok(folder)
}

/// Reads no more than `size` bytes, whatever the server sends.
fn download(url: &str, size: u64, progress: &mut dyn FnMut(Event)) -> Result<Vec<u8>, ureq::Error> {
    progress(Event::Downloading { url: url.to_owned(), bytes: size });
    let agent = super::http().timeout_per_read(Some(MAX_SILENCE)).build().new_agent();
    let mut body = agent.get(url).call()?.into_body().into_reader().take(size);
    let mut bytes = Vec::with_capacity(size as usize);
    loop {
        match body.by_ref().take(PROGRESS_STEP).read_to_end(&mut bytes)? {
            0 => return Ok(bytes),
            read => progress(Event::Advanced(read as u64)),
        }
    }
}
