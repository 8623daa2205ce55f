//! Defines `Scene`, which holds everything that is needed to draw the board at one moment.

use std::rc::Rc;

use super::highlight::Highlight;
use super::palette;
use super::picture::Layout;
use super::point::Point;
use crate::game::{Colour, Game, Square, Throw};

/// The state of a game at one moment, together with the move that is being made or was just made.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(super) game: Game,
    /// The paths and colours of the snakes and ladders. Calculating the layout is slow, so all the
    /// frames (pictures) of an animation share one layout through an `Rc`.
    pub(super) layout: Rc<Layout>,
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

/// A piece that is moving between two squares in an animation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traveller {
    pub(super) seat: usize,
    pub(super) at: Point,
}

impl Scene {
    /// Creates a scene that shows `game` as it is now, without showing any move.
    pub(crate) fn of(game: &Game) -> Self {
        let layout = Rc::new(Layout::new(game.board()));
        Self { game: game.clone(), layout, last_move: None, traveller: None }
    }

    /// Returns a scene that shows the game after the next player has moved by `throw`. The move is
    /// made in a copy, so the game `before` does not change.
    pub(crate) fn after(before: &Game, throw: Throw) -> Self {
        let mut game = before.clone();
        let highlights = game.move_by(throw).iter().filter_map(Highlight::of).collect();
        let last_move = LastMove { highlights, ..LastMove::begun(before, throw) };
        Self { last_move: Some(last_move), ..Self::of(&game) }
    }

    /// Returns the background colour of `square`.
    pub(super) fn floor(&self, square: Square) -> u8 {
        self.tint(square).unwrap_or(match square.number() % 2 {
            _ if square == self.game.board().last() => palette::LAST_SQUARE,
            0 => palette::DARK_SQUARE,
            _ => palette::LIGHT_SQUARE,
        })
    }

    /// Returns a pale shade of the moving player's colour if `square` was part of the last move,
    /// and otherwise `None`. A square was part of the move if the move, or an event in it (such as
    /// a slide down a snake), began or ended there.
    pub(super) fn tint(&self, square: Square) -> Option<u8> {
        let last = self.last_move.as_ref()?;
        let mover = &self.game.players()[last.seat];
        let has_met =
            last.highlights.iter().any(|it| it.squares.is_some_and(|ends| ends.contains(&square)));
        let is_end = last.from == square || (mover.square() == square && self.traveller.is_none());
        (has_met || is_end).then(|| match mover.colour() {
            Colour::Red => 224,
            Colour::Green => 194,
            Colour::Blue => 189,
            Colour::Yellow => 229,
        })
    }

    /// Returns true if an event in the last move, such as a slide down a snake, carried a piece
    /// from square `from` to square `to`.
    pub(super) fn has_travelled(&self, from: Square, to: Square) -> bool {
        self.highlights().iter().any(|it| it.squares == Some([from, to]))
    }

    pub(super) fn highlights(&self) -> &[Highlight] {
        self.last_move.as_ref().map_or(&[], |last| &last.highlights)
    }

    /// Returns the index of the player who moved last. If the scene has no last move, returns the
    /// index of the player who moves next.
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
