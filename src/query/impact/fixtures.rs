//! pytest hands a fixture to each function in its scope that has a parameter of its name.

use std::collections::BTreeMap;

use crate::Result;
use crate::graph::{Graph, Key, Symbol};
use crate::scan::Role;

/// The functions of Python test files, by the name of a parameter and their path.
type Users = BTreeMap<(String, String), Vec<Key>>;

#[derive(Default)]
pub(super) struct Fixtures {
    /// Read on first use.
    users: Option<Users>,
}

impl Fixtures {
    /// The functions that ask for `symbol`, if it is a fixture. Each is given out once for a name,
    /// however many fixtures have it.
    pub(super) fn take_users(&mut self, graph: Graph, symbol: &Symbol) -> Result<Vec<Key>> {
        if !is_fixture(graph, symbol)? {
            return Ok(Vec::new());
        }
        let users = match &mut self.users {
            Some(users) => users,
            none => none.insert(users(graph)?),
        };
        let scope = symbol.path.strip_suffix("conftest.py").unwrap_or(&symbol.path);
        let [first, last] =
            [scope.to_owned(), format!("{scope}{}", char::MAX)].map(|p| (symbol.name.clone(), p));
        Ok(users.extract_if(first..last, |_, _| true).flat_map(|(_, keys)| keys).collect())
    }
}

fn is_fixture(graph: Graph, symbol: &Symbol) -> Result<bool> {
    Ok(symbol.in_test_file
        && graph.declaration(symbol.key)?.decorators.iter().any(|it| it.contains("fixture")))
}

fn users(graph: Graph) -> Result<Users> {
    let mut users = Users::new();
    for file in graph.files()?.iter().filter(|it| it.role == Role::Test && it.language == "python")
    {
        for function in graph.declarations_in(file.key)? {
            for (name, ..) in function.parameters.list() {
                users.entry((name, file.path.clone())).or_default().push(function.key);
            }
        }
    }
    Ok(users)
}
