//! The board as a picture, for a terminal with colour, Unicode and room.
//!
//! It is drawn in layers: squares, ladders, snakes, and on top all that must be read.

mod figures;
mod pixels;
mod scale;

use super::Look;
use super::geometry::{self, Track};
use super::line::{Cell, Line};
use super::players::{markers, piece_colours};
use super::scene::{Scene, Traveller};
use crate::game::{Board, Feature, Item, Square};
use pixels::Pixels;
pub(super) use scale::Scale;
use scale::Spot;

const BLACK: u8 = 16;
const WHITE: u8 = 231;
const GREY: u8 = 238;
const CREAM: u8 = 230;
const MIST: u8 = 254;
const GOLD: u8 = 220;

/// A snake or a ladder, as its labels show it.
struct Link {
    start: Square,
    end: Square,
    colour: u8,
}

struct Picture<'a> {
    scene: &'a Scene,
    board: &'a Board,
    scale: Scale,
    cells: Vec<Vec<Cell>>,
}

pub(super) fn picture(scene: &Scene, scale: Scale, look: Look) -> Vec<Line> {
    let board = scene.game.board();
    let mut picture = Picture { scene, board, scale, cells: Vec::new() };
    picture.draw_figures();
    for square in board.squares() {
        picture.draw_contents(square);
    }
    let markers = markers(scene.game.players(), look);
    // A piece on its way along a snake or a ladder.
    if let Some(Traveller { seat, at }) = scene.traveller {
        picture.draw_piece(scale.spot(at).moved(-1, 0), seat, markers[seat], 3);
    }
    let links = links(board);
    for square in board.squares() {
        picture.draw_number(square, &links);
        picture.draw_pieces(square, &markers);
    }
    picture.cells.into_iter().map(|cells| Line { cells, text: String::new() }).collect()
}

fn links(board: &Board) -> Vec<Link> {
    let link = |start, end, colour| Link { start, end, colour };
    let snakes =
        (0..).zip(board.snakes()).map(|(n, it)| link(it.head(), it.tail(), figures::skin(n)));
    let ladders =
        (0..).zip(board.ladders()).map(|(n, it)| link(it.foot(), it.top(), figures::wood(n)));
    snakes.chain(ladders).collect()
}

