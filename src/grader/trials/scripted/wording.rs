//! Checking the wording of the runs whose moves are right. A line that differs because of a mistake
//! in the rules is not a wording error, since that mistake has already cost marks.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use similar::{DiffTag, TextDiff};

use super::result::{self, RightMoves, ScriptedResult};
use crate::grader::compare::{LinePair, letters};
use crate::grader::mistakes::Played;
use crate::grader::suite::TestCase;
use crate::grader::trials::outcome::KnownMistake;
use crate::rulebook::{LineKind, TranscriptLine};
use crate::support::text::compare::lines;

/// Each line that is wrong, missing or unexpected, with the index of its test. The key is the kind of
/// line that was expected, and `None` is the key for unexpected lines. The best examples come first.
pub(crate) type WordingErrors = BTreeMap<Option<LineKind>, Vec<(usize, LinePair)>>;

pub(super) fn errors(
    tests: &[TestCase],
    results: &[ScriptedResult],
    known: &[KnownMistake],
) -> WordingErrors {
    let mistakes = &Vec::from_iter(known.iter().map(|it| &it.suspect.mistake));
    let output = |test: usize| results[test].output.as_ref().map_or("", |output| &output.text);
    let mut errors = WordingErrors::new();
    let mut inexact = result::differing(tests, results);
    inexact.retain(|&test| results[test].right_moves == Some(RightMoves::InOtherWords));
    if inexact.is_empty() {
        return errors;
    }
    // A mistake in the rules that is not in the catalogue can add or remove lines, but those lines
    // are still worded correctly. So if the program fails some test, an extra or missing line with
    // correct wording is not counted as a wording error.
    let has_wrong_rule = results.iter().any(|result| result.outcome.failure().is_some());
    let transcripts = tests.iter().filter_map(|test| Some(&test.right_game.as_ref()?.transcript));
    let right_shapes: HashSet<String> =
        transcripts.flat_map(|text| text.lines().map(shape)).collect();
    let own_shapes: HashSet<String> =
        (0..tests.len()).flat_map(|it| lines(output(it)).map(shape)).collect();
    let is_excused =
        |shapes: &HashSet<String>, line: &str| has_wrong_rule && shapes.contains(&shape(line));

    for test in inexact {
        let (game, rolls) = (&tests[test].game, tests[test].rolls().unwrap_or_default());
        let played =
            Played::with(game, rolls, mistakes).unwrap_or_else(|| Played::right(game, rolls));
        let transcript = Vec::from_iter(played.transcript());
        let right: Vec<&str> = transcript.iter().map(|line| line.text.as_str()).collect();
        let said: Vec<&str> = lines(output(test)).collect();
        let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&right, &said);
        for change in diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal) {
            // Skip the lines that are missing because of a crash. The crash has already cost marks
            // in the topic `results`.
            let ended_badly =
                results[test].any_failure().is_some_and(|it| it.bad_ending().is_some());
            if ended_badly && change.new_range().start == said.len() {
                continue;
            }
            let mut extra: Vec<usize> =
                change.new_range().filter(|&at| !is_excused(&right_shapes, said[at])).collect();
            let mut missing = Vec::from_iter(&transcript[change.old_range()]);
            let mut add = |expected: Option<&TranscriptLine>, at: Option<usize>| {
                let (line, actual) =
                    (at.unwrap_or(change.new_range().start) + 1, at.map(|at| said[at].into()));
                let pair =
                    LinePair { number: line, expected: expected.map(|it| it.text.clone()), actual };
                errors.entry(expected.map(|it| it.kind)).or_default().push((test, pair));
            };
            // If an extra line looks like a missing line, report the two as one line
            // that is worded wrongly.
            missing.retain(|line| {
                let twin = extra.iter().position(|&at| look_alike(said[at], &line.text));
                twin.map(|index| add(Some(line), Some(extra.remove(index)))).is_none()
            });
            let mut extra = extra.into_iter();
            for line in missing.into_iter().filter(|line| !is_excused(&own_shapes, &line.text)) {
                add(Some(line), extra.next());
            }
            extra.for_each(|at| add(None, Some(at)));
        }
    }
    errors
}

/// Removes the text inside a line's square brackets, so that only the fixed wording is left.
fn shape(line: &str) -> String {
    line.split(['[', ']']).step_by(2).collect::<Vec<_>>().join("[]")
}

/// Whether one line is probably the other line in slightly different words.
fn look_alike(said: &str, right: &str) -> bool {
    /// The share of the letters that must be the same.
    const LEAST_LIKENESS: f64 = 0.7;
    let (said, right) = (letters(said), letters(right));
    said.len() <= 2 * right.len() && strsim::normalized_levenshtein(&said, &right) >= LEAST_LIKENESS
}
