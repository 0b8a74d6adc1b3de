//! What an expression holds, as far as frameworks care: which string, which function, or what from
//! which library.

use std::rc::Rc;

use super::contribution::Router;
use crate::extract::model::{Call, Expr, ExprId};
use crate::resolve::infer::{Owner, Place};
use crate::resolve::{FileId, NodeKey};

/// In a text, a part that is not known.
pub(super) const UNKNOWN: char = '\0';
/// In a text, a part that the function's caller supplies.
pub(super) const GIVEN: char = '\u{1}';
/// Before the name of a route, in a text that is that route's URL.
pub(super) const URL_OF: char = '\u{2}';

/// More options than these are not followed.
const MAX_OPTIONS: usize = 8;
/// A longer text is no path and no name.
const MAX_TEXT_BYTES: usize = 512;
const MAX_ITEMS: usize = 4096;

/// An expression, with the calls on the way to it.
#[derive(Clone)]
pub(super) struct At<'r> {
    pub place: Place<'r>,
    pub frame: Option<Rc<Frame<'r>>>,
}

/// What one call gives to the parameters of a function.
pub(super) struct Frame<'r> {
    pub function: Place<'r>,
    pub arguments: Arguments<'r>,
    pub this: Option<Held<'r>>,
    /// Where the function was made.
    pub outer: Option<Rc<Self>>,
}

pub(super) enum Arguments<'r> {
    OfCall(At<'r>),
    First(Held<'r>),
    None,
}

#[derive(Clone)]
pub(super) enum Held<'r> {
    Unknown,
    /// What the caller of the function around it supplies.
    Given,
    Null,
    /// With the literal that it is, if it is one.
    Text(Rc<str>, Option<Place<'r>>),
    List(Rc<[Self]>),
    Record(At<'r>),
    Function(Rc<Closure<'r>>),
    Class(Place<'r>, Option<NodeKey>),
    Instance(Rc<Instance<'r>>),
    Module(Owner<'r>),
    Foreign(Rc<Foreign<'r>>),
    Any(Rc<[Self]>),
}

#[derive(Clone)]
pub(super) struct Closure<'r> {
    pub at: At<'r>,
    pub node: Option<NodeKey>,
    /// Whether it is what `node` declares, rather than something that `node` is given.
    pub is_declared: bool,
    /// An [`Expr::Decorated`].
    pub decorated: Option<At<'r>>,
    /// The call that returned it.
    pub made: Option<At<'r>>,
}

pub(super) struct Instance<'r> {
    pub class: Place<'r>,
    pub node: Option<NodeKey>,
    pub made: Option<At<'r>>,
}

/// Something from outside the project, or the result of a call that could not be followed.
#[derive(Clone)]
pub(super) struct Foreign<'r> {
    /// The module and the members that lead to it, with `/` between them. A call adds nothing.
    pub origin: Rc<str>,
    /// Whether it is an instance or a result, rather than a name.
    pub is_value: bool,
    /// The call that returned it.
    pub made: Option<At<'r>>,
    /// What it is a member of, or was called on.
    pub receiver: Held<'r>,
    /// The router or signal that it is, belongs to or sends requests to.
    pub identity: Option<Rc<Identity>>,
    /// What a client puts before each path.
    pub base: Option<Rc<str>>,
}

/// What tells one router or signal from another, in whichever file it is met.
pub(super) struct Identity {
    pub router: Router,
    pub parent: Option<Rc<Self>>,
    /// The file whose numbering the id depends on.
    pub file: Option<FileId>,
    /// Whether only its type is known.
    pub is_typed: bool,
}

impl<'r> From<Place<'r>> for At<'r> {
    fn from(place: Place<'r>) -> Self {
        Self { place, frame: None }
    }
}

impl<'r> At<'r> {
    pub(super) fn with(&self, id: ExprId) -> Self {
        Self { place: self.place.with(id), frame: self.frame.clone() }
    }

    pub(super) fn call(&self) -> Option<&'r Call> {
        if let Expr::Call(call) = self.place.expr() { Some(call) } else { None }
    }

    pub(super) fn frames(&self) -> impl Iterator<Item = &Frame<'r>> {
        std::iter::successors(self.frame.as_deref(), |frame| frame.outer.as_deref())
    }
}

impl<'r> Foreign<'r> {
    pub(super) fn named(origin: &str) -> Self {
        let (made, identity, base) = Default::default();
        Self {
            origin: origin.into(),
            is_value: false,
            made,
            receiver: Held::Unknown,
            identity,
            base,
        }
    }

    pub(super) fn last_name(&self) -> &str {
        self.origin.rsplit('/').next().unwrap_or_default()
    }
}

impl<'r> From<Foreign<'r>> for Held<'r> {
    fn from(foreign: Foreign<'r>) -> Self {
        Self::Foreign(Rc::new(foreign))
    }
}

