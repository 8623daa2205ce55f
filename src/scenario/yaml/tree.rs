//! YAML text as a tree of words, lists and mappings.
//!
//! This is the only module that uses `serde_yaml`. That crate is archived, and another parser
//! could replace it here alone.
//!
//! The text is parsed twice. Asked for any value, the parser tells a list from a word but retypes
//! the word, so that the name `1e3` becomes 1000. Asked for a string, it keeps the word as typed
//! but fails on a list. So the first pass finds the shape, and the second fills in the words.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::prepare::{Prepared, prepare};
use crate::game::Dice;
use crate::scenario::file::Limit;
use crate::scenario::{Origin, Result, ScenarioError};

/// A real scenario is four deep.
pub(super) const MOST_DEPTH: usize = 16;
pub(super) const TOO_DEEP: &str = "lists and mappings are nested too deeply, past the limit of 16; remove the extra brackets or indentation";

/// The most rolls, and room for everything else.
pub(super) const MOST_VALUES: usize = Dice::MOST_ROLLS + 10_000;
pub(super) const TOO_MANY: &str =
    "there are too many values; the limit is 100,000 rolls, so list fewer";
const MULTIPLIED: &str =
    "aliases multiply this scenario past the limit of 100,000 rolls or 1 MiB; write the values out";

/// A value, and the line on which it starts.
#[derive(Debug)]
pub(super) struct Node {
    pub(super) line: usize,
    pub(super) value: Value,
}

#[derive(Debug)]
pub(super) enum Value {
    /// A word as typed. `is_null` marks what YAML takes for nothing: `null`, `~` or no word.
    Text {
        text: String,
        is_null: bool,
    },
    List(Vec<Node>),
    /// In the order written, repeated keys and all.
    Mapping(Vec<(Node, Node)>),
}

pub(super) fn parse(text: &str) -> Result<Node> {
    let prepared = prepare(text)?;
    let parser = || serde_yaml::Deserializer::from_str(&prepared.text);

    let mut budget =
        Budget { values: MOST_VALUES, bytes: 2 * Limit::SCENARIO.bytes(), exceeded: None };
    let shape = Shape { budget: &mut budget, depth: 0 }.deserialize(parser());
    let mut root = shape.map_err(|error| explain(&error, budget.exceeded, &prepared.text))?;

    if !matches!(root.value, Value::Text { is_null: true, .. }) {
        let mut source = Source { prepared: &prepared, offset: 0, line: 1 };
        let filled = Words { node: &mut root, source: &mut source }.deserialize(parser());
        filled.map_err(|error| explain(&error, None, &prepared.text))?;
    }
    Ok(root)
}

/// The parser's complaint, with a guess at the mend.
fn explain(error: &serde_yaml::Error, limit: Option<&str>, text: &str) -> ScenarioError {
    let line = error.location().map(|location| location.line().min(text.lines().count()).max(1));
    let origin = line.map(Origin::line).unwrap_or_default();
    let cause = error.to_string();
    let mend = match limit {
        Some(TOO_MANY) if text.contains('*') => return origin.error(MULTIPLIED),
        Some(limit) => return origin.error(limit),
        None if cause.contains("repetition limit") => return origin.error(MULTIPLIED),
        None if cause.contains("more than one document") => "keep one scenario to a file",
        None if cause.contains("mapping values") => {
            "line the key up with its neighbours, or put text that holds a colon in quotes"
        }
        None if cause.contains("flow") => "check the commas and closing brackets",
        None if cause.contains("anchor")
            || cause.contains("alias")
            || cause.contains("any token") =>
        {
            "put text that starts with a symbol in quotes"
        }
        None => "check the indentation, the colon after each key, and the quotes",
    };
    origin.error(format!(
        "this is not valid YAML ({}); {mend}",
        crate::render::text::excerpt(&cause, 200)
    ))
}

/// What is left to spend. An alias spends its whole value again, which the file's size hides.
struct Budget {
    values: usize,
    bytes: usize,
    exceeded: Option<&'static str>,
}

impl Budget {
    fn refuse<E: de::Error>(&mut self, limit: &'static str) -> E {
        self.exceeded = Some(limit);
        E::custom(limit)
    }
}

/// The first pass: a tree whose words are still empty.
struct Shape<'a> {
    budget: &'a mut Budget,
    depth: usize,
}

