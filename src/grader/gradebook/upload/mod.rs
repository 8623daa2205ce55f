//! The file of marks to upload to Canvas or Moodle. Any row that could be wrong is left out,
//! because both sites apply every row, and Canvas treats even an empty grade as a change.

mod canvas;
mod canvas_file;
mod document;
mod feedback_zip;
mod graded;
mod moodle;
mod roster;
mod teams;

use std::collections::{HashMap, HashSet};

pub(super) use canvas::is_anonymous;
pub(super) use canvas_file::CanvasFile;
pub(super) use feedback_zip::feedback_zip;
pub(super) use graded::Graded;
pub(super) use roster::Roster;

use super::csv::as_text;
use super::sheet::{self, Sheet, bare_id};
use super::summary::names;
use crate::grader::class::Site;
use crate::support::text::words::Parsed;
use crate::support::text::{counted, excerpt, listing};
use roster::RosterEntry;

pub(super) struct Upload {
    pub(super) name: &'static str,
    /// `None` if our highest mark differs from the site's highest mark. The file must then not exist.
    pub(super) sheet: Option<Sheet>,
    /// What the teacher should know before uploading it.
    pub(super) notes: Vec<String>,
}

/// One row of the file.
struct UploadRow<'a> {
    person: RosterEntry,
    graded: &'a Graded<'a>,
    mark: f64,
}

/// Parses a roster (a list of students) from Canvas or Moodle. `from` is the site that the
/// students' work was downloaded from.
pub(super) fn read_roster(bytes: &[u8], title: &str, from: Option<Site>) -> Parsed<Roster> {
    let roster = match Sheet::read(bytes, canvas::is_header)? {
        Some(sheet) => canvas::roster(&sheet, title)?,
        None => moodle::roster(&moodle::read(bytes)?.ok_or(
            "this is not Canvas's gradebook export or Moodle's grading worksheet; download one, as CSV",
        )?)?,
    };
    match from {
        Some(site @ (Site::Canvas | Site::Moodle)) if site != roster.site => Err(format!(
            "this is from {:?}, and the work is from {site:?}; give that site's list",
            roster.site
        )),
        _ => Ok(roster),
    }
}

/// Builds the file to upload. Returns `None` if there is no roster, and the work is from neither
/// Canvas nor Moodle.
pub(super) fn file(
    from: Option<Site>,
    given_roster: Option<&Roster>,
    title: &str,
    class: &[Graded],
) -> Option<Upload> {
    let (absent, present): (Vec<&Graded>, Vec<&Graded>) = class.iter().partition(|it| it.is_absent);
    let who = Vec::from_iter(present.iter().map(|it| it.who()));
    let roster = match (given_roster, from) {
        (Some(roster), _) => roster,
        (None, Some(Site::Canvas)) => &canvas::from_download(&who, title),
        (None, Some(Site::Moodle)) => &moodle::from_download(&who),
        (None, _) => return None,
    };
    let is_canvas = roster.site == Site::Canvas;
    let name = if is_canvas { "canvas.csv" } else { "moodle.csv" };
    let ours = class.first().map(|it| it.row.most);
    if let Some((theirs, ours)) = roster.most.zip(ours).filter(|(theirs, ours)| theirs != ours) {
        let note = format!(
            "{name} is not written. The site marks this out of {theirs}, and these marks are out of {ours}. Run again with --out-of {theirs}, or change the site and give --roster again."
        );
        return Some(Upload { name, sheet: None, notes: vec![note] });
    }
    let whose = roster.whose_work(&who, from);
    let lines = lines(roster, &whose, &present, &absent);

    let claimed: HashSet<&usize> = whose.iter().flatten().collect();
    let left_out = (0..present.len()).filter(|work| !claimed.contains(work));
    let left_out = Vec::from_iter(left_out.map(|work| present[work].row));
    let reason = match roster.people.is_empty() {
        _ if is_canvas && who.iter().any(is_anonymous) => canvas::ANONYMOUS,
        true if !is_canvas => moodle::TEAMS,
        _ if given_roster.is_some() => "the roster does not say for sure who that is",
        _ => "the download gives no id that is theirs alone",
    };
    let excused = Vec::from_iter(class.iter().map(|it| it.row).filter(|row| row.edits.is_excused));
    let notes = [
        Some(format!("{name} has {} to upload.", counted(lines.len(), "mark"))),
        (!excused.is_empty()).then(|| {
            format!("An upload excuses nobody, so do that on the site for {}.", names(&excused))
        }),
        (!left_out.is_empty())
            .then(|| format!("{name} has no row for {}: {reason}.", names(&left_out))),
        (!is_canvas && given_roster.is_none() && !roster.people.is_empty())
            .then(|| moodle::ASSUMED.into()),
        roster.has_groups(&who, from).then(|| canvas::GROUPS.into()),
        (is_canvas && lines.iter().any(|it| it.graded.row.late_penalty > 0.0))
            .then(|| canvas::LATE_POLICY.into()),
    ];
    let notes = notes.into_iter().flatten().chain(what_the_roster_shows(name, &lines)).collect();
    let rows = lines.iter().map(|line| line.cells(roster.headings.len())).collect();
    let mut sheet =
        Sheet { separator: b',', headings: roster.headings.clone(), rows, ..Sheet::default() };
    if !is_canvas {
        moodle::remove_backslashes(&mut sheet);
    }
    Some(Upload { name, sheet: Some(sheet), notes })
}

