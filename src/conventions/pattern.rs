//! A rule as it is inferred: what it demands, and who does and does not comply.

use std::collections::BTreeMap;
use std::fmt;

use super::feature::Feature;
use super::files::{File, split};
use super::style::Style;
use crate::SymbolKind;
use crate::authored::decisions::PathPattern;

/// How many examples a person's word is worth.
pub(super) const VOTE: usize = 3;
/// How many followers a suggestion is modelled on, which keeps its cost apart from their number.
const MAX_MODELS: usize = 500;

pub(super) struct Pattern {
    pub id: String,
    /// What it is about, in the plural.
    pub subject: String,
    pub feature: Option<Feature>,
    pub demand: Demand,
    /// Both lists are in the order of the files.
    pub followers: Vec<Case>,
    pub breakers: Vec<Case>,
    /// What each follower of a place is, if each is in a file named after it.
    pub eponym: Option<SymbolKind>,
    /// How much it says. Only the order of weights has a meaning.
    pub weight: f64,
    /// Examples and counterexamples that people added by their feedback.
    pub votes_for: usize,
    pub votes_against: usize,
}

/// A file, or one of its declarations, by position.
#[derive(Clone, Copy)]
pub(super) struct Case {
    pub file: usize,
    pub declaration: Option<usize>,
}

#[derive(PartialEq)]
pub(super) enum Demand {
    Home(Home),
    /// The last word of a declaration's name.
    NameEnding(String),
    /// The last word of a file's name.
    FileEnding(String),
    FileNamedAfterExport,
    Style(Style),
    /// What stands before and after the subject in the stem of a test file.
    TestName(String, String),
    TestPlace(TestPlace),
    Stated {
        pattern: PathPattern,
        reason: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TestPlace {
    /// Below one folder, given by its path.
    Tree(String),
    /// Below any folder of this name.
    Folders(String),
    Beside,
}

#[derive(PartialEq)]
pub(super) struct Home {
    pub extent: Extent,
    pub text: String,
}

/// How the text of a [`Home`] is meant. Of two that fit equally well, the earlier is chosen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Extent {
    Folder,
    Tree,
    /// Any folder whose path ends so, such as `management/commands`.
    FolderEnding,
    FileName,
}

impl Pattern {
    /// `cases` says of each whether it complies.
    pub(super) fn new(
        id: String,
        subject: String,
        demand: Demand,
        cases: impl IntoIterator<Item = (Case, bool)>,
    ) -> Self {
        let (mut followers, mut breakers) = (Vec::new(), Vec::new());
        for (case, complies) in cases {
            if complies { &mut followers } else { &mut breakers }.push(case);
        }
        let weight = (followers.len() as f64).ln_1p();
        Self {
            id,
            subject,
            feature: None,
            demand,
            followers,
            breakers,
            eponym: None,
            weight,
            votes_for: 0,
            votes_against: 0,
        }
    }

    pub(super) fn place(&self) -> Option<&Home> {
        match &self.demand {
            Demand::Home(place) => Some(place),
            _ => None,
        }
    }

    pub(super) fn confidence(&self) -> f64 {
        confidence(self.followers.len() + self.votes_for, self.breakers.len() + self.votes_against)
    }

    /// The confidence that the other files give, as no file is evidence for or against itself.
    pub(super) fn confidence_without(&self, file: usize) -> f64 {
        let others = |cases: &[Case]| cases.len() - cases_of(cases, file).len();
        confidence(
            others(&self.followers) + self.votes_for,
            others(&self.breakers) + self.votes_against,
        )
    }

    pub(super) fn is_followed_by(&self, file: usize) -> bool {
        !cases_of(&self.followers, file).is_empty()
    }

    pub(super) fn is_broken_by(&self, file: usize) -> bool {
        !cases_of(&self.breakers, file).is_empty()
    }

    pub(super) fn statement(&self) -> String {
        let (following, total) = (self.followers.len(), self.followers.len() + self.breakers.len());
        let mut text = format!("{following} of {total} {} {}", self.subject, self.demand);
        text.extend(self.eponym.map(|kind| format!(", in a file named after the {kind}")));
        text
    }