impl Picture<'_> {
    fn draw_figures(&mut self) {
        let (board, scale) = (self.board, self.scale);
        let columns = scale.width * usize::from(Square::PER_ROW);
        let lines = scale.height * usize::from(board.last().row() + 1);
        let mut pixels = Pixels::new(columns, lines);
        let place = |square: Square| scale.place(geometry::anchor(board, square));
        for (index, ladder) in board.ladders().enumerate().filter(|_| scale.height > 2) {
            pixels.begin(figures::wood(index));
            figures::ladder(&mut pixels, place(ladder.foot()), place(ladder.top()), scale);
        }
        for (index, snake) in board.snakes().enumerate() {
            pixels.begin(figures::skin(index));
            figures::snake(&mut pixels, Track::of_snake(board, snake), scale);
        }

        // The top row may have fewer than ten squares. The rest of it is plain.
        let mut floors = vec![[WHITE; Square::PER_ROW as usize]; lines / scale.height];
        for square in board.squares() {
            let row = usize::from(board.last().row() - square.row());
            floors[row][usize::from(square.column())] = self.floor(square);
        }
        let cell = |column: usize, line: usize| {
            pixels.cell(column, line, floors[line / scale.height][column / scale.width])
        };
        self.cells =
            (0..lines).map(|line| (0..columns).map(|at| cell(at, line)).collect()).collect();
        if scale.height == 2 {
            self.draw_slim_ladders(&pixels);
        }
    }

    fn draw_slim_ladders(&mut self, snakes: &Pixels) {
        let (board, scale) = (self.board, self.scale);
        let spot = |square: Square| scale.spot(geometry::anchor(board, square));
        for (index, ladder) in board.ladders().enumerate() {
            for (at, part) in figures::slim_ladder(spot(ladder.foot()), spot(ladder.top())) {
                let cells = (at.column..).zip(part.chars());
                for (column, symbol) in cells.filter(|(it, _)| !snakes.covers(*it, at.line)) {
                    let (ink, paper) = (figures::wood(index), figures::PLANK);
                    self.cells[at.line][column] = Cell { symbol, ink, paper, is_bold: false };
                }
            }
        }
    }

    /// Both ink and paper are set everywhere, so any terminal theme will do.
    fn floor(&self, square: Square) -> u8 {
        self.scene.tint(square).unwrap_or(match square.number() % 2 {
            _ if square == self.board.last() => GOLD,
            0 => MIST,
            _ => CREAM,
        })
    }

    /// A snake's head, an item or the finish.
    fn draw_contents(&mut self, square: Square) {
        let middle = self.scale.spot(geometry::anchor(self.board, square));
        let (width, height) = (self.scale.width as isize, self.scale.height as isize);
        // Each name below is seven columns wide, which is the least that a square has.
        let name = self.corner(square).moved((width - 6) / 2, height - 1);
        match self.board.at(square) {
            Some(&Feature::Head(snake)) => {
                let skin = figures::skin(geometry::snake_index(self.board, snake));
                let face = middle.moved(-1, 0);
                if height > 2 {
                    self.outline(face.moved(-1, -1), "▗▄▄▄▖", skin);
                    self.write(face.moved(-1, 0), "     ", WHITE, skin);
                }
                self.write(face, "● ●", WHITE, skin);
            }
            Some(Feature::Item(Item::Biscuit(_))) => {
                if height > 2 {
                    self.outline(name.moved(0, -2), " ▄▄▄▄▄ ", figures::DOUGH);
                }
                self.write(name.moved(0, -1), " ∙∴◆∵∙ ", figures::wood(2), figures::DOUGH);
                self.write(name, "biscuit", BLACK, figures::DOUGH);
            }
            Some(Feature::Item(Item::BigStick(_))) => {
                if height > 2 {
                    self.outline(name.moved(0, -2), "    ▗▟▀", figures::BARK);
                }
                self.outline(name.moved(0, -1), " ▗▄▟▀▚▖", figures::BARK);
                self.write(name, "/ stick", WHITE, figures::BARK);
            }
            None if square == self.board.last() => {
                self.write(name.moved(4, -1), "★", BLACK, self.floor(square));
                self.write(name, "FINISH", BLACK, self.floor(square));
            }
            Some(Feature::Foot(_)) | None => {}
        }
    }

    /// The number. Both ends of a snake or a ladder have theirs in its colour, and the end where
    /// it begins also says where it leads.
    fn draw_number(&mut self, square: Square, links: &[Link]) {
        let (corner, floor) = (self.corner(square), self.floor(square));
        if let Some(link) = links.iter().find(|link| link.start == square) {
            let arrow = if link.end < square { '▼' } else { '▲' };
            self.write(corner, &format!("{square}{arrow}{}", link.end), WHITE, link.colour);
        } else if let Some(link) = links.iter().find(|link| link.end == square) {
            self.write(corner, &square.to_string(), WHITE, link.colour);
        } else {
            for (right, digit) in (0..).zip(square.to_string().chars()) {
                // A pale ladder may run on behind the digit.
                let at = corner.moved(right, 0);
                let is_on_ladder = self.cells[at.line][at.column].paper == figures::PLANK;
                let paper = if is_on_ladder { figures::PLANK } else { floor };
                self.write(at, &digit.to_string(), GREY, paper);
            }
        }
    }

    /// The pieces stand along the bottom of their square.
    fn draw_pieces(&mut self, square: Square, markers: &[char]) {
        let players = self.scene.game.players();
        let is_here = |seat: &usize| {
            players[*seat].square() == square
                && self.scene.traveller.is_none_or(|traveller| traveller.seat != *seat)
        };
        let seats: Vec<usize> = (0..players.len()).filter(is_here).collect();
        let room = self.scale.width / seats.len().max(1);
        let mut at = self.corner(square).moved(0, self.scale.height as isize - 1);
        for seat in seats {
            at.column += self.draw_piece(at, seat, markers[seat], room);
        }
    }

    /// Draws a piece as large as `room` allows, and gives its width.
    fn draw_piece(&mut self, at: Spot, seat: usize, marker: char, room: usize) -> usize {
        let (ink, paper) = piece_colours(self.scene.game.players()[seat].colour());
        let (head, base) = match room {
            5.. if self.scale.height > 2 => (" ▟█▙ ", format!(" [{marker}] ")),
            3.. => ("▗█▖", format!("[{marker}]")),
            _ => ("▄", marker.to_string()),
        };
        if self.scale.height > 2 {
            self.outline(at.moved(0, -1), head, paper);
        }
        self.write(at, &base, ink, paper);
        base.chars().count()
    }

    fn corner(&self, square: Square) -> Spot {
        self.scale.spot(geometry::corner(self.board, square))
    }

    fn write(&mut self, at: Spot, text: &str, ink: u8, paper: u8) {
        for (cell, symbol) in self.cells[at.line].iter_mut().skip(at.column).zip(text.chars()) {
            *cell = Cell { symbol, ink, paper, is_bold: true };
        }
    }

    /// Block characters in one colour, through whose empty parts the board shows.
    fn outline(&mut self, at: Spot, blocks: &str, ink: u8) {
        for (cell, symbol) in self.cells[at.line].iter_mut().skip(at.column).zip(blocks.chars()) {
            if symbol != ' ' {
                *cell = Cell { symbol, ink, paper: cell.paper, is_bold: false };
            }
        }
    }
}
