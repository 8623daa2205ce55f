//! The wording of the runs whose moves are right. What a mistake in the rules changes is not
//! wording, since that mistake has cost marks already.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use similar::{DiffTag, TextDiff};

use super::judged::{Judged, Shown};
use super::test_case::TestCase;
use crate::grader::mistakes::{Mistake, Played};
use crate::rulebook::LineKind;
use crate::support::text::compare::lines;

/// A line that is wrong, missing or stray.
pub(super) struct Slip {
    pub(super) test: usize,
    /// Its number in the output, from 1.
    pub(super) line: usize,
    pub(super) expected: Option<String>,
    pub(super) actual: Option<String>,
}

/// The slips by their kind of line, in the order of `by_size`. `None` is any stray line.
/// `mistakes` are the known ones that the program makes.
pub(super) fn slips(
    tests: &[TestCase],
    judged: &[Judged],
    by_size: &[usize],
    mistakes: &[&Mistake],
) -> BTreeMap<Option<LineKind>, Vec<Slip>> {
    let output = |test: usize| judged[test].printed.first().map_or("", |printed| &printed.text);
    let mut slips = BTreeMap::<_, Vec<Slip>>::new();
    if !judged.iter().any(|it| matches!(it.shown, Shown::RightMoves { is_exact: false })) {
        return slips;
    }
    // A mistake that has no name changes lines too. It can only add or drop well-worded ones.
    let has_wrong_rule = judged.iter().any(|judged| judged.outcome.failure().is_some());
    let transcripts = tests.iter().filter_map(|test| Some(&test.right_game.as_ref()?.transcript));
    let right_shapes: HashSet<String> =
        transcripts.flat_map(|text| text.lines().map(shape)).collect();
    let own_shapes: HashSet<String> =
        (0..tests.len()).flat_map(|it| lines(output(it)).map(shape)).collect();
    let is_excused =
        |shapes: &HashSet<String>, line: &str| has_wrong_rule && shapes.contains(&shape(line));

    for &test in by_size
        .iter()
        .filter(|&&it| matches!(judged[it].shown, Shown::RightMoves { is_exact: false }))
    {
        let (game, rolls) = (&tests[test].game, tests[test].rolls().unwrap_or_default());
        let played =
            Played::with(game, rolls, mistakes).unwrap_or_else(|| Played::right(game, rolls));
        let due: Vec<String> = played.lines().collect();
        let due: Vec<&str> = due.iter().map(String::as_str).collect();
        let said: Vec<&str> = lines(output(test)).collect();
        let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&due, &said);
        for change in diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal) {
            let mut extra: Vec<usize> =
                change.new_range().filter(|&at| !is_excused(&right_shapes, said[at])).collect();
            let mut missing = due[change.old_range()].to_vec();
            let mut add = |expected: Option<&str>, at: Option<usize>| {
                let (line, actual) =
                    (at.unwrap_or(change.new_range().start) + 1, at.map(|at| said[at].into()));
                let slip = Slip { test, line, expected: expected.map(String::from), actual };
                slips.entry(expected.and_then(LineKind::of)).or_default().push(slip);
            };
            // A line in the place of a missing one is that line, worded wrongly.
            missing.retain(|line| {
                let twin =
                    extra.iter().position(|&at| LineKind::of(said[at]) == LineKind::of(line));
                twin.map(|index| add(Some(line), Some(extra.remove(index)))).is_none()
            });
            let mut extra = extra.into_iter();
            for line in missing.into_iter().filter(|line| !is_excused(&own_shapes, line)) {
                add(Some(line), extra.next());
            }
            extra.for_each(|at| add(None, Some(at)));
        }
    }
    slips
}

/// A line without what is in its brackets.
fn shape(line: &str) -> String {
    line.split(['[', ']']).step_by(2).collect::<Vec<_>>().join("[]")
}
