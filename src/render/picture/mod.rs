//! Draws the board as a picture, for a terminal with colour and enough room. The picture is made of
//! characters from the old IBM PC character set ("code page 437"), because the usual terminal fonts
//! can show all of them.
//!
//! The picture is drawn in layers, and later layers cover earlier layers. The order is: squares,
//! ladders, snakes, the ends of the ladders and snakes, words and numbers, and finally the players'
//! pieces.

mod canvas;
mod layout;
mod pieces;
mod scale;

use super::line::{Cell, Line};
use super::palette;
use super::scene::Scene;
use super::{Look, geometry};
use crate::game::{Board, Feature, Item, Square};
use canvas::{Canvas, Emphasis};
use layout::Figure;
pub(super) use layout::Layout;
pub(super) use scale::Scale;
use scale::Spot;

struct Picture<'a> {
    scene: &'a Scene,
    board: &'a Board,
    scale: Scale,
    canvas: Canvas,
    cells: Vec<Vec<Cell>>,
}

pub(super) fn picture(scene: &Scene, scale: Scale, look: Look) -> Vec<Line> {
    let board = scene.game.board();
    let canvas = Canvas::new(scale, scale.lines(board));
    let mut picture = Picture { scene, board, scale, canvas, cells: Vec::new() };
    picture.draw_bodies();
    picture.draw_squares();
    picture.draw_ends();
    for square in board.squares() {
        picture.draw_word(square);
        picture.draw_number(square);
    }
    picture.draw_pieces(look);
    picture.cells.into_iter().map(Line::of_cells).collect()
}