impl<'r> Held<'r> {
    pub(super) fn text(text: &str) -> Self {
        Self::Text(text.into(), None)
    }

    /// Whether it says more than that there is something.
    pub(super) fn is_known(&self) -> bool {
        match self {
            Self::Unknown | Self::Given | Self::Null => false,
            Self::Foreign(foreign) => !foreign.origin.is_empty(),
            _ => true,
        }
    }

    /// One of `options`. Those that are not known count only if all are so.
    pub(super) fn any(options: impl IntoIterator<Item = Self>) -> Self {
        let all = Vec::from_iter(options);
        let known = all.iter().flat_map(Self::options).filter(|option| option.is_known());
        let mut distinct: Vec<Self> = Vec::new();
        for option in known {
            let is_same = |it: &Self| it.as_text().is_some_and(|it| Some(it) == option.as_text());
            if distinct.len() < MAX_OPTIONS && !distinct.iter().any(is_same) {
                distinct.push(option.clone());
            }
        }
        match distinct.len() {
            0 => all
                .into_iter()
                .find(|it| !matches!(it, Self::Null | Self::Unknown))
                .unwrap_or(Self::Unknown),
            1 => distinct.swap_remove(0),
            _ => Self::Any(distinct.into()),
        }
    }

    /// Lists or texts, end to end.
    pub(super) fn joined(parts: &[Self]) -> Self {
        let has = |test: fn(&Self) -> bool| parts.iter().flat_map(Self::options).any(test);
        if has(|part| matches!(part, Self::List(_))) {
            return Self::List(
                parts.iter().flat_map(Self::items).take(MAX_ITEMS).cloned().collect(),
            );
        }
        if !has(|part| matches!(part, Self::Text(..))) {
            return Self::any(parts.iter().filter(|part| matches!(part, Self::Given)).cloned());
        }
        let mut texts = vec![String::new()];
        for endings in parts.iter().map(Self::texts) {
            let longer = texts
                .iter()
                .flat_map(|text| endings.iter().map(move |end| [text, &**end].concat()));
            texts =
                longer.filter(|text| text.len() <= MAX_TEXT_BYTES).take(4 * MAX_OPTIONS).collect();
        }
        Self::any(texts.iter().map(|text| Self::text(text)))
    }

    pub(super) fn options(&self) -> &[Self] {
        if let Self::Any(options) = self { options } else { std::slice::from_ref(self) }
    }

    /// The items of a list, or else the thing itself.
    pub(super) fn items(&self) -> impl Iterator<Item = &Self> {
        self.options().iter().flat_map(|option| match option {
            Self::List(items) => items,
            _ => std::slice::from_ref(option),
        })
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text, _) = self { Some(text) } else { None }
    }

    /// Each text that it may be. What is no text is one that is not known.
    pub(super) fn texts(&self) -> Vec<Rc<str>> {
        let texts = self.options().iter().map(|option| match option {
            Self::Text(text, _) => Rc::clone(text),
            Self::Given => GIVEN.to_string().into(),
            _ => UNKNOWN.to_string().into(),
        });
        texts.collect()
    }

    /// The first of [`Self::texts`] that is wholly known, or else the first.
    pub(super) fn best_text(&self) -> Rc<str> {
        let texts = self.texts();
        Rc::clone(texts.iter().find(|text| is_whole(text)).unwrap_or(&texts[0]))
    }
}

pub(super) fn is_whole(text: &str) -> bool {
    !text.contains([UNKNOWN, GIVEN, URL_OF])
}

/// `text` with one `*` for each run of parts that are not known.
pub(super) fn starred(text: &str) -> String {
    let mut starred = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            UNKNOWN | GIVEN | URL_OF if starred.ends_with('*') => {}
            UNKNOWN | GIVEN | URL_OF => starred.push('*'),
            _ => starred.push(letter),
        }
    }
    starred
}
