//! Draws the players' pieces. They are drawn last, so they cover the other parts of the board.

use console::truncate_str;

use super::Picture;
use super::scale::{Scale, Spot};
use crate::game::{Player, Square};
use crate::render::Look;
use crate::render::line::{Cell, symbol_width};
use crate::render::players::{markers, piece_colours};
use crate::render::scene::Traveller;

/// The width, in columns, of a piece while it slides, climbs or is knocked back in an animation.
const TRAVELLER_WIDTH: usize = 5;

impl Picture<'_> {
    pub(super) fn draw_pieces(&mut self, look: Look) {
        let markers = markers(self.scene.game.players(), look);
        for square in self.board.squares() {
            self.fill_square(square, &markers);
        }
        if let Some(Traveller { seat, at }) = self.scene.traveller {
            let Spot { column, line } = self.scale.spot(at);
            let column = column.saturating_sub(TRAVELLER_WIDTH / 2);
            let start = Spot {
                column: column.min(self.scale.columns() - TRAVELLER_WIDTH),
                line: line.min(self.cells.len() - 1),
            };
            let player = &self.scene.game.players()[seat];
            let name = short_name(player, markers[seat], TRAVELLER_WIDTH);
            self.draw_strip(player, start, TRAVELLER_WIDTH, &name);
        }
    }

    /// Returns the index of each player whose piece stands on `square`.
    pub(super) fn seats_on(&self, square: Square) -> Vec<usize> {
        let players = self.scene.game.players();
        let traveller = self.scene.traveller.map(|traveller| traveller.seat);
        let is_here = |&seat: &usize| players[seat].square() == square && traveller != Some(seat);
        (0..players.len()).filter(is_here).collect()
    }

    /// Draws the pieces on `square` side by side, so that they fill the square. The square's
    /// number, and the symbols beside the number, can still be read.
    fn fill_square(&mut self, square: Square, markers: &[char]) {
        let seats = self.seats_on(square);
        let (corner, Scale { width, height, .. }) = (self.corner(square), self.scale);
        for (index, &seat) in seats.iter().enumerate() {
            let player = &self.scene.game.players()[seat];
            let [left, right] = [index, index + 1].map(|edge| edge * width / seats.len());
            let name = short_name(player, markers[seat], right - left);
            for line in 1..height {
                let text = if line == height / 2 { name.as_str() } else { "" };
                self.draw_strip(
                    player,
                    corner.moved(left as isize, line as isize),
                    right - left,
                    text,
                );
            }
            let (ink, paper) = piece_colours(player.colour());
            let (label, is_end) =
                (self.label(square), self.scene.layout.ending_on(square).is_some());
            for column in left..right {
                let cell = &mut self.cells[corner.line][corner.column + column];
                match label.chars().nth(column) {
                    Some(symbol) => *cell = Cell { symbol, ink, paper, is_bold: true },
                    None if is_end && cell.is_bold => {}
                    None => *cell = Cell { symbol: ' ', ink, paper, is_bold: true },
                }
            }
        }
    }

    /// Draws one text line of a piece: `width` columns in the player's colour, with `text` in the
    /// middle.
    fn draw_strip(&mut self, player: &Player, start: Spot, width: usize, text: &str) {
        let (ink, paper) = piece_colours(player.colour());
        let cell = |symbol: char| Cell { symbol, ink, paper, is_bold: true };
        let strip = &mut self.cells[start.line][start.column..][..width];
        strip.fill(cell(' '));
        let mut column = (width - text.chars().map(symbol_width).sum::<usize>()) / 2;
        for symbol in text.chars() {
            strip[column..][..symbol_width(symbol)].fill(cell(Cell::RIGHT_HALF));
            strip[column] = cell(symbol);
            column += symbol_width(symbol);
        }
    }
}

/// Returns the text to write on a piece that is `width` columns wide. This is the full name if
/// it fits, or else the first name, or else `marker` (the player's letter). If `marker` is a
/// digit, as for the name 山田太郎, the start of the first name is tried before `marker`.
fn short_name(player: &Player, marker: char, width: usize) -> String {
    let first_name = player.name().split(' ').next().unwrap_or_default();
    let cut_name =
        if marker.is_ascii_digit() { truncate_str(first_name, width, "") } else { "".into() };
    // `fits` is true if the name fits in `width` and has no character of width 0. An accent (as in
    // é) can be stored as such a character. The picture cannot show it, because the picture stores
    // exactly one character in each column.
    let fits = |name: &&str| {
        let widths = name.chars().map(symbol_width);
        (1..=width).contains(&widths.clone().sum()) && widths.clone().all(|width| width > 0)
    };
    let name = [player.name(), first_name, &cut_name].into_iter().find(fits);
    name.map_or(marker.to_string(), String::from)
}
