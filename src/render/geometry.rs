//! Where the squares, snakes and ladders lie. The printed board and the terminal both draw from
//! this, so a snake winds the same way in each.

use std::f64::consts::PI;

use super::point::Point;
use crate::game::{Board, Snake, Square};

/// The side of a square. The board's top left corner is at 0,0.
pub(super) const CELL: f64 = 80.0;

/// A square's top left corner.
pub(super) fn corner(board: &Board, square: Square) -> Point {
    let rows_above = board.last().row() - square.row();
    Point::new(CELL * f64::from(square.column()), CELL * f64::from(rows_above))
}

/// Where a figure stands on a square: to the right of the number, and below it.
pub(super) fn anchor(board: &Board, square: Square) -> Point {
    corner(board, square) + Point::new(48.0, 42.0)
}

/// The square whose anchor is nearest to a point.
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
    /// How far it swings to the side.
    sway: f64,
}

impl Track {
    pub(super) fn straight(start: Point, end: Point) -> Self {
        Self { start, end, sway: 0.0 }
    }

    /// A winding line. With an odd `index` it starts to the other side, so neighbours differ.
    pub(super) fn winding(start: Point, end: Point, index: usize) -> Self {
        let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        Self { start, end, sway: ((end - start).length() / 9.0).min(15.0) * side }
    }

    pub(super) fn of_snake(board: &Board, snake: Snake) -> Self {
        let (head, tail) = (anchor(board, snake.head()), anchor(board, snake.tail()));
        Self::winding(head, tail, snake_index(board, snake))
    }

    /// The distance between its ends.
    pub(super) fn length(self) -> f64 {
        (self.end - self.start).length()
    }

    pub(super) fn bends(self) -> usize {
        (self.length() / 75.0).round().max(2.0) as usize
    }

    /// The point at a share of the way, from 0 at the start to 1 at the end.
    pub(super) fn at(self, share: f64) -> Point {
        let along = self.end - self.start;
        let swing = self.sway * (share * self.bends() as f64 * PI).sin();
        self.start + along * share + along.sideways() * swing
    }
}

/// A snake's place among the board's snakes, which chooses its colour and its first bend.
pub(super) fn snake_index(board: &Board, snake: Snake) -> usize {
    board.snakes().take_while(|other| *other != snake).count()
}

/// How wide a snake is at a share of its length: 1 at the head, and 0 at the tail.
pub(super) fn girth(share: f64) -> f64 {
    1.0 - share.powi(3)
}
