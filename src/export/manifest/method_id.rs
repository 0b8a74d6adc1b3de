//! The id by which the format knows a function across rebuilds.

use crate::hash::digest;
use crate::{Index, Result, query};

/// A name, a type and a default, as written.
pub(super) type Parameter = (String, Option<String>, Option<String>);

/// Reads the column `symbols.parameters`.
pub(super) fn parameters(json: Option<&str>) -> Vec<Parameter> {
    json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

pub(super) struct Method<'a> {
    pub path: &'a str,
    pub language: &'a str,
    /// Empty for a function.
    pub class: &'a str,
    pub name: &'a str,
    pub parameters: Option<&'a str>,
    pub returns: Option<&'a str>,
}

impl Method<'_> {
    /// 16 digits of the hash of `PATH::CLASS::NAME::PARAMS->RETURN`.
    pub(super) fn id(&self) -> String {
        let Self { path, class, name, .. } = self;
        let spelt = |code: Option<&str>| match code {
            None => "_".to_owned(),
            Some(code) if self.language == "python" => unparsed(code),
            Some(code) => code.to_owned(),
        };
        let parameter = |(name, annotation, default): &Parameter| {
            format!("{name}:{}={}", spelt(annotation.as_deref()), spelt(default.as_deref()))
        };
        let parameters =
            parameters(self.parameters).iter().map(parameter).collect::<Vec<_>>().join(",");
        let returns = spelt(self.returns);
        hex::encode(&digest(&format!("{path}::{class}::{name}::{parameters}->{returns}"))[..8])
    }
}

impl Index {
    pub(crate) fn method_id(&self, function: &query::Symbol) -> Result<String> {
        let query::Symbol { path, language, name, qualified_name, .. } = function;
        let class = qualified_name.rsplit('.').nth(1).unwrap_or_default();
        let query = "SELECT parameters, returns FROM symbols WHERE id = ?1";
        let (parameters, returns): (Option<String>, Option<String>) =
            self.select(query, [function.key], |row| row.try_into())?.pop().unwrap_or_default();
        let (parameters, returns) = (parameters.as_deref(), returns.as_deref());
        Ok(Method { path, language, class, name, parameters, returns }.id())
    }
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
