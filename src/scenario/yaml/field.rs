//! A value in the tree, read as the kind of thing that its key calls for.

use super::keys::Keys;
use super::tree::{Node, Value};
use crate::scenario::words::{self, Parsed};
use crate::scenario::{Given, Origin, Result, ScenarioError};

/// A value, and the key under which its faults are reported.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    node: &'a Node,
    key: Option<&'static str>,
}

/// One key of a mapping, with its value.
pub(super) struct Entry<'a> {
    /// The key as the manual spells it, and as it was typed.
    pub(super) key: &'static str,
    pub(super) typed: &'a str,
    pub(super) field: Field<'a>,
}

impl<'a> Field<'a> {
    pub(super) fn root(node: &'a Node) -> Self {
        Self { node, key: None }
    }

    /// A part of this value.
    pub(super) fn part(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    pub(super) fn value(self) -> &'a Value {
        &self.node.value
    }

    pub(super) fn origin(self) -> Origin {
        let line = Origin::line(self.node.line);
        self.key.map_or(line, |key| line.under(key))
    }

    pub(super) fn error(self, message: impl std::fmt::Display) -> ScenarioError {
        self.origin().error(message)
    }

    /// Whether YAML takes it for nothing.
    pub(super) fn is_null(self) -> bool {
        matches!(self.value(), Value::Text { is_null: true, .. })
    }

    /// A single word or phrase.
    pub(super) fn text(self) -> Result<&'a str> {
        match self.value() {
            Value::Text { text, .. } => Ok(text),
            Value::List(_) => Err(self.error("a single value is due here, not a list; remove the brackets or dashes")),
            Value::Mapping(_) => Err(self.error("a single value is due here, not a mapping; remove the braces, or put text that holds a colon in quotes")),
        }
    }

    /// A single value, read by `parse`.
    pub(super) fn parse<T>(self, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<Given<T>> {
        Ok(self.origin().gives(self.origin().blame(parse(self.text()?))?))
    }

    /// The items of a list. Anything else counts as a list of one.
    pub(super) fn items(self) -> Vec<Self> {
        match self.value() {
            Value::List(items) => items.iter().map(|item| self.part(item)).collect(),
            _ => vec![self],
        }
    }

    /// Numbers in a list, in a text such as `3 5 2`, or in a list of such texts.
    pub(super) fn numbers<T>(self, parse: fn(&str) -> Parsed<T>) -> Result<Vec<Given<T>>> {
        if matches!(self.value(), Value::Mapping(_)) {
            return Err(self.error(
                "a list is due here, not a mapping; write it in square brackets, as in [3, 5]",
            ));
        }
        let mut numbers = Vec::new();
        for item in self.items() {
            if item.is_null() {
                return Err(item.error("an item of the list is empty; fill it in or remove it"));
            }
            for part in words::parts(item.text()?) {
                numbers.push(item.origin().gives(item.origin().blame(parse(part))?));
            }
        }
        Ok(numbers)
    }

    /// The entries of a mapping, each known and none repeated. A key with nothing after it is
    /// left out, but a `name` of `null` is a name.
    pub(super) fn entries(self, keys: &Keys) -> Result<Vec<Entry<'a>>> {
        let Value::Mapping(pairs) = self.value() else {
            let example = keys.names()[0];
            return Err(self.error(format!(
                "keys and values are due here; write them as in `{example}: ...`"
            )));
        };
        let mut entries: Vec<Entry> = Vec::new();
        for (key, node) in pairs {
            let place = self.part(key);
            let typed = place.text()?;
            let key = keys.find(typed).ok_or_else(|| place.error(keys.unknown(typed)))?;
            if let Some(first) = entries.iter().find(|entry| entry.key == key) {
                let line = first.field.node.line;
                return Err(place.error(format!(
                    "the key `{key}` is repeated, after line {line}; keep only one"
                )));
            }
            entries.push(Entry { key, typed, field: Field { node, key: Some(key) } });
        }
        entries.retain(|Entry { key, field, .. }| match field.value() {
            Value::Text { text, is_null: true } => *key == "name" && !text.is_empty(),
            Value::Text { text, .. } => *key == "name" || !text.trim().is_empty(),
            _ => true,
        });
        Ok(entries)
    }
}
