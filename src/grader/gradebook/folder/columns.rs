//! The columns of `marks.csv`.

use std::collections::HashMap;

use crate::grader::gradebook::sheet::Sheet;
use crate::support::text::words::{Parsed, folded};

pub(super) const NAME: &str = "name";
pub(super) const ID: &str = "id";
pub(super) const LATE: &str = "late";
pub(super) const MARK: &str = "mark";
pub(super) const STATUS: &str = "status";
pub(super) const FIRST_MISTAKE: &str = "first mistake";
pub(super) const COMMENT: &str = "comment";
pub(super) const AUTOMATIC: &str = "automatic mark";
pub(super) const FLAGS: &str = "flags";
pub(super) const KEY: &str = "key";
pub(super) const REVISION: &str = "revision";

/// The columns that come before the topics, and those that come after them.
pub(super) const FIRST: [&str; 5] = [NAME, ID, LATE, MARK, STATUS];
pub(super) const LAST: [&str; 6] = [FIRST_MISTAKE, COMMENT, AUTOMATIC, FLAGS, KEY, REVISION];
/// The columns that hold a number or one word, and those that hold any text.
pub(super) const SHORT: [&str; 3] = [MARK, LATE, AUTOMATIC];
pub(super) const TEXTS: [&str; 5] = [COMMENT, NAME, STATUS, FIRST_MISTAKE, FLAGS];

/// The summary quotes this many characters of a cell.
pub(super) const LONGEST_QUOTE: usize = 200;

/// The mark of a student who is excused.
pub(super) const EXCUSED: &str = "EX";

pub(super) fn yes_or_no(is_late: bool) -> &'static str {
    if is_late { "yes" } else { "no" }
}

pub(super) fn read(bytes: &[u8]) -> Parsed<Sheet> {
    let is_header = |rows: &[Vec<String>]| {
        let has = |heading: &str| rows[0].iter().any(|cell| folded(cell) == heading);
        has(MARK) && (has(KEY) || has(NAME))
    };
    let advice =
        "put them back, or move the file away to have it written again with your earlier edits";
    Sheet::read(bytes, is_header)?.ok_or_else(|| {
        format!(
            "row 1: the headings `mark` and `key` are missing, or were saved as one cell; {advice}"
        )
    })
}

/// Finds the columns of one table by their headings, whatever their case and spacing.
pub(super) struct Columns {
    /// A name for each column: its heading, with a number added if an earlier column has that heading.
    pub(super) names: Vec<String>,
    places: HashMap<String, usize>,
}

impl Columns {
    pub(super) fn of(sheet: &Sheet) -> Self {
        let (mut names, mut places) = (Vec::new(), HashMap::new());
        for (place, heading) in sheet.headings.iter().map(|it| it.trim()).enumerate() {
            let numbered = (2..).map(|number| format!("{heading} ({number})"));
            let mut choices = [heading.to_owned()].into_iter().chain(numbered);
            let name = choices.find(|it| !places.contains_key(&folded(it))).unwrap_or_default();
            places.insert(folded(&name), place);
            names.push(name);
        }
        Self { names, places }
    }

    pub(super) fn place(&self, name: &str) -> Option<usize> {
        self.places.get(&folded(name)).copied()
    }

    pub(super) fn cell<'a>(&self, row: &'a [String], name: &str) -> Option<&'a str> {
        Some(row[self.place(name)?].trim())
    }

    /// The names of the columns that are neither in every table nor among `topics`.
    pub(super) fn others<'a>(&self, topics: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let ours = FIRST.into_iter().chain(LAST).chain(topics);
        let ours = Vec::from_iter(ours.filter_map(|name| self.place(name)));
        let others = self.names.iter().enumerate().filter(|(place, _)| !ours.contains(place));
        others.map(|(_, name)| name.clone()).collect()
    }
}
