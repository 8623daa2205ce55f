//! A first look at YAML text, before the parser has it.
//!
//! It mends what a word processor or a hurried typist leaves behind, without moving anything to
//! another line. It also refuses what would make the parser slow: that holds a whole document in
//! memory before handing any of it over, and its time grows with the square of the nesting.

use std::collections::{HashMap, HashSet};

use super::keys;
use super::marks::{
    LONGEST_WORD, ends_word, in_curly_quotes, on_one_line, starts_document, surrogate_pair,
};
use super::tree::{MOST_DEPTH, MOST_VALUES, TOO_DEEP, TOO_MANY};
use crate::render::text::quoted;
use crate::scenario::{Origin, Result, ScenarioError};

/// Text that is ready for the parser.
#[derive(Default)]
pub(super) struct Prepared {
    pub(super) text: String,
    /// YAML joins the lines of an unquoted value with spaces, which would turn two names into one.
    /// This leads from each joined value back to its lines.
    unfolded: HashMap<String, String>,
}

impl Prepared {
    /// A value with its line breaks put back, if it had any.
    pub(super) fn unfold<'a>(&'a self, value: &'a str) -> &'a str {
        self.unfolded.get(&on_one_line(value)).map_or(value, String::as_str)
    }
}

pub(super) fn prepare(text: &str) -> Result<Prepared> {
    let unreadable = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
    };
    if let Some((at, found)) = text.match_indices(unreadable).next() {
        let origin = Origin::line(text[..at].matches('\n').count() + 1);
        return Err(origin.error(format!(
            "there is a control character, {}; remove it",
            found.escape_default()
        )));
    }
    let mut scanner = Scanner { rest: text, line: 1, ..Scanner::default() };
    while let Some(first) = scanner.skip_gap()? {
        scanner.token(first)?;
    }
    Ok(scanner.prepared)
}

/// Walks through the text a token at a time, copying it as it goes.
#[derive(Default)]
struct Scanner<'a> {
    rest: &'a str,
    prepared: Prepared,
    line: usize,
    /// Where the current line starts in the copy.
    line_start: usize,
    /// The brackets that are open, and the line of each.
    brackets: Vec<(char, usize)>,
    /// How many keys and dashes the current line has opened.
    opened: usize,
    /// The column of the latest word, and of the key or dash that the next value belongs to.
    word_column: usize,
    parent_column: Option<usize>,
    tokens: usize,
    /// Whether there has been a `---`.
    has_started: bool,
    anchors: HashSet<&'a str>,
}

impl<'a> Scanner<'a> {
    /// Passes spaces, line ends and comments, and gives the character after them.
    fn skip_gap(&mut self) -> Result<Option<char>> {
        let mut indented_with_tab = false;
        let mut in_margin = self.column() == 0;
        loop {
            match self.rest.chars().next() {
                Some(' ') => self.copy(1),
                Some('\t') => {
                    indented_with_tab |= in_margin;
                    self.replace(1, " ");
                }
                Some('\n') => {
                    (indented_with_tab, in_margin, self.opened) = (false, true, 0);
                    self.copy(1);
                }
                Some('#') => self.copy(self.rest_of_line().len()),
                Some(first) if indented_with_tab && !self.in_brackets() && first != '{' => {
                    return Err(self.error(
                        "this line is indented with a tab, which YAML forbids; indent with spaces",
                    ));
                }
                None if self.in_brackets() => {
                    let (bracket, line) = self.brackets[0];
                    return Err(Origin::line(line)
                        .error(format!("a `{bracket}` is never closed; add its partner")));
                }
                next => return Ok(next),
            }
        }
    }

