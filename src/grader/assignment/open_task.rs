//! The tests of the open task, in which the program asks its own questions, makes its own board,
//! and rolls its own die.

use crate::game::Game;
use crate::rulebook::{Rule, Topic};
use crate::scenario::generator::{Difficulty, Recipe};
use crate::scenario::write;
use crate::support::text::{Keyword, counted};

const VISIBLE_NAMES: [&str; 4] = ["Jane", "Ben", "Amy", "Raj"];
const HIDDEN_NAMES: [&str; 4] = ["Omar", "Lucy", "Chen", "Ivy"];

/// The topics that are marked in the open task. The topics about items are left out: the grader
/// does not know the program's board, so it cannot tell an item's effect from a snake or a ladder.
pub(super) fn topics(game: &Game) -> impl Iterator<Item = Topic> {
    let is_seen = |topic: &Topic| {
        *topic < Topic::Together
            && !matches!(topic, Topic::PickUps | Topic::Biscuits | Topic::BigSticks)
    };
    Rule::in_force(game).map(Rule::topic).filter(is_seen).chain([Topic::Board, Topic::Dice])
}

/// Returns the name and text of each test file: a test for each difficulty, and a test with very
/// few snakes and ladders. `seed` is `None` for the visible tests.
pub(super) fn tests(game: &Game, seed: Option<u64>) -> impl Iterator<Item = (String, String)> {
    let names = if seed.is_some() { HIDDEN_NAMES } else { VISIBLE_NAMES };
    // `shift` varies the numbers of players, snakes and ladders in the hidden tests.
    let shift = seed.map_or(0, |seed| 1 + (seed % 3) as usize);
    let squares = game.board().last().index();
    let scaled = move |count: u8| {
        (usize::from(count) * squares.min(100) / 100).saturating_sub(shift % 2).max(1)
    };
    let usual = Difficulty::all().enumerate().map(move |(index, level)| {
        let Recipe { snakes, ladders, .. } = level.recipe();
        (level.word(), level, 2 + (index + shift) % 3, snakes, ladders)
    });
    // Ask for very few snakes and ladders. This catches a program that ignores the requested
    // numbers and uses the difficulty's default numbers.
    let fewest = *game.rules().players().start();
    let few = ("few", Difficulty::Medium, if seed.is_some() { fewest } else { 3 }, 2, 2);
    usual.chain([few]).map(move |(stem, level, players, snakes, ladders)| {
        let (players, level) = (&names[..players], level.word());
        let text = format!(
            "name: {} on a board that is {level}\n{}players: [{}]\nsquares: {squares}\n\
             difficulty: {level}\nsnakes: {}\nladders: {}\n",
            counted(players.len(), "player"),
            write::rules(game.rules()),
            players.join(", "),
            scaled(snakes),
            scaled(ladders),
        );
        (format!("{stem}.yaml"), text)
    })
}
