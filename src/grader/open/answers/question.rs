//! Parsing a program's question: its words, and the menu choices that it offers.

use crate::game::Player;
use crate::scenario::generator::Difficulty;
use crate::support::text::Keyword;

/// Verbs that come before the name of a key, as in `press r`.
const VERBS: [&str; 6] = ["press", "type", "enter", "hit", "input", "choose"];

/// Only this many lines at the end of the output are searched for a menu.
const MENU_LINES: usize = 8;
/// The question is among this many lines at the end of the output.
const QUESTION_LINES: usize = 3;

/// The last lines that a program printed before it waited for input.
pub(crate) struct Prompt<'a> {
    pub(super) lines: Vec<&'a str>,
    /// The last line that has words. It is taken to be the question.
    pub(super) last: &'a str,
}

/// A question as its words, in lower case.
pub(crate) struct Question(Vec<String>);

/// One thing that a menu offers.
pub(crate) struct MenuChoice {
    pub(super) key: String,
    pub(super) words: Question,
}

impl<'a> Prompt<'a> {
    pub(super) fn new(printed: &'a str) -> Option<Self> {
        let mut lines: Vec<&str> = printed.lines().filter(|it| !it.trim().is_empty()).collect();
        lines.drain(..lines.len().saturating_sub(MENU_LINES));
        let mut latest = lines.iter().rev().take(QUESTION_LINES).copied();
        let last = latest.find(|it| it.contains(char::is_alphabetic)).unwrap_or_default();
        (!lines.is_empty()).then_some(Self { lines, last })
    }

    /// The question, with its menu if it has one.
    pub(super) fn whole(&self) -> String {
        if choices(&self.lines).len() > 1 { self.lines.join("\n") } else { self.last.into() }
    }

    /// Returns a string that identifies this question. Names and numbers are removed from the
    /// question, so the string is the same for every player and square.
    pub(super) fn key(&self, players: &[Player], replies: usize) -> String {
        let bare =
            players.iter().fold(self.last.to_owned(), |line, it| line.replace(it.name(), ""));
        format!("{} {replies}", bare.replace(|c: char| !c.is_alphabetic(), ""))
    }

    pub(super) fn is_about_an_item(&self) -> bool {
        let latest = &self.lines[self.lines.len().saturating_sub(QUESTION_LINES)..];
        let (last, both) = (Question::new(self.last), Question::new(&latest.join(" ")));
        let is_an_item =
            |word: &String| ["stick", "biscuit", "item"].iter().any(|it| word.contains(it));
        let names_one = both.0.iter().any(is_an_item);
        names_one && both.has("use feed spend give") && !last.has("roll throw continue name many")
    }

    /// Returns `key` in both lower and upper case. The case that the prompt uses comes first.
    pub(super) fn spellings(&self, key: &str) -> [String; 2] {
        let is_upper = words(self.last).any(|word| word == key.to_uppercase())
            && !words(self.last).any(|word| word == key);
        if is_upper { [key.to_uppercase(), key.into()] } else { [key.into(), key.to_uppercase()] }
    }
}

impl Question {
    pub(super) fn new(text: &str) -> Self {
        Self(words(text).map(str::to_lowercase).collect())
    }

    /// Whether the question has any word from `wanted`, a list separated by spaces. A word also
    /// matches with a common ending, such as `s`, `ed` or `ing`.
    pub(super) fn has(&self, wanted: &str) -> bool {
        self.count(wanted) > 0
    }

    pub(super) fn count(&self, wanted: &str) -> usize {
        const ENDINGS: [&str; 7] = ["", "s", "'s", "d", "ed", "ing", "ning"];
        let is_ending = |rest: &str| ENDINGS.contains(&rest.trim_end_matches(char::is_numeric));
        let is_one = |word: &&String| {
            wanted.split(' ').any(|it| word.strip_prefix(it).is_some_and(is_ending))
        };
        self.0.iter().filter(is_one).count()
    }

    pub(super) fn has_word(&self, words: &str) -> bool {
        self.0.iter().any(|word| words.split(' ').any(|wanted| word == wanted))
    }

    pub(super) fn starts_with(&self, word: &str) -> bool {
        self.0.first().is_some_and(|first| first == word)
    }

