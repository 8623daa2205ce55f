//! A value in the tree, read as the type that its key needs.

use std::collections::HashSet;

use super::keys::{self, Keys};
use super::tree::{self, Node, Value};
use crate::scenario::names::in_curly_quotes;
use crate::scenario::{Given, Origin, Result, ScenarioError, values};
use crate::support::text::quoted;
use crate::support::text::words::{self, Parsed};

/// A value, and the key under which its faults are reported.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    node: &'a Node,
    key: Option<&'static str>,
    /// The whole text that the value is part of.
    document: &'a str,
}

/// One key of a mapping, with its value.
pub(crate) struct Entry<'a> {
    /// The key as the manual spells it, and as it was typed.
    pub(crate) key: &'static str,
    pub(super) typed: &'a str,
    pub(crate) field: Field<'a>,
}

impl<'a> Field<'a> {
    pub(super) fn root(node: &'a Node, document: &'a str) -> Self {
        Self { node, key: None, document }
    }

    /// A part of this value.
    fn part(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    pub(super) fn value(self) -> &'a Value {
        &self.node.value
    }

    pub(crate) fn origin(self) -> Origin {
        let node = Origin::node(self.node.number);
        self.key.map_or(node, |key| node.with_key(key))
    }

    pub(crate) fn error(self, message: impl std::fmt::Display) -> ScenarioError {
        self.origin().error(message)
    }

    /// Whether YAML reads it as null.
    pub(super) fn is_null(self) -> bool {
        matches!(self.value(), Value::Text { is_null: true, .. })
    }

    /// Whether nothing at all was typed for it.
    pub(super) fn is_blank(self) -> bool {
        self.is_null() && self.text().is_ok_and(str::is_empty)
    }

