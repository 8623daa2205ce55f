//! Snakes, ladders and items in dots.

use super::pixels::Pixels;
use super::scale::{Scale, Spot};
use crate::render::geometry::{CELL, Track, girth};
use crate::render::point::Point;

/// A colour for each of twenty snakes. None is a player's, and white text can be read on each.
const SKINS: [u8; 20] =
    [35, 129, 202, 32, 198, 37, 30, 97, 167, 63, 163, 64, 25, 132, 89, 55, 66, 125, 29, 168];
/// Ladders that cross are easier to follow in different woods.
const WOODS: [u8; 3] = [94, 130, 52];
pub(super) const PLANK: u8 = 223;
pub(super) const DOUGH: u8 = 215;
pub(super) const BARK: u8 = 58;

pub(super) fn skin(index: usize) -> u8 {
    SKINS[index % SKINS.len()]
}

pub(super) fn wood(index: usize) -> u8 {
    WOODS[index % WOODS.len()]
}

/// Two rails with rungs between them. They are set side by side for a steep ladder, and one above
/// the other for a flat one, since a slanted rung of so few dots would only be a blot.
pub(super) fn ladder(pixels: &mut Pixels, foot: Point, top: Point, scale: Scale) {
    let on_dot = |at: Point| Point::new((at.x * 2.0).floor() / 2.0 + 0.25, at.y.floor() + 0.5);
    let along = on_dot(top) - on_dot(foot);
    let (side, length, spacing) = match along.y.abs() > along.x.abs() {
        true => (Point::new(if scale.is_roomy { 2.0 } else { 1.5 }, 0.0), along.y.abs(), 2.0),
        false if 2.0 * along.y.abs() > along.x.abs() => (Point::new(0.0, 2.0), along.x.abs(), 2.0),
        false => (Point::new(0.0, 1.5), along.x.abs(), 2.5),
    };
    // The middle of a flat ladder lies between two rows of dots.
    let shift = Point::new(0.0, side.y.fract());
    let (foot, top) = (on_dot(foot) + shift, on_dot(top) + shift);
    pixels.line(foot - side, top - side);
    pixels.line(foot + side, top + side);
    let places = (0..).map(|rung| 1.0 + f64::from(rung) * spacing);
    for place in places.take_while(|place| *place < length) {
        let middle = foot + along * (place / length);
        pixels.line(middle - side, middle + side);
    }
}

/// A ladder for squares that are too small for dots: on each line, the characters that make its
/// rails and rungs, and where they begin.
pub(super) fn slim_ladder(foot: Spot, top: Spot) -> Vec<(Spot, String)> {
    let (rise, run) = (foot.line - top.line, top.column as f64 - foot.column as f64);
    let column_at = |lines_up: f64| {
        let share = if rise == 0 { lines_up + 0.5 } else { lines_up / rise as f64 };
        (foot.column as f64 + run * share.clamp(0.0, 1.0)).round() as usize
    };
    let part = |up: usize| {
        let line = foot.line - up;
        if run.abs() <= 1.5 * rise as f64 {
            return (Spot { column: column_at(up as f64) - 1, line }, "╟─╢".to_owned());
        }
        // Each line overlaps the next by about a column, so that the eye joins them.
        let reach = 0.5 + rise as f64 * 0.75 / run.abs();
        let (from, to) = (column_at(up as f64 - reach), column_at(up as f64 + reach));
        (Spot { column: from.min(to), line }, "╪".repeat(from.abs_diff(to) + 1))
    };
    (0..=rise).map(part).collect()
}

/// A winding body that gets thinner towards the tail.
pub(super) fn snake(pixels: &mut Pixels, track: Track, scale: Scale) {
    let radius = if scale.is_roomy { 1.15 } else { 0.75 };
    let steps = (track.length() / CELL * scale.width as f64 * 2.5) as usize;
    for step in 0..=steps {
        let share = step as f64 / steps as f64;
        pixels.disc(scale.place(track.at(share)), radius * girth(share));
    }
}
