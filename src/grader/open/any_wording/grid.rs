//! Reading a piece's square from a drawing of the board.
//!
//! A cell that looks different from usual has a piece on it. So if exactly one cell is newly marked
//! after a move, the move ended on that cell.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::words::{LONGEST_LINE, is_grid, is_long, words};
use crate::game::Game;
use crate::grader::reading::{limits::Limits, share::Share};

/// The placeholder word that replaces a drawing of the board. It is followed by the newly marked
/// square, or by 0 if there is not exactly one such square.
pub(super) const DRAWN: &str = "drawnon";
/// How each cell usually looks is learnt from this many drawings.
const DRAWINGS_TO_LEARN_FROM: usize = 300;
/// A drawing has at most this many lines from one row of numbers to the next.
const MOST_GAP: usize = 6;
/// With fewer drawings than this, we cannot tell an empty cell from a cell with a piece on it.
const FEWEST_DRAWINGS: usize = 3;

/// For each square whose number is in the drawing, the text of that square's cell.
type Cells = BTreeMap<i32, String>;

/// Returns `text` with each drawing replaced by [`DRAWN`] and a square, or `None` if there are too
/// few drawings. Line numbers do not change.
pub(super) fn in_words(game: &Game, text: &str) -> Option<String> {
    let Limits { start, last, .. } = Limits::of(game);
    let lines: Vec<&str> = text.lines().collect();
    let mut drawings = drawings(&lines, last as usize);
    drawings.retain(|at| Share::HALF.is_exceeded(cells(&lines[at.clone()]).len(), last as usize));
    if drawings.len() < FEWEST_DRAWINGS {
        return None;
    }
    let each = || drawings.iter().map(|drawing| cells(&lines[drawing.clone()]));
    let first: Vec<Cells> = each().take(DRAWINGS_TO_LEARN_FROM).collect();
    // The start square is left out, because another player's move can also send a piece there.
    let usual: Vec<(i32, &str)> = (start + 1..=last)
        .filter_map(|square| Some((square, usual_look(&first, square)?)))
        .collect();
    let hides_numbers =
        first.iter().any(|cells| usual.iter().any(|(square, _)| !cells.contains_key(square)));

    let mut retold: Vec<String> = lines.iter().map(|&line| line.into()).collect();
    let mut before = Vec::new();
    for (drawing, cells) in drawings.iter().zip(each()) {
        let is_marked = |(square, look): &&(i32, &str)| {
            cells.get(square).is_none_or(|cell| !hides_numbers && cell != look)
        };
        let marked: Vec<i32> = usual.iter().filter(is_marked).map(|cell| cell.0).collect();
        let new: Vec<i32> = marked.iter().copied().filter(|new| !before.contains(new)).collect();
        retold[drawing.clone()].fill(String::new());
        retold[drawing.start] = format!("{DRAWN} {}", if let [one] = new[..] { one } else { 0 });
        before = marked;
    }
    Some(retold.join("\n"))
}

/// Returns the text of a square's cell when no piece is on it. A piece adds characters to a cell,
/// so this picks the shortest text, and the most common text if there is a tie.
fn usual_look(drawings: &[Cells], square: i32) -> Option<&str> {
    let mut counts = HashMap::<&str, usize>::new();
    for look in drawings.iter().filter_map(|cells| cells.get(&square)) {
        *counts.entry(look).or_default() += 1;
    }
    let letters = |look: &str| look.chars().filter(|c| c.is_alphanumeric()).count();
    let plainest = counts
        .into_iter()
        .min_by_key(|&(look, count)| (letters(look), look.len(), usize::MAX - count, look));
    plainest.map(|(look, _)| look)
}

/// Returns the range of lines of each drawing. A drawing is a series of rows of numbers, with the
/// border lines and piece markers between the rows and just below them.
fn drawings(lines: &[&str], last: usize) -> Vec<Range<usize>> {
    let mut all: Vec<Range<usize>> = Vec::new();
    // For the drawing being read: the line index of its latest row, and how many numbers it has so far.
    let mut open: Option<(usize, usize)> = None;
    for (index, line) in lines.iter().enumerate() {
        let words = words(line);
        open = open.filter(|(row, _)| index - row <= MOST_GAP);
        if is_grid(&words) {
            let count = tokens(line).iter().filter(|token| number(token.1).is_some()).count();
            match (open.filter(|(_, seen)| seen + count / 2 <= last), all.last_mut()) {
                (Some((_, seen)), Some(drawing)) => {
                    (drawing.end, open) = (index + 1, Some((index, seen + count)));
                }
                _ => {
                    all.push(index..index + 1);
                    open = Some((index, count));
                }
            }
        } else if words.iter().any(|word| is_long(word)) && !line.contains(is_wall) {
            open = None;
        } else if let Some(drawing) = all.last_mut()
            && open.is_some()
            && drawing.end == index
            && line.trim_start().starts_with(is_wall)
        {
            drawing.end += 1;
        }
    }
    all
}

/// Splits a drawing into cells. A piece's marker belongs to the nearest square number on the same
/// line, or in the row of numbers above the marker.
fn cells(lines: &[&str]) -> Cells {
    let mut cells = Cells::new();
    let mut row: Vec<(Place, i32)> = Vec::new();
    for line in lines {
        let tokens = tokens(line);
        let is_a_row = is_grid(&words(line));
        if is_a_row {
            row = tokens.iter().filter_map(|&(place, text)| Some((place, number(text)?))).collect();
            cells.extend(row.iter().map(|&(_, square)| (square, String::new())));
        }
        for (place, text) in tokens {
            let distance = |(other, _): &&(Place, i32)| {
                (other.walls != place.walls, other.column.abs_diff(place.column))
            };
            let is_on_a_marker_row = |_: &&(Place, i32)| is_a_row || place.walls > 0;
            if let Some((_, square)) = row.iter().filter(is_on_a_marker_row).min_by_key(distance) {
                cells.entry(*square).or_default().push_str(text);
            }
        }
    }
    cells
}

/// The column where a token starts, and how many cell borders (such as `|`) come before it on its line.
#[derive(Clone, Copy)]
struct Place {
    walls: usize,
    column: usize,
}

fn tokens(line: &str) -> Vec<(Place, &str)> {
    let (mut place, mut tokens) = (Place { walls: 0, column: 0 }, Vec::new());
    let ends_a_token = |c: char| c.is_whitespace() || is_wall(c) || c == ']';
    for span in line.split_inclusive(ends_a_token).take(LONGEST_LINE) {
        let text = span.trim_end_matches(ends_a_token);
        if !text.is_empty() {
            tokens.push((place, text));
        }
        place.walls += usize::from(span.ends_with(|c| is_wall(c) || c == ']'));
        place.column += span.chars().count();
    }
    tokens
}

fn is_wall(c: char) -> bool {
    ['|', '│', '┃', '║'].contains(&c)
}

/// Returns the number at the start of a token, such as 23 for `23`, `(23)` or `23*`. Returns `None`
/// for a piece's marker such as `P1`.
fn number(token: &str) -> Option<i32> {
    let digits = token.trim_start_matches(|c: char| !c.is_alphanumeric());
    digits.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
