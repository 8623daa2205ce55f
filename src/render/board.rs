//! The compact board: text, with one line to a row.
//!
//! Whatever is on a square is joined to the right of its number, and a gap comes before the next
//! number. So it is plain which square it is on, with or without colour.

use std::ops::Range;

use console::{Style, measure_text_width};

use super::Look;
use super::players::{markers, piece_style};
use super::scene::Scene;
use crate::game::{Feature, Game, Item, Square};

pub(super) struct Drawing<'a> {
    scene: &'a Scene,
    game: &'a Game,
    look: Look,
    markers: Vec<char>,
}

/// What each sign on the board means.
pub(super) fn legend(game: &Game, look: Look) -> String {
    let entry = |(symbol, style): (&str, Style), meaning: &str| {
        format!("{} {meaning}", look.paint(&style.on_color256(LIGHT), symbol))
    };
    let mut entries =
        vec![entry(snake(look), "snake down to"), entry(ladder(look), "ladder up to")];
    if game.rules().items() {
        entries.push(entry((look.biscuit(), item_style()), "biscuit"));
        entries.push(entry((look.stick(), item_style()), "big stick"));
    }
    entries.push(entry(finish(look), "finish"));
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

    /// Square 100 alone needs no wider cells, as nothing starts there.
    fn digits(&self) -> usize {
        if self.game.board().last().number() > 100 { 3 } else { 2 }
    }

    fn cell(&self, square: Square) -> String {
        let mut number = format!("{:>1$}", square.number(), self.digits());
        let mut room = self.cell_width() - 1 - number.len();
        // With no colour to tell letters from the number, pieces that leave no room for their
        // brackets take the number's place.
        let count = self.game.players().iter().filter(|it| it.square() == square).count();
        if !self.look.colour && count + 2 > room {
            (number, room) = (String::new(), self.cell_width() - 1);
        }
        let pieces = self.pieces(square, room);
        let content = if pieces.is_empty() { self.content(square) } else { pieces };
        let width: usize = content.iter().map(|(text, _)| measure_text_width(text)).sum();
        let gap = " ".repeat((room + 1).saturating_sub(width));

        let tint = self.scene.tint(square);
        let floor = match tint {
            Some(tint) => tint,
            None if square.number().is_multiple_of(2) => LIGHT,
            None => DARK,
        };
        let ink = Style::new().color256(16).on_color256(floor);
        let parts = content.into_iter().map(|(text, style)| match style {
            Paint::Ink(style) => self.look.paint(&style.on_color256(floor), &text),
            Paint::Piece(style) => self.look.paint(&style, &text),
        });
        let number_style =
            if tint.is_some() { ink.clone().bold().underlined() } else { ink.clone() };
        self.look.paint(&number_style, &number)
            + &parts.collect::<String>()
            + &self.look.paint(&ink, &gap)
    }

    /// The pieces on a square, in brackets if there is room, and then the sign of what they hide.
    fn pieces(&self, square: Square, room: usize) -> Vec<(String, Paint)> {
        let players = self.game.players().iter().zip(&self.markers);
        let mut pieces: Vec<(String, Paint)> = (players
            .filter(|(player, _)| player.square() == square))
        .map(|(player, marker)| (marker.to_string(), Paint::Piece(piece_style(player.colour()))))
        .collect();
        let count = pieces.len();
        if count > 0 && count + 2 <= room {
            pieces[0].0.insert(0, '[');
            pieces[count - 1].0.push(']');
        }
        if count == 1 && room > 3 {
            let hidden = self.content(square).into_iter().next();
            pieces
                .extend(hidden.map(|(text, paint)| (text.trim().chars().take(1).collect(), paint)));
        }
        pieces
    }

    fn content(&self, square: Square) -> Vec<(String, Paint)> {
        let leads = |(symbol, style): (&str, Style), end: Square| (format!("{symbol}{end}"), style);
        let lies = |(symbol, style): (&str, Style)| (format!(" {symbol}"), style);
        let (text, style) = match self.game.board().at(square) {
            Some(Feature::Head(it)) => leads(snake(self.look), it.tail()),
            Some(Feature::Foot(it)) => leads(ladder(self.look), it.top()),
            Some(Feature::Item(Item::Biscuit(_))) => lies((self.look.biscuit(), item_style())),
            Some(Feature::Item(Item::BigStick(_))) => lies((self.look.stick(), item_style())),
            None if square == self.game.board().last() => lies(finish(self.look)),
            None => return Vec::new(),
        };
        vec![(text, Paint::Ink(style))]
    }
}

/// Snakes and ladders have colours that no player has.
fn snake(look: Look) -> (&'static str, Style) {
    (look.symbol("▼", "v"), Style::new().color256(126).bold())
}

fn ladder(look: Look) -> (&'static str, Style) {
    (look.symbol("▲", "^"), Style::new().color256(24).bold())
}

fn finish(look: Look) -> (&'static str, Style) {
    (look.symbol("★", "*"), Style::new().color256(16).bold())
}

/// A piece has a background of its own. Anything else takes that of its square.
enum Paint {
    Ink(Style),
    Piece(Style),
}

/// The two shades of the squares. Both ink and paper are set, so any terminal theme will do.
const LIGHT: u8 = 231;
const DARK: u8 = 252;

fn item_style() -> Style {
    Style::new().color256(130).bold()
}
