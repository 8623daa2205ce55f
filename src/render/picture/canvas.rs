//! Draws the bodies of the snakes and ladders in pixels. Each character on the screen shows two
//! pixels, one above the other, by using the half-block symbols `▀` and `▄`. A character is about
//! twice as tall as it is wide, so each pixel is about square.

use super::scale::{Scale, Spot};
use crate::render::geometry::{CELL, Track, girth};
use crate::render::line::Cell;
use crate::render::palette::{self, Shades};
use crate::render::point::Point;

/// Says whether a snake or a ladder is drawn in its normal colour or in a darker colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Emphasis {
    Normal,
    /// The snake or ladder is drawn one shade darker, because a piece used it in the last move.
    JustTaken,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Pixel {
    colour: u8,
    /// The background colour for text that is written over this pixel. It is always pale, so that
    /// the text is easy to read.
    behind_text: u8,
    /// A symbol to draw here (part of a ladder) and the symbol's colour, or `None` for a plain
    /// pixel. One character covers two pixels, so the symbol is drawn only if those two pixels are
    /// equal.
    pattern: Option<(char, u8)>,
}

impl Pixel {
    fn plain(colour: u8) -> Self {
        Self { colour, behind_text: colour, pattern: None }
    }

    fn of_body(shades: Shades, emphasis: Emphasis) -> Self {
        let colour = if emphasis == Emphasis::Normal { shades.pale } else { shades.medium };
        Self { colour, behind_text: shades.pale, pattern: None }
    }
}

pub(super) struct Canvas {
    scale: Scale,
    /// The pixels are stored row by row. Where a pixel is `None`, the square's own colour is shown.
    pixels: Vec<Option<Pixel>>,
}

impl Canvas {
    pub(super) fn new(scale: Scale, lines: usize) -> Self {
        Self { scale, pixels: vec![None; scale.columns() * 2 * lines] }
    }

    /// Draws the body of a snake along `track`. The body gets thinner towards the tail.
    pub(super) fn draw_snake(&mut self, track: Track, shades: Shades, emphasis: Emphasis) {
        /// The radius of the body at the tail, in pixels. With a smaller radius, some pixels would
        /// touch only at their corners, and the body would look broken.
        const THINNEST: f64 = 0.72;
        let thickest = if self.scale.is_roomy { 1.35 } else { 1.0 };
        // The body is drawn as a chain of overlapping circles, and `steps` decides how many. We
        // draw about three circles in the width of one character, which leaves no gaps.
        let steps = (track.length() / CELL * self.scale.width as f64 * 3.0) as usize;
        for share in (0..=steps).map(|step| step as f64 / steps as f64) {
            let radius = THINNEST + (thickest - THINNEST) * girth(share);
            self.fill_circle(
                self.scale.pixel(track.at(share)),
                radius,
                Pixel::of_body(shades, emphasis),
            );
        }
    }

