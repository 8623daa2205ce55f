//! `--csv`: a row for each submission, a column for each topic or test, and a last column for notes.

use std::io;

use super::result::Audience;
use super::row::Row;

pub(crate) fn csv(rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let names = rows.first().map(parts).unwrap_or_default().into_iter().map(|(name, _)| name);
    table.write_record(
        ["submission", "score", "max_score"].into_iter().chain(names).chain(["note"]).map(as_text),
    )?;
    for row @ Row { marks, automatic, .. } in rows {
        let numbers = [automatic.score, automatic.max_score]
            .into_iter()
            .chain(parts(row).into_iter().map(|(_, score)| score));
        let numbers = numbers.map(|number| number.to_string());
        table.write_record(
            [as_text(&marks.name)]
                .into_iter()
                .chain(numbers)
                .chain([as_text(&marks.caution(Audience::Teacher))]),
        )?;
    }
    table.into_inner().map_err(|error| error.into_error())
}

/// The name and score of each topic. If there are no topics, the name and score of each test.
fn parts(Row { marks, automatic, .. }: &Row) -> Vec<(&str, f64)> {
    match automatic.topics.is_empty() {
        true => marks
            .tests
            .iter()
            .map(|mark| (&mark.name[..], mark.worth_and_score(automatic.point).1))
            .collect(),
        false => automatic.topics.iter().map(|topic| (&topic.name[..], topic.score)).collect(),
    }
}

/// Puts an apostrophe before text that starts like a formula, so that a spreadsheet does not run
/// it. The text after each semicolon, tab or line break is checked too, because a spreadsheet may
/// start a new cell there.
pub(super) fn as_text(cell: &str) -> String {
    guarded(cell, "'")
}

/// Like [`as_text`], but inserts `guard` instead of an apostrophe.
pub(super) fn guarded(cell: &str, guard: &str) -> String {
    const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guarded = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(FORMULA_SIGNS) { format!("{guard}{part}") } else { part.to_owned() }
    };
    cell.split_inclusive([';', '\t', '\n']).map(guarded).collect()
}

#[test]
fn no_part_of_a_cell_starts_like_a_formula() {
    for (cell, safe) in [
        ("a;=1+1; @x;b-c", "a;'=1+1;' @x;b-c"),
        ("＝1", "'＝1"),
        ("a;\"=1", "a;'\"=1"),
        ("Anne-Marie", "Anne-Marie"),
    ] {
        assert_eq!(as_text(cell), safe);
    }
}
