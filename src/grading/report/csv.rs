//! The marks for a spreadsheet: a row for each submission, and a column for each test.

use std::io;

use super::Report;

pub(crate) fn csv(report: &Report) -> io::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let tests = report.submissions.first().map(|marks| &marks.tests[..]).unwrap_or_default();
    let headings = ["submission", "score", "max_score"]
        .into_iter()
        .chain(tests.iter().map(|mark| &mark.name[..]));
    table.write_record(headings.map(as_text))?;
    for marks in &report.submissions {
        let numbers = [marks.score, marks.max_score]
            .into_iter()
            .chain(marks.tests.iter().map(|mark| mark.score()));
        table.write_record(
            [as_text(&marks.name)].into_iter().chain(numbers.map(|number| number.to_string())),
        )?;
    }
    table.into_inner().map_err(|error| error.into_error())
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{cell}")
}