/// Returns a row for everyone who has a mark. For each person on the roster, `whose` holds the
/// index of their work in `present`.
fn lines<'a>(
    roster: &Roster,
    whose: &[Option<usize>],
    present: &[&'a Graded],
    absent: &[&'a Graded],
) -> Vec<UploadRow<'a>> {
    let id_of = |graded: &&'a Graded| graded.who().1.map(bare_id);
    let mut by_id: HashMap<&str, &Graded> =
        absent.iter().filter_map(|it| Some((id_of(it)?, *it))).collect();
    let mut lines = Vec::new();
    for (person, work) in roster.people.iter().zip(whose) {
        // A person has a row of their own if they handed nothing in, or if the teacher has added one
        // to replace their team's mark.
        let (own, work) = (by_id.remove(bare_id(&person.id)), work.map(|work| present[work]));
        let has_a_mark = |it: &&Graded| it.row.mark.is_some() || it.row.edits.is_excused;
        let Some(graded) = own.filter(has_a_mark).or(work) else { continue };
        // Leave out an excused person even if their team has a mark, unless the teacher typed that
        // mark.
        let is_wanted = !person.is_excused() || graded.row.edits.mark.is_some();
        lines.extend(graded.row.mark.filter(|_| is_wanted).map(|mark| UploadRow {
            person: person.clone(),
            graded,
            mark,
        }));
    }
    // These are the rows that the teacher added for people who are not on the roster.
    for &graded in absent.iter().filter(|it| id_of(it).is_some_and(|id| by_id.contains_key(id))) {
        let ((name, Some(id)), Some(mark)) = (graded.who(), graded.row.mark) else { continue };
        let person = if roster.site == Site::Canvas { canvas::person } else { moodle::person };
        lines.push(UploadRow { person: person(roster, name, id), graded, mark });
    }
    lines
}

/// Returns notes for the teacher about the grades that the upload would replace, and about Moodle's
/// draft submissions and locked grades.
fn what_the_roster_shows(file: &str, lines: &[UploadRow]) -> Vec<String> {
    let list = |lead: &str, entry: &dyn Fn(&UploadRow) -> Option<String>| {
        let entries = Vec::from_iter(lines.iter().filter_map(entry));
        (!entries.is_empty()).then(|| format!("{lead}: {}.", listing(entries, "and")))
    };
    let name = |line: &UploadRow| super::names::name(&excerpt(&line.person.name, 60));
    let replaced = |line: &UploadRow| {
        let old = &line.person.grade;
        let shown = sheet::number(old).map_or(excerpt(old, 20), |it| it.to_string());
        let differs = !old.is_empty() && sheet::number(old) != Some(line.mark);
        differs.then(|| format!("{} ({shown} becomes {})", name(line), line.mark))
    };
    let notes = [
        list(&format!("{file} replaces a grade that the roster shows for"), &replaced),
        list("Moodle has only a draft, which was marked, from", &|it| {
            it.person.is_draft.then(|| name(it))
        }),
        list("Moodle skips a locked grade, so unlock it for", &|it| {
            it.person.is_locked.then(|| name(it))
        }),
    ];
    notes.into_iter().flatten().collect()
}

impl UploadRow<'_> {
    /// The cells of this row, cut to `width` columns. Canvas has no columns for the date and the
    /// comment, so its smaller `width` leaves those two cells out.
    fn cells(&self, width: usize) -> Vec<String> {
        let Self { person, graded, mark } = self;
        let ours = [
            mark.to_string(),
            graded.changed.into(),
            moodle::comment(&person.comment, graded.feedback),
        ];
        person.identity.iter().map(|cell| as_text(cell)).chain(ours).take(width).collect()
    }
}
