//! Draws the compact board: a small version of the board, which uses one line of text for each row
//! of squares.
//!
//! The contents of a square (such as a piece or a snake symbol) come directly after the square's
//! number. A gap follows before the next number. This shows which square the contents belong to,
//! even without colour.

use std::ops::Range;

use console::{Style, measure_text_width};

use super::players::{markers, piece_style};
use super::scene::Scene;
use super::{Look, palette};
use crate::game::{Feature, Game, Item, Square};

/// The symbol for the last square, and the colour of that symbol.
const FINISH: (&str, u8) = ("*", palette::TEXT);

pub(super) struct Drawing<'a> {
    scene: &'a Scene,
    game: &'a Game,
    look: Look,
    markers: Vec<char>,
}

/// Returns a line that explains each symbol on the board.
pub(super) fn legend(game: &Game, look: Look) -> String {
    let entry = |(symbol, ink): (&str, u8), meaning: &str| {
        format!("{} {meaning}", look.paint(&sign_style(ink, palette::LIGHT_SQUARE), symbol))
    };
    let mut entries =
        vec![entry(snake(look), "snake down to"), entry(ladder(look), "ladder up to")];
    if game.rules().items() {
        entries.push(entry((look.biscuit(), palette::TEXT), "biscuit"));
        entries.push(entry((look.stick(), palette::TEXT), "big stick"));
    }
    entries.push(entry(FINISH, "finish"));
    entries.join("   ")
}

impl<'a> Drawing<'a> {
    pub(super) fn new(scene: &'a Scene, look: Look) -> Self {
        let markers = markers(scene.game.players(), look);
        Self { scene, game: &scene.game, look, markers }
    }

    pub(super) fn height(&self) -> u8 {
        self.game.board().last().row() + 1
    }

    pub(super) fn width(&self) -> usize {
        self.cell_width() * usize::from(Square::PER_ROW)
    }

    /// Returns one line of text for each board row in `rows`, highest first.
    pub(super) fn rows(&self, rows: Range<u8>) -> Vec<String> {
        let line = |row: u8| {
            let mut cells = vec![" ".repeat(self.cell_width()); Square::PER_ROW.into()];
            for square in self.game.board().squares().filter(|square| square.row() == row) {
                cells[usize::from(square.column())] = self.cell(square);
            }
            cells.concat()
        };
        rows.rev().map(line).collect()
    }

    /// Returns the width of one square, in columns. This is enough for text such as `16v6` (a snake
    /// from 16 to 6), or for the square's number and four pieces. The width includes one space that
    /// separates the square from the next square.
    fn cell_width(&self) -> usize {
        self.digits() + 5
    }

    /// Returns how many columns to reserve for a square's number. A board of exactly 100 squares
    /// needs only two: no snake or ladder starts on its last square, so the third digit of `100`
    /// can use the free space in that square.
    fn digits(&self) -> usize {
        if self.game.board().last().number() > 100 { 3 } else { 2 }
    }

    fn cell(&self, square: Square) -> String {
        let tint = self.scene.tint(square);
        let floor = self.scene.floor(square);
        let mut parts = self.pieces(square);
        let count = parts.len();

        let mut number = format!("{:>1$}", square.number(), self.digits());
        // Without colour, brackets are needed to make the pieces easy to see, as in `[AB]`. If the
        // square's number and the pieces with their brackets do not all fit, leave out the number.
        if !self.look.colour && number.len() + count + 2 >= self.cell_width() {
            number.clear();
        }
        let room = self.cell_width() - 1 - number.len();
        if count > 0 && count + 2 <= room {
            parts[0].0.insert(0, '[');
            parts[count - 1].0.push(']');
        }
        // Add the text for the snake, ladder, item or finish on this square. Show all of the text
        // if no piece is here (`count == 0`). Show only its symbol if one piece is here and there
        // is room. Otherwise show only the pieces.
        match self.content(square) {
            Some((text, ink)) if count == 0 => parts.push((text, sign_style(ink, floor))),
            Some((text, ink)) if count == 1 && room > 3 => {
                parts.push((text.trim().chars().take(1).collect(), sign_style(ink, floor)));
            }
            _ => {}
        }

        let width: usize = parts.iter().map(|(text, _)| measure_text_width(text)).sum();
        let plain = Style::new().color256(16).on_color256(floor);
        let marked = if tint.is_some() { plain.clone().bold().underlined() } else { plain.clone() };
        parts.insert(0, (number, marked));
        parts.push((" ".repeat((room + 1).saturating_sub(width)), plain));
        parts.iter().map(|(text, style)| self.look.paint(style, text)).collect()
    }

    /// Returns the letter and the style of each piece on `square`.
    fn pieces(&self, square: Square) -> Vec<(String, Style)> {
        let players = self.game.players().iter().zip(&self.markers);
        let here = players.filter(|(player, _)| player.square() == square);
        here.map(|(player, marker)| (marker.to_string(), piece_style(player.colour()))).collect()
    }

    /// Returns the text and the text colour for the snake, ladder, item or finish on `square`.
    /// Returns `None` if the square has none of these.
    fn content(&self, square: Square) -> Option<(String, u8)> {
        let figure = self.scene.layout.starting_on(square);
        let leads = |(symbol, ink): (&str, u8), end: Square| {
            (format!("{symbol}{end}"), figure.map_or(ink, |figure| figure.shades.dark))
        };
        let lies = |(symbol, ink): (&str, u8)| (format!(" {symbol}"), ink);
        Some(match self.game.board().at(square) {
            Some(Feature::Head(it)) => leads(snake(self.look), it.tail()),
            Some(Feature::Foot(it)) => leads(ladder(self.look), it.top()),
            Some(Feature::Item(Item::Biscuit(_))) => lies((self.look.biscuit(), palette::TEXT)),
            Some(Feature::Item(Item::BigStick(_))) => lies((self.look.stick(), palette::TEXT)),
            None if square == self.game.board().last() => lies(FINISH),
            None => return None,
        })
    }
}

/// Returns the symbol for a snake, and its colour in the legend (the line that explains the
/// symbols).
fn snake(look: Look) -> (&'static str, u8) {
    (look.symbol("▼", "v"), palette::SNAKES[0].dark)
}

fn ladder(look: Look) -> (&'static str, u8) {
    (look.symbol("▲", "^"), palette::LADDERS[0].dark)
}

/// Returns the style of a symbol. `ink` is the text colour, and `floor` is the square's background
/// colour.
fn sign_style(ink: u8, floor: u8) -> Style {
    Style::new().bold().color256(ink).on_color256(floor)
}