    /// Draws a ladder from `foot` to `top`. A ladder that is closer to vertical is drawn row by
    /// row, and a ladder that is closer to horizontal is drawn column by column. This keeps the
    /// ladder equally wide along its whole length.
    pub(super) fn draw_ladder(
        &mut self,
        foot: Spot,
        top: Spot,
        shades: Shades,
        emphasis: Emphasis,
    ) {
        let body = Pixel::of_body(shades, emphasis);
        let wood = if emphasis == Emphasis::Normal { shades.medium } else { shades.dark };
        let between_ends = 2.0 * top.line as f64..2.0 * (foot.line + 1) as f64;
        let (foot, along) = (foot.centre(), top.centre() - foot.centre());
        let is_steep = along.y.abs() >= along.x.abs();
        let (length, across) = match is_steep {
            true => (along.y.abs(), Point::new(1.0, 0.0)),
            false => (along.x.abs(), Point::new(0.0, 1.0)),
        };
        let half_width: i8 = if self.scale.is_roomy { 2 } else { 1 };
        for step in 0..=length as usize {
            // For a steep, narrow ladder, round `step` down to an even number. Then the upper and
            // lower pixels of a character get the same `distance`, and so the same symbol (such as
            // `╟`). A symbol is shown only if both pixels have it.
            let is_whole_line = is_steep && !self.scale.is_roomy;
            let distance = if is_whole_line { step / 2 * 2 } else { step };
            let middle = foot + along * (distance as f64 / length);
            let middle = if is_steep { Point::new(middle.x, foot.y - step as f64) } else { middle };
            for offset in -half_width..=half_width {
                let pixel = if self.scale.is_roomy {
                    let is_wood = offset.abs() == half_width || step % 3 == 1;
                    Pixel { colour: if is_wood { wood } else { palette::LADDER_GAP }, ..body }
                } else {
                    let symbol = match offset {
                        _ if !is_steep => '╪',
                        -1 => '╟',
                        0 => '─',
                        _ => '╢',
                    };
                    Pixel { pattern: Some((symbol, shades.dark)), ..body }
                };
                let point = middle + across * f64::from(offset);
                if between_ends.contains(&point.y) {
                    self.set(point, pixel);
                }
            }
        }
    }

    /// Erases all snake and ladder pixels from one square. `corner` is the square's top left
    /// character.
    pub(super) fn clear_square(&mut self, corner: Spot) {
        let Scale { width, height, .. } = self.scale;
        for y in 2 * corner.line..2 * (corner.line + height) {
            self.pixels[y * self.scale.columns() + corner.column..][..width].fill(None);
        }
    }

    /// Returns the character to show at `spot`. `floor` is the background colour of the square
    /// there.
    pub(super) fn cell(&self, spot: Spot, floor: u8) -> Cell {
        let [upper, lower] = self.pixels_at(spot).map(|it| it.unwrap_or(Pixel::plain(floor)));
        let (symbol, ink, paper) = match upper.pattern {
            Some((symbol, ink)) if upper == lower => (symbol, ink, upper.colour),
            _ if upper.colour == lower.colour => (' ', upper.colour, upper.colour),
            // Use `▄` here, so that the square's colour (`floor`) is the background. Some fonts
            // leave a thin line of background around a half block, and that line is hardest to see
            // when it has the square's colour.
            _ if upper.colour == floor => ('▄', lower.colour, floor),
            _ => ('▀', upper.colour, lower.colour),
        };
        Cell { symbol, ink, paper, is_bold: false }
    }

    /// Returns the pale colour of the snake or ladder that covers `spot`, or `None` if nothing
    /// covers `spot`.
    pub(super) fn colour_at(&self, spot: Spot) -> Option<u8> {
        let [upper, lower] = self.pixels_at(spot);
        lower.or(upper).map(|pixel| pixel.behind_text)
    }

    fn pixels_at(&self, spot: Spot) -> [Option<Pixel>; 2] {
        [0, 1].map(|half| self.pixels[(2 * spot.line + half) * self.scale.columns() + spot.column])
    }

    fn fill_circle(&mut self, centre: Point, radius: f64, pixel: Pixel) {
        for y in (centre.y - radius) as usize..=(centre.y + radius) as usize {
            for x in (centre.x - radius) as usize..=(centre.x + radius) as usize {
                let middle = Point::new(x as f64 + 0.5, y as f64 + 0.5);
                if (middle - centre).length() <= radius {
                    self.set(middle, pixel);
                }
            }
        }
    }

    /// Sets one pixel. Does nothing if the point is off the board.
    fn set(&mut self, Point { x, y }: Point, pixel: Pixel) {
        let columns = self.scale.columns();
        let is_inside = (0.0..columns as f64).contains(&x) && y >= 0.0;
        let index = y as usize * columns + x as usize;
        if let Some(old) = self.pixels.get_mut(index).filter(|_| is_inside) {
            *old = Some(pixel);
        }
    }
}
