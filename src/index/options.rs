//! What a caller asks of a run, and what it hears back on the way.

/// How one run departs from the settings. The default is not at all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Folders, relative to the root, to index instead of those in the settings.
    pub src: Vec<String>,
    /// Patterns in gitignore syntax to leave out, besides those in the settings.
    pub exclude: Vec<String>,
    /// Parse every file again, changed or not.
    pub full: bool,
    /// Parse the files of this system again, changed or not.
    pub system: Option<String>,
}

/// Something that happens during a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Another process is writing, and this one waits for it.
    Waiting,
    /// The index cannot be trusted, and is built again from nothing.
    #[non_exhaustive]
    Rebuilding {
        /// What is wrong with it.
        reason: &'a str,
    },
    /// A stage begins.
    #[non_exhaustive]
    Began {
        /// Which one.
        stage: Stage,
        /// How many files will pass through it.
        files: usize,
    },
    /// A file has passed through a stage.
    #[non_exhaustive]
    Passed {
        /// Which one.
        stage: Stage,
        /// Relative to the root.
        path: &'a str,
        /// Why the file is left out of the index, if it is.
        skipped: Option<&'a str>,
        /// The file's first syntax error.
        error: Option<&'a str>,
    },
}

/// A step that each changed file goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    /// The file is read, and parsed if its text has changed.
    Parse,
    /// Its imports and names are followed to their targets.
    Resolve,
}
