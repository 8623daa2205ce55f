//! Which marks have changed since the last summary, and why.

use super::record::{Cell, ReportedMark, Scoring, Stored, Student};
use crate::grader::gradebook::row::{Edits, Row};
use crate::support::fingerprint::fingerprint;
use crate::support::text::wrap;

/// A mark is rounded to hundredths, so it may be this far from its exact value.
const ROUNDING: f64 = 0.0051;

impl ReportedMark {
    /// Records a mark, and what it was calculated from. `roster` is a text that changes whenever
    /// the roster's "late" or "excused" status for this student changes.
    pub(super) fn new(mark: Cell, edits: &Edits, stored: Option<&Stored>, roster: String) -> Self {
        let marks = stored.map(|it| &it.marks);
        let Edits { mark: typed, topics, late, is_excused, .. } = edits;
        let passed = marks.iter().flat_map(|it| &it.tests).filter(|test| test.passed).count();
        let result = marks.map(|it| {
            (
                it.status,
                it.shares.values().collect::<Vec<_>>(),
                it.shares.is_empty().then_some(passed),
            )
        });
        Self {
            mark,
            work: stored
                .map(|it| format!("{}{}", it.work.as_deref().unwrap_or_default(), it.marks.late)),
            fixes: fingerprint([marks.map_or("", |it| &it.fixes)]),
            edits: fingerprint([format!("{typed:?} {topics:?} {late:?} {is_excused}")]),
            roster,
            tests: stored.and_then(|it| it.tests.clone()),
            result: fingerprint([format!("{result:?}")]),
        }
    }

    /// The reasons for a changed mark that apply to this student only, found by comparing with `old`.
    fn causes(&self, old: &Self) -> Vec<&'static str> {
        let of_result = match () {
            () if old.work.is_some() && self.work != old.work => Some("new work"),
            () if self.fixes != old.fixes => Some("your fix in sources/"),
            () if self.tests != old.tests => Some("new tests"),
            () => (self.result != old.result).then_some("marked again"),
        };
        let of_edits = (self.edits != old.edits).then_some("your edit");
        [of_result, of_edits, (self.roster != old.roster).then_some("the roster")]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Cell {
    /// Whether the two cells hold the same fraction of their maximums, allowing for rounding.
    pub(super) fn is_same_share(self, other: Self) -> bool {
        match (self.value, other.value) {
            (Some(a), Some(b)) if self.most != other.most => {
                (a / self.most - b / other.most).abs()
                    <= ROUNDING / self.most + ROUNDING / other.most
            }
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
    let is_rescored = old_scoring.is_some_and(|old| old != scoring);
    for (student, row, new) in students {
        let Some(old) = &student.reported else { continue };
        old_scale = old_scale
            .or((old.mark.most != new.mark.most).then_some((old.mark.most, new.mark.most)));
        let causes = new.causes(old);
        let has_cause_of_its_own = !causes.is_empty() || !is_rescored;
        if has_cause_of_its_own && !old.mark.is_same_share(new.mark) {
            let shown = |cell: Cell| {
                cell.value.map_or("no mark".into(), |it| format!("{it}/{}", cell.most))
            };
            let cause =
                if causes.is_empty() { "marked again".into() } else { causes.join(", and ") };
            lines.push(format!(
                "{}: {} to {} ({cause})",
                row.marks.name,
                shown(old.mark),
                shown(new.mark)
            ));
        }
    }
    let for_everyone = [
        old_scale.map(|(old, new)| {
            format!("Everyone: the marks were out of {old}, and are now out of {new}.")
        }),
        old_scoring
            .filter(|old| old.weights != scoring.weights)
            .map(|_| "Everyone: scored again with the new weights.".into()),
        old_scoring.filter(|old| old.late_penalty != scoring.late_penalty).map(|old| {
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
