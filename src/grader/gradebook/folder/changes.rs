//! Which marks have changed since the last summary, and why.

use super::cells::is_same_share;
use super::columns::{LATE, MARK};
use super::history::{Edit, History, LAPSED};
use super::record::{Cell, ReportedMark, Scoring, Stored, Student};
use crate::grader::gradebook::names::name;
use crate::grader::gradebook::row::Row;
use crate::support::fingerprint::fingerprint;
use crate::support::text::wrap;

impl ReportedMark {
    /// Records a mark, and what it was calculated from. `roster` is a text that changes whenever
    /// the roster says something else about this student.
    pub(super) fn new(
        mark: Cell,
        history: &History,
        stored: Option<&Stored>,
        roster: String,
    ) -> Self {
        let result = stored.map(|it| (it.marks.status, &it.marks.shares, it.marks.points.earned));
        Self {
            mark,
            work: stored.map(|it| it.number).unwrap_or_default(),
            was_late: stored.is_some_and(|it| it.marks.late),
            edits: history.edits.len(),
            roster,
            tests: stored.and_then(|it| it.tests.clone()),
            // A number's last digit may change when it is stored and read again.
            result: fingerprint([format!("{result:.9?}")]),
        }
    }

    /// The reasons for a changed mark that apply to this student only, found by comparing with `old`.
    fn causes(&self, old: &Self, history: &History, scoring: &Scoring) -> Vec<&'static str> {
        let of_result = match () {
            () if (self.work.hand_in, self.was_late) != (old.work.hand_in, old.was_late) => {
                Some("new work")
            }
            () if self.work.fix != old.work.fix => Some("your fix in sources/"),
            () if self.tests != old.tests => Some("new tests"),
            () => (self.result != old.result).then_some("marked again"),
        };
        let is_for_a_mark = |Edit { column, .. }: &&Edit| {
            [MARK, LATE].contains(&column.as_str())
                || scoring.weights.iter().any(|it| it.0 == *column)
        };
        let edits = || history.edits.iter().skip(old.edits).filter(is_for_a_mark);
        let causes = [
            of_result,
            edits().any(|it| it.revision != LAPSED).then_some("your edit"),
            edits().any(|it| it.revision == LAPSED).then_some("a rounded number lapsed"),
            (self.roster != old.roster).then_some("the roster"),
        ];
        causes.into_iter().flatten().collect()
    }
}

impl Cell {
    /// Whether the two cells hold the same fraction of their maximums, allowing for rounding.
    pub(super) fn is_same_share(self, other: Self) -> bool {
        match (self.value, other.value) {
            (Some(a), Some(b)) => is_same_share((a, self.most), (b, other.most)),
            (a, b) => a == b,
        }
    }
}

/// The lines of the summary that list the changed marks. Each item of `students` holds a student,
/// their row and their current mark.
pub(super) fn lines<'a>(
    students: impl Iterator<Item = (&'a Student, &'a Row, &'a ReportedMark)>,
    old_scoring: Option<&Scoring>,
    scoring: &Scoring,
) -> String {
    let (mut lines, mut old_scale) = (Vec::new(), None);
    let has_new_weights = old_scoring.is_some_and(|old| old.weights != scoring.weights);
    let has_new_penalty = old_scoring.is_some_and(|old| old.late_penalty != scoring.late_penalty);
    let is_rescored = has_new_weights || has_new_penalty;
    for (student, row, new) in students {
        let Some(old) = &student.last_reported else { continue };
        old_scale = old_scale
            .or((old.mark.most != new.mark.most).then_some((old.mark.most, new.mark.most)));
        let mut causes = new.causes(old, &student.history, scoring);
        let has_cause_of_its_own = !causes.is_empty() || !is_rescored;
        // Neither the weights nor the penalty change a final mark that was typed.
        if row.edits.mark.is_none() {
            causes.extend(has_new_weights.then_some("the new weights"));
            causes.extend(
                (has_new_penalty && row.is_late == Some(true)).then_some("the new penalty"),
            );
        }
        if has_cause_of_its_own && !old.mark.is_same_share(new.mark) {
            let shown = |cell: Cell| {
                cell.value.map_or("no mark".into(), |it| format!("{it}/{}", cell.most))
            };
            let cause =
                if causes.is_empty() { "marked again".into() } else { causes.join(", and ") };
            lines.push(format!(
                "{}: {} to {} ({cause})",
                name(&row.known_as),
                shown(old.mark),
                shown(new.mark)
            ));
        }
    }
    let for_everyone = [
        old_scale.map(|(old, new)| {
            format!("Everyone: the marks were out of {old}, and are now out of {new}.")
        }),
        has_new_weights.then(|| "Everyone: scored again with the new weights.".into()),
        old_scoring.filter(|_| has_new_penalty).map(|old| {
            format!(
                "Everyone who is late: the penalty was {}%, and is now {}%.",
                old.late_penalty, scoring.late_penalty
            )
        }),
    ];
    let lines = String::from_iter(
        for_everyone.into_iter().flatten().chain(lines).map(|line| wrap("  ", &line)),
    );
    if lines.is_empty() {
        lines
    } else {
        format!("Marks that have changed since the last run:\n{lines}")
    }
}
