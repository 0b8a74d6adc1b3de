//! Writes a JSON object one list item at a time, in the bytes of `serde_json`'s pretty printer.

use serde::Serialize;
use serde_json::Value;

use super::output::Sink;
use crate::Result;

const INDENT: &str = "  ";

/// An object or a list that is being written.
pub(super) struct Json<'s> {
    sink: Sink<'s>,
    /// With the indentation of the members.
    line_break: String,
    is_empty: bool,
}

impl<'s> Json<'s> {
    /// A whole file: the object that `fill` gives its keys.
    pub(super) fn write(sink: Sink<'s>, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mut json = Self { sink, line_break: "\n".to_owned(), is_empty: true };
        json.enclose("{", fill, "}\n")
    }

    /// Adds the keys of `object` to this one.
    pub(super) fn keys(&mut self, object: Value) -> Result<()> {
        object.as_object().into_iter().flatten().try_for_each(|(key, value)| {
            self.key(key)?;
            self.value(value)
        })
    }

    pub(super) fn object(
        &mut self,
        key: &str,
        fill: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.key(key)?;
        self.enclose("{", fill, "}")
    }

    pub(super) fn list(
        &mut self,
        key: &str,
        fill: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.key(key)?;
        self.enclose("[", fill, "]")
    }

    /// Adds an item to this list.
    pub(super) fn item(&mut self, item: impl Serialize) -> Result<()> {
        self.next_member()?;
        self.value(&item)
    }

    fn enclose(
        &mut self,
        open: &str,
        fill: impl FnOnce(&mut Self) -> Result<()>,
        close: &str,
    ) -> Result<()> {
        (self.sink)(open)?;
        self.line_break += INDENT;
        self.is_empty = true;
        fill(self)?;
        self.line_break.truncate(self.line_break.len() - INDENT.len());
        if !self.is_empty {
            (self.sink)(&self.line_break)?;
        }
        self.is_empty = false;
        (self.sink)(close)
    }

    fn key(&mut self, key: &str) -> Result<()> {
        self.next_member()?;
        (self.sink)(&(pretty(&key) + ": "))
    }

    fn next_member(&mut self) -> Result<()> {
        if !self.is_empty {
            (self.sink)(",")?;
        }
        self.is_empty = false;
        (self.sink)(&self.line_break)
    }

    fn value(&mut self, value: &impl Serialize) -> Result<()> {
        // JSON escapes the line breaks in strings, so these are all definition.
        (self.sink)(&pretty(value).replace('\n', &self.line_break))
    }
}

pub(super) fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key is a string")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Json;

    #[test]
    fn the_bytes_are_those_of_the_pretty_printer() {
        let item = json!({ "text": "a\nb", "list": [1, [], {}] });
        let mut text = String::new();
        let mut sink = |piece: &str| {
            text += piece;
            Ok(())
        };
        let written = Json::write(&mut sink, |json| {
            json.list("none", |_| Ok(()))?;
            json.object("in", |json| json.list("two", |json| json.item(&item).and(json.item(2))))?;
            json.keys(json!({ "last": item }))
        });
        written.unwrap();
        let whole = json!({ "none": [], "in": { "two": [item, 2] }, "last": item });
        assert_eq!(text, format!("{whole:#}\n"));
    }
}
