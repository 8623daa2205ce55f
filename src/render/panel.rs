//! Draws the panel: the area of the screen that shows the board and is redrawn after each move. The
//! panel is under the prompt (the line where the user types). If possible, the panel shows the
//! board as a picture. Otherwise it shows the "compact board", which has one line of text for each
//! row of squares.

use std::ops::RangeInclusive;

use console::measure_text_width;

use super::board::{self, Drawing};
use super::dice::throw_in_column;
use super::line::Line;
use super::picture::{Scale, picture};
use super::players::roster;
use super::podium::podium;
use super::scene::Scene;
use super::sidebar::{self, sidebar};
use super::{Look, Size};
use crate::game::{Game, Square};
use crate::support::text::SCREEN_WIDTH;

/// The number of screen lines that the picture of the board leaves free, for the prompt and the
/// text of a typical move. The picture of 100 squares needs 20 lines, so both fit on a screen of 24
/// lines.
const LINES_LEFT_BY_PICTURE: usize = 4;
/// The smallest number of screen lines that are left free for the text of a move and its
/// explanation, while `--show` plays an example of a rule.
const LINES_LEFT_BY_EXAMPLE: usize = 7;
/// The number of screen lines that the compact board leaves free, for the prompt and the text of
/// the last move.
const LINES_LEFT_BY_COMPACT: usize = 8;
/// The smallest number of rows to show when the compact board is too tall for the screen. In that
/// case, we show only the rows near the piece that moved last.
const FEWEST_ROWS: usize = 10;
/// The compact board needs two extra lines: one above it for the players, and one below it for the
/// legend (which explains the symbols).
const LINES_AROUND_COMPACT: usize = 2;
const DIE_WIDTH: usize = 9;

impl Size {
    /// Returns true if a terminal of this size has room for the board, and for a few lines of text
    /// above the board.
    pub(crate) fn fits_panel(self) -> bool {
        self.columns >= SCREEN_WIDTH && self.lines >= FEWEST_ROWS + LINES_LEFT_BY_COMPACT
    }
}

/// Returns the lines that show the board and the players under the prompt, or no lines if they do
/// not fit. The board leaves room for the prompt, and for `answer_lines` lines of text above the
/// prompt. When the game is over, the winners' podium is added above the board if it fits.
pub(crate) fn panel(scene: &Scene, size: Size, answer_lines: usize, look: Look) -> Vec<Line> {
    let room = size.lines.saturating_sub(answer_lines.saturating_add(1));
    if !size.fits_panel() {
        return Vec::new();
    }
    let board = drawn(scene, size, room, look).unwrap_or_else(|| compact(scene, size, room, look));
    if board.len() > room {
        return Vec::new();
    } else if !scene.game.is_over() {
        return board;
    }
    let width = board.iter().map(|line| measure_text_width(&line.printed())).fold(0, usize::max);
    let podium = podium(&scene.game, width.min(size.columns - 1), look);
    let fits = podium.len() + board.len() <= room;
    podium.into_iter().filter(|_| fits).map(Line::from).chain(board).collect()
}

/// Returns the lines to draw under the prompt while `--show` plays an example of a rule. The lines
/// show the text `rule`, and then as much of the board as fits. The board leaves room for at least
/// `lines_to_keep` lines of text above the prompt.
pub(crate) fn example_panel(
    scene: &Scene,
    rule: &str,
    size: Size,
    lines_to_keep: usize,
    look: Look,
) -> Vec<Line> {
    let bold = console::Style::new().bold();
    let mut lines: Vec<Line> = rule.lines().map(|line| look.paint(&bold, line).into()).collect();
    if !size.fits_panel() {
        return Vec::new();
    }
    let kept = lines_to_keep.max(LINES_LEFT_BY_EXAMPLE);
    let room = size.lines.saturating_sub(kept.saturating_add(1 + lines.len()));
    let board = drawn(scene, size, room, look)
        .or_else(|| drawn_in_part(scene, size, room, look))
        .unwrap_or_else(|| compact(scene, size, room, look));
    if board.len() <= room {
        lines.extend(board);
    }
    lines
}

