//! The positions of the squares, snakes and ladders, for both the printed board and the terminal.

use std::f64::consts::PI;

use super::point::Point;
use crate::game::{Board, Square};

/// The width and height of one square. The board's top left corner is at 0,0.
pub(super) const CELL: f64 = 80.0;

/// The point in a square where a snake or a ladder ends, measured from the square's top left corner. It is
/// below the square's number, and to the right.
pub(super) const ANCHOR: Point = Point::new(48.0, 42.0);

/// A square's top left corner.
pub(super) fn corner(board: &Board, square: Square) -> Point {
    let rows_above = board.last().row() - square.row();
    Point::new(CELL * f64::from(square.column()), CELL * f64::from(rows_above))
}

/// Where a snake or a ladder ends on this square.
pub(super) fn anchor(board: &Board, square: Square) -> Point {
    corner(board, square) + ANCHOR
}

/// Returns the square that is nearest to `point`, measured to where a snake or a ladder would end on it.
pub(super) fn square_near(board: &Board, point: Point) -> Square {
    let distance = |square: &Square| (anchor(board, *square) - point).length();
    board.squares().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(Square::FIRST)
}

/// Whether there are so many snakes and ladders that they are drawn thinner.
pub(super) fn is_crowded(board: &Board) -> bool {
    const MOST_AT_FULL_WIDTH: usize = 24;
    board.snakes().count() + board.ladders().count() > MOST_AT_FULL_WIDTH
}

/// The line down the middle of a snake or a ladder, along which a piece travels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    start: Point,
    end: Point,
    /// How far each small bend swings to the side.
    sway: f64,
    /// How far the middle of the whole line is moved to the side.
    curve: f64,
}

impl Track {
    pub(super) fn straight(start: Point, end: Point) -> Self {
        Self { start, end, sway: 0.0, curve: 0.0 }
    }

    /// Creates a winding line. An odd `index` makes the first bend go to the other side, so that
    /// neighbouring snakes look different.
    pub(super) fn winding(start: Point, end: Point, index: usize) -> Self {
        let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        Self { start, end, sway: ((end - start).length() / 9.0).min(15.0) * side, curve: 0.0 }
    }

    /// Returns a copy of this line, with its middle moved to the side by `curve`.
    pub(super) fn curved(self, curve: f64) -> Self {
        Self { curve, ..self }
    }

    /// Returns points along the line, about `step` apart. Both ends are included.
    pub(super) fn points(self, step: f64) -> impl Iterator<Item = Point> {
        let steps = ((self.length() + self.curve.abs()) / step).ceil().max(1.0);
        (0..=steps as usize).map(move |index| self.at(index as f64 / steps))
    }

    /// Returns the straight distance between the two ends of the line.
    pub(super) fn length(self) -> f64 {
        (self.end - self.start).length()
    }

    pub(super) fn bends(self) -> usize {
        (self.length() / 75.0).round().max(2.0) as usize
    }

    /// Returns a point on the line. `share` goes from 0 at the start of the line to 1 at the end.
    pub(super) fn at(self, share: f64) -> Point {
        let along = self.end - self.start;
        let swing = self.sway * (share * self.bends() as f64 * PI).sin();
        self.start + along * share + along.sideways() * (swing + self.curve * (share * PI).sin())
    }
}

/// Returns a snake's width, from 1 at the head (where `share` is 0) to 0 at the tail (where `share` is 1).
pub(super) fn girth(share: f64) -> f64 {
    1.0 - share.powi(3)
}
