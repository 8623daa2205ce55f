//! Moodle's grading worksheet. Its importer finds the columns by their headings, in the teacher's
//! language. It skips a row whose date is before the last change to that grade on the site.

use std::collections::BTreeSet;

use super::roster::{Roster, RosterEntry, Who};
use super::teams::may_be_a_team;
use crate::grader::class::Site;
use crate::grader::gradebook::csv::guarded;
use crate::grader::gradebook::sheet::{self, Sheet};
use crate::support::text::words::{Parsed, folded};

pub(super) const TEAMS: &str = "this may be teamwork, where Moodle gives only the team's id; add --roster with the grading worksheet";
pub(super) const ASSUMED: &str = "A Moodle download does not say whether it is teamwork. If it is, do not upload moodle.csv, which would give a team's mark to the wrong person: add --roster. Add it too if Moodle is not in English.";

/// The line that ends the grader's feedback in a Moodle comment. Any text after this line was
/// written on the site.
const END_OF_FEEDBACK: &str = "- - - - -";

/// A backslash in HTML.
const BACKSLASH: &str = "&#92;";

/// The number of statuses that Moodle has: submitted, draft, reopened and not submitted.
const MOST_STATUSES: usize = 4;

/// The index of each column in a grading worksheet.
struct Columns {
    identifier: usize,
    /// `None` with blind (anonymous) marking, where the worksheet has no column of names.
    name: Option<usize>,
    /// The columns that may hold a team's name.
    teams: Vec<usize>,
    grade: usize,
    most: usize,
    date: usize,
    comments: Option<usize>,
}

/// Whether `rows[0]` holds a worksheet's headings. English headings may be in any order. Headings
/// in another language are recognised by the next row, which begins with a word and a number, such
/// as `Participant 71`.
fn is_header(rows: &[Vec<String>]) -> bool {
    let mut filled = rows[1..].iter().filter(|row| !row[0].trim().is_empty());
    let is_translated = rows[0].len() > 3
        && !rows[0][1].is_empty()
        && id_of(&rows[0][0]).is_none()
        && filled.next().is_some_and(|row| id_of(&row[0]).is_some());
    is_translated || (rows[0].len() > 3 && rows[0].iter().any(|cell| folded(cell) == "identifier"))
}

fn id_of(identifier: &str) -> Option<&str> {
    let identifier = identifier.trim();
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&identifier[word.len()..]).filter(|id| !id.is_empty() && !word.is_empty())
}

fn english_columns(sheet: &Sheet) -> Option<Columns> {
    Some(Columns {
        identifier: sheet.column("Identifier")?,
        name: sheet.column("Full name"),
        teams: Vec::from_iter(sheet.column("Group")),
        grade: sheet.column("Grade")?,
        most: sheet.column("Maximum grade")?,
        date: sheet.column("Last modified (grade)")?,
        comments: sheet.column("Feedback comments"),
    })
}

/// Finds the columns of a worksheet that is not in English, by their order and their contents. The
/// grade comes just before the maximum grade, and the comments just after the last column of dates.
fn translated_columns(sheet: &Sheet) -> Option<Columns> {
    let rows = Vec::from_iter(sheet.rows.iter().filter(|row| id_of(&row[0]).is_some()));
    let all =
        |at: usize, holds: &dyn Fn(&str) -> bool| rows.iter().all(|row| holds(row[at].trim()));
    let first_row = rows.first()?;
    let date = (2..sheet.headings.len()).rev().find(|&at| all(at, &is_date))?;
    let most = (2..date).rev().find(|&at| {
        all(at, &|cell| {
            sheet::number(cell).is_some_and(|it| Some(it) == sheet::number(&first_row[at]))
        })
    })?;
    let grade =
        Some(most - 1).filter(|&at| all(at, &|it| it.is_empty() || sheet::number(it).is_some()))?;
    // The second column holds names, or statuses if the marking is blind. To tell which, count the
    // different values: statuses repeat, but names rarely do.
    let different = BTreeSet::from_iter(rows.iter().map(|row| row[1].split(" - ").next())).len();
    Some(Columns {
        identifier: 0,
        name: (grade > 2
            && (different == rows.len()
                || different > MOST_STATUSES
                || all(2, &|it| it.contains('@'))))
        .then_some(1),
        teams: (2..grade).collect(),
        grade,
        most,
        date,
        comments: Some(date + 1)
            .filter(|&at| sheet.headings.get(at).is_some_and(|it| !it.is_empty())),
    })
}

