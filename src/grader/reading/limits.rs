//! The sizes of a game, as plain numbers to compare with whatever a program prints.

use crate::game::Game;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) start: i32,
    pub(crate) last: i32,
    pub(crate) highest_throw: i32,
}

impl Limits {
    pub(crate) fn of(game: &Game) -> Self {
        let values = game.rules().every_throw().into_iter().map(|throw| throw.value());
        Self {
            start: game.rules().start().number().into(),
            last: game.board().last().number().into(),
            highest_throw: values.max().unwrap_or_default().into(),
        }
    }

    pub(crate) fn can_finish_from(self, square: i32) -> bool {
        square + self.highest_throw >= self.last
    }

    pub(crate) fn can_overshoot_from(self, square: i32) -> bool {
        square + self.highest_throw > self.last
    }
}
