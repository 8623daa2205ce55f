//! A table as spreadsheets save it: with commas, semicolons or tabs, and perhaps a title above it.

use serde::{Deserialize, Serialize};

use crate::support::text::encoding;
use crate::support::text::words::Parsed;

/// A table's cells. Every row is as long as the headings.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Sheet {
    pub(super) separator: u8,
    pub(super) above: Vec<Vec<String>>,
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Sheet {
    /// `None` if no row is followed by such a table. `is_header` sees a row and those under it.
    pub(super) fn read(
        bytes: &[u8],
        is_header: impl Fn(&[Vec<String>]) -> bool,
    ) -> Parsed<Option<Self>> {
        /// A title takes no more rows than this.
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
            let mut above: Vec<Vec<String>> = rows.drain(..at).collect();
            // Excel is told the separator in such a line.
            above.retain(|row| !row[0].starts_with("sep="));
            let width = rows.iter().map(Vec::len).max().unwrap_or_default();
            rows.iter_mut().for_each(|row| row.resize(width, String::new()));
            return Ok(Some(Self { separator, above, headings: rows.remove(0), rows }));
        }
        Ok(None)
    }

    /// The number that a spreadsheet shows beside one of the rows.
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

/// A number with a decimal point or a decimal comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.trim()
        .trim_start_matches('\'')
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite())
}

/// Whether two ids are one. A spreadsheet saves `00123` as `123`.
pub(super) fn is_same_id(a: &str, b: &str) -> bool {
    let bare =
        |id: &'_ str| id.trim().trim_start_matches(['\'', '0']).trim_end_matches(".0").to_owned();
    bare(a) == bare(b)
}
