//! The live panel under the prompt: the picture with its sidebar, or else the compact board.

use console::measure_text_width;

use super::board::{self, Drawing};
use super::dice::throw_in_column;
use super::line::Line;
use super::picture::{Scale, picture, squeezed};
use super::players::roster;
use super::podium::podium;
use super::scene::Scene;
use super::sidebar::{self, sidebar};
use super::{Look, Size};
use crate::game::Game;
use crate::support::text::SCREEN_WIDTH;

/// The picture leaves this many lines for the prompt and a usual move. So it just fits 24 lines.
const LINES_LEFT_BY_PICTURE: usize = 4;
/// For a longer move or a short answer, the picture gives up this many lines before it changes.
const MOST_LINES_SQUEEZED: usize = 4;
/// The compact board leaves this many lines for the prompt and the last move's transcript.
const LINES_LEFT_BY_COMPACT: usize = 8;
/// A board that is too tall shows at least this many rows, around the piece that moved last.
const FEWEST_ROWS: usize = 10;
/// The line of buttons and the legend.
const LINES_AROUND_COMPACT: usize = 2;
const DIE_WIDTH: usize = 9;

impl Size {
    /// Whether there is room for the panel, and above it for a short move.
    pub(crate) fn fits_panel(self) -> bool {
        self.columns >= SCREEN_WIDTH && self.lines >= FEWEST_ROWS + LINES_LEFT_BY_COMPACT
    }
}

/// The panel's lines, or none if they do not fit. It shrinks to leave `lines_to_keep` above its
/// prompt on the screen. When the game is over, a podium takes the place of the lowest lines.
pub(crate) fn panel(scene: &Scene, size: Size, lines_to_keep: usize, look: Look) -> Vec<Line> {
    let room = size.lines.saturating_sub(lines_to_keep.saturating_add(1));
    if !size.fits_panel() || room == 0 {
        return Vec::new();
    } else if scene.game.is_over() {
        return with_podium(scene, size, room, look);
    }
    let lines = drawn(scene, size, room, look).unwrap_or_else(|| compact(scene, size, room, look));
    if lines.len() <= room { lines } else { Vec::new() }
}

fn with_podium(scene: &Scene, size: Size, room: usize, look: Look) -> Vec<Line> {
    let mut lines = drawn(scene, size, size.lines, look)
        .unwrap_or_else(|| compact_rows(scene, size, size.lines, look));
    let width = lines.first().map_or(0, |line| measure_text_width(&line.printed()));
    let podium = podium(&scene.game, width.min(size.columns - 1), look);
    let Some(rest) = room.checked_sub(podium.len()) else { return Vec::new() };
    lines.truncate(rest);
    lines.extend(podium.into_iter().map(Line::from));
    lines
}

/// The whole board with its legend and the players: as a picture if `size` is that of a terminal
/// that can show one, and otherwise compact.
pub(crate) fn whole_board(game: &Game, size: Option<Size>, look: Look) -> String {
    let scene = Scene::of(game);
    // Nothing is drawn again here, so a board that is too tall may scroll.
    let two_lines_a_row = 2 * usize::from(game.board().last().row() + 1);
    let lines = |size: Size| size.lines.saturating_sub(LINES_LEFT_BY_PICTURE).max(two_lines_a_row);
    let scale = size.and_then(|size| scale(game, Size { lines: lines(size), ..size }, look));
    let drawing = Drawing::new(&scene, look);
    let mut rows = match scale {
        Some(scale) => picture(&scene, scale, look).iter().map(Line::printed).collect(),
        None => [drawing.rows(0..drawing.height()), vec![board::legend(game, look)]].concat(),
    };
    rows.extend(roster(game, false, look));
    rows.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

fn scale(game: &Game, room: Size, look: Look) -> Option<Scale> {
    let columns = room.columns.saturating_sub(sidebar::NARROWEST + 1);
    let spare_columns = sidebar::ENOUGH - sidebar::NARROWEST;
    Scale::fitting(game.board(), Size { columns, ..room }, spare_columns)
        .filter(|_| look.colour && look.unicode)
}

/// The picture and its sidebar in at most `room` lines, if the terminal can show that.
fn drawn(scene: &Scene, size: Size, room: usize, look: Look) -> Option<Vec<Line>> {
    let usual = size.lines - LINES_LEFT_BY_PICTURE;
    let within = |lines: usize| {
        let scale = scale(&scene.game, Size { lines, ..size }, look)?;
        let whole = picture(scene, scale, look);
        let fewer =
            Some(whole.len().saturating_sub(room)).filter(|&it| it <= MOST_LINES_SQUEEZED)?;
        Some((squeezed(whole, scene, scale, fewer)?, scale))
    };
    let (mut lines, scale) = within(usual).or_else(|| within(room.min(usual)))?;
    // Beside a low board, the sidebar goes on below it.
    let height = lines.len().max(room.min(usual).min(2 * FEWEST_ROWS));
    lines.resize(height, Line::default());
    let width = (size.columns - 1 - scale.columns()).min(sidebar::WIDEST);
    lines.iter_mut().zip(sidebar(scene, width, height, look)).for_each(|(line, it)| line.text = it);
    Some(lines)
}

/// The players' buttons, the compact board with the die beside it, and a banner or the legend.
fn compact(scene: &Scene, size: Size, room: usize, look: Look) -> Vec<Line> {
    let buttons = roster(&scene.game, true, look);
    let rows = compact_rows(scene, size, room.saturating_sub(buttons.len() + 1), look);
    let banners: Vec<String> = scene.highlights().iter().map(|it| it.banner(look)).collect();
    let mut under =
        if banners.is_empty() { board::legend(&scene.game, look) } else { banners.join(" ") };
    if let Some(last) = scene.last_move.as_ref().filter(|_| !has_room_for_die(scene, size, look)) {
        let faces: Vec<String> = last.throw.faces().iter().map(u8::to_string).collect();
        under += &format!("  [{}]", faces.join("+"));
    }
    buttons.into_iter().map(Line::from).chain(rows).chain([under.into()]).collect()
}

fn has_room_for_die(scene: &Scene, size: Size, look: Look) -> bool {
    Drawing::new(scene, look).width() + DIE_WIDTH < size.columns
}

/// As many rows of the compact board as there is room for, with the die beside them.
fn compact_rows(scene: &Scene, size: Size, room: usize, look: Look) -> Vec<Line> {
    let room = room.min(size.lines - LINES_LEFT_BY_COMPACT - LINES_AROUND_COMPACT);
    let drawing = Drawing::new(scene, look);
    let shown = drawing.height().min(u8::try_from(room.max(FEWEST_ROWS)).unwrap_or(u8::MAX));
    let row = scene.game.players()[scene.last_mover()].square().row();
    let lowest = row.saturating_sub(shown / 2).min(drawing.height() - shown);
    let mut rows = drawing.rows(lowest..lowest + shown);
    if let Some(last) = scene.last_move.as_ref().filter(|_| has_room_for_die(scene, size, look)) {
        let die = throw_in_column(last.throw, scene.game.players()[last.seat].colour(), look);
        let gap = " ".repeat(usize::from(drawing.width() + DIE_WIDTH + 1 < size.columns));
        rows.resize(rows.len().max(die.len()), " ".repeat(drawing.width()));
        rows.iter_mut().zip(die).for_each(|(row, die)| *row += &(gap.clone() + &die));
    }
    rows.into_iter().map(Line::from).collect()
}