    fn token(&mut self, first: char) -> Result<()> {
        let stands_alone = ends_word(&self.rest[first.len_utf8()..]);
        if self.column() == 0 && self.frames_document()? {
            return Ok(());
        }
        if self.opened == 0 && self.rest.starts_with("//") {
            return Err(self.error("a comment starts with `#`, not `//`; change it"));
        }
        match first {
            '[' | '{' => {
                self.brackets.push((first, self.line));
                self.copy(1);
            }
            ']' | '}' => {
                self.brackets.pop();
                self.copy(1);
            }
            ',' => self.copy(1),
            ':' | '?' if self.in_brackets() => self.copy(1),
            ':' if stands_alone => self.open(self.word_column, ":", 1),
            '?' if stands_alone => self.open(self.column(), "?", 1),
            '-' | '–' | '—' | '•' if stands_alone && (first == '-' || self.opened == 0) => {
                self.open(self.column(), "-", first.len_utf8());
            }
            '&' | '*' | '!' => self.label(first)?,
            '|' | '>' if !self.in_brackets() => {
                self.copy(self.rest_of_line().len());
                while let Some(gap) = self.continuation() {
                    self.copy(gap);
                    self.copy(self.rest_of_line().len());
                }
            }
            _ => self.word(first)?,
        }
        self.tokens += 1;
        if self.brackets.len() > MOST_DEPTH || self.opened > MOST_DEPTH {
            return Err(self.error(TOO_DEEP));
        }
        // Each value of a list has a comma or a dash.
        if self.tokens > 2 * MOST_VALUES {
            return Err(self.error(TOO_MANY));
        }
        Ok(())
    }

