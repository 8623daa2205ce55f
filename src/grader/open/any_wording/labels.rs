//! Guessing the names that a program uses for its players.

use std::collections::{BTreeMap, HashMap};

use super::words::words;
use crate::game::{Game, Rules};

/// Words that may come before a player's number, as in `Player 1` or `P2`.
const NUMBERED: [&str; 4] = ["player", "p", "user", "plr"];

/// One guess at how the players are told apart.
pub(super) struct Labels {
    /// Each name, split into words. The scenario's names come first, with the longest name first.
    names: Vec<Vec<String>>,
    has_numbers: bool,
    /// Whether some names were guessed from the output.
    pub(super) is_made_up: bool,
}

impl Labels {
    /// Returns every guess at how the players are named: by the scenario's names, by numbers, by
    /// both, or by names that are found in `lines`.
    pub(super) fn guesses<'a>(game: &Game, lines: impl Iterator<Item = &'a str>) -> Vec<Self> {
        let mut given: Vec<Vec<String>> =
            game.players().iter().map(|player| words(player.name())).collect();
        given.retain(|name| !name.is_empty());
        given.sort_by_key(|name| std::cmp::Reverse(name.len()));
        let mut guesses = vec![
            Self { names: given.clone(), has_numbers: false, is_made_up: false },
            Self { names: Vec::new(), has_numbers: true, is_made_up: false },
            Self { names: given.clone(), has_numbers: true, is_made_up: false },
        ];
        for found in words_that_take_turns(lines) {
            let names = given.iter().cloned().chain(found).collect();
            guesses.push(Self { names, has_numbers: false, is_made_up: true });
        }
        guesses
    }

    /// If `words` starts with a player's name, returns the number of words in that name.
    pub(super) fn length_at(&self, words: &[String]) -> Option<usize> {
        let is_numbered = matches!(words, [word, number, ..] if NUMBERED.contains(&word.as_str()) && number.len() == 1 && number.parse::<u8>().is_ok());
        let named = self.names.iter().find(|name| words.starts_with(name)).map(Vec::len);
        named.or((self.has_numbers && is_numbered).then_some(2))
    }
}

/// Finds sets of words that may be names, because they appear at the same position in the same
/// sentence, like `you` and `computer`. The sets from the most common sentences come first.
fn words_that_take_turns<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Vec<Vec<String>>> {
    const MOST_SETS: usize = 4;
    /// A name must be among this many words at the start of a line. Up to this many words after the
    /// name identify the sentence.
    const REACH: usize = 3;
    let is_word = |word: &&String| !word.starts_with(char::is_numeric);
    let mut sentences: HashMap<_, BTreeMap<Vec<String>, usize>> = HashMap::new();
    for words in lines.map(words) {
        for at in 0..words.iter().take(REACH).take_while(is_word).count() {
            let after = words[at + 1..].iter().take(REACH).take_while(is_word);
            let sentence = (words[..at].to_vec(), after.cloned().collect::<Vec<_>>());
            // Keep `Player A` together as one name, so that it is not confused with the `a` in
            // `rolled a 4`.
            let is_numbered = at > 0 && NUMBERED.contains(&words[at - 1].as_str());
            let name = words[at - usize::from(is_numbered && words[at].len() == 1)..=at].to_vec();
            *sentences.entry(sentence).or_default().entry(name).or_default() += 1;
        }
    }
    sentences.remove(&(Vec::new(), Vec::new()));
    let mut sets: Vec<_> = sentences
        .into_values()
        .filter(|set| (2..=Rules::MOST_PLAYERS).contains(&set.len()))
        .collect();
    sets.sort_by_cached_key(|set| {
        (std::cmp::Reverse(set.values().min().map(|fewest| fewest * set.len())), set.clone())
    });
    let mut names: Vec<Vec<Vec<String>>> = Vec::new();
    for set in sets.into_iter().map(|set| set.into_keys().collect()) {
        if names.len() < MOST_SETS && !names.contains(&set) {
            names.push(set);
        }
    }
    names
}
