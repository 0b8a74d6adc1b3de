//! The id by which the `manifest` export, and a reply, know a function across rebuilds.

use crate::graph::{Declaration, Parameter};
use crate::hash::digest;
use crate::language::Language;

/// 16 digits of the hash of `PATH::CLASS::NAME::PARAMS->RETURN`.
pub(crate) fn method_id(path: &str, function: &Declaration) -> String {
    let Declaration { name, qualified_name, parameters, returns, .. } = function;
    let class = qualified_name.rsplit('.').nth(1).unwrap_or_default();
    let is_python = Language::of(path) == Some(Language::Python);
    let spelt = |code: &Option<String>| match code {
        None => "_".to_owned(),
        Some(code) if is_python => unparsed(code),
        Some(code) => code.clone(),
    };
    let parameter = |(name, annotation, default): &Parameter| {
        format!("{name}:{}={}", spelt(annotation), spelt(default))
    };
    let parameters = Vec::from_iter(parameters.list().iter().map(parameter)).join(",");
    let returns = spelt(returns);
    hex::encode(&digest(&format!("{path}::{class}::{name}::{parameters}->{returns}"))[..8])
}

/// Python as `ast.unparse` spells it, as far as quotes and the space after a comma go.
fn unparsed(code: &str) -> String {
    let mut spelt = String::new();
    let mut rest = code;
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        match (first, matches!(first, '"' | '\'').then(|| rest.split_once(first)).flatten()) {
            (_, Some((content, after))) => {
                let quote = if content.contains('\'') { '"' } else { '\'' };
                spelt.extend([quote].into_iter().chain(content.chars()).chain([quote]));
                rest = after;
            }
            (',', _) => {
                rest = rest.trim_start();
                spelt.push_str(if rest.starts_with(')') { "," } else { ", " });
            }
            _ => spelt.push(first),
        }
    }
    spelt
}

#[cfg(test)]
mod tests {
    use super::unparsed;

    #[test]
    fn python_is_spelt_as_ast_unparse_does() {
        assert_eq!(
            unparsed(r#"dict[str,  Literal["a,b","it's"]]"#),
            r#"dict[str, Literal['a,b', "it's"]]"#
        );
        assert_eq!(unparsed("(1,)"), "(1,)");
    }
}
