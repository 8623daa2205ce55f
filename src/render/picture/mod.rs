//! The board as a picture, for a terminal with colour, Unicode and room.
//!
//! It is drawn in layers: squares, ladders, snakes, all that must be read, and on top the pieces.

mod ladders;
mod palette;
mod scale;
mod snakes;

use console::measure_text_width;

use super::Look;
use super::geometry::{self, Track};
use super::line::{Cell, Line};
use super::players::{markers, piece_colours};
use super::scene::{Scene, Traveller};
use crate::game::{Board, Feature, Item, Square};
use ladders::Ladders;
pub(super) use scale::Scale;
use scale::Spot;
use snakes::Snakes;

struct Picture<'a> {
    scene: &'a Scene,
    board: &'a Board,
    scale: Scale,
    markers: Vec<char>,
    cells: Vec<Vec<Cell>>,
}

pub(super) fn picture(scene: &Scene, scale: Scale, look: Look) -> Vec<Line> {
    let (board, markers) = (scene.game.board(), markers(scene.game.players(), look));
    let mut picture = Picture { scene, board, scale, markers, cells: Vec::new() };
    let snakes = picture.draw_snakes_and_ladders();
    for square in board.squares() {
        picture.draw_contents(square);
        picture.draw_number(square, &snakes);
        picture.draw_pieces(square);
    }
    if let Some(Traveller { seat, at }) = scene.traveller {
        picture.draw_piece(seat, scale.spot(at).moved(-2, 0), 5, 1);
    }
    picture.cells.into_iter().map(|cells| Line { text: String::new(), cells }).collect()
}

/// The picture without so many of its lines, if it can spare them. Each is the last line of a row that
/// has no piece, the farthest from the last move first. So every number and piece stays in sight.
pub(super) fn squeezed(
    mut lines: Vec<Line>,
    scene: &Scene,
    scale: Scale,
    fewer: usize,
) -> Option<Vec<Line>> {
    let (players, top) = (scene.game.players(), scene.game.board().last().row());
    let has_piece = |row: &u8| players.iter().any(|player| player.square().row() == *row);
    let mut rows: Vec<u8> = (0..=top).filter(|row| !has_piece(row)).collect();
    let mover = players[scene.last_mover()].square().row();
    rows.sort_by_key(|row| std::cmp::Reverse(row.abs_diff(mover)));
    let mut squeezed = rows.get(..fewer)?.to_vec();
    squeezed.sort_unstable();
    for row in squeezed {
        lines.remove(usize::from(top - row + 1) * scale.height - 1);
    }
    Some(lines)
}

