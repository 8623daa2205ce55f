//! The form in which `marks/` still takes move lines, since it needs them to be `Copy`. This file
//! can go once that uses [`ObservedMove`].

use super::variation;
use crate::game::Game;
use crate::grader::mistakes::Mistake;
use crate::grader::reading::{self, ObservedMove};

#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveLine {
    pub(crate) number: usize,
    pub(crate) to: Option<i32>,
    seat: usize,
    value: i32,
    also: [Option<i32>; 3],
    from: Option<i32>,
}

pub(crate) fn move_lines(game: &Game, text: &str) -> Vec<MoveLine> {
    let copy = |ObservedMove { line, to, seat, value, also, from, .. }| MoveLine {
        number: line,
        to,
        seat,
        value,
        also,
        from,
    };
    reading::move_lines(game, text).into_iter().map(copy).collect()
}

fn observed<'a>(lines: impl IntoIterator<Item = &'a MoveLine>) -> Vec<ObservedMove> {
    let copy = |&MoveLine { number: line, to, seat, value, also, from }| ObservedMove {
        line,
        to,
        seat,
        value,
        also,
        from,
        ..ObservedMove::default()
    };
    lines.into_iter().map(copy).collect()
}

pub(crate) fn mismatch(
    game: &Game,
    mistakes: &[&Mistake],
    lines: &[MoveLine],
    rolls: Option<&[u8]>,
) -> Option<usize> {
    variation::mismatch(game, mistakes, &observed(lines), rolls)
}

pub(crate) fn suspects<'a>(
    game: &Game,
    lines: impl IntoIterator<Item = &'a MoveLine>,
) -> Vec<Mistake> {
    variation::suspects(game, &observed(lines))
}
