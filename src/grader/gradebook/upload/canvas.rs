//! Canvas's gradebook. Its importer wants the columns from `Student` to `Section` in their order,
//! finds a student by `ID`, and finds an assignment by the number in its heading, or else its title.

use super::roster::{Roster, RosterEntry, Who};
use crate::grader::class::Site;
use crate::grader::gradebook::csv::as_text;
use crate::grader::gradebook::sheet::{self, Sheet};
use crate::support::text::words::{Parsed, folded};
use crate::support::text::{listing, quoted};

pub(super) const ANONYMOUS: &str =
    "Canvas cannot match anonymous work by its id, so type those marks in SpeedGrader";

pub(super) const GROUPS: &str = "This looks like group work. Canvas downloads one member of each group, so the others have no row here. It gives each uploaded mark to the whole group, unless the assignment grades its members one by one.";
pub(super) const LATE_POLICY: &str = "The late penalty is already in these marks. If the course has a late policy in Canvas, it takes its own penalty as well: use only one of the two.";

pub(crate) fn is_anonymous((name, _): &Who) -> bool {
    name.starts_with("anon_")
}

/// The headings of the columns that identify a student, in lower case and without spaces. The
/// columns before `id` hold the name.
const IDENTITY: [&str; 9] = [
    "student",
    "lastname",
    "firstname",
    "id",
    "sisuserid",
    "sisloginid",
    "integrationid",
    "rootaccount",
    "section",
];

pub(super) fn is_header(rows: &[Vec<String>]) -> bool {
    let has = |heading: &str| rows[0].iter().any(|cell| folded(cell) == heading);
    has("id") && has("section") && (has("student") || has("lastname"))
}

pub(super) fn roster(sheet: &Sheet, title: &str) -> Parsed<Roster> {
    let column = |heading: &&str| sheet.headings.iter().position(|it| folded(it) == *heading);
    let identity: Vec<usize> = IDENTITY.iter().filter_map(column).collect();
    let id = IDENTITY[..3].iter().filter_map(column).count();
    let cells = |row: &[String], columns: &[usize]| {
        Vec::from_iter(columns.iter().map(|&at| row[at].trim().to_owned()))
    };
    // An assignment's heading looks like `Homework 3 (4711)`.
    let title_of = |at: usize| sheet.headings[at].rsplit_once(" (").map(|(title, _)| title.trim());
    let others = || (0..sheet.headings.len()).filter(|at| !identity.contains(at));
    let is_ours = |&at: &usize| {
        [title_of(at).unwrap_or_default(), &sheet.headings[at]].map(folded).contains(&folded(title))
    };
    let [ours] = others().filter(is_ours).collect::<Vec<_>>()[..] else {
        let others = listing(others().filter_map(title_of).take(8).map(quoted), "or");
        return Err(format!(
            "it has no single column for {}; set `title` in assignment.yaml to one of its assignments, such as {others}",
            quoted(title)
        ));
    };
    let person = |row: &Vec<String>| RosterEntry {
        name: cells(row, &identity[..id]).join(", "),
        id: row[identity[id]].trim().into(),
        identity: cells(row, &identity),
        grade: row[ours].trim().into(),
        ..RosterEntry::default()
    };
    // Skip the rows that are not real students. Canvas adds rows about the assignments, and a row
    // for the teacher's test student.
    let is_real = |it: &RosterEntry| {
        !it.id.is_empty() && !["Student, Test", "Test Student"].contains(&&*it.name)
    };
    let points = sheet.rows.iter().find(|row| row[identity[0]].contains("Points Possible"));
    Ok(Roster {
        site: Site::Canvas,
        headings: cells(&sheet.headings, &[&identity[..], &[ours]].concat()),
        people: sheet.rows.iter().map(person).filter(is_real).collect(),
        most: points.and_then(|row| sheet::number(&row[ours])),
        tells_who_is_late: false,
    })
}

/// Builds a roster from the names and ids in a download.
pub(super) fn from_download(class: &[Who], title: &str) -> Roster {
    let person = |&(name, id): &Who| {
        let identity = vec![name.into(), id?.into(), String::new()];
        Some(RosterEntry { name: name.into(), id: id?.into(), identity, ..RosterEntry::default() })
    };
    let people = class.iter().filter(|who| !is_anonymous(who)).filter_map(person).collect();
    Roster {
        site: Site::Canvas,
        headings: ["Student", "ID", "Section", title].map(as_text).into(),
        people,
        most: None,
        tells_who_is_late: false,
    }
}

/// Makes an entry, from only a name and an id, for somebody who is not on the roster.
pub(super) fn person(roster: &Roster, name: &str, id: &str) -> RosterEntry {
    let cell = |(at, heading): (usize, &String)| match folded(heading) == "id" {
        true => id.to_owned(),
        false if at == 0 => name.to_owned(),
        false => String::new(),
    };
    let identity =
        roster.headings[..roster.headings.len() - 1].iter().enumerate().map(cell).collect();
    RosterEntry { name: name.into(), id: id.into(), identity, ..RosterEntry::default() }
}