impl Picture<'_> {
    fn draw_bodies(&mut self) {
        let layout = &self.scene.layout;
        for ladder in &layout.ladders {
            let (foot, top) = (self.anchor(ladder.from), self.ladder_top(ladder.to));
            self.canvas.draw_ladder(foot, top, ladder.shades, self.emphasis(ladder));
        }
        for snake in &layout.snakes {
            self.canvas.draw_snake(snake.track, snake.shades, self.emphasis(snake));
        }
        // No snake or ladder may be drawn over any part of the last square.
        self.canvas.clear_square(self.corner(self.board.last()));
    }

    fn emphasis(&self, figure: &Figure) -> Emphasis {
        match self.scene.has_travelled(figure.from, figure.to) {
            true => Emphasis::JustTaken,
            false => Emphasis::Normal,
        }
    }

    /// Fills `self.cells` with characters that show the squares, and the snakes and ladders that
    /// cross them.
    fn draw_squares(&mut self) {
        let (board, scale) = (self.board, self.scale);
        // The top row may have fewer than ten squares. The unused part of that row gets the light
        // square colour.
        let plain_row = [palette::LIGHT_SQUARE; Square::PER_ROW as usize];
        let mut floors = vec![plain_row; scale.lines(board) / scale.height];
        for square in board.squares() {
            let row = usize::from(board.last().row() - square.row());
            floors[row][usize::from(square.column())] = self.scene.floor(square);
        }
        let cell = |column: usize, line: usize| {
            let floor = floors[line / scale.height][column / scale.width];
            self.canvas.cell(Spot { column, line }, floor)
        };
        let line = |line: usize| (0..scale.columns()).map(|column| cell(column, line)).collect();
        self.cells = (0..scale.lines(board)).map(line).collect();
    }

    /// Draws a symbol at both ends of each snake and ladder. A snake or a ladder may cross many
    /// squares, but each symbol is inside exactly one square, so players can see where the ends
    /// are.
    fn draw_ends(&mut self) {
        let layout = &self.scene.layout;
        for Figure { from, to, shades, .. } in &layout.ladders {
            let [foot, top] = if self.scale.is_roomy {
                ["╚═▲═╝", "╔═══╗"]
            } else {
                ["╚▲╝", "╔═╗"]
            };
            self.write_centred(self.anchor(*from), foot, palette::TEXT, shades.medium);
            self.write_centred(
                self.uncovered(*to, self.ladder_top(*to)),
                top,
                palette::TEXT,
                shades.medium,
            );
        }
        for Figure { from, to, shades, .. } in &layout.snakes {
            self.write_centred(
                self.uncovered(*to, self.anchor(*to)),
                "▼",
                shades.dark,
                shades.medium,
            );
            self.write_centred(self.anchor(*from), "• •", palette::TEXT, shades.medium);
        }
    }

    /// Returns where to draw the top of a ladder that ends on `square`. If squares are only two
    /// lines high, the top is drawn on the upper line, beside the square's number. But if a snake
    /// or a ladder starts on `square`, a label such as `16▼6` needs the upper line, so the top is
    /// drawn on the lower line.
    fn ladder_top(&self, square: Square) -> Spot {
        let has_label = self.scene.layout.starting_on(square).is_some();
        let is_beside_number = !has_label && self.scale.height == 2;
        self.anchor(square).moved(0, if is_beside_number { -1 } else { 0 })
    }

    /// Returns a position in `square` where a snake's tail or a ladder's top will not be hidden.
    /// `mark` is the usual position. If an item or a piece would cover `mark`, the result is in the
    /// same column, but on the square's top line.
    fn uncovered(&self, square: Square, mark: Spot) -> Spot {
        let has_item = matches!(self.board.at(square), Some(Feature::Item(_)));
        let is_hidden = (has_item && self.scale.height == 2) || !self.seats_on(square).is_empty();
        if is_hidden { Spot { line: self.corner(square).line, ..mark } } else { mark }
    }

    /// Writes the name of an item, or `FINISH`, on the square's last line.
    fn draw_word(&mut self, square: Square) {
        let Scale { width, height, .. } = self.scale;
        let word = match self.board.at(square) {
            Some(Feature::Item(Item::Biscuit(_))) if width >= 10 => "♦ biscuit",
            Some(Feature::Item(Item::Biscuit(_))) => "biscuit",
            Some(Feature::Item(Item::BigStick(_))) if width >= 10 => "big stick",
            Some(Feature::Item(Item::BigStick(_))) => "stick",
            None if square == self.board.last() => "FINISH",
            _ => return,
        };
        let indent = (width - word.chars().count()) / 2;
        let start = self.corner(square).moved(indent as isize, height as isize - 1);
        self.write_over_bodies(square, start, word, Some(palette::TEXT));
    }

    /// Writes the square's number. If a snake or a ladder starts or ends on the square, the number
    /// is written in the colour of that snake or ladder.
    fn draw_number(&mut self, square: Square) {
        let layout = &self.scene.layout;
        let figure = layout.starting_on(square).or_else(|| layout.ending_on(square));
        let ink = figure.map(|figure| figure.shades.dark);
        self.write_over_bodies(square, self.corner(square), &self.label(square), ink);
    }

    /// Returns the square's number as text. If a snake or a ladder starts on the square, the text
    /// also says where it leads: `16▼6` means that a snake goes from square 16 down to square 6.
    fn label(&self, square: Square) -> String {
        match self.board.at(square) {
            Some(Feature::Head(snake)) => format!("{square}▼{}", snake.tail()),
            Some(Feature::Foot(ladder)) => format!("{square}▲{}", ladder.top()),
            _ => square.to_string(),
        }
    }

    /// Writes `text` in `square`, beginning at `start`. Where the text crosses a snake or a ladder,
    /// the colour of that snake or ladder is the text's background. If `bold_ink` is `Some`, the
    /// text is bold and has that colour. Otherwise the text is grey and not bold.
    fn write_over_bodies(&mut self, square: Square, start: Spot, text: &str, bold_ink: Option<u8>) {
        let floor = self.scene.floor(square);
        for (column, symbol) in (start.column..).zip(text.chars()) {
            let body = self.canvas.colour_at(Spot { column, ..start });
            let grey = if body.is_some() { palette::TEXT } else { palette::NUMBER };
            let (ink, paper) = (bold_ink.unwrap_or(grey), body.unwrap_or(floor));
            self.cells[start.line][column] =
                Cell { symbol, ink, paper, is_bold: bold_ink.is_some() };
        }
    }

    fn write_centred(&mut self, centre: Spot, text: &str, ink: u8, paper: u8) {
        let start = centre.column.saturating_sub(text.chars().count() / 2);
        for (cell, symbol) in self.cells[centre.line].iter_mut().skip(start).zip(text.chars()) {
            *cell = Cell { symbol, ink, paper, is_bold: true };
        }
    }

    fn corner(&self, square: Square) -> Spot {
        self.scale.spot(geometry::corner(self.board, square))
    }

    fn anchor(&self, square: Square) -> Spot {
        self.scale.spot(geometry::anchor(self.board, square))
    }
}
