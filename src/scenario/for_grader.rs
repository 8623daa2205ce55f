//! What only the grader asks of a scenario.

use super::generator::Difficulty;
use super::setup::{Links, Visibility};
use super::{Origin, Overrides, Scenario, Setup};

/// What a scenario says of a board that a program makes for itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BoardRequest {
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) snakes: Option<u8>,
    pub(crate) ladders: Option<u8>,
}

impl Overrides {
    /// Whether any flag was given.
    pub(crate) fn says_anything(&self) -> bool {
        let Self { seed, players, difficulty, snakes, ladders, preset, options } = self;
        let board = difficulty.is_some() || snakes.is_some() || ladders.is_some();
        board || seed.is_some() || players.is_some() || preset.is_some() || !options.is_empty()
    }
}

impl Setup {
    /// Empties the board, which then needs no seed, and gives what was asked of it.
    pub(crate) fn take_board_request(&mut self) -> BoardRequest {
        let empty = Origin::default().attach(Links::Listed(Vec::new()));
        (self.biscuits, self.sticks) = (None, None);
        BoardRequest {
            difficulty: self.difficulty.take().map(|given| given.value),
            snakes: self.snakes.replace(empty).and_then(|links| links.count()),
            ladders: self.ladders.take().and_then(|links| links.count()),
        }
    }
}

impl Scenario {
    /// The scenario's weight when grading.
    pub(crate) fn points(&self) -> f64 {
        self.points.unwrap_or(1.0)
    }

    /// When a student may see its result.
    pub(crate) fn visibility(&self) -> Visibility {
        self.visibility.unwrap_or_default()
    }
}
