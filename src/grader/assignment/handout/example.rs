//! The handout's worked example: one short test, with a note on each part of its input.

use minijinja::{Value, context};

use crate::game::{Dice, Game};
use crate::grader::assignment::suite::Test;
use crate::grader::suite::Feed;

/// A worked example has at least this many lines of output, so that a few things happen in it.
const FEWEST_LINES: usize = 7;

/// The shortest test that has a snake and a few events. Its game is not over, if there is such a
/// test, so that it also shows the lines of a paused game.
pub(super) fn choose(tests: &[Test]) -> &Test {
    let eventful = tests.iter().filter(|test| {
        test.output().lines().count() >= FEWEST_LINES && test.game.board().snakes().count() > 0
    });
    eventful.min_by_key(|test| (!is_paused(test), test.output().len())).unwrap_or(&tests[0])
}

pub(super) fn values(test: &Test, feed: Feed) -> Value {
    let input = match feed {
        Feed::Yaml => test.input(feed),
        Feed::Plain | Feed::Short => with_notes(&test.input(feed), &test.game),
    };
    context! { stem => &test.stem, input, output => test.output() }
}

/// Whether the test's rolls run out before its game is over.
pub(super) fn is_paused(test: &Test) -> bool {
    let (mut game, mut dice) = (test.game.clone(), Dice::listed(test.rolls.clone()));
    while game.make_move(&mut dice).is_ok() {}
    !game.is_over()
}

/// Adds a note to the first line of each part of a plain `input`.
fn with_notes(input: &str, game: &Game) -> String {
    let (board, players) = (game.board(), game.players().len());
    // Each part's note, and its number of lines.
    let parts = [
        ("snake count, then: head tail", 1 + board.snakes().count()),
        ("ladder count, then: foot top", 1 + board.ladders().count()),
        ("player count, then: name", 1 + players),
        ("biscuit count, then: square", 1 + board.biscuits().count()),
        ("big stick count, then: square", 1 + board.big_sticks().count()),
        ("for each player: start square, biscuits, sticks", players),
        ("roll count, then: roll", 1),
    ];
    let mut lines: Vec<String> = input.lines().map(String::from).collect();
    let mut first = 0;
    for (note, length) in parts {
        lines[first] = format!("{:9} ({note})", lines[first]);
        first += length;
    }
    lines.join("\n") + "\n"
}
