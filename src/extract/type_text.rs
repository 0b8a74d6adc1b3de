//! Reads a type from text: a JSDoc type, or a Python annotation whether quoted or not.

const MAX_DEPTH: usize = 16;

#[derive(Debug, PartialEq)]
pub(super) enum TypeText<'s> {
    Unknown,
    /// `a.b.C<X, Y>`, `C[X, Y]` or `import("module").C`.
    Named {
        module: Option<&'s str>,
        path: Vec<&'s str>,
        arguments: Vec<Self>,
    },
    Union(Vec<Self>),
    /// `X[]`
    Array(Box<Self>),
    /// `[X, Y]`
    List(Vec<Self>),
    /// `...`
    Ellipsis,
    /// The values in Python's `Literal[…]`, as they are written.
    Literals(Vec<&'s str>),
}

impl<'s> TypeText<'s> {
    pub(super) fn parse(text: &'s str) -> Self {
        Parser { rest: text }.union(0)
    }
}

struct Parser<'s> {
    rest: &'s str,
}

impl<'s> Parser<'s> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        while let Some(comment) = self.rest.strip_prefix('#') {
            self.rest = comment.split_once('\n').map_or("", |(_, after)| after.trim_start());
        }
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn union(&mut self, depth: usize) -> TypeText<'s> {
        if depth > MAX_DEPTH {
            return TypeText::Unknown;
        }
        let first = self.postfix(depth);
        if !self.eat("|") {
            return first;
        }
        let mut options = vec![first, self.postfix(depth)];
        while self.eat("|") {
            options.push(self.postfix(depth));
        }
        TypeText::Union(options)
    }

    fn postfix(&mut self, depth: usize) -> TypeText<'s> {
        // JSDoc marks what may be null or absent. Neither changes which members there are.
        let _ = self.eat("?") || self.eat("!");
        let mut parsed = self.primary(depth);
        for _ in depth..MAX_DEPTH {
            if !self.eat("[]") {
                break;
            }
            parsed = TypeText::Array(Box::new(parsed));
        }
        let _ = self.eat("=") || self.eat("?");
        parsed
    }

    fn primary(&mut self, depth: usize) -> TypeText<'s> {
        if self.eat("...") {
            return TypeText::Ellipsis;
        }
        if self.eat("(") {
            return self.list(")", depth).into_iter().next().unwrap_or(TypeText::Unknown);
        }
        if self.eat("[") {
            return TypeText::List(self.list("]", depth));
        }
        if let Some(quoted) = self.string() {
            return Parser { rest: quoted }.union(depth + 1);
        }
        let mut module = None;
        if self.eat("import(") {
            module = self.string();
            let _ = self.eat(")") && self.eat(".");
        }
        let mut path = Vec::new();
        while let Some(name) = self.name() {
            path.push(name);
            if !self.eat(".") {
                break;
            }
        }
        if path.last() == Some(&"Literal") && self.eat("[") {
            return TypeText::Named { module, path, arguments: vec![self.literals()] };
        }
        let arguments = if self.eat("<") {
            self.list(">", depth)
        } else if !self.rest.starts_with("[]") && self.eat("[") {
            self.list("]", depth)
        } else {
            Vec::new()
        };
        if path.is_empty() {
            TypeText::Unknown
        } else {
            TypeText::Named { module, path, arguments }
        }
    }

    /// Reads up to `close`, or up to the first thing that is not a type.
    fn list(&mut self, close: &str, depth: usize) -> Vec<TypeText<'s>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(self.union(depth + 1));
            if !self.eat(",") {
                self.eat(close);
                break;
            }
        }
        items
    }

    fn literals(&mut self) -> TypeText<'s> {
        let mut values = Vec::new();
        while !self.eat("]") && !self.rest.is_empty() {
            let start = self.rest;
            if self.string().is_none() {
                self.rest = &self.rest[self.rest.find([',', ']']).unwrap_or(self.rest.len())..];
            }
            values.push(start[..start.len() - self.rest.len()].trim());
            self.eat(",");
        }
        TypeText::Literals(values)
    }

    fn string(&mut self) -> Option<&'s str> {
        let quote = ["\"\"\"", "\"", "'"].into_iter().find(|quote| self.eat(quote))?;
        let (content, rest) = self.rest.split_once(quote).unwrap_or((self.rest, ""));
        self.rest = rest;
        Some(content)
    }

    fn name(&mut self) -> Option<&'s str> {
        let is_part = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let (name, rest) =
            self.rest.split_at(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        (!name.is_empty()).then_some(name)
    }
}

#[cfg(test)]
mod tests {
    use super::TypeText;

    #[test]
    fn spellings_of_one_type_agree() {
        let expected = TypeText::parse("Map<a.Key, Value | None>");
        assert!(matches!(&expected, TypeText::Named { arguments, .. } if arguments.len() == 2));
        for text in ["?Map.<a.Key,(Value|None)>=", "Map[\n 'a.Key',  # why\n \"Value | None\",\n]"]
        {
            assert_eq!(TypeText::parse(text), expected, "{text}");
        }
    }

    #[test]
    fn deep_nesting_is_cut_off() {
        assert!(matches!(TypeText::parse(&"A[".repeat(100_000)), TypeText::Named { .. }));
        assert!(matches!(
            TypeText::parse(&format!("A{}", "[]".repeat(100_000))),
            TypeText::Array(_)
        ));
    }
}
