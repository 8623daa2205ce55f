//! A board as a bare list of pairs, one a line, as a web page or a spreadsheet gives it.
//!
//! A pair that goes down is a snake, and one that goes up is a ladder.

use super::setup::Links;
use super::{Given, Origin, Result, Setup, values};
use crate::support::text::quoted;

/// Headings for the square on which a snake or a ladder ends.
const END_HEADINGS: [&str; 5] = ["to", "end", "tail", "destination", "target"];

/// Whether the first row of numbers has more than one, and no YAML comes before it.
pub(super) fn is_list(text: &str) -> bool {
    let is_yaml = |row: &str| row.contains([':', '{', '[']);
    let first = rows(text).find(|row| is_numbers(&row.value) || is_yaml(&row.value));
    first.is_some_and(|Given { value: row, .. }| {
        is_numbers(&row) && (row.contains([',', ';', ' ', '\t']) || values::pairs(&row).is_ok())
    })
}

/// Reads the list. The rows before the first pair are its title and its header.
pub(super) fn read(text: &str) -> Result<Setup> {
    let (mut setup, mut rows) = (Setup::default(), rows(text).peekable());
    let mut ends_come_first = false;
    while let Some(Given { value: heading, .. }) = rows.next_if(|row| is_heading(&row.value)) {
        let first = values::parts(&heading).next().unwrap_or_default().to_lowercase();
        ends_come_first = END_HEADINGS.contains(&first.split('_').next().unwrap_or_default());
    }

    let (mut snakes, mut ladders) = (Vec::new(), Vec::new());
    for Given { value: row, origin } in rows {
        let Ok(&[(left, right)]) = values::pairs(&row).as_deref() else {
            return Err(origin.error(format!(
                "{} is not a pair of squares; give one start and one end on each line, as in 16 6",
                quoted(&row)
            )));
        };
        let (start, end) = if ends_come_first { (right, left) } else { (left, right) };
        if start > end { &mut snakes } else { &mut ladders }.push(origin.attach((start, end)));
    }
    setup.snakes = Some(Origin::default().attach(Links::Listed(snakes)));
    setup.ladders = Some(Origin::default().attach(Links::Listed(ladders)));
    Ok(setup)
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
    !is_numbers(row) && values::parts(row).last().is_none_or(|last| values::square(last).is_err())
}

/// Whether a row starts with a number.
fn is_numbers(row: &str) -> bool {
    row.trim_start_matches([',', ';', ' ', '\t', '(']).starts_with(|c: char| c.is_ascii_digit())
}
