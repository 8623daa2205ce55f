//! The compact board: text, with one line to a row.
//!
//! A square's contents come straight after its number, and a gap comes before the next number. So
//! it is clear which square they are on, even without colour.

use std::ops::Range;

use console::{Style, measure_text_width};

use super::players::{markers, piece_style};
use super::scene::Scene;
use super::{Look, palette};
use crate::game::{Feature, Game, Item, Square};

/// The sign of the last square, and its ink.
const FINISH: (&str, u8) = ("*", palette::TEXT);

pub(super) struct Drawing<'a> {
    scene: &'a Scene,
    game: &'a Game,
    look: Look,
    markers: Vec<char>,
}

/// What each sign on the board means.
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

    /// These rows, the highest first. Each is ten cells wide.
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

    /// Room for two numbers and a symbol, or a number and four pieces, and then a gap.
    fn cell_width(&self) -> usize {
        self.digits() + 5
    }

    /// A board of 100 squares counts as two digits, because square 100 never has a label.
    fn digits(&self) -> usize {
        if self.game.board().last().number() > 100 { 3 } else { 2 }
    }

    fn cell(&self, square: Square) -> String {
        let tint = self.scene.tint(square);
        let floor = self.scene.floor(square);
        let mut parts = self.pieces(square);
        let count = parts.len();

        let mut number = format!("{:>1$}", square.number(), self.digits());
        // Without colour, pieces need brackets. If there is no room for both, leave out the number.
        if !self.look.colour && number.len() + count + 2 >= self.cell_width() {
            number.clear();
        }
        let room = self.cell_width() - 1 - number.len();
        if count > 0 && count + 2 <= room {
            parts[0].0.insert(0, '[');
            parts[count - 1].0.push(']');
        }
        // Pieces hide what is on their square. Beside a single piece, its sign may still fit.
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

    /// The pieces on a square. Each has a background of its own.
    fn pieces(&self, square: Square) -> Vec<(String, Style)> {
        let players = self.game.players().iter().zip(&self.markers);
        let here = players.filter(|(player, _)| player.square() == square);
        here.map(|(player, marker)| (marker.to_string(), piece_style(player.colour()))).collect()
    }

    /// What the square holds, and its ink.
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

/// A snake's sign, and its ink in the legend.
fn snake(look: Look) -> (&'static str, u8) {
    (look.symbol("▼", "v"), palette::SNAKES[0].dark)
}

fn ladder(look: Look) -> (&'static str, u8) {
    (look.symbol("▲", "^"), palette::LADDERS[0].dark)
}

/// A sign takes the background of its square.
fn sign_style(ink: u8, floor: u8) -> Style {
    Style::new().bold().color256(ink).on_color256(floor)
}
