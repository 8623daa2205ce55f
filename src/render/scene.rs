//! What the panel shows at one moment.

use super::highlight::Highlight;
use super::point::Point;
use crate::game::{Colour, Game, Square, Throw};

/// A position, with what is shown of the move that is being made or was just made.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(super) game: Game,
    pub(super) last_move: Option<LastMove>,
    pub(super) traveller: Option<Traveller>,
}

#[derive(Clone, Debug)]
pub(super) struct LastMove {
    pub(super) seat: usize,
    pub(super) throw: Throw,
    pub(super) from: Square,
    pub(super) highlights: Vec<Highlight>,
}

/// A piece between two squares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traveller {
    pub(super) seat: usize,
    pub(super) at: Point,
}

impl Scene {
    /// A position alone.
    pub(crate) fn of(game: &Game) -> Self {
        Self { game: game.clone(), last_move: None, traveller: None }
    }

    /// The position after `throw` is played in `before`.
    pub(crate) fn after(before: &Game, throw: Throw) -> Self {
        let mut game = before.clone();
        let highlights = game.move_by(throw).iter().filter_map(Highlight::of).collect();
        let last_move = LastMove { highlights, ..LastMove::begun(before, throw) };
        Self { game, last_move: Some(last_move), traveller: None }
    }

    /// The pale colour that marks a square on which the move began, ended or met something.
    pub(super) fn tint(&self, square: Square) -> Option<u8> {
        let last = self.last_move.as_ref()?;
        let mover = &self.game.players()[last.seat];
        let has_met =
            last.highlights.iter().any(|it| it.squares.is_some_and(|ends| ends.contains(&square)));
        let is_end = last.from == square || (mover.square() == square && self.traveller.is_none());
        (has_met || is_end).then(|| match mover.colour() {
            Colour::Red => 217,
            Colour::Green => 157,
            Colour::Blue => 153,
            Colour::Yellow => 228,
        })
    }

    /// Whether the last move took a piece between these squares by a snake or a ladder.
    pub(super) fn has_gone(&self, from: Square, to: Square) -> bool {
        self.highlights().iter().any(|it| it.squares == Some([from, to]))
    }

    pub(super) fn highlights(&self) -> &[Highlight] {
        self.last_move.as_ref().map_or(&[], |last| &last.highlights)
    }

    /// The seat of whoever moved last, or else of who is to begin.
    pub(super) fn last_mover(&self) -> usize {
        self.last_move.as_ref().map_or(self.game.turn(), |last| last.seat)
    }
}

impl LastMove {
    pub(super) fn begun(before: &Game, throw: Throw) -> Self {
        let seat = before.turn();
        Self { seat, throw, from: before.players()[seat].square(), highlights: Vec::new() }
    }
}