impl Picture<'_> {
    fn draw_snakes_and_ladders(&mut self) -> Snakes {
        let (board, scale) = (self.board, self.scale);
        let (columns, lines) =
            (scale.columns(), scale.height * usize::from(board.last().row() + 1));
        let (mut ladders, mut snakes) = (Ladders::new(columns, lines), Snakes::new(columns, lines));
        let place = |square: Square| scale.place(geometry::anchor(board, square));
        for (ladder, wood) in board.ladders().zip(palette::LADDER_WOODS.into_iter().cycle()) {
            let was_taken = self.scene.has_gone(ladder.foot(), ladder.top());
            let ink = if was_taken { palette::LADDER_DARK } else { wood };
            ladders.draw(place(ladder.foot()), place(ladder.top()), scale, ink);
        }
        for (snake, skin) in board.snakes().zip(palette::SNAKE_SKINS.into_iter().cycle()) {
            let was_taken = self.scene.has_gone(snake.head(), snake.tail());
            let colour = if was_taken { palette::SNAKE_DARK } else { skin };
            snakes.draw(Track::of_snake(board, snake), scale, colour);
        }

        // The top row may have fewer than ten squares. The rest of it is plain.
        let mut floors =
            vec![[palette::LIGHT_SQUARE; Square::PER_ROW as usize]; lines / scale.height];
        for square in board.squares() {
            let row = usize::from(board.last().row() - square.row());
            floors[row][usize::from(square.column())] = self.floor(square);
        }
        let cell = |column: usize, line: usize| {
            let cell = snakes.cell(column, line, floors[line / scale.height][column / scale.width]);
            match ladders.at(column, line).filter(|_| cell.symbol == ' ') {
                Some((symbol, ink)) => Cell { symbol, ink, is_bold: true, ..cell },
                None => cell,
            }
        };
        self.cells =
            (0..lines).map(|line| (0..columns).map(|at| cell(at, line)).collect()).collect();
        snakes
    }

    fn floor(&self, square: Square) -> u8 {
        self.scene.tint(square).unwrap_or(match square.number() % 2 {
            _ if square == self.board.last() => palette::LAST_SQUARE,
            0 => palette::DARK_SQUARE,
            _ => palette::LIGHT_SQUARE,
        })
    }

    /// A snake's head, an item or the finish.
    fn draw_contents(&mut self, square: Square) {
        let (corner, floor) = (self.corner(square), self.floor(square));
        let bottom = corner.moved(0, self.scale.height as isize - 1);
        let width = self.scale.width;
        let centred = |word: &str| bottom.moved((width - word.chars().count()) as isize / 2, 0);
        match self.board.at(square) {
            Some(Feature::Head(_)) => {
                let face = self.scale.spot(geometry::anchor(self.board, square)).moved(-1, 0);
                self.write(face, "● ●", palette::EYES, palette::SNAKE_DARK);
            }
            Some(Feature::Item(item)) => {
                let name = match item {
                    Item::Biscuit(_) if width >= "◆ biscuit".chars().count() => "◆ biscuit",
                    Item::Biscuit(_) => "biscuit",
                    Item::BigStick(_) if width >= "big stick".len() => "big stick",
                    Item::BigStick(_) => "stick",
                };
                self.write_as(centred(name), name, palette::ITEM_INK, palette::ITEM_PAPER, false);
            }
            None if square == self.board.last() => {
                self.write(corner.moved(4, 0), "★", palette::ITEM_INK, floor);
                self.write(centred("FINISH"), "FINISH", palette::ITEM_INK, floor);
            }
            Some(Feature::Foot(_)) | None => {}
        }
    }

    /// The number. Both ends of a snake or a ladder have theirs in its colour, and the end where
    /// it begins also says where it leads.
    fn draw_number(&mut self, square: Square, snakes: &Snakes) {
        let board = self.board;
        let (label, ink) = match board.at(square) {
            Some(Feature::Head(it)) => (format!("{square}▼{}", it.tail()), palette::SNAKE_LABEL),
            Some(Feature::Foot(it)) => (format!("{square}▲{}", it.top()), palette::LADDER_LABEL),
            _ if board.snakes().any(|it| it.tail() == square) => {
                (square.to_string(), palette::SNAKE_LABEL)
            }
            _ if board.ladders().any(|it| it.top() == square) => {
                (square.to_string(), palette::LADDER_LABEL)
            }
            _ => (square.to_string(), palette::NUMBER),
        };
        let (corner, floor) = (self.corner(square), self.floor(square));
        for (column, symbol) in (corner.column..).zip(label.chars()) {
            // A pale snake runs on behind the digits, so that it is not cut in two.
            let skin = snakes.skin_at(column, corner.line).filter(|&it| it != palette::SNAKE_DARK);
            let (paper, is_bold) = (skin.unwrap_or(floor), ink != palette::NUMBER);
            let ink = if skin.is_some() && !is_bold { palette::ITEM_INK } else { ink };
            self.cells[corner.line][column] = Cell { symbol, ink, paper, is_bold };
        }
    }

    /// The pieces share their square, side by side, and fill all of it below the number.
    fn draw_pieces(&mut self, square: Square) {
        let players = self.scene.game.players();
        let is_here = |seat: &usize| {
            players[*seat].square() == square
                && self.scene.traveller.is_none_or(|traveller| traveller.seat != *seat)
        };
        let seats: Vec<usize> = (0..players.len()).filter(is_here).collect();
        let (corner, Scale { width, height, .. }) = (self.corner(square), self.scale);
        for (index, &seat) in seats.iter().enumerate() {
            let [left, right] = [index, index + 1].map(|edge| edge * width / seats.len());
            self.draw_piece(seat, corner.moved(left as isize, 1), right - left, height - 1);
            // A piece also takes half of what the number leaves of its line.
            let (_, paper) = piece_colours(players[seat].colour());
            let top_line = &mut self.cells[corner.line][corner.column..][left..right];
            let is_free =
                |cell: &&mut Cell| !cell.symbol.is_ascii_digit() && !"▼▲".contains(cell.symbol);
            for cell in top_line.iter_mut().filter(is_free) {
                *cell = Cell {
                    symbol: '▄',
                    ink: paper,
                    paper: self.scene.tint(square).unwrap_or(cell.paper),
                    is_bold: false,
                };
            }
        }
    }

    /// A block of the player's colour, with their name if that fits, and otherwise their letter.
    fn draw_piece(&mut self, seat: usize, corner: Spot, width: usize, height: usize) {
        let player = &self.scene.game.players()[seat];
        let (ink, paper) = piece_colours(player.colour());
        let is_one_column = |c: char| measure_text_width(c.encode_utf8(&mut [0; 4])) == 1;
        let first_name = player.name().split(' ').next().unwrap_or_default();
        let fits = |name: &&str| name.chars().count() <= width && name.chars().all(is_one_column);
        let name = [player.name(), first_name].into_iter().find(fits);
        let label = name.map_or(self.markers[seat].to_string(), String::from);
        for line in 0..height {
            let text = if line == (height - 1) / 2 { label.as_str() } else { "" };
            self.write(corner.moved(0, line as isize), &format!("{text:^width$}"), ink, paper);
        }
    }

    fn corner(&self, square: Square) -> Spot {
        self.scale.spot(geometry::corner(self.board, square))
    }

    fn write(&mut self, at: Spot, text: &str, ink: u8, paper: u8) {
        self.write_as(at, text, ink, paper, true);
    }

    fn write_as(&mut self, at: Spot, text: &str, ink: u8, paper: u8, is_bold: bool) {
        for (cell, symbol) in self.cells[at.line].iter_mut().skip(at.column).zip(text.chars()) {
            *cell = Cell { symbol, ink, paper, is_bold };
        }
    }
}
