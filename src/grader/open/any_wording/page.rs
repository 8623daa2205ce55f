//! A program's output as a list of numbers. Each number is stored with the words before it and the
//! player that it is about.

use std::collections::HashMap;

use super::labels::Labels;
use super::summary::{NearbyWords, NumberExample};
use super::words::{is_grid, value, words};

/// A kind of number is identified by at most this many words before the number.
const KEY_WORDS: usize = 3;

/// An index into `Page::keys`. It identifies a kind of number, such as the numbers after `rolled a`.
pub(super) type Key = usize;
/// An index into `Page::labels`. It identifies a name that the program uses for a player.
pub(super) type PlayerLabel = usize;

#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub(super) line: usize,
    pub(super) key: Key,
    pub(super) value: i32,
    /// The first character of the next word on the line. It tells apart two sentences that have the
    /// same words before the number.
    pub(super) then: Option<char>,
    /// `about` is the last player named before this number. `next_named` is the first player named
    /// after it.
    pub(super) about: Option<PlayerLabel>,
    pub(super) next_named: Option<PlayerLabel>,
}

#[derive(Default)]
pub(super) struct Page {
    pub(super) numbers: Vec<Number>,
    /// Keys and labels are stored in order of first appearance. So parsing more lines of the same
    /// output does not change their indexes.
    pub(super) keys: Vec<String>,
    pub(super) labels: Vec<String>,
}

impl Page {
    pub(super) fn new<'a>(lines: impl Iterator<Item = &'a str>, labels: &Labels) -> Self {
        let mut page = Self::default();
        let (mut known_keys, mut known_labels) = (HashMap::new(), HashMap::new());
        let (mut about, mut waiting) = (None, 0);
        // The players named on the previous line, if that line has only names. They may be a
        // table's headings.
        let mut headings: Vec<PlayerLabel> = Vec::new();
        for (line, text) in (1..).zip(lines) {
            let words = words(text);
            if is_grid(&words) {
                continue;
            }
            let columns = std::mem::take(&mut headings);
            if columns.len() > 1
                && let Some(values) =
                    words.iter().map(|word| value(word)).collect::<Option<Vec<_>>>()
                && values.len() == columns.len()
            {
                let key = index("@".into(), &mut page.keys, &mut known_keys);
                for (value, label) in values.into_iter().zip(columns) {
                    let (about, next_named) = (Some(label), None);
                    page.numbers.push(Number { line, key, value, then: None, about, next_named });
                }
                continue;
            }
            let (mut before, mut rest, mut is_heading) = (Vec::new(), &words[..], true);
            while let [word, after @ ..] = rest {
                if let Some(length) = labels.length_at(rest) {
                    about =
                        Some(index(rest[..length].join(" "), &mut page.labels, &mut known_labels));
                    page.numbers[waiting..].iter_mut().for_each(|number| number.next_named = about);
                    (waiting, rest) = (page.numbers.len(), &rest[length..]);
                    before = vec!["@"];
                    headings.extend(about);
                    continue;
                }
                is_heading = false;
                if let Some(value) = value(word) {
                    let key = index(key_of(&before, after), &mut page.keys, &mut known_keys);
                    let is_bare = before.iter().all(|&word| word == "#");
                    let then = after.first().and_then(|word| word.chars().next());
                    let then = then.map(|c| labels.length_at(after).map_or(c, |_| '@'));
                    page.numbers.push(Number { line, key, value, then, about, next_named: None });
                    // Numbers with no words between them are told apart by their positions in the line.
                    before.retain(|_| is_bare);
                    before.push("#");
                } else {
                    before.push(word);
                }
                rest = after;
            }
            headings.retain(|_| is_heading);
        }
        page
    }

    /// Returns the page without its first `skipped` lines. The remaining lines are numbered from 1.
    pub(super) fn after(mut self, skipped: usize) -> Self {
        self.numbers.retain(|number| number.line > skipped);
        self.numbers.iter_mut().for_each(|number| number.line -= skipped);
        self
    }

    /// How many numbers there are of each kind.
    pub(super) fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.keys.len()];
        self.numbers.iter().for_each(|number| counts[number.key] += 1);
        counts
    }

    pub(super) fn of_kind(&self, key: Key) -> impl Iterator<Item = &Number> {
        self.numbers.iter().filter(move |number| number.key == key)
    }

    /// Whether the words of `key` suggest a roll, like `rolled` or `dice`. This is used only when
    /// arithmetic on the numbers cannot identify the roll.
    pub(super) fn is_about_rolling(&self, key: Key) -> bool {
        let is_about =
            |word: &str| ["roll", "dic", "die", "thr"].iter().any(|w| word.starts_with(w));
        self.keys[key].split(' ').any(is_about)
    }

    /// Returns the first number of this kind, as an example for a report.
    pub(super) fn example(&self, key: Key) -> NumberExample {
        let first = self.of_kind(key).next();
        let (line, value) = first.map_or((0, 0), |number| (number.line, number.value));
        let words = &self.keys[key];
        let words = match words.strip_prefix("> ") {
            _ if !words.contains(char::is_alphabetic) => NearbyWords::None,
            Some(after) => NearbyWords::After(after.into()),
            None => NearbyWords::Before(words.trim_start_matches(['#', ' ']).into()),
        };
        NumberExample { line, value, words }
    }
}

/// Returns the text that identifies a kind of number: the words before the number, or the next word
/// if there are none. In that text, `@` stands for a player and `#` for another number.
fn key_of(before: &[&str], after: &[String]) -> String {
    let next = after.first().filter(|word| value(word).is_none());
    match &before[before.len().saturating_sub(KEY_WORDS)..] {
        [] => format!("> {}", next.map_or("", |word| word)),
        ["@", words @ ..] if !words.is_empty() => words.join(" "),
        words => words.join(" "),
    }
}

fn index(text: String, all: &mut Vec<String>, known: &mut HashMap<String, usize>) -> usize {
    *known.entry(text).or_insert_with_key(|text| {
        all.push(text.clone());
        all.len() - 1
    })
}