    /// The document from this value on, after any anchor or tag. It is slow to find.
    pub(super) fn source(self) -> &'a str {
        let start = tree::locate(self.document, self.node.number);
        let mut rest = start.and_then(|at| self.document.get(at.index()..)).unwrap_or_default();
        while rest.starts_with(['&', '!']) {
            rest = rest.trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
        }
        rest
    }

    /// A single value with its line breaks as they were typed, unless it is in quotes or a block.
    pub(super) fn unquoted(self) -> Option<&'a str> {
        let source =
            Some(self.source()).filter(|rest| !rest.starts_with(['"', '\'', '|', '>', '#']))?;
        // YAML changes nothing but the white space of such a value.
        let length = self.text().ok()?.chars().filter(|c| !c.is_whitespace()).count();
        let mut visible = source.char_indices().filter(|(_, c)| !c.is_whitespace());
        let (at, last) = visible.nth(length.checked_sub(1)?)?;
        Some(&source[..at + last.len_utf8()])
    }

    /// A name or a title, without the curly quotes that a word processor put around all of it.
    pub(crate) fn phrase(self) -> Result<&'a str> {
        let text = self.text()?;
        if !text.starts_with(['“', '”', '„', '‘', '’', '‚']) {
            return Ok(text);
        }
        match in_curly_quotes(self.source()) {
            Some((length, inside)) if length == text.len() => Ok(inside),
            Some((length, _)) if length > text.len() && text.starts_with(['“', '”', '„']) => {
                Err(self.error("YAML ends this text inside its curly quotes; use straight quotes"))
            }
            _ => Ok(text),
        }
    }

    /// A single word or phrase.
    pub(crate) fn text(self) -> Result<&'a str> {
        match self.value() {
            Value::Text { text, .. } => Ok(text),
            Value::List(_) => Err(self.error("expected a single value, but found a list; remove the brackets or dashes")),
            Value::Mapping(_) => Err(self.error("expected a single value, but found a mapping; give only the value, or put text that holds a colon in quotes")),
        }
    }

    /// A single value, read by `parse`.
    pub(crate) fn parse<T>(self, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<Given<T>> {
        Ok(self.origin().attach(self.origin().blame(parse(self.text()?))?))
    }

    /// The items of a list. Anything else counts as a list of one.
    pub(crate) fn items(self) -> Vec<Self> {
        match self.value() {
            Value::List(items) => items.iter().map(|item| self.part(item)).collect(),
            _ => vec![self],
        }
    }

    /// Numbers in a list, in a text such as `3 5 2`, or in a list of such texts.
    pub(super) fn numbers<T>(self, parse: fn(&str) -> Parsed<T>) -> Result<Vec<Given<T>>> {
        if matches!(self.value(), Value::Mapping(_)) {
            return Err(self.error(
                "expected a list, but found a mapping; write it in square brackets, as in [3, 5]",
            ));
        }
        let mut numbers = Vec::new();
        for item in self.items() {
            if item.is_null() {
                return Err(item.error("an item of the list is empty; fill it in or remove it"));
            }
            if matches!(item.value(), Value::Mapping(_)) {
                return Err(item.error("expected a number, but found a key and a value; list only the numbers, as in [3, 5]"));
            }
            for part in values::parts(item.text()?) {
                numbers.push(item.origin().attach(item.origin().blame(parse(part))?));
            }
        }
        Ok(numbers)
    }

    /// The keys and values of a mapping, and then those that `<<` merges in and it lacks. Two keys
    /// are the same if `meaning` gives the same for both.
    pub(crate) fn pairs(
        self,
        meaning: impl Fn(&str) -> String + Copy,
    ) -> Result<Vec<(Self, Self)>> {
        let Value::Mapping(pairs) = self.value() else {
            return Err(self.error("`<<` merges mappings only; give it one, as in `<<: *first`"));
        };
        let pairs = pairs.iter().map(|(key, value)| (self.part(key), self.part(value)));
        let (merges, mut pairs): (Vec<_>, Vec<_>) =
            pairs.partition(|(key, _)| key.text() == Ok("<<"));
        let mut taken = HashSet::new();
        let mut counted = 0;
        for mapping in merges.into_iter().flat_map(|(_, value)| value.items()) {
            taken.extend(pairs[counted..].iter().map(|(key, _)| key.text().map(meaning).ok()));
            counted = pairs.len();
            let merged = mapping.pairs(meaning)?.into_iter();
            pairs.extend(merged.filter(|(key, _)| !taken.contains(&key.text().map(meaning).ok())));
        }
        Ok(pairs)
    }

    /// YAML joins an indented line to the text above it. If that line is a key that lacks its
    /// space, as in `rules:classic`, the key would be lost with no error.
    fn refuse_indented_key(self) -> Result<()> {
        let typed =
            self.text().ok().filter(|text| text.contains(':')).and_then(|_| self.unquoted());
        let later_lines = typed.into_iter().flat_map(|typed| typed.lines().skip(1));
        let mut starts = later_lines.filter_map(|line| Some(line.split_once(':')?.0.trim()));
        match starts.find(|start| keys::is_known(start)) {
            Some(key) => Err(self.error(format!(
                "the key {} is indented, so it is part of this text; line it up with the other keys",
                quoted(key)
            ))),
            None => Ok(()),
        }
    }

    /// The entries of a mapping, each known and none repeated. A key with nothing after it is
    /// left out, but a `name` of `null` is a name.
    pub(crate) fn entries(self, keys: &Keys) -> Result<Vec<Entry<'a>>> {
        if !matches!(self.value(), Value::Mapping(_)) {
            let example = keys.names()[0];
            return Err(
                self.error(format!("expected keys and values; write them as in `{example}: ...`"))
            );
        }
        let mut entries: Vec<Entry> = Vec::new();
        for (place, value) in self.pairs(|typed| keys.find(typed).unwrap_or(typed).into())? {
            let typed = place.text()?;
            let key = keys.find(typed).ok_or_else(|| place.error(keys.unknown(typed)))?;
            if let Some(first) = entries.iter().find(|entry| entry.key == key) {
                let line =
                    tree::locate(self.document, first.field.node.number).map_or(1, |at| at.line());
                let fault = match words::folded(first.typed) == words::folded(typed) {
                    true => format!("the key `{key}` is repeated, after line {line}"),
                    false => format!(
                        "{} means the same as {} on line {line}",
                        quoted(typed),
                        quoted(first.typed)
                    ),
                };
                return Err(place.error(fault + "; keep only one"));
            }
            let field = Field { key: Some(key), ..value };
            field.refuse_indented_key()?;
            entries.push(Entry { key, typed, field });
        }
        entries.retain(|Entry { key, field, .. }| match field.value() {
            Value::Text { text, is_null: true, .. } => *key == "name" && !text.is_empty(),
            Value::Text { text, .. } => *key == "name" || !text.trim().is_empty(),
            _ => true,
        });
        Ok(entries)
    }
}