    pub(super) fn length(&self) -> usize {
        self.0.len()
    }

    /// Whether the question asks for a value. `Enter your address` does, but `Enter to go on` does not.
    pub(super) fn asks_for_something(&self) -> bool {
        self.0.len() > 1 && self.starts_with("enter") && !self.has_word("to any")
    }

    pub(super) fn is_how_many(&self) -> bool {
        self.has("many number count amount total quantity length #")
            || self.0.windows(2).any(|pair| pair == ["no", "of"])
            || self.has_word("num")
    }

    /// Returns the key that the question names, as in `press r to roll` or `type the letter 'd'`.
    pub(super) fn named_key(&self) -> Option<&str> {
        let verb = self.0.iter().rposition(|word| VERBS.contains(&word.as_str()))?;
        let mut after = self.0[verb + 1..]
            .iter()
            .skip_while(|word| ["the", "letter", "key", "in"].contains(&word.as_str()));
        let (key, next) = (after.next()?, after.next().map_or("to", String::as_str));
        ((key.chars().count() == 1 || key == "roll") && (key != "a" || next == "to")).then_some(key)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '#' && c != '\'');
    words.map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty())
}

/// Returns the menu choices in `lines`, such as `1. Play`, `Press 2 - Exit` or `R to roll, Q to quit`.
pub(super) fn choices(lines: &[&str]) -> Vec<MenuChoice> {
    let mut all = Vec::new();
    for line in lines {
        let words: Vec<&str> = words(line).collect();
        let is_key = |at: usize| {
            let (key, next) = (words[at], words.get(at + 1).copied().unwrap_or_default());
            let before = at.checked_sub(1).map(|before| words[before].to_lowercase());
            let is_listed = || {
                let after = line.trim_start_matches(|c: char| !c.is_alphanumeric());
                let after = after.strip_prefix(key).unwrap_or_default().trim_start();
                after.starts_with(['.', ')', '-', ']', ':', '=', '>'])
            };
            let is_numbered =
                || line.contains(&format!(" {key}.")) || line.contains(&format!("{key})"));
            key.chars().count() == 1
                && key != "#"
                && next.starts_with(char::is_alphabetic)
                && match before {
                    None if is_listed() => true,
                    Some(before) if before.starts_with("player") => false,
                    Some(before) if VERBS.contains(&before.as_str()) && key != "a" => true,
                    _ if line.contains(&format!("{key} - {next}")) => true,
                    _ => {
                        ["to", "for"].contains(&next)
                            || (key.parse::<u8>().is_ok() && is_numbered())
                    }
                }
        };
        let keys: Vec<usize> = (0..words.len()).filter(|&at| is_key(at)).collect();
        for (index, &at) in keys.iter().enumerate() {
            let end = keys.get(index + 1).copied().unwrap_or(words.len());
            let offer = Question::new(&words[at + 1..end].join(" "));
            all.push(MenuChoice { key: words[at].into(), words: offer });
        }
    }
    all
}

/// Returns the difficulty to choose, and its menu key if the menu has keys. If the menu does not offer
/// `level`, the first difficulty that it offers is chosen.
pub(super) fn level_key(level: Difficulty, lines: &[&str]) -> (Difficulty, Option<String>) {
    let words = Question::new(&lines[lines.len().saturating_sub(5)..].join(" ")).0;
    let key = |level: Difficulty, offset: usize| {
        let at = words.iter().rposition(|word| word == level.word())?;
        words.get((at + offset).checked_sub(2)?).filter(|word| word.len() == 1).cloned()
    };
    let offered: Vec<Difficulty> =
        Difficulty::all().filter(|level| words.iter().any(|word| word == level.word())).collect();
    let level = if offered.len() < 2 || offered.contains(&level) { level } else { offered[0] };
    // The menu key may be just before the difficulty (`1 easy`), two words before it
    // (`1 for easy`), or just after it (`easy 1`).
    let offset = [1, 0, 3].into_iter().find(|&offset| {
        offered.len() > 1 && offered.iter().all(|&level| key(level, offset).is_some())
    });
    (level, offset.and_then(|offset| key(level, offset)))
}
