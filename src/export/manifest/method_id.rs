//! The id by which the format knows a function across rebuilds.

use crate::export::catalog::{File, Symbol};
use crate::hash::digest;

/// A name, a type and a default, as written.
pub(super) type Parameter = (String, Option<String>, Option<String>);

pub(super) fn parameters(function: &Symbol) -> Vec<Parameter> {
    let json = function.parameters.as_deref();
    json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

/// 16 digits of the hash of `PATH::CLASS::NAME::PARAMS->RETURN`.
pub(super) fn method_id(file: &File, class: &str, function: &Symbol) -> String {
    let spelt = |code: &Option<String>| match code {
        None => "_".to_owned(),
        Some(code) if file.language == "python" => unparsed(code),
        Some(code) => code.clone(),
    };
    let parameter = |(name, annotation, default): &Parameter| {
        format!("{name}:{}={}", spelt(annotation), spelt(default))
    };
    let parameters = parameters(function).iter().map(parameter).collect::<Vec<_>>().join(",");
    let (path, name, returns) = (&file.path, &function.name, spelt(&function.returns));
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
