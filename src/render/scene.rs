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
        let met = last.highlights.iter().rfind(|highlight| highlight.squares.contains(&square));
        let is_end = last.from == square || (mover.square() == square && self.traveller.is_none());
        met.map(|highlight| highlight.tint).or(is_end.then(|| match mover.colour() {
            Colour::Red => 217,
            Colour::Green => 120,
            Colour::Blue => 117,
            Colour::Yellow => 228,
        }))
    }
}

impl LastMove {
    pub(super) fn begun(before: &Game, throw: Throw) -> Self {
        let seat = before.turn();
        Self { seat, throw, from: before.players()[seat].square(), highlights: Vec::new() }
    }
}
