//! What the output showed about one move on an unknown board. A report lists these facts, and does
//! not guess which snake or ladder is behind them.

use crate::game::Rules;

/// A move that led to `square`, and the square where the piece was next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub(crate) line: usize,
    pub(crate) seat: usize,
    pub(crate) roll: i32,
    pub(crate) from: i32,
    /// Why the move must start on `from`. `None` if the move printed its start square.
    pub(crate) placement: Option<Placement>,
    pub(crate) square: i32,
    pub(crate) end: i32,
    /// The line of the player's next move, if only the start of that move shows `end`.
    pub(crate) next_line: Option<usize>,
    /// For each other seat, the square of that player's piece, if this move touched that square.
    pub(crate) others: [Option<i32>; Rules::MOST_PLAYERS],
}

/// How a piece came to be on its square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Placement {
    /// The piece has not moved yet, so it is where the scenario puts it.
    #[default]
    Beginning,
    OwnMove {
        line: usize,
    },
    /// The rules send the piece back, because the player in seat `by` stopped on its `square`.
    SentBack {
        by: usize,
        square: i32,
        line: usize,
    },
}

impl Visit {
    /// The line at which the output has shown where the move ended.
    pub(crate) fn last_line(&self) -> usize {
        self.next_line.unwrap_or(self.line)
    }

    /// Whether this is a first move that is off by one square. That is also what we see if the
    /// program starts its pieces on square 0 instead of square 1, or the other way round.
    pub(crate) fn may_be_another_start(&self) -> bool {
        self.placement == Some(Placement::Beginning) && (self.end - self.square).abs() == 1
    }
}
