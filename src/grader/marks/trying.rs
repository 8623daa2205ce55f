//! Choosing which program to mark, and how to run it, by trying.

use super::failure::Cause;
use super::judged::Judged;
use super::test_case::TestCase;
use crate::grader::programs::{Built, Oddity, Way, Work};
use crate::scenario::Visibility;

/// How much of the suite a way is tried on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// A few visible tests, to see whether it is worth more.
    Sample,
    Whole,
}

/// A program that was run in one way on the whole suite.
pub(super) struct Attempt<'a> {
    pub(super) program: &'a Built,
    pub(super) way: &'a Way,
    pub(super) judged: Vec<Judged>,
    /// Whether anything else was run after it.
    pub(super) was_followed: bool,
    merit: Merit,
}

/// How well a way did. Earlier fields count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    visible_passed: usize,
    passed: usize,
    worded_right: usize,
    has_moves: bool,
    /// Whether some run ended by itself. One that only ever hangs would do so anywhere.
    ever_ends: bool,
    never_crashes: bool,
}

/// The attempt that leads, if anything was built. The likeliest program is run first in the usual
/// way, and if all is right there is nothing more to try.
pub(super) fn best<'a>(
    work: &'a Work,
    tests: &[TestCase],
    run: impl Fn(&Way, Extent) -> Vec<Judged>,
) -> Option<Attempt<'a>> {
    let mut best: Option<Attempt> = None;
    for program in &work.programs {
        let mut so_far: Option<Merit> = None;
        for way in &program.ways {
            if best.as_ref().is_some_and(|best| best.merit.worded_right == tests.len()) {
                return best;
            } else if so_far.is_some_and(|merit| !merit.calls_for(way, tests)) {
                continue;
            }
            if let Some(best) = &mut best {
                best.was_followed = true;
                let sample = Merit::of(tests, &run(way, Extent::Sample));
                so_far = so_far.max(Some(sample));
                // Another program that plays may fail the sample, and still pass more in all.
                let is_news = sample.has_moves && (way.oddity.is_none() || !best.merit.has_moves);
                if sample.passed == 0 && !is_news {
                    continue;
                }
            }
            let judged = run(way, Extent::Whole);
            let merit = Merit::of(tests, &judged);
            so_far = so_far.max(Some(merit));
            if best.as_ref().is_none_or(|best| merit > best.merit) {
                best = Some(Attempt { program, way, judged, was_followed: false, merit });
            }
        }
    }
    best
}

impl Merit {
    fn of(tests: &[TestCase], judged: &[Judged]) -> Self {
        let passed = || tests.iter().zip(judged).filter(|(_, judged)| judged.has_passed());
        let causes = || judged.iter().filter_map(|judged| Some(&judged.outcome.failure()?.cause));
        let was_stopped =
            |cause: &Cause| matches!(cause, Cause::BadEnding { was_stopped: true, .. });
        Self {
            visible_passed: passed()
                .filter(|(test, _)| test.visibility == Visibility::Visible)
                .count(),
            passed: passed().count(),
            worded_right: passed().filter(|(_, judged)| !judged.differs()).count(),
            has_moves: judged.iter().any(Judged::has_moves),
            ever_ends: passed().next().is_some() || !causes().all(was_stopped),
            never_crashes: !causes().any(|cause| matches!(cause, Cause::BadEnding { .. })),
        }
    }

    /// Whether a program that has done this well should be tried in another way.
    fn calls_for(self, way: &Way, tests: &[TestCase]) -> bool {
        let is_interactive = tests.iter().all(TestCase::is_interactive);
        match way.oddity {
            Some(Oddity::Folder(_)) if is_interactive => !self.has_moves,
            Some(Oddity::Folder(_)) => self.ever_ends && (self.passed == 0 || !self.never_crashes),
            _ => self.ever_ends && self.passed == 0 && !is_interactive,
        }
    }
}
