//! The board as lines that a screen reader can speak and a program can read.

use crate::game::{Game, Square};

/// A line for the snakes, one for the ladders and, under rules with items, one for each item.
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
