//! Writing the plain form, as the input of a student's program.

use crate::game::Game;

/// The form of a game and its rolls. It carries neither the rules nor the board's size.
pub(crate) fn write(game: &Game, rolls: &[u8]) -> String {
    let board = game.board();
    let positions = (game.players().iter()).map(|player| {
        format!("{} {} {}\n", player.square(), player.biscuits(), player.big_sticks())
    });
    write_short(game)
        + &section(board.biscuits())
        + &section(board.big_sticks())
        + &positions.collect::<String>()
        + &section(rolls)
}

/// The first three sections alone: snakes, ladders and names.
pub(crate) fn write_short(game: &Game) -> String {
    let board = game.board();
    section(board.snakes().map(|snake| format!("{} {}", snake.head(), snake.tail())))
        + &section(board.ladders().map(|ladder| format!("{} {}", ladder.foot(), ladder.top())))
        + &section(game.players().iter().map(|player| player.name()))
}

/// Whether the first three sections are enough to describe the game.
#[cfg(feature = "grader")]
pub(crate) fn fits_short_form(game: &Game) -> bool {
    !game.has_items() && game.players().iter().all(|player| player.square() == game.rules().start())
}

/// A count, and then that many lines.
fn section(items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let lines: Vec<String> = items.into_iter().map(|item| format!("{item}\n")).collect();
    format!("{}\n{}", lines.len(), lines.concat())
}
