//! Patterns for origins and for paths.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a pattern, or a list of patterns")]
enum Written {
    One(String),
    Many(Vec<String>),
}

/// Any of some globs, unless one that starts with `!` says otherwise.
#[derive(Default, Deserialize)]
#[serde(try_from = "Written")]
pub(in crate::resolve::wiring) struct Globs(Vec<String>);

/// Like [`Globs`], for dotted names. An origin has a `/` for each dot, which lets it match a glob.
#[derive(Default, Deserialize)]
#[serde(from = "Globs")]
pub(in crate::resolve::wiring) struct Origins(Globs);

impl TryFrom<Written> for Globs {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let globs = match written {
            Written::One(glob) => vec![glob],
            Written::Many(globs) => globs,
        };
        let is_open = |glob: &&String| {
            let count = |bracket| glob.matches(bracket).count();
            count('{') != count('}') || count('[') != count(']')
        };
        match globs.iter().find(is_open) {
            Some(glob) => Err(format!("a bracket in `{glob}` has no partner")),
            None => Ok(Self(globs)),
        }
    }
}

impl From<Globs> for Origins {
    fn from(globs: Globs) -> Self {
        Self(Globs(globs.iter().map(|it| it.replace('.', "/")).collect()))
    }
}

impl Globs {
    pub(in crate::resolve::wiring) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::resolve::wiring) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub(in crate::resolve::wiring) fn matches(&self, text: &str) -> bool {
        let fits = |glob| fast_glob::glob_match(glob, text);
        self.iter().any(|glob| !glob.starts_with('!') && fits(glob))
            && !self.iter().filter_map(|glob| glob.strip_prefix('!')).any(fits)
    }
}

impl Origins {
    pub(in crate::resolve::wiring) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::resolve::wiring) fn matches(&self, origin: &str) -> bool {
        self.0.matches(origin)
    }

    /// The names that an origin can end in, with `*` if those are not listed.
    pub(super) fn last_names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|glob| !glob.starts_with('!')).flat_map(|glob| {
            let (before, listed) = match glob.strip_suffix('}').and_then(|it| it.rsplit_once('{')) {
                Some(parts) => parts,
                None => glob.split_at(glob.rfind(['/', '}']).map_or(0, |end| end + 1)),
            };
            let is_whole = before.is_empty() || before.ends_with('/') || before.ends_with("/}");
            if is_whole && !listed.contains(['*', '/']) { listed } else { "*" }.split(',')
        })
    }
}
