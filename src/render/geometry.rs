//! Calculates the positions of the squares, snakes and ladders. Both the SVG picture (for printing)
//! and the picture in the terminal use these positions.

use std::f64::consts::PI;

use super::point::Point;
use crate::game::{Board, Square};

/// The width and height of one square in a drawing of the board. The board's top left corner is at
/// 0,0, so the square to the right of the top left square starts at 80,0.
pub(super) const CELL: f64 = 80.0;

/// The point in a square where the end of a snake or a ladder is drawn, measured from the square's
/// top left corner. This point is below the square's number and to the right of that number.
pub(super) const ANCHOR: Point = Point::new(48.0, 42.0);

/// Returns the position of the top left corner of `square`.
pub(super) fn corner(board: &Board, square: Square) -> Point {
    let rows_above = board.last().row() - square.row();
    Point::new(CELL * f64::from(square.column()), CELL * f64::from(rows_above))
}

/// Returns the point in `square` where the end of a snake or a ladder is drawn.
pub(super) fn anchor(board: &Board, square: Square) -> Point {
    corner(board, square) + ANCHOR
}

/// Returns the square that is nearest to `point`. The distance is measured from `point` to the
/// [`ANCHOR`] point inside each square.
pub(super) fn square_near(board: &Board, point: Point) -> Square {
    let distance = |square: &Square| (anchor(board, *square) - point).length();
    board.squares().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(Square::FIRST)
}

/// Returns true if the board has so many snakes and ladders that they must be drawn thinner than
/// usual.
pub(super) fn is_crowded(board: &Board) -> bool {
    const MOST_AT_FULL_WIDTH: usize = 24;
    board.snakes().count() + board.ladders().count() > MOST_AT_FULL_WIDTH
}

/// The centre line of a snake or a ladder, from one end to the other. A piece follows this line
/// when it slides or climbs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    start: Point,
    end: Point,
    /// How far each small bend goes to the side. A snake's line has several small bends, left and
    /// right like a wave. The value is 0 for a straight line.
    sway: f64,
    /// How far the middle of the line is moved to the side. A value other than 0 bends the whole
    /// line into one wide curve, like a banana.
    curve: f64,
}

impl Track {
    pub(super) fn straight(start: Point, end: Point) -> Self {
        Self { start, end, sway: 0.0, curve: 0.0 }
    }

    /// Creates a line that bends left and right like a snake. The first bend goes to one side if
    /// `index` is even, and to the other side if `index` is odd. This helps neighbouring snakes
    /// look different.
    pub(super) fn winding(start: Point, end: Point, index: usize) -> Self {
        let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        Self { start, end, sway: ((end - start).length() / 9.0).min(15.0) * side, curve: 0.0 }
    }

    /// Returns a copy of this line, with its middle moved to the side by `curve`.
    pub(super) fn curved(self, curve: f64) -> Self {
        Self { curve, ..self }
    }

    /// Returns points along the line, including both ends. The distance from each point to the next
    /// is about `step`.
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

    /// Returns a point on the line. `share` says how far along the line the point is: 0 is the
    /// start, 0.5 is the middle, and 1 is the end.
    pub(super) fn at(self, share: f64) -> Point {
        let along = self.end - self.start;
        let swing = self.sway * (share * self.bends() as f64 * PI).sin();
        self.start + along * share + along.sideways() * (swing + self.curve * (share * PI).sin())
    }
}

/// Returns the width of a snake at one point, as a fraction of its full width. `share` says where
/// the point is, from 0 at the head to 1 at the tail. The result is 1 at the head and 0 at the
/// tail.
pub(super) fn girth(share: f64) -> f64 {
    1.0 - share.powi(3)
}
