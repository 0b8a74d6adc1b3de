//! pytest hands a fixture to each function in its scope that has a parameter of its name.

use std::collections::BTreeMap;

use crate::query::{Key, Symbol};
use crate::{Index, Result};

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
    pub(super) fn take_users(&mut self, index: &Index, symbol: &Symbol) -> Result<Vec<Key>> {
        if !is_fixture(index, symbol)? {
            return Ok(Vec::new());
        }
        let users = match &mut self.users {
            Some(users) => users,
            none => none.insert(users(index)?),
        };
        let scope = symbol.path.strip_suffix("conftest.py").unwrap_or(&symbol.path);
        let [first, last] =
            [scope.to_owned(), format!("{scope}{}", char::MAX)].map(|p| (symbol.name.clone(), p));
        Ok(users.extract_if(first..last, |_, _| true).flat_map(|(_, keys)| keys).collect())
    }
}

fn is_fixture(index: &Index, symbol: &Symbol) -> Result<bool> {
    let query = "SELECT 1 FROM symbols WHERE id = ?1 AND instr(decorators, 'fixture')";
    Ok(symbol.in_test_file && !index.select(query, [symbol.key], |_| Ok(()))?.is_empty())
}

fn users(index: &Index) -> Result<Users> {
    let query = "SELECT p.value ->> 0, f.path, s.id
                 FROM files f
                 CROSS JOIN symbols s ON s.id BETWEEN f.id << 32 AND (f.id << 32) + 0xFFFFFFFF
                 CROSS JOIN json_each(s.parameters) p
                 WHERE f.role = 'test' AND f.language = 'python'";
    let mut users = Users::new();
    for (name, path, key) in index.select(query, [], |row| row.try_into())? {
        users.entry((name, path)).or_default().push(key);
    }
    Ok(users)
}
