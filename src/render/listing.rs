//! Describes the board in plain lines of text. A program can parse these lines, and a screen reader
//! (software for blind people) can read them aloud.

use crate::game::{Game, Square};

/// Returns one line that lists the snakes and one that lists the ladders. If the rules have items,
/// two more lines list the biscuits and the big sticks.
pub(crate) fn listing(game: &Game) -> String {
    let board = game.board();
    let link = |from: Square, to: Square| format!("{from}->{to}");
    let mut lines = line("snakes", board.snakes().map(|snake| link(snake.head(), snake.tail())));
    lines += &line("ladders", board.ladders().map(|ladder| link(ladder.foot(), ladder.top())));
    if game.rules().items() {
        lines += &(line("biscuits", board.biscuits()) + &line("big sticks", board.big_sticks()));
    }
    lines
}

fn line<T: ToString>(label: &str, things: impl Iterator<Item = T>) -> String {
    let things: Vec<String> = things.map(|thing| thing.to_string()).collect();
    format!(
        "Board {label}: {}\n",
        if things.is_empty() { "none".into() } else { things.join(", ") }
    )
}