impl Shape<'_> {
    fn child(&mut self) -> Shape<'_> {
        Shape { budget: self.budget, depth: self.depth + 1 }
    }
}

impl<'de> DeserializeSeed<'de> for Shape<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> std::result::Result<Node, D::Error> {
        if self.depth > MOST_DEPTH {
            return Err(self.budget.refuse(TOO_DEEP));
        }
        self.budget.values =
            self.budget.values.checked_sub(1).ok_or_else(|| self.budget.refuse(TOO_MANY))?;
        parser.deserialize_any(self).map(|value| Node { line: 1, value })
    }
}

/// Visitor methods for each way in which the parser retypes a word.
macro_rules! visit_words {
    ($($method:ident($($type:ty)?) => $is_null:expr),*) => {$(
        fn $method<E>(self $(, _: $type)?) -> std::result::Result<Value, E> {
            Ok(Value::Text { text: String::new(), is_null: $is_null })
        }
    )*};
}

impl<'de> Visitor<'de> for Shape<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a word, a list or a mapping")
    }

    visit_words! {
        visit_unit() => true, visit_none() => true, visit_bool(bool) => false, visit_f64(f64) => false,
        visit_u64(u64) => false, visit_i64(i64) => false, visit_u128(u128) => false, visit_i128(i128) => false
    }

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<Value, E> {
        self.budget.bytes = self
            .budget
            .bytes
            .checked_sub(text.len())
            .ok_or_else(|| self.budget.refuse(MULTIPLIED))?;
        Ok(Value::Text { text: String::new(), is_null: false })
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> std::result::Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self.child())? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(
        mut self,
        mut mapping: A,
    ) -> std::result::Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = mapping.next_key_seed(self.child())? {
            entries.push((key, mapping.next_value_seed(self.child())?));
        }
        Ok(Value::Mapping(entries))
    }
}

/// How far into the text the second pass has come.
struct Source<'a> {
    prepared: &'a Prepared,
    offset: usize,
    line: usize,
}

impl Source<'_> {
    /// Moves on to a word. The parser gives no positions, but most words are slices of the text,
    /// and a slice's address tells where it is.
    fn advance_to(&mut self, word: &str) {
        let text = &self.prepared.text;
        let offset = word.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        if let Some(passed) = text.get(self.offset..offset) {
            self.line += passed.matches('\n').count();
            self.offset = offset;
        }
    }
}

/// The second pass: fills a node of known shape with its words and lines.
struct Words<'a, 'text> {
    node: &'a mut Node,
    source: &'a mut Source<'text>,
}

impl<'de> DeserializeSeed<'de> for Words<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> std::result::Result<(), D::Error> {
        self.node.line = self.source.line;
        match self.node.value {
            Value::Text { .. } => parser.deserialize_str(self),
            Value::List(_) => parser.deserialize_seq(self),
            Value::Mapping(_) => parser.deserialize_map(self),
        }
    }
}

impl Words<'_, '_> {
    fn fill(self, word: &str) {
        self.node.line = self.source.line;
        if let Value::Text { text, .. } = &mut self.node.value {
            word.clone_into(text);
        }
    }
}

impl<'de> Visitor<'de> for Words<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("what the first pass found")
    }

    fn visit_borrowed_str<E>(self, word: &'de str) -> std::result::Result<(), E> {
        self.source.advance_to(word);
        self.fill(word);
        Ok(())
    }

    fn visit_str<E>(self, word: &str) -> std::result::Result<(), E> {
        let prepared = self.source.prepared;
        self.fill(prepared.unfold(word));
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<(), A::Error> {
        if let Value::List(items) = &mut self.node.value {
            for node in items.iter_mut() {
                list.next_element_seed(Words { node, source: self.source })?;
            }
            self.node.line = items.first().map_or(self.node.line, |first| first.line);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut mapping: A) -> std::result::Result<(), A::Error> {
        if let Value::Mapping(entries) = &mut self.node.value {
            for (key, value) in entries.iter_mut() {
                mapping.next_key_seed(Words { node: key, source: self.source })?;
                mapping.next_value_seed(Words { node: value, source: self.source })?;
            }
            self.node.line = entries.first().map_or(self.node.line, |(first, _)| first.line);
        }
        Ok(())
    }
}