/// Whether a cell looks like a Moodle date. Moodle writes `-` if there is no date. A real date has
/// numbers for at least the day, the year, the hour and the minute.
fn is_date(cell: &str) -> bool {
    let numbers =
        Vec::from_iter(cell.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()));
    cell.trim_start_matches('\'') == "-"
        || ((4..=6).contains(&numbers.len())
            && cell.len() < 80
            && numbers.iter().any(|it| it.len() == 4))
}

pub(super) fn roster(sheet: &Sheet) -> Parsed<Roster> {
    let Some(columns) = english_columns(sheet).or_else(|| translated_columns(sheet)) else {
        return Err("it lacks the grade, the maximum grade or the date of the last grade, or they were moved; download the grading worksheet again, from an assignment that is graded in points".into());
    };
    let Columns { identifier, name, teams, grade, most, date, comments } = columns;
    let identity = Vec::from_iter([identifier].into_iter().chain(name));
    let english = |heading| {
        sheet
            .column(heading)
            .filter(|_| sheet.column("Identifier").is_some() && sheet.column("Grade").is_some())
    };
    let (status, can_change) = (english("Status"), english("Grade can be changed"));
    let person = |row: &Vec<String>| {
        let cell = |at: Option<usize>| at.map_or("", |at| row[at].trim());
        Some(RosterEntry {
            name: cell(name.or(Some(identifier))).into(),
            id: id_of(&row[identifier])?.into(),
            identity: identity.iter().map(|&at| row[at].clone()).collect(),
            teams: teams.iter().map(|&at| row[at].clone()).collect(),
            grade: cell(Some(grade)).into(),
            comment: cell(comments).into(),
            // A status looks like `Submitted for grading - 3 days 2 hours late - Graded`.
            is_late: cell(status).split(" - ").any(|part| part.ends_with(" late")),
            has_no_work: cell(status).starts_with("No submission"),
            is_draft: cell(status).starts_with("Draft"),
            is_locked: cell(can_change) == "No",
        })
    };
    let headings = identity.iter().copied().chain([grade, date]).chain(comments);
    Ok(Roster {
        site: Site::Moodle,
        headings: headings.map(|at| sheet.headings[at].clone()).collect(),
        people: sheet.rows.iter().filter_map(person).collect(),
        most: sheet.rows.iter().find_map(|row| sheet::number(&row[most])),
        tells_who_is_late: status.is_some(),
    })
}

/// Makes an entry, from only a name and an id, for somebody who is not on the roster.
pub(super) fn person(roster: &Roster, name: &str, id: &str) -> RosterEntry {
    let first = roster.people.first().map_or(&[][..], |it| &it.identity);
    let word = first
        .first()
        .map_or("Participant ", |it| it.trim_end().trim_end_matches(|c: char| c.is_ascii_digit()));
    let identity =
        [format!("{word}{id}"), name.into()].into_iter().take(first.len().max(1)).collect();
    RosterEntry { name: name.into(), id: id.into(), identity, ..RosterEntry::default() }
}

/// Builds a roster from the names and ids in a download. A download does not say whether the work was
/// done in teams. So if any name looks like a team's name, the roster is left empty, to be safe.
pub(super) fn from_download(class: &[Who]) -> Roster {
    let person = |&(name, id): &Who| {
        Some(RosterEntry {
            name: name.into(),
            id: id?.into(),
            identity: vec![format!("Participant {}", id?)],
            ..RosterEntry::default()
        })
    };
    let people = if class.iter().any(may_be_a_team) {
        Vec::new()
    } else {
        class.iter().filter_map(person).collect()
    };
    let headings = ["Identifier", "Grade", "Last modified (grade)", "Feedback comments"]
        .map(String::from)
        .into();
    Roster { site: Site::Moodle, headings, people, most: None, tells_who_is_late: false }
}

