//! Matching each row of `marks.csv` to its student, and rejecting a table that a spreadsheet has
//! mixed up.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::columns::{ID, KEY, NAME};
use super::record::{KEY_DIGITS, KEY_START, Student};
use crate::grader::gradebook::sheet::{Sheet, bare_id};
use crate::support::text::words::Parsed;
use crate::support::text::{composed, quoted};

/// The students' keys, by their names and by their ids.
pub(super) struct Directory<'a> {
    students: &'a BTreeMap<String, Student>,
    by_name: HashMap<String, Vec<&'a String>>,
    by_id: HashMap<&'a str, Vec<&'a String>>,
    by_former_key: HashMap<&'a str, &'a String>,
}

/// The cells of a row that identify its student. A missing column gives an empty string.
struct Identity<'a> {
    key: String,
    name: String,
    id: &'a str,
}

impl<'a> Directory<'a> {
    pub(super) fn new(students: &'a BTreeMap<String, Student>) -> Self {
        let (mut by_name, mut by_id) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (key, student) in students {
            by_name.entry(plain(&student.name)).or_default().push(key);
            student.id.iter().for_each(|id| by_id.entry(bare_id(id)).or_default().push(key));
        }
        let former = students
            .iter()
            .flat_map(|(key, it)| it.former_keys.iter().map(move |old| (old.as_str(), key)));
        Self { students, by_name, by_id, by_former_key: former.collect() }
    }

    /// The key of each row's student. `None` for a row that matches no student, such as a row that
    /// the teacher added.
    pub(super) fn owners(&self, sheet: &Sheet) -> Vec<Option<String>> {
        let rows = identities(sheet);
        let has_key = |row: &Identity| self.students.contains_key(&row.key);
        let mut taken: HashSet<&String> =
            rows.iter().filter(|it| has_key(it)).map(|it| &it.key).collect();
        // If a row's key is missing or out of date, match the row by a former key, then by id, or by
        // name if it has no id. Only a student who has no row yet can match.
        let owner = |row: &Identity| {
            if has_key(row) {
                return Some(row.key.clone());
            } else if let Some(&key) = self.by_former_key.get(row.key.as_str()) {
                return taken.insert(key).then(|| key.clone());
            }
            let mut named = self.by_name.get(&row.name).into_iter().flatten().copied();
            let with_id = self.by_id.get(row.id).filter(|_| !row.id.is_empty());
            let key = match with_id {
                Some(keys) => named
                    .filter(|it| keys.contains(it))
                    .chain(keys.iter().copied())
                    .find(|it| !taken.contains(it)),
                None => named.find(|it| row.id.is_empty() && !taken.contains(it)),
            }?;
            taken.insert(key);
            Some(key.clone())
        };
        rows.iter().map(owner).collect()
    }

    /// The name of a student who has this id.
    pub(super) fn name_with_id(&self, id: &str) -> Option<&'a str> {
        Some(&self.students[self.by_id.get(bare_id(id))?[0]].name)
    }

    /// Refuses a table in which a mark could go to the wrong student, or be lost.
    pub(super) fn check(&self, sheet: &Sheet) -> Parsed<()> {
        let (key_column, mut first_rows) = (sheet.column(KEY), HashMap::new());
        for (index, (cells, row)) in sheet.rows.iter().zip(identities(sheet)).enumerate() {
            let number = sheet.row_number(index);
            let student = self.students.get(&row.key);
            let hides_a_row = |(column, cell): (usize, &String)| {
                let is_suspect =
                    student.is_none() || (Some(column) != key_column && cell.contains('\n'));
                is_suspect && self.has_a_key(cell)
            };
            let fault = match student {
                _ if cells.iter().enumerate().any(hides_a_row) => {
                    "its key is not alone under the heading `key`, so the row was probably saved as one cell, or has a stray quote; open the file with the right separator, and type this row's edits again".into()
                }
                None => continue,
                Some(student) => match (first_rows.insert(row.key.clone(), number), self.other_than_its_key(&row)) {
                    (Some(first), _) => format!("it has the key of row {first}; delete one of the two rows"),
                    (_, Some(other)) => format!(
                        "it has the name or the id of {}, but the key of {}, so a sort probably left out some columns; undo that, and sort all the columns together",
                        quoted(&other.name),
                        quoted(&student.name)
                    ),
                    (None, None) => continue,
                },
            };
            return Err(format!("row {number}: {fault}"));
        }
        Ok(())
    }

    /// Returns another student, if the row's name or id belongs to that student and not to the
    /// student whose key is in the row.
    fn other_than_its_key(&self, row: &Identity) -> Option<&Student> {
        let with_id = self.by_id.get(row.id).filter(|_| !row.id.is_empty());
        let others = [self.by_name.get(&row.name), with_id]
            .into_iter()
            .flatten()
            .find(|keys| !keys.contains(&&row.key))?;
        Some(&self.students[others[0]])
    }

    /// If this was the key of a student whose work is now in another row: the key of that row.
    pub(super) fn successor_of(&self, key: &str) -> Option<&'a String> {
        self.by_former_key.get(key).copied()
    }

    fn has_a_key(&self, cell: &str) -> bool {
        let mut keys = cell
            .match_indices(KEY_START)
            .filter_map(|(at, _)| cell.get(at..at + KEY_START.len() + KEY_DIGITS));
        keys.any(|key| self.students.contains_key(key))
    }
}

fn identities(sheet: &Sheet) -> Vec<Identity<'_>> {
    let columns = [KEY, NAME, ID].map(|heading| sheet.column(heading));
    sheet.rows.iter().map(|row| identity(row, columns)).collect()
}

fn identity(row: &[String], columns: [Option<usize>; 3]) -> Identity<'_> {
    let [key, name, id] = columns.map(|column| column.map_or("", |at| row[at].trim()));
    Identity { key: key.to_lowercase(), name: plain(name), id: bare_id(id) }
}

/// Normalises a cell's text, so that changes made by a spreadsheet are ignored: spacing, the
/// Unicode form of accents, and the apostrophes that stop text from being read as a formula.
pub(super) fn plain(cell: &str) -> String {
    composed(cell).replace(|c: char| c == '\'' || c.is_whitespace(), "")
}
