//! Moodle's grading worksheet. Its importer finds the columns by their headings, in the teacher's
//! language. It skips a row whose date is before the last change to that grade on the site.

use super::roster::{Person, Roster, Who};
use crate::grader::class::Site;
use crate::grader::gradebook::csv::guarded;
use crate::grader::gradebook::sheet::{self, Sheet};
use crate::support::text::words::Parsed;

pub(super) const TEAMS: &str = "this looks like teamwork, where Moodle gives only the team's id; add --roster with the grading worksheet";
pub(super) const ASSUMED: &str = "moodle.csv is for work done alone, and for Moodle in English. For teams or another language, add --roster.";

/// Every row under it begins with a word and a number, such as `Participant 71`.
pub(super) fn is_header(rows: &[Vec<String>]) -> bool {
    let mut filled = rows[1..].iter().filter(|row| !row[0].trim().is_empty()).peekable();
    rows[0].len() > 3
        && !rows[0][1].is_empty()
        && id_of(&rows[0][0]).is_none()
        && filled.peek().is_some_and(|row| id_of(&row[0]).is_some())
}

fn id_of(identifier: &str) -> Option<&str> {
    let identifier = identifier.trim();
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&identifier[word.len()..]).filter(|id| !id.is_empty() && !word.is_empty())
}

/// The headings are translated, so the columns are known by their order and what they hold. The
/// grade comes just before the maximum, and the comments just after the last column of dates.
pub(super) fn roster(sheet: &Sheet) -> Parsed<Roster> {
    let rows: Vec<&Vec<String>> =
        sheet.rows.iter().filter(|row| id_of(&row[0]).is_some()).collect();
    let last_where = |holds: &dyn Fn(usize, &str) -> bool| {
        (2..sheet.headings.len()).rev().find(|&at| rows.iter().all(|row| holds(at, row[at].trim())))
    };
    let has_time = |cell: &str| {
        cell.as_bytes()
            .windows(3)
            .any(|it| it[0].is_ascii_digit() && b":.".contains(&it[1]) && it[2].is_ascii_digit())
    };
    let date = last_where(&|_, cell| {
        cell.trim_start_matches('\'') == "-"
            || (has_time(cell) && sheet::number(cell).is_none() && cell.len() < 80)
    });
    let most = last_where(&|at, cell| {
        Some(at) < date
            && sheet::number(cell).is_some_and(|it| Some(it) == sheet::number(&rows[0][at]))
    });
    let (Some(date), Some(most)) = (date, most) else {
        return Err("it lacks the maximum grade or the date of the last grade; download the grading worksheet again, from an assignment that is graded in points".into());
    };
    let (grade, comments) = (
        most - 1,
        Some(date + 1).filter(|&at| sheet.headings.get(at).is_some_and(|it| !it.is_empty())),
    );
    // Where marking is blind, the status comes straight after the identifier.
    let identity = if grade > 2 { 2 } else { 1 };
    let person = |row: &&Vec<String>| Person {
        name: row[identity - 1].trim().into(),
        id: id_of(&row[0]).unwrap_or_default().into(),
        identity: row[..identity].to_vec(),
        teams: row[2.min(grade)..grade].to_vec(),
    };
    Ok(Roster {
        site: Site::Moodle,
        headings: (0..identity)
            .chain([grade, date])
            .chain(comments)
            .map(|at| sheet.headings[at].clone())
            .collect(),
        people: rows.iter().map(person).collect(),
        most: sheet::number(&rows[0][most]),
    })
}

/// The roster as far as a download shows it. Nothing in a download says for sure that it is by
/// teams, so one name that looks like a team's leaves everyone out.
pub(super) fn from_download(class: &[Who]) -> Roster {
    const TEAM_WORDS: [&str; 9] =
        ["group", "team", "pair", "gruppe", "groupe", "équipe", "grupo", "equipo", "gruppo"];
    let is_a_team = |(name, _): &Who| {
        let name = name.to_lowercase();
        name.contains(char::is_numeric)
            || name.split(|c: char| !c.is_alphabetic()).any(|word| TEAM_WORDS.contains(&word))
    };
    let person = |&(name, id): &Who| {
        Some(Person {
            name: name.into(),
            id: id?.into(),
            identity: vec![format!("Participant {}", id?)],
            teams: Vec::new(),
        })
    };
    let people = if class.iter().any(is_a_team) {
        Vec::new()
    } else {
        class.iter().filter_map(person).collect()
    };
    let headings = ["Identifier", "Grade", "Last modified (grade)", "Feedback comments"]
        .map(String::from)
        .into();
    Roster { site: Site::Moodle, headings, people, most: None }
}

/// Moodle shows a comment as HTML. An empty tag keeps a spreadsheet from seeing a formula in it.
pub(super) fn comment(feedback: &str) -> String {
    let escaped =
        feedback.trim_end().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    guarded(&format!("<pre>{}</pre>", escaped.replace('\n', "<br>")), "<wbr>")
}
