//! Recognising the lines of a transcript in a program's output.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::game::Game;
use crate::grader::mistakes::Played;
use crate::rulebook::LineKind;
use crate::scenario::Scenario;

/// Small games that, between them, print every line that a transcript can have.
const SAMPLE_GAMES: [&str; 4] = [
    "{players: [{name: A, square: 80}, {name: B, square: 99}], ladders: {83: 90}, biscuits: [81], sticks: [82], rolls: [1, 2, 1, 2, 1]}",
    "{players: [{name: A, biscuits: 1}, B], snakes: {7: 2}, rolls: [6, 1, 6, 6]}",
    "{rules: {preset: classic, overshoot: bounce, enter: six}, players: [{name: A, square: 99}, B], snakes: {}, rolls: [2, 1, 6, 6, 6, 1, 1]}",
    "{rules: {preset: basic, dice_count: 2, enter: six, overshoot: win}, players: 1, snakes: {}, rolls: [1, 2]}",
];

/// The kind of each line, by its words without the names and numbers.
static KINDS: LazyLock<HashMap<String, LineKind>> = LazyLock::new(|| {
    let lines = SAMPLE_GAMES.iter().flat_map(|text| {
        let scenario: Scenario = text.parse().expect("the sample games are valid");
        let played = Played::right(scenario.game(), scenario.rolls().unwrap_or_default());
        Vec::from_iter(played.transcript())
    });
    lines.map(|line| (outside_brackets(&line.text), line.kind)).collect()
});

/// The kind of a line that a program printed, if it has the words of a transcript line. Case,
/// spacing and punctuation do not matter. With no items, a place has the words of a position.
pub(crate) fn recognise(game: &Game, line: &str) -> Option<LineKind> {
    let without_names = || {
        let mut text = spaced_words(line);
        for player in game.players() {
            text = text.replace(&spaced_words(player.name()), " ");
        }
        let is_a_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
        String::from_iter(text.split(' ').filter(|word| !is_a_number(word)))
    };
    KINDS.get(&outside_brackets(line)).or_else(|| KINDS.get(&without_names())).copied()
}

/// The letters of a line that are not in square brackets, in lower case.
fn outside_brackets(line: &str) -> String {
    let letters = line.split(['[', ']']).step_by(2).flat_map(str::chars);
    letters.filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// The words of `text` in lower case, with one space before and after each.
pub(super) fn spaced_words(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", Vec::from_iter(words).join(" ").to_lowercase())
}

#[test]
fn every_line_of_a_transcript_is_recognised() {
    for seed in 0..300 {
        let start = crate::sample::Chance::new(seed).game(25);
        let mut dice = crate::game::Dice::seeded(seed);
        let rolls = Vec::from_iter((0..80).map(|_| dice.roll(start.rules().die()).unwrap()));
        for line in Played::right(&start, &rolls).transcript() {
            let has_its_own_words = line.kind != LineKind::Place || start.rules().items();
            let kind = if has_its_own_words { line.kind } else { LineKind::Position };
            assert_eq!(recognise(&start, &line.text), Some(kind), "{}", line.text);
        }
    }
    let scenario: Scenario = "{players: [Mary Ann], snakes: {}}".parse().unwrap();
    let kind = |line| recognise(scenario.game(), line);
    assert_eq!(kind("GAME OVER: Mary Ann wins!"), Some(LineKind::GameOver));
    assert_eq!(kind("1st Mary Ann, square 100"), Some(LineKind::Position));
    assert_eq!(kind("Mary Ann, it is your turn"), None);
}
