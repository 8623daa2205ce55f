//! Reading a piece's square from a drawing of the board.
//!
//! A cell that looks different from usual has a piece on it. So where one cell is newly marked
//! after a move, that is where the move ended.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::words::{LONGEST_LINE, is_grid, is_long, words};
use crate::game::Game;
use crate::grader::reading::{limits::Limits, share::Share};

/// The word that stands for a drawing. The newly marked square follows it, or else a 0.
pub(super) const DRAWN: &str = "drawnon";
/// How each cell usually looks is learnt from this many drawings.
const DRAWINGS_TO_LEARN_FROM: usize = 300;
/// A drawing has at most this many lines from one row of numbers to the next.
const MOST_GAP: usize = 6;
/// With fewer drawings, a cell's usual look cannot be told from a marked one.
const FEWEST_DRAWINGS: usize = 3;

/// For each square whose number is shown, what is written with it.
type Cells = BTreeMap<i32, String>;

/// `text` with each drawing replaced by [`DRAWN`] and a square, if it has drawings. Lines keep
/// their numbers.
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
    // The start square is left out, as pieces are also put there by others' moves.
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

/// A piece adds to a cell, so its usual look is the shortest, and then the commonest.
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

/// Each run of rows of numbers, with the rules and markers between them and just under them.
fn drawings(lines: &[&str], last: usize) -> Vec<Range<usize>> {
    let mut all: Vec<Range<usize>> = Vec::new();
    // The latest row of the open drawing, and how many numbers it has so far.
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

/// A marker goes with the nearest number in its own row, or in the row above it.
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

/// Where a token starts in its line, and how many walls are before it.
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

/// The 23 in `23`, `(23)` or `23*`. The digit in `P1` is a part of a marker.
fn number(token: &str) -> Option<i32> {
    let digits = token.trim_start_matches(|c: char| !c.is_alphanumeric());
    digits.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
