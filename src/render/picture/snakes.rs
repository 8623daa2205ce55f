//! Snakes, in block characters. Each character is four coloured dots.
//!
//! A point's `x` counts columns and its `y` half lines, so that both steps look about equally long.

use super::scale::Scale;
use crate::render::geometry::{CELL, Track, girth};
use crate::render::line::Cell;
use crate::render::point::Point;

/// The character for each set of quarters: 1 is top left, 2 top right, 4 and 8 are below them.
const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

#[derive(Clone, Copy, Default)]
struct Dot {
    colour: u8,
    /// Which snake painted it. Later snakes lie on top, and 0 is the square itself.
    layer: u16,
}

pub(super) struct Snakes {
    width: usize,
    dots: Vec<Dot>,
    pen: Dot,
}

impl Snakes {
    pub(super) fn new(columns: usize, lines: usize) -> Self {
        let dots = vec![Dot::default(); 4 * columns * lines];
        Self { width: 2 * columns, dots, pen: Dot::default() }
    }

    /// Draws a winding body that gets thinner towards the tail, on top of those so far.
    pub(super) fn draw(&mut self, track: Track, scale: Scale, colour: u8) {
        /// So many discs to a column leave no gap between them.
        const DISCS_PER_COLUMN: f64 = 2.5;
        self.pen = Dot { colour, layer: self.pen.layer + 1 };
        let radius = if scale.is_roomy { 1.1 } else { 0.8 };
        let steps = (track.length() / CELL * scale.width as f64 * DISCS_PER_COLUMN) as usize;
        for step in 0..=steps {
            let share = step as f64 / steps as f64;
            self.disc(scale.place(track.at(share)), radius * girth(share));
        }
    }

    fn dot(&mut self, at: Point) {
        let (x, y) = ((at.x * 2.0) as usize, at.y as usize);
        if let Some(dot) = self.dots.get_mut(y * self.width + x).filter(|_| x < self.width) {
            *dot = self.pen;
        }
    }

    /// A filled circle, of one dot at the least.
    fn disc(&mut self, centre: Point, radius: f64) {
        self.dot(centre);
        for y in (centre.y - radius) as usize..=(centre.y + radius) as usize {
            for x in ((centre.x - radius) * 2.0) as usize..=((centre.x + radius) * 2.0) as usize {
                let middle = Point::new((x as f64 + 0.5) / 2.0, y as f64 + 0.5);
                let away = middle - centre;
                if away.x * away.x + away.y * away.y <= radius * radius {
                    self.dot(middle);
                }
            }
        }
    }

    /// The colour of the snake that fills half of a character or more, if one does.
    pub(super) fn skin_at(&self, column: usize, line: usize) -> Option<u8> {
        let mut painted = self.dots_of(column, line).into_iter().filter(|dot| dot.layer > 0);
        painted.nth(1).map(|dot| dot.colour)
    }

    fn dots_of(&self, column: usize, line: usize) -> [Dot; 4] {
        let first = 2 * line * self.width + 2 * column;
        [0, 1, self.width, self.width + 1].map(|offset| self.dots[first + offset])
    }

    /// A character has two colours. The top snake gets one, and what lies under it the other.
    pub(super) fn cell(&self, column: usize, line: usize, floor: u8) -> Cell {
        let dots = self.dots_of(column, line);
        let top = dots.into_iter().max_by_key(|dot| dot.layer).unwrap_or_default();
        if top.layer == 0 {
            return Cell { symbol: ' ', ink: floor, paper: floor, is_bold: false };
        }
        let under = dots.into_iter().filter(|dot| dot.layer != top.layer);
        let paper = match under.min_by_key(|dot| dot.layer) {
            Some(Dot { layer: 0, .. }) => floor,
            Some(dot) => dot.colour,
            None => top.colour,
        };
        let is_top = |quarter: &usize| dots[*quarter].layer == top.layer;
        let quarters: usize = (0..4).filter(is_top).map(|quarter| 1 << quarter).sum();
        Cell { symbol: QUARTERS[quarters], ink: top.colour, paper, is_bold: false }
    }
}
