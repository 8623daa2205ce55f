//! The file to upload to a course site. It has no row that could be wrong: both sites take a row as
//! an order, and Canvas takes even an empty grade as one.

mod canvas;
mod moodle;
mod roster;

pub(super) use canvas::is_anonymous;
pub(super) use roster::Roster;

use super::csv::as_text;
use super::row::Row;
use super::sheet::Sheet;
use super::summary::names;
use crate::grader::class::Site;
use crate::support::text::words::Parsed;
use roster::Person;

/// One student as a site is told of them.
pub(super) struct Graded<'a> {
    pub(super) row: &'a Row,
    /// Whether the row was made from the roster, for somebody who handed nothing in.
    pub(super) is_absent: bool,
    pub(super) feedback: &'a str,
    /// When the mark or the feedback last changed.
    pub(super) changed: &'a str,
}

pub(super) struct Upload {
    pub(super) name: &'static str,
    pub(super) sheet: Sheet,
    /// What the teacher should know before uploading it.
    pub(super) notes: Vec<String>,
}

/// Reads either site's list. `from` is the site of the download.
pub(super) fn read_roster(bytes: &[u8], title: &str, from: Option<Site>) -> Parsed<Roster> {
    let roster = match (Sheet::read(bytes, canvas::is_header)?, Sheet::read(bytes, moodle::is_header)?) {
        (Some(sheet), _) => canvas::roster(&sheet, title)?,
        (_, Some(sheet)) => moodle::roster(&sheet)?,
        _ => return Err("this is not Canvas's gradebook export or Moodle's grading worksheet; download one, as CSV".into()),
    };
    match from.filter(|&site| site != roster.site && site != Site::Blackboard) {
        Some(site) => Err(format!(
            "this is from {:?}, and the work is from {site:?}; give that site's list",
            roster.site
        )),
        None => Ok(roster),
    }
}

pub(super) fn file(
    from: Option<Site>,
    roster: Option<&Roster>,
    title: &str,
    class: &[Graded],
) -> Option<Upload> {
    let (absent, present): (Vec<&Graded>, Vec<&Graded>) = class.iter().partition(|it| it.is_absent);
    let who = Vec::from_iter(
        present.iter().map(|it| (it.row.marks.name.as_str(), it.row.marks.id.as_deref())),
    );
    let (is_given, mut notes) = (roster.is_some(), Vec::new());
    let roster = match (roster, from) {
        (Some(roster), _) => roster,
        (None, Some(Site::Canvas)) => &canvas::from_download(&who, title),
        (None, Some(Site::Moodle)) => &moodle::from_download(&who),
        (None, _) => return None,
    };
    let (is_canvas, whose) = (roster.site == Site::Canvas, roster.whose_work(&who, from));
    let line = |(person, work): (&Person, &Option<usize>)| {
        let by_hand = || absent.iter().find(|it| it.row.marks.id.as_ref() == Some(&person.id));
        let graded = work.map(|work| &present[work]).or_else(by_hand)?;
        let ours =
            [graded.row.mark?.to_string(), graded.changed.into(), moodle::comment(graded.feedback)];
        Some(
            person
                .identity
                .iter()
                .map(|cell| as_text(cell))
                .chain(ours)
                .take(roster.headings.len())
                .collect(),
        )
    };
    let rows = roster.people.iter().zip(&whose).filter_map(line).collect();

    let name = if is_canvas { "canvas.csv" } else { "moodle.csv" };
    let left_out: Vec<&Row> = (0..present.len())
        .filter(|&it| !whose.contains(&Some(it)))
        .map(|it| present[it].row)
        .collect();
    let reason = match roster.people.is_empty() {
        _ if is_canvas && who.iter().any(is_anonymous) => canvas::ANONYMOUS,
        true if !is_canvas => moodle::TEAMS,
        _ if is_given => "the roster does not say for sure who that is",
        _ => "the download gives no id that is theirs alone",
    };
    notes.extend(
        (!left_out.is_empty())
            .then(|| format!("{name} has no row for {}: {reason}.", names(&left_out))),
    );
    notes.extend(
        (!is_canvas && !is_given && !roster.people.is_empty()).then(|| moodle::ASSUMED.into()),
    );
    let ours = class.first().map(|it| it.row.marks.max_score);
    if let Some((theirs, ours)) = roster.most.zip(ours).filter(|(theirs, ours)| theirs != ours) {
        notes.push(format!("The site marks this out of {theirs}, and these marks are out of {ours}; run again with --out-of {theirs}."));
    }
    Some(Upload {
        name,
        sheet: Sheet {
            separator: b',',
            headings: roster.headings.clone(),
            rows,
            ..Sheet::default()
        },
        notes,
    })
}