    /// At the left margin: passes a mark that stands around the document, if there is one.
    fn frames_document(&mut self) -> Result<bool> {
        if starts_document(self.rest) {
            if std::mem::replace(&mut self.has_started, true) || self.tokens > 0 {
                return Err(
                    self.error("a second document starts here; keep one scenario to a file")
                );
            }
            self.copy(3);
        } else if self.rest.starts_with("%YAML") && self.tokens == 0 {
            self.copy(self.rest_of_line().len());
        } else if self.rest.starts_with('%') {
            return Err(
                self.error("YAML takes this line for a directive; remove it, or start it with `#`")
            );
        } else if self.rest.starts_with("```") {
            return Err(self.error(
                "this is the fence around a block of Markdown; remove the lines of backticks",
            ));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// A dash or a key's colon, after which a value is due.
    fn open(&mut self, column: usize, mark: &str, length: usize) {
        if !self.in_brackets() {
            self.parent_column = Some(column);
            self.opened += 1;
        }
        self.replace(length, mark);
    }

    /// An anchor, an alias or a tag.
    fn label(&mut self, first: char) -> Result<()> {
        let in_label = |c: char| c.is_ascii_alphanumeric() || "-_!".contains(c);
        let length = self.rest[1..].find(|c| !in_label(c)).map_or(self.rest.len(), |end| end + 1);
        let label = &self.rest[..length];
        if first == '!' && label != "!!str" {
            return Err(self.error(format!(
                "YAML takes {} for a tag; remove it, or put the text in quotes",
                quoted(label)
            )));
        }
        // The parser can confuse the aliases of an anchor that is set twice.
        if first == '&' && !self.anchors.insert(label) {
            return Err(
                self.error(format!("the anchor {} is set twice; rename one", quoted(label)))
            );
        }
        self.copy(length);
        Ok(())
    }

    /// A key or a value, with or without quotes.
    fn word(&mut self, first: char) -> Result<()> {
        self.word_column = self.column();
        if first == '"' || first == '\'' {
            return self.in_straight_quotes(first);
        }
        if let Some((length, inside)) = in_curly_quotes(self.rest) {
            self.replace(length, &format!("'{}'", inside.replace('\'', "''")));
        } else if let Some(length) = self.key_without_space() {
            self.copy(length);
            self.open(self.word_column, ": ", 1);
        } else {
            self.unquoted()?;
        }
        Ok(())
    }

    fn in_straight_quotes(&mut self, quote: char) -> Result<()> {
        let opened_at = Origin::line(self.line);
        self.copy(1);
        loop {
            let Some(at) = self.rest.find(|c| c == quote || (c == '\\' && quote == '"')) else {
                return Err(opened_at.error(format!(
                    "a {quote} is never closed; add its partner, or put the text in other quotes"
                )));
            };
            self.copy(at);
            if self.rest.starts_with(quote) {
                // Two single quotes stand for one. Read as an end and a new start, they copy the same.
                self.copy(1);
                return Ok(());
            }
            match surrogate_pair(self.rest) {
                Some((length, character)) => self.replace(length, &character),
                None => self.copy(self.rest.chars().take(2).map(char::len_utf8).sum()),
            }
        }
    }

    /// The length of a known key whose colon lacks the space that YAML needs, as in `players:2`.
    fn key_without_space(&self) -> Option<usize> {
        let length = self.rest.find(|c: char| !c.is_ascii_alphabetic() && c != '_' && c != '-')?;
        let after = self.rest[length..].strip_prefix(':')?;
        let before = self.prepared.text.trim_end();
        let key_is_due = match self.brackets.last() {
            Some((bracket, _)) => *bracket == '{' && before.ends_with(['{', ',']),
            None => self.opened == 0 || before.ends_with('-'),
        };
        (key_is_due && !ends_word(after) && keys::is_known(&self.rest[..length])).then_some(length)
    }

    fn unquoted(&mut self) -> Result<()> {
        let whole = self.rest;
        loop {
            self.copy(self.unquoted_length().max(usize::from(self.rest.len() == whole.len())));
            let gap = self.continuation().filter(|_| self.rest.starts_with('\n'));
            match gap.filter(|&gap| !self.rest[gap..].starts_with('#')) {
                Some(gap) => self.copy(gap),
                None => break,
            }
        }
        let value = whole[..whole.len() - self.rest.len()].trim();
        if value.contains('\n') {
            let lines: Vec<&str> = value.lines().map(str::trim).collect();
            self.prepared.unfolded.insert(on_one_line(value), lines.join("\n"));
        }
        // The parser would read such a word as a number, over again for each alias of it.
        if value.len() > LONGEST_WORD
            && value.chars().all(|c| c.is_ascii_alphanumeric() || "._+-".contains(c))
        {
            return Err(self.error(format!(
                "{} is too long for a number or a name; shorten it",
                quoted(value)
            )));
        }
        Ok(())
    }

    /// How far an unquoted value goes on this line.
    fn unquoted_length(&self) -> usize {
        let ends_here = |&(at, c): &(usize, char)| match c {
            '\n' => true,
            ':' => ends_word(&self.rest[at + 1..]),
            '#' => self.rest[..at].ends_with([' ', '\t']),
            ',' | '[' | ']' | '{' | '}' => self.in_brackets(),
            _ => false,
        };
        self.rest.char_indices().find(ends_here).map_or(self.rest.len(), |(at, _)| at)
    }

    /// At the end of a line: the gap before the next text, if that goes on with the same value.
    fn continuation(&self) -> Option<usize> {
        let next = self.rest.trim_start_matches([' ', '\n']);
        let gap = &self.rest[..self.rest.len() - next.len()];
        let indent = gap.len() - gap.rfind('\n')? - 1;
        let inside = self.in_brackets() || self.parent_column.is_none_or(|parent| indent > parent);
        let new_document = indent == 0 && starts_document(next);
        (inside && !new_document && !next.is_empty()).then_some(gap.len())
    }

    fn copy(&mut self, length: usize) {
        self.replace(length, &self.rest[..length]);
    }

    /// Passes `length` bytes, and puts `text` in the copy for them.
    fn replace(&mut self, length: usize, text: &str) {
        if let Some(last_break) = text.rfind('\n') {
            self.line += text.matches('\n').count();
            self.line_start = self.prepared.text.len() + last_break + 1;
        }
        self.prepared.text += text;
        self.rest = &self.rest[length..];
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    fn column(&self) -> usize {
        self.prepared.text.len() - self.line_start
    }

    fn in_brackets(&self) -> bool {
        !self.brackets.is_empty()
    }

    fn error(&self, message: impl std::fmt::Display) -> ScenarioError {
        Origin::line(self.line).error(message)
    }
}
