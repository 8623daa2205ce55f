//! The live panel: the players' buttons, and the board with the die beside it.

use console::measure_text_width;

use super::board::{self, Drawing};
use super::dice::throw_in_column;
use super::line::Line;
use super::picture::{Scale, picture};
use super::players::roster;
use super::podium::podium;
use super::scene::Scene;
use super::{Look, Size};
use crate::game::Game;
use crate::support::text::SCREEN_WIDTH;

/// The panel leaves this many lines for the prompt and the last move's transcript.
const LINES_LEFT: usize = 8;
/// A board that is too tall shows at least this many rows, around the piece that moved last.
const FEWEST_ROWS: usize = 10;
/// A lower terminal keeps the compact board, however few rows the board has.
const LINES_FOR_PICTURE: usize = 30;
/// The line of buttons and the legend.
const LINES_AROUND_BOARD: usize = 2;
const DIE_WIDTH: usize = 9;

impl Size {
    /// Whether there is room for the panel, and above it for a short move.
    pub(crate) fn fits_panel(self) -> bool {
        self.columns >= SCREEN_WIDTH && self.lines >= FEWEST_ROWS + LINES_LEFT
    }
}

/// The panel's lines, or none if they do not fit. It shrinks to leave `lines_to_keep` above its
/// prompt on the screen.
pub(crate) fn panel(scene: &Scene, size: Size, lines_to_keep: usize, look: Look) -> Vec<Line> {
    if !size.fits_panel() {
        return Vec::new();
    }
    let mut lines: Vec<Line> =
        roster(&scene.game, true, look).into_iter().map(Line::from).collect();
    let lines_left = LINES_LEFT.max(lines_to_keep + lines.len());
    let (rows, under) = board_and_die(scene, size, lines_left, look);
    lines.extend(rows);
    lines.push(under.into());
    if lines_to_keep + lines.len() < size.lines { lines } else { Vec::new() }
}

/// What stays on the screen when the game is over: the board, and the podium.
pub(crate) fn ending(scene: &Scene, size: Size, look: Look) -> Vec<Line> {
    if !scene.game.is_over() || !size.fits_panel() {
        return panel(scene, size, 0, look);
    }
    let (mut lines, _) = board_and_die(scene, size, LINES_LEFT, look);
    let bottom = lines.last().map(Line::printed).unwrap_or_default();
    let width = measure_text_width(&bottom).min(size.columns - 1);
    lines.extend(podium(&scene.game, width, look).into_iter().map(Line::from));
    lines
}

/// The whole board with its legend and the players: as a picture if `size` is that of a terminal
/// that can show one, and otherwise compact.
pub(crate) fn whole_board(game: &Game, size: Option<Size>, look: Look) -> String {
    let scene = Scene::of(game);
    // Nothing is drawn again here, so a board that is too tall may scroll.
    let taller = |size: Size| Size { lines: size.lines.max(LINES_FOR_PICTURE * 2), ..size };
    let scale = size.filter(|size| size.lines >= LINES_FOR_PICTURE).and_then(|size| {
        scale(game, size, LINES_LEFT, look).or_else(|| scale(game, taller(size), LINES_LEFT, look))
    });
    let drawing = Drawing::new(&scene, look);
    let rows = match scale {
        Some(scale) => picture(&scene, scale, look).iter().map(Line::printed).collect(),
        None => drawing.rows(0..drawing.height()),
    };
    let lines =
        rows.into_iter().chain([board::legend(game, look)]).chain(roster(game, false, look));
    lines.map(|line| line.trim_end().to_owned() + "\n").collect()
}

fn scale(game: &Game, size: Size, lines_left: usize, look: Look) -> Option<Scale> {
    let room = Size {
        columns: size.columns.saturating_sub(DIE_WIDTH + 1),
        lines: size.lines.saturating_sub(lines_left + LINES_AROUND_BOARD),
    };
    let can_draw = look.colour && look.unicode && size.lines >= LINES_FOR_PICTURE;
    Scale::fitting(game.board(), room).filter(|_| can_draw)
}

/// The board's lines, and the line that goes under them.
fn board_and_die(scene: &Scene, size: Size, lines_left: usize, look: Look) -> (Vec<Line>, String) {
    let game = &scene.game;
    let mut rows = match scale(game, size, lines_left, look) {
        Some(scale) => picture(scene, scale, look),
        None => {
            rows_near_mover(scene, size.lines.saturating_sub(lines_left + LINES_AROUND_BOARD), look)
        }
    };
    let Some(last) = &scene.last_move else { return (rows, board::legend(game, look)) };
    let banners: Vec<String> = last.highlights.iter().map(|it| it.banner(look)).collect();
    let mut under = if banners.is_empty() { board::legend(game, look) } else { banners.join(" ") };

    let width = rows[0].cells.len() + measure_text_width(&rows[0].text);
    if width + DIE_WIDTH < size.columns {
        let die = throw_in_column(last.throw, game.players()[last.seat].colour(), look);
        let gap = " ".repeat(usize::from(width + DIE_WIDTH + 1 < size.columns));
        rows.resize(rows.len().max(die.len()), " ".repeat(width).into());
        rows.iter_mut().zip(die).for_each(|(row, die)| row.text += &(gap.clone() + &die));
    } else {
        let faces: Vec<String> = last.throw.faces().iter().map(u8::to_string).collect();
        under += &format!("  [{}]", faces.join("+"));
    }
    (rows, under)
}

/// As many rows of the compact board as there is room for.
fn rows_near_mover(scene: &Scene, room: usize, look: Look) -> Vec<Line> {
    let seat = scene.last_move.as_ref().map_or(scene.game.turn(), |last| last.seat);
    let drawing = Drawing::new(scene, look);
    let shown = drawing.height().min(u8::try_from(room.max(FEWEST_ROWS)).unwrap_or(u8::MAX));
    let row = scene.game.players()[seat].square().row();
    let lowest = row.saturating_sub(shown / 2).min(drawing.height() - shown);
    drawing.rows(lowest..lowest + shown).into_iter().map(Line::from).collect()
}
