//! What marks a file, wherever it lies. Everything is taken as written, so that a file keeps its
//! features when a move breaks its imports.

use std::collections::BTreeMap;

use super::files::{Declaration, File, language_of};
use super::style::words_of;
pub(super) use crate::authored::decisions::{Feature, FeatureKind};

/// The features of the file's name and imports, and those that a third of its main exports share.
pub(super) fn of_file(file: &File) -> BTreeMap<Feature, Vec<usize>> {
    let (classes, functions): (Vec<_>, Vec<_>) = file.exports().partition(|(_, it)| it.is_class());
    let mut features = shared(&classes);
    if functions.len() > classes.len() {
        features.extend(shared(&functions));
    }
    let imports = file.imports.iter().filter(|import| !import.is_re_export);
    let imports = imports.filter_map(|it| new(FeatureKind::Imports, module_name(&it.specifier)));
    let ending = name_ending(file).and_then(|word| new(FeatureKind::File, word));
    features.extend(imports.chain(ending).map(|feature| (feature, Vec::new())));
    features
}

fn shared(declarations: &[(usize, &Declaration)]) -> BTreeMap<Feature, Vec<usize>> {
    let mut features = BTreeMap::<_, Vec<_>>::new();
    for &(position, declaration) in declarations {
        for feature in of_declaration(declaration) {
            features.entry(feature).or_default().push(position);
        }
    }
    features.values_mut().for_each(Vec::dedup);
    features.retain(|_, holders| 3 * holders.len() >= declarations.len());
    features
}

pub(super) fn of_declaration(declaration: &Declaration) -> Vec<Feature> {
    let Declaration { name, bases, decorators, returns, .. } = declaration;
    let mut features = bases.clone();
    let decorators =
        decorators.iter().map(|it| leading_name(it.trim_start_matches(['@', '#', '['])));
    features.extend(decorators.filter_map(|name| new(FeatureKind::Decorator, name)));
    let returned = returns.as_deref().and_then(type_name);
    features.extend(returned.and_then(|name| new(FeatureKind::Returns, name)));
    let words = words_of(name);
    match words[..] {
        ["default"] => {}
        [.., last] if declaration.is_class() => {
            features.extend(new(FeatureKind::Class, name));
            features.extend(new(FeatureKind::Suffix, last));
        }
        [first, _, ..] if first.starts_with(char::is_lowercase) => {
            features.extend(new(FeatureKind::Function, name));
            features.extend(new(FeatureKind::Prefix, first));
        }
        _ => features.extend(new(FeatureKind::Function, name)),
    }
    features
}

/// The last word of the file's name, if the name is made of several or is that of a type.
pub(super) fn name_ending(file: &File) -> Option<&str> {
    match words_of(file.stem())[..] {
        [only] if !only.starts_with(char::is_uppercase) => None,
        [.., last] => Some(last),
        [] => None,
    }
}

fn new(kind: FeatureKind, text: &str) -> Option<Feature> {
    (!text.is_empty()).then(|| Feature { kind, text: text.to_owned() })
}

/// `lift` for `../util/lift.js`, as the way there depends on where the importer is.
fn module_name(specifier: &str) -> &str {
    if !specifier.starts_with('.') {
        return specifier;
    }
    let name = specifier.rsplit('/').next().unwrap_or_default().trim_start_matches('.');
    name.rsplit_once('.').filter(|_| language_of(name).is_some()).map_or(name, |(stem, _)| stem)
}

/// `Observable` for `rx.Observable<T>`. Primitives and type parameters say nothing about a file.
fn type_name(written: &str) -> Option<&str> {
    let name =
        leading_name(written.trim_start_matches(['"', '\'', '*', '&'])).rsplit('.').next()?;
    let is_telling = name.len() > 1 && !matches!(name, "None" | "Any" | "Self");
    (is_telling && name.starts_with(char::is_uppercase)).then_some(name)
}

fn leading_name(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '.')).next().unwrap_or(text)
}

impl Feature {
    /// Whether much unrelated code has features of this kind, so that a rule needs more evidence.
    pub(super) fn is_weak(&self) -> bool {
        matches!(self.kind, FeatureKind::Prefix | FeatureKind::Imports)
    }

    pub(super) fn rule_id(&self, language: &str, aspect: &str) -> String {
        format!("{language}.{aspect}.{}.{}", self.kind, self.text)
    }

    /// What has the feature, in the plural, where `noun` is `classes` or `functions`.
    pub(super) fn holders(&self, noun: &str) -> String {
        let text = &self.text;
        match self.kind {
            FeatureKind::Extends => format!("classes that extend `{text}`"),
            FeatureKind::Implements => format!("classes that implement `{text}`"),
            FeatureKind::Decorator => format!("{noun} marked `@{text}`"),
            FeatureKind::Returns => format!("functions that return `{text}`"),
            FeatureKind::Class => format!("classes called `{text}`"),
            FeatureKind::Function => format!("functions called `{text}`"),
            FeatureKind::Suffix => format!("classes called `*{text}`"),
            FeatureKind::Prefix => format!("functions called `{text}*`"),
            FeatureKind::File => format!("files whose name ends in `{text}`"),
            FeatureKind::Imports => format!("files that import `{text}`"),
        }
    }
}