/// The comment to upload. Moodle replaces the whole old comment, so the teacher's own text from
/// `on_site` is kept at the start. Moodle shows the comment as HTML, so the invisible tag `<wbr>`
/// is used to stop a spreadsheet from reading the text as a formula.
pub(super) fn comment(on_site: &str, feedback: &str) -> String {
    let lines = Vec::from_iter(feedback.trim_end().lines().map(as_html));
    let ours = match lines.is_empty() {
        true => String::new(),
        false => format!("<pre>{}<br>{END_OF_FEEDBACK}</pre>", lines.join("<br>")),
    };
    let theirs = without_our_feedback(&on_site.replace(BACKSLASH, "\\"), feedback);
    guarded(&(theirs + &ours).replace('\\', BACKSLASH), "<wbr>")
}

/// Moodle reads CSV with PHP's `fgetcsv`, where a backslash hides the quote after it. One such quote
/// makes Moodle refuse the whole file, so no cell may have a backslash. A [`comment`] has none
/// already, and Moodle does not use the name in a row.
pub(super) fn remove_backslashes(sheet: &mut Sheet) {
    for cell in sheet.rows.iter_mut().flatten().chain(&mut sheet.headings) {
        *cell = cell.replace('\\', "/");
    }
}

/// Parses a worksheet. PHP does not double a quote that follows a backslash, so if the file is not
/// valid CSV, it is tried again with those quotes doubled.
pub(super) fn read(bytes: &[u8]) -> Parsed<Option<Sheet>> {
    Sheet::read(bytes, is_header).or_else(|error| {
        let mut mended = Vec::new();
        for (at, &byte) in bytes.iter().enumerate() {
            let ends_the_row = matches!(bytes.get(at + 1), None | Some(b'\r' | b'\n'));
            mended.push(byte);
            mended.extend((bytes[..=at].ends_with(b"\\\"") && !ends_the_row).then_some(byte));
        }
        Sheet::read(&mended, is_header).map_err(|_| error)
    })
}

fn as_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Removes the grader's earlier feedback from the comment `on_site`. The earlier feedback began with
/// the title and the student's name, as the new `feedback` does. Its HTML tags may have been removed.
fn without_our_feedback(on_site: &str, feedback: &str) -> String {
    let mut lines = feedback.lines();
    let (Some(title), Some(name)) = (lines.next(), lines.next()) else { return on_site.into() };
    let by_its_heading = on_site
        .match_indices(title)
        .map(|(at, _)| at)
        .find(|&at| on_site[at + title.len()..].trim_start().starts_with(name));
    let by_its_tag = on_site.match_indices("<pre>").map(|(at, _)| at).find(|&at| {
        on_site[at..]
            .split("</pre>")
            .next()
            .unwrap_or_default()
            .contains(&format!(">{}<br", as_html(name)))
    });
    let Some(start) = by_its_tag.or(by_its_heading) else { return on_site.into() };
    let ends = ["</pre>", END_OF_FEEDBACK].iter().find_map(|end| on_site[start..].split_once(end));
    format!("{} {}", on_site[..start].trim(), ends.map_or("", |(_, after)| after.trim()))
        .trim()
        .into()
}

#[test]
fn a_comment_from_the_site_is_kept_once_and_our_old_feedback_is_not() {
    let (old, new) = ("HW\nAmy\n\nScore: 1/2\n", "HW\nAmy\n\nScore: 2/2\n");
    let with_code = "Try <pre>x = 1</pre>";
    assert_eq!(comment(&comment(with_code, old), new), comment(with_code, new));
    let uploaded = comment("See me.", old);
    let as_text = uploaded.replace("<br>", "\n").replace("<pre>", "\n").replace("</pre>", "");
    for on_site in [uploaded, as_text] {
        assert_eq!(comment(&format!("{on_site} Thanks."), new), comment("See me. Thanks.", new));
    }
}
