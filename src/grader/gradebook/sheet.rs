//! A table as spreadsheets save it: with commas, semicolons or tabs, and perhaps a title above it.

use serde::{Deserialize, Serialize};

use crate::support::text::words::{Parsed, folded};
use crate::support::text::{encoding, quoted};

/// A table's cells. Every row has one cell for each heading.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Sheet {
    pub(super) separator: u8,
    pub(super) above: Vec<Vec<String>>,
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Sheet {
    /// Parses a table. `is_header` is given a row and all the rows below it, and says whether that
    /// row holds the headings. Returns `None` if no row of headings is found.
    pub(super) fn read(
        bytes: &[u8],
        is_header: impl Fn(&[Vec<String>]) -> bool,
    ) -> Parsed<Option<Self>> {
        /// Only this many rows are searched for the headings, since a title above them is never so
        /// long.
        const MOST_ABOVE: usize = 20;
        let text = encoding::decode(bytes).map_err(|line| {
            format!("row {line}: this is not UTF-8 text; save it again as \"CSV UTF-8\"")
        })?;
        for separator in [b',', b';', b'\t'] {
            let mut reader = csv::ReaderBuilder::new();
            let reader = reader
                .has_headers(false)
                .flexible(true)
                .delimiter(separator)
                .from_reader(text.as_bytes());
            let mut rows: Vec<Vec<String>> = reader
                .into_deserialize()
                .collect::<Result<_, _>>()
                .map_err(|error| error.to_string())?;
            let Some(at) = (0..rows.len().min(MOST_ABOVE)).find(|&at| is_header(&rows[at..]))
            else {
                continue;
            };
            check_size(rows.len(), rows[at].len())?;
            if let Some(row) = row_with_open_quote(&text, separator.into()) {
                return Err(format!(
                    "row {row}: a cell begins with a quote and does not end with one; add the quote, or remove it"
                ));
            }
            let is_too_long =
                |row: &Vec<String>| row.iter().skip(rows[at].len()).any(|it| !it.trim().is_empty());
            if let Some(index) = (at..rows.len()).find(|&index| is_too_long(&rows[index])) {
                return Err(format!(
                    "row {}: it has more cells than the headings; put quotes around any cell that holds {}, or add the missing heading",
                    index + 1,
                    quoted(&char::from(separator).to_string())
                ));
            }
            let mut above: Vec<Vec<String>> = rows.drain(..at).collect();
            // A line such as `sep=;` only tells Excel which separator is used, so remove it.
            above.retain(|row| !row[0].starts_with("sep="));
            let width = rows[0].len();
            rows.iter_mut().for_each(|row| row.resize(width, String::new()));
            return Ok(Some(Self { separator, above, headings: rows.remove(0), rows }));
        }
        Ok(None)
    }

    /// The index of the column with this heading. Upper and lower case are treated as the same.
    pub(super) fn column(&self, heading: &str) -> Option<usize> {
        let heading = folded(heading);
        self.headings.iter().position(|other| folded(other) == heading)
    }

    /// The row number that a spreadsheet shows for `self.rows[index]`.
    pub(super) fn row_number(&self, index: usize) -> usize {
        self.above.len() + index + 2
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .delimiter(self.separator)
            .from_writer(Vec::new());
        for row in self.above.iter().chain([&self.headings]).chain(&self.rows) {
            writer.write_record(row).expect("memory takes any row");
        }
        writer.into_inner().expect("memory takes any row")
    }
}

/// Refuses a table that would take too much memory once every row is as wide as the headings. The
/// limits leave room for a Canvas export of 5,000 students and several hundred assignments.
fn check_size(rows: usize, columns: usize) -> Parsed<()> {
    const MOST_COLUMNS: usize = 1000;
    const MOST_CELLS: usize = 4_000_000;
    if columns > MOST_COLUMNS {
        Err(format!(
            "it has {columns} columns, and the limit is {MOST_COLUMNS}; delete the columns that you do not need, even empty ones"
        ))
    } else if rows.saturating_mul(columns) > MOST_CELLS {
        Err(format!(
            "it has {rows} rows of {columns} columns, and the limit is {MOST_CELLS} cells; delete the rows and columns that you do not need"
        ))
    } else {
        Ok(())
    }
}

/// The first row in which a quoted cell is not closed. The `csv` crate accepts such a cell, and reads
/// the rows after it as part of its text.
fn row_with_open_quote(text: &str, separator: char) -> Option<usize> {
    let (mut rest, mut row) = (text, 1);
    while !rest.is_empty() {
        if let Some(inside) = rest.strip_prefix('"') {
            rest = inside;
            // Inside a quoted cell, two quote characters in a row stand for one quote character.
            loop {
                let Some((_, after)) = rest.split_once('"') else { return Some(row) };
                rest = after.strip_prefix('"').unwrap_or(after);
                if !after.starts_with('"') {
                    break;
                }
            }
            if rest.trim_start_matches(' ').starts_with(|c| c != separator && c != '\n') {
                return Some(row);
            }
        }
        let end = rest.find([separator, '\n'])?;
        row += usize::from(rest[end..].starts_with('\n'));
        rest = &rest[end + 1..];
    }
    None
}

/// Parses a number that is written with a decimal point or a decimal comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.trim()
        .trim_start_matches('\'')
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite())
}

/// Normalises an id so that two ids can be compared. For example, leading zeros are removed,
/// because a spreadsheet saves `00123` as `123`.
pub(super) fn bare_id(id: &str) -> &str {
    id.trim().trim_start_matches(['\'', '0']).trim_end_matches(".0")
}

#[test]
fn a_table_with_too_many_columns_or_cells_is_refused() {
    let error = |columns: usize, rows: usize| {
        let text = format!("a{}\n{}", ",".repeat(columns - 1), "b\n".repeat(rows));
        Sheet::read(text.as_bytes(), |_| true).err()
    };
    assert_eq!(error(600, 30), None);
    assert!(error(20_000, 20_000).unwrap().contains("it has 20000 columns"));
    assert!(error(900, 20_000).unwrap().contains("20001 rows of 900 columns"));
}