    /// The files of the followers. Of very many, some from all over the list.
    pub(super) fn models<'a>(&self, files: &'a [File]) -> Vec<&'a File> {
        let step = self.followers.len().div_ceil(MAX_MODELS).max(1);
        self.followers.iter().step_by(step).map(|case| &files[case.file]).collect()
    }

    /// A few followers other than `except`, from all over the list.
    pub(super) fn examples(&self, files: &[File], except: Option<usize>) -> Vec<String> {
        const SHOWN: usize = 3;
        let spread = self.followers.iter().step_by((self.followers.len() / SHOWN).max(1));
        let others = spread.filter(|case| Some(case.file) != except);
        others.take(SHOWN).map(|case| case.label(files)).collect()
    }
}

/// Two examples give 0.5 and fifteen 0.88, and no number of them gives certainty.
pub(super) fn confidence(examples: usize, counterexamples: usize) -> f64 {
    let share = examples as f64 / (examples + counterexamples + 2) as f64;
    (1000.0 * share).floor() / 1000.0
}

pub(super) fn cases_of(cases: &[Case], file: usize) -> &[Case] {
    let start = cases.partition_point(|case| case.file < file);
    &cases[start..cases.partition_point(|case| case.file <= file)]
}

/// The most frequent of `values`, and the least of several, with its count.
pub(super) fn commonest<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = BTreeMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().rev().max_by_key(|&(_, count)| count)
}

impl Case {
    pub(super) fn whole(file: usize) -> Self {
        Self { file, declaration: None }
    }

    /// The name of the declaration, if the case is one.
    pub(super) fn name(self, files: &[File]) -> Option<&str> {
        self.declaration.map(|it| files[self.file].declarations[it].name.as_str())
    }

    /// `path#name`, or the path alone where that says the same.
    pub(super) fn label(self, files: &[File]) -> String {
        let file = &files[self.file];
        match self.name(files) {
            Some(name) if name != file.stem() => format!("{}#{name}", file.path),
            _ => file.path.clone(),
        }
    }
}

impl Home {
    /// Every place that a path is in.
    pub(super) fn around(path: &str) -> impl Iterator<Item = (Extent, &str)> {
        const MAX_ENDING_FOLDERS: usize = 3;
        let (folder, name) = split(path);
        let trees = path.match_indices('/').map(move |(end, _)| (Extent::Tree, &path[..end]));
        let starts = folder.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
        let endings = starts.map(move |start| (Extent::FolderEnding, &folder[start..]));
        let own = [(Extent::Folder, folder), (Extent::FileName, name)];
        own.into_iter().chain(trees).chain(endings.take(MAX_ENDING_FOLDERS))
    }

    pub(super) fn holds(&self, path: &str) -> bool {
        Self::around(path).any(|(extent, text)| extent == self.extent && text == self.text)
    }
}

impl fmt::Display for Demand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Home(Home { extent, text }) => match extent {
                Extent::Folder if text.is_empty() => write!(f, "are in the root folder"),
                Extent::Folder => write!(f, "are in `{text}/`"),
                Extent::Tree => write!(f, "are below `{text}/`"),
                Extent::FolderEnding => write!(f, "are in a `{text}/` folder"),
                Extent::FileName => write!(f, "are in a file called `{text}`"),
            },
            Self::NameEnding(word) => write!(f, "are called `*{word}`"),
            Self::FileEnding(word) => write!(f, "have a name that ends in `{word}`"),
            Self::FileNamedAfterExport => write!(f, "are named after it"),
            Self::Style(style) => write!(f, "are named in {style}"),
            Self::TestName(before, after) => write!(f, "are called `{before}*{after}.*`"),
            Self::TestPlace(TestPlace::Tree(path)) => write!(f, "are below `{path}/`"),
            Self::TestPlace(TestPlace::Folders(name)) => write!(f, "are in a `{name}/` folder"),
            Self::TestPlace(TestPlace::Beside) => write!(f, "are beside the code"),
            Self::Stated { pattern, .. } => write!(f, "match `{}`", pattern.as_str()),
        }
    }
}