/// Draws the whole board and the players. The board is drawn as a picture if `size` is given and
/// the terminal can show a picture. Otherwise the board is drawn as compact text, with a line that
/// explains the symbols.
pub(crate) fn whole_board(game: &Game, size: Option<Size>, look: Look) -> String {
    let scene = Scene::of(game);
    // Allow the picture two lines for each row of squares, even if the screen has fewer lines. A
    // picture that is taller than the screen is no problem here, because it is never redrawn.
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

/// Draws the board as a picture, with the players beside it, in at most `room` lines. Returns
/// `None` if the picture does not fit, or if the terminal cannot show colour and Unicode symbols.
fn drawn(scene: &Scene, size: Size, room: usize, look: Look) -> Option<Vec<Line>> {
    let room = room.min(size.lines - LINES_LEFT_BY_PICTURE);
    let scale = scale(&scene.game, Size { lines: room, ..size }, look)?;
    let lines = picture(scene, scale, look);
    // `height` can be more than the picture's height, because a board with only a few rows is
    // shorter than the sidebar (the list of players beside the board).
    let height = lines.len().max(room.min(2 * FEWEST_ROWS));
    Some(with_sidebar(scene, lines, scale, Size { lines: height, ..size }, look))
}

/// Draws part of the board as a picture, for a screen that is too short for the whole board. The
/// part includes every row from [`rows_in_use`]. Returns `None` if that part does not fit in `room`
/// lines, or if the terminal cannot show a picture.
fn drawn_in_part(scene: &Scene, size: Size, room: usize, look: Look) -> Option<Vec<Line>> {
    /// The smallest number of lines in which the sidebar (the text beside the board) can show two
    /// players and a die.
    const FEWEST_LINES: usize = 8;
    let rows = usize::from(scene.game.board().last().row() + 1);
    let scale = scale(&scene.game, Size { lines: 2 * rows, ..size }, look)?;
    let (shown, in_use) = (room / scale.height, rows_in_use(scene));
    if room < FEWEST_LINES || shown < in_use.len() {
        return None;
    }
    let rows_above = rows.saturating_sub(shown.max(usize::from(*in_use.end()) + 1));
    let lines = picture(scene, scale, look).into_iter().skip(rows_above * scale.height);
    let lines = lines.take(shown * scale.height).collect();
    Some(with_sidebar(scene, lines, scale, Size { lines: shown * scale.height, ..size }, look))
}

/// Returns the smallest range of board rows that contains every snake, ladder and item, and also
/// the squares of the last move.
fn rows_in_use(scene: &Scene) -> RangeInclusive<u8> {
    let (board, mover) = (scene.game.board(), scene.game.players()[scene.last_mover()].square());
    let squares = (board.snakes().flat_map(|snake| [snake.head(), snake.tail()]))
        .chain(board.ladders().flat_map(|ladder| [ladder.foot(), ladder.top()]))
        .chain(board.biscuits().chain(board.big_sticks()))
        .chain(scene.last_move.iter().map(|last| last.from))
        .chain(scene.highlights().iter().filter_map(|it| it.squares).flatten());
    let widen = |rows: RangeInclusive<u8>, row: u8| row.min(*rows.start())..=row.max(*rows.end());
    squares.map(Square::row).fold(mover.row()..=mover.row(), widen)
}

/// Adds the sidebar (the players and the last throw) to the left of the board picture in `lines`.
/// The result has exactly `size.lines` lines, and fits in `size.columns` columns.
fn with_sidebar(
    scene: &Scene,
    mut lines: Vec<Line>,
    scale: Scale,
    size: Size,
    look: Look,
) -> Vec<Line> {
    let height = size.lines;
    lines.resize(height, Line::default());
    let width = (size.columns - 1 - scale.columns()).min(sidebar::WIDEST);
    lines.iter_mut().zip(sidebar(scene, width, height, look)).for_each(|(line, it)| line.text = it);
    lines
}

/// Draws the players, and under them the compact board with the die beside it. The last line shows
/// the important events of the last move. If there were no such events, that line explains the
/// board's symbols.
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

/// Draws as many rows of the compact board as there is room for, with the die beside them.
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
