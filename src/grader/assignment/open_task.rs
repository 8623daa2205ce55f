//! The tests of the open task, in which the program asks its own questions, makes its own board,
//! and rolls its own die.

use crate::game::Game;
use crate::rulebook::{Rule, Topic};
use crate::scenario::generator::{Difficulty, Recipe};
use crate::scenario::write;
use crate::support::text::Keyword;

const VISIBLE_NAMES: [&str; 4] = ["Jane", "Ben", "Amy", "Raj"];
const HIDDEN_NAMES: [&str; 4] = ["Omar", "Lucy", "Chen", "Ivy"];

/// The topics that are marked. An unknown board cannot show items apart from its snakes and ladders.
pub(super) fn topics(game: &Game) -> impl Iterator<Item = Topic> {
    let is_seen = |topic: &Topic| {
        *topic < Topic::Together
            && !matches!(topic, Topic::PickUps | Topic::Biscuits | Topic::BigSticks)
    };
    Rule::in_force(game).map(Rule::topic).filter(is_seen).chain([Topic::Board, Topic::Dice])
}

/// The name and text of a test file for each difficulty. The visible tests have no seed.
pub(super) fn tests(game: &Game, seed: Option<u64>) -> impl Iterator<Item = (String, String)> {
    let names = if seed.is_some() { HIDDEN_NAMES } else { VISIBLE_NAMES };
    // It varies the numbers of players, snakes and ladders in the hidden tests.
    let shift = seed.map_or(0, |seed| 1 + (seed % 3) as usize);
    let squares = game.board().last().index();
    let scaled = move |count: u8| {
        (usize::from(count) * squares.min(100) / 100).saturating_sub(shift % 2).max(1)
    };
    Difficulty::all().enumerate().map(move |(index, level)| {
        let players = &names[..2 + (index + shift) % 3];
        let (Recipe { snakes, ladders, .. }, level) = (level.recipe(), level.word());
        let text = format!(
            "name: {} players on a board that is {level}\n{}players: [{}]\nsquares: {squares}\n\
             difficulty: {level}\nsnakes: {}\nladders: {}\n",
            players.len(),
            write::rules(game.rules()),
            players.join(", "),
            scaled(snakes),
            scaled(ladders),
        );
        (format!("{level}.yaml"), text)
    })
}
