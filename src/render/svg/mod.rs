//! Draws the board as an SVG picture, for printing. SVG is a text format for images.
//!
//! The picture is drawn in layers, and later layers cover earlier layers. The numbers of the
//! squares are drawn after the snakes and ladders, each on a white background, so that nothing can
//! hide a number.

mod figures;

use super::geometry::{self, CELL};
use super::point::Point;
use crate::game::{Board, Feature, Item, Square};
use crate::support::text::{excerpt, fit};
use figures::INK;

const MARGIN: f64 = 20.0;
const TITLE_HEIGHT: f64 = 64.0;
const LEGEND_ROW: f64 = 52.0;
/// The thickness of the snakes and ladders on a board that has many of them, as a fraction of the
/// usual thickness.
const THIN: f64 = 0.72;
const WIDTH: f64 = 2.0 * MARGIN + CELL * Square::PER_ROW as f64;
const BOARD_CORNER: Point = Point::new(MARGIN, TITLE_HEIGHT);

/// Returns a whole SVG document that shows the board.
pub(crate) fn svg(board: &Board, title: &str) -> String {
    let title = escaped(&fit(&excerpt(title, 200), 60));
    let has_items = board.has_items();
    let legend_top = corner(board, Square::FIRST).y + CELL + 10.0;
    let height = legend_top + LEGEND_ROW * if has_items { 2.0 } else { 1.0 } + 10.0;
    let thickness = if geometry::is_crowded(board) { THIN } else { 1.0 };
    let title_size = (1100 / console::measure_text_width(&title).max(1)).clamp(14, 28);

    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" font-family="Verdana, 'DejaVu Sans', sans-serif" fill="{INK}" stroke-linecap="round" stroke-linejoin="round">"#
        ),
        format!("<title>{title}</title>"),
        format!(r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#),
        text(Point::new(WIDTH / 2.0, 42.0), title_size, "middle", &title),
    ];
    parts.extend(board.squares().map(|square| tile(board, square)));
    // `at` gives the point in a square where an item, or the end of a snake or a ladder, is drawn.
    // The point is below the square's number, and above any note such as `to 29`.
    let at = |square| BOARD_CORNER + geometry::anchor(board, square);
    for ladder in board.ladders() {
        parts.push(figures::ladder(at(ladder.foot()), at(ladder.top()), thickness));
    }
    for (index, snake) in board.snakes().enumerate() {
        parts.push(figures::snake(at(snake.head()), at(snake.tail()), thickness, index));
    }
    parts.extend(board.biscuits().map(at).map(figures::biscuit));
    parts.extend(board.big_sticks().map(at).map(figures::big_stick));
    parts.extend(board.squares().map(|square| labels(board, square)));
    parts.push(legend(legend_top, has_items));
    parts.push("</svg>\n".into());
    parts.join("\n")
}

/// Returns the position of a square's top left corner in the SVG picture.
fn corner(board: &Board, square: Square) -> Point {
    BOARD_CORNER + geometry::corner(board, square)
}

fn tile(board: &Board, square: Square) -> String {
    let fill = match board.at(square) {
        Some(Feature::Head(_)) => "#fbd9d5",
        Some(Feature::Foot(_)) => "#d5efd3",
        _ if square == board.last() => "#ffe27a",
        _ if square.number().is_multiple_of(2) => "#e9f1f9",
        _ => "#fffdf5",
    };
    let Point { x, y } = corner(board, square);
    format!(
        r##"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}" stroke="#7d8791"/>"##
    )
}

/// Draws a square's number, and a note such as `to 29` or `biscuit` if the square needs one.
fn labels(board: &Board, square: Square) -> String {
    let corner = corner(board, square);
    let note = match board.at(square) {
        Some(Feature::Head(snake)) => format!("to {}", snake.tail()),
        Some(Feature::Foot(ladder)) => format!("to {}", ladder.top()),
        Some(Feature::Item(Item::Biscuit(_))) => "biscuit".into(),
        Some(Feature::Item(Item::BigStick(_))) => "big stick".into(),
        None if square == board.last() => "FINISH".into(),
        None => String::new(),
    };
    let number = label(corner + Point::new(3.0, 3.0), 16, 0.72, &square.to_string());
    if note.is_empty() {
        number
    } else {
        number + &label(corner + Point::new(3.0, 62.0), 10, 0.62, &note)
    }
}

/// Draws text on a white rectangle. `letter_width` is the width of a typical letter, as a fraction
/// of the font size `size`. We use this fraction to estimate how wide the rectangle must be.
fn label(corner: Point, size: usize, letter_width: f64, words: &str) -> String {
    let (width, height) = ((size * words.len()) as f64 * letter_width + 6.0, size as f64 + 5.0);
    let Point { x, y } = corner;
    format!(r#"<rect x="{x}" y="{y}" width="{width:.1}" height="{height}" rx="5" fill="white"/>"#)
        + &text(corner + Point::new(width / 2.0, size as f64 * 0.86 + 2.5), size, "middle", words)
}

fn text(at: Point, size: usize, anchor: &str, markup: &str) -> String {
    let Point { x, y } = at;
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" font-weight="bold" text-anchor="{anchor}">{markup}</text>"#
    )
}

fn legend(top: f64, has_items: bool) -> String {
    let place = |column: f64, row: f64| {
        Point::new(MARGIN + 52.0 + column * 380.0, top + LEGEND_ROW * (row + 0.5))
    };
    let half = Point::new(30.0, 0.0);
    let (snake, ladder, biscuit, stick) =
        (place(0.0, 0.0), place(1.0, 0.0), place(0.0, 1.0), place(1.0, 1.0));
    let small_snake = figures::snake(snake - half, snake + half, THIN, 0);
    let small_ladder = figures::ladder(ladder - half, ladder + half, 1.0);
    let entries = [
        (snake, small_snake, "Snake: slide from head to tail"),
        (ladder, small_ladder, "Ladder: climb from foot to top"),
        (biscuit, figures::biscuit(biscuit), "Biscuit: feed a snake, and stay put"),
        (stick, figures::big_stick(stick), "Big stick: climb 10 more from a ladder"),
    ];
    let shown = entries.into_iter().take(if has_items { 4 } else { 2 });
    shown
        .map(|(at, figure, words)| figure + &text(at + Point::new(44.0, 5.0), 14, "start", words))
        .collect()
}

/// Makes text safe to put in an SVG file: for example, `<` becomes `&lt;`. The Unicode characters
/// U+FFFE and U+FFFF are not allowed in SVG, so each becomes U+FFFD, the standard symbol for an
/// invalid character.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
