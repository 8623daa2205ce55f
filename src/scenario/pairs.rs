//! A board as a bare list of pairs, one a line, as a web page or a spreadsheet gives it.
//!
//! A pair that goes down is a snake, and one that goes up is a ladder.

use super::setup::Links;
use super::{Given, Origin, Result, Setup, values};
use crate::game::Square;
use crate::support::text::quoted;

/// Headings for the square on which a snake or a ladder ends.
const END_HEADINGS: [&str; 5] = ["to", "end", "tail", "destination", "target"];

/// Whether the first row of numbers has more than one, and no YAML comes before it.
pub(super) fn is_list(text: &str) -> bool {
    let is_yaml = |row: &str| row.contains([':', '{', '[']);
    let first = rows(text).find(|row| is_yaml(&row.value) || !is_title(&row.value));
    first.is_some_and(|Given { value: row, .. }| match is_numbers(&row) {
        true => row.contains([',', ';', ' ', '\t']) || values::pairs(&row).is_ok(),
        false => !is_yaml(&row),
    })
}

/// Reads the list. The rows before the first pair are its title and its header.
pub(super) fn read(text: &str) -> Result<Setup> {
    let (mut setup, mut rows) = (Setup::default(), rows(text).peekable());
    let mut header = String::new();
    while let Some(heading) = rows.next_if(|row| is_heading(&row.value)) {
        header = heading.value.to_lowercase();
    }
    let is_of_ends = |column: usize| {
        let first_word = cells(&header).get(column).and_then(|cell| cell.split([' ', '_']).next());
        first_word.is_some_and(|word| END_HEADINGS.contains(&word))
    };

    let (mut snakes, mut ladders) = (Vec::new(), Vec::new());
    for Given { value: row, origin } in rows {
        let alone = values::pairs(&row).ok().filter(|pairs| pairs.len() == 1).map(|it| (0, it[0]));
        let Some((column, (left, right))) = alone.or_else(|| pair_among_notes(&row)) else {
            return Err(origin.error(format!(
                "{} is not a pair of squares; give one start and one end on each line, as in 16 6",
                quoted(&row)
            )));
        };
        let (start, end) = if is_of_ends(column) { (right, left) } else { (left, right) };
        if start > end { &mut snakes } else { &mut ladders }.push(origin.attach((start, end)));
    }
    setup.snakes = Some(Origin::default().attach(Links::Listed(snakes)));
    setup.ladders = Some(Origin::default().attach(Links::Listed(ladders)));
    Ok(setup)
}

/// A pair with notes in the cells beside it, and the column in which the pair begins.
fn pair_among_notes(row: &str) -> Option<(usize, (Square, Square))> {
    // One letter is more likely a typing error, as in `l6`, than a note.
    let is_note = |cell: &&str| cell.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let cells = cells(row);
    let column = cells.iter().position(|cell| !cell.is_empty() && !is_note(cell))?;
    let [left, right, after @ ..] = &cells[column..] else { return None };
    let pair = (values::square(left).ok()?, values::square(right).ok()?);
    // A note may hold commas and numbers, but a third number cannot be told from a square.
    let is_one_pair = after.iter().find(|cell| !cell.is_empty()).is_none_or(is_note);
    is_one_pair.then_some((column, pair))
}

fn cells(row: &str) -> Vec<&str> {
    const SEPARATORS: [char; 3] = [',', ';', '\t'];
    match row.contains(SEPARATORS) {
        true => row.split(SEPARATORS).map(str::trim).collect(),
        false => row.split_whitespace().collect(),
    }
}

/// The lines that hold something, without their comments and a spreadsheet's quotes.
fn rows(text: &str) -> impl Iterator<Item = Given<String>> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let uncommented =
            if starts_with_error_value(line) { line } else { line.split('#').next()? };
        let row = uncommented.replace(['"', '\''], "").replace(['，', '|'], ",");
        let is_filled = values::parts(&row).next().is_some();
        is_filled.then(|| Origin::line(number).attach(row.trim().to_owned()))
    })
}

/// Whether a row begins with what a spreadsheet shows for a formula that failed, such as `#N/A`,
/// `#REF!` or the German `#NV`. That is a missing square, and not a comment.
fn starts_with_error_value(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '"']);
    let Some(value) = line.strip_prefix('#').and_then(|rest| values::parts(rest).next()) else {
        return false;
    };
    let is_cell = line[1..].strip_prefix(value).is_some_and(|rest| {
        rest.starts_with([',', ';', '\t']) || (value.contains(['/', '!', '?']) && !rest.is_empty())
    });
    is_cell && value.contains(char::is_uppercase) && !value.contains(char::is_lowercase)
}

/// A row that ends in a number may be a pair with a typing error, such as `l6 6`, so it is never skipped.
fn is_heading(row: &str) -> bool {
    is_title(row) && values::parts(row).last().is_none_or(|last| values::square(last).is_err())
}

/// Whether a row neither starts with a number, nor has a pair in a spreadsheet's cells.
fn is_title(row: &str) -> bool {
    let has_pair = row.contains([',', ';', '\t']) && pair_among_notes(row).is_some();
    !is_numbers(row) && !has_pair
}

/// Whether a row starts with a number.
fn is_numbers(row: &str) -> bool {
    row.trim_start_matches([',', ';', ' ', '\t', '(']).starts_with(|c: char| c.is_ascii_digit())
}
