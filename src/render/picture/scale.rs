//! Converts points on the board to characters and pixels on the screen.

use crate::game::{Board, Square};
use crate::render::Size;
use crate::render::geometry::{self, CELL};
use crate::render::point::Point;

/// The size of one square on the screen: `width` in columns and `height` in lines.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    pub(super) width: usize,
    pub(crate) height: usize,
    /// True if there is enough room to draw the snakes and ladders at their full width.
    pub(super) is_roomy: bool,
}

impl Scale {
    /// The smallest width of a square, in columns. This is enough for the longest label, such as
    /// `144▼103` (a snake from square 144 to square 103).
    const NARROWEST: usize = 7;
    pub(super) const SMALLEST: Self = Self { width: Self::NARROWEST, height: 2, is_roomy: false };
    const HEIGHTS: std::ops::RangeInclusive<usize> = 2..=4;

    /// Returns the largest square size that lets the whole board fit in `room`, or `None` if no
    /// size fits. If possible, the squares are made narrow enough to leave `spare_columns` columns
    /// free beside the board.
    pub(crate) fn fitting(board: &Board, room: Size, spare_columns: usize) -> Option<Self> {
        let height = (room.lines / usize::from(board.last().row() + 1)).min(*Self::HEIGHTS.end());
        let in_columns = |columns: usize| columns / usize::from(Square::PER_ROW);
        // `widest` limits the width of a square. If squares were much wider than they are high,
        // every ladder would look almost horizontal.
        let widest = 3 * height + 3;
        let width =
            in_columns(room.columns.saturating_sub(spare_columns)).min(widest).max(Self::NARROWEST);
        let is_roomy = height > 2 && width > Self::NARROWEST && !geometry::is_crowded(board);
        let fits = Self::HEIGHTS.contains(&height) && width <= in_columns(room.columns);
        fits.then_some(Self { width, height, is_roomy })
    }

    /// Returns the width of the whole board, in columns.
    pub(crate) fn columns(self) -> usize {
        self.width * usize::from(Square::PER_ROW)
    }

    /// Returns the height of the whole board, in lines.
    pub(crate) fn lines(self, board: &Board) -> usize {
        self.height * usize::from(board.last().row() + 1)
    }

    /// Converts a point on a snake to a position in pixels. Unlike `place`, this function shifts
    /// the result a little, so that each end of the snake is exactly in the middle of a character
    /// on the screen.
    pub(super) fn pixel(self, point: Point) -> Point {
        self.place(point - geometry::ANCHOR) + self.spot(geometry::ANCHOR).centre()
    }

    /// Converts a point on the board to pixels. A pixel is one column wide and half a line high.
    fn place(self, point: Point) -> Point {
        Point::new(point.x / CELL * self.width as f64, point.y / CELL * 2.0 * self.height as f64)
    }

    /// Returns the column and the line of the character that contains `point`.
    pub(super) fn spot(self, point: Point) -> Spot {
        // Add a tiny amount before rounding down. A square's corner lies exactly between two
        // characters, so a small error (6.9999 instead of 7) could select the wrong character.
        let Point { x, y } = self.place(point) + Point::new(0.001, 0.001);
        Spot { column: x as usize, line: (y / 2.0) as usize }
    }
}

/// The column and the line of one character, counted from the board's top left corner.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) column: usize,
    pub(super) line: usize,
}

impl Spot {
    /// Returns the position of the middle of this character, in pixels.
    pub(super) fn centre(self) -> Point {
        Point::new(self.column as f64 + 0.5, 2.0 * self.line as f64 + 1.0)
    }

    pub(super) fn moved(self, right: isize, down: isize) -> Self {
        Self {
            column: self.column.saturating_add_signed(right),
            line: self.line.saturating_add_signed(down),
        }
    }
}
