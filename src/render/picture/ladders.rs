//! Ladders, in Braille dots. A character has eight, which is fine enough for rails and rungs at any
//! slant.

use super::scale::Scale;
use crate::render::point::Point;

/// The bit of each dot in a Braille character, by its line and its column.
const BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BLANK: u32 = 0x2800;

/// The dots and the ink of each character.
pub(super) struct Ladders {
    columns: usize,
    cells: Vec<(u8, u8)>,
}

impl Ladders {
    pub(super) fn new(columns: usize, lines: usize) -> Self {
        Self { columns, cells: vec![(0, 0); columns * lines] }
    }

    /// Draws a ladder between two places, which are in columns and half lines.
    ///
    /// The rungs of a steep ladder are level, and those of a flat one upright. A slanted rung of so
    /// few dots would only be a blot.
    pub(super) fn draw(&mut self, foot: Point, top: Point, scale: Scale, ink: u8) {
        // In dots: from the middle to a rail, and from one rung to the next.
        let (half_width, spacing) = if scale.is_roomy { (2.8, 5.0) } else { (1.9, 4.0) };
        let in_dots = |at: Point| Point::new((at.x * 2.0).floor(), (at.y * 2.0).floor());
        let (foot, top) = (in_dots(foot), in_dots(top));
        let along = top - foot;
        let (across, length) = match along.y.abs() >= along.x.abs() {
            true => (Point::new(1.0, 0.0), along.y.abs()),
            false => (Point::new(0.0, 1.0), along.x.abs()),
        };
        let side = across * (half_width * along.length() / length).round();
        for rail in [side, side * -1.0] {
            self.line(foot + rail, top + rail, ink);
        }
        let rungs = (0..).map(|rung| 2.0 + f64::from(rung) * spacing);
        for distance in rungs.take_while(|&distance| distance < length) {
            let middle = foot + along * (distance / length);
            self.line(middle - side, middle + side, ink);
        }
    }

    /// A line whose dots touch side to side, and never only at their corners, which would be faint.
    fn line(&mut self, from: Point, to: Point, ink: u8) {
        let along = to - from;
        let steps = along.x.abs().max(along.y.abs()).ceil().max(1.0);
        let dot = |step: usize| from + along * (step as f64 / steps) + Point::new(0.01, 0.01);
        for step in 0..=steps as usize {
            let (before, at) = (dot(step.saturating_sub(1)), dot(step));
            self.dot(at.x as usize, before.y as usize, ink);
            self.dot(at.x as usize, at.y as usize, ink);
        }
    }

    fn dot(&mut self, x: usize, y: usize, ink: u8) {
        let cell = self.cells.get_mut(y / 4 * self.columns + x / 2);
        if let Some(cell) = cell.filter(|_| x / 2 < self.columns) {
            *cell = (cell.0 | BITS[y % 4][x % 2], ink);
        }
    }

    /// The character at a place and its ink, if a ladder passes there.
    pub(super) fn at(&self, column: usize, line: usize) -> Option<(char, u8)> {
        let (dots, ink) = self.cells[line * self.columns + column];
        Some((char::from_u32(BLANK + u32::from(dots)).filter(|_| dots != 0)?, ink))
    }
}
