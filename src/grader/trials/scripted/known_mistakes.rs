//! Finding which known mistakes would give exactly the output that a program printed.

use super::result::{self, ScriptedResult};
use crate::game::RuleOption;
use crate::grader::compare::{CapturedOutput, LinePair, fingerprint};
use crate::grader::mistakes::{self, Mistake, Played, Suspect};
use crate::grader::referee;
use crate::grader::suite::TestCase;
use crate::grader::trials::failure::Cause;
use crate::grader::trials::outcome::KnownMistake;
use crate::rulebook::LineKind;
use crate::support::text::compare::{first_unequal, lines};

/// A part of the game counts as missing only if this many runs agree with that, plus this many more
/// for each run that disagrees. One run is not enough: it may agree by chance, or disagree because
/// two mistakes cancel out.
const RUNS_FOR_EACH_DOUBT: usize = 2;

/// One run that came to its end.
struct FinishedRun<'a> {
    index: usize,
    test: &'a TestCase,
    output: &'a CapturedOutput,
}

/// Finds the known mistakes of a program that is given its rolls by the tests.
pub(super) fn find(tests: &[TestCase], results: &[ScriptedResult]) -> Vec<KnownMistake> {
    let mut failed = result::differing(tests, results);
    failed.retain(|&test| {
        results[test].any_failure().is_none_or(|it| !matches!(it.cause, Cause::WrongStart { .. }))
    });
    let mut found = explain(tests, results, &failed);
    // If the output does not clearly identify a mistake, the student is not told about it. Such a
    // mistake is kept if it fails a test, so that the lines it changes do not also cost `wording`
    // marks.
    let fails_a_test =
        |it: &KnownMistake| it.tests.iter().any(|&test| results[test].outcome.failure().is_some());
    found.retain(|it| it.suspect.is_clear || fails_a_test(it));
    found.retain(|it| it.suspect.mistakes().any(|mistake| matters_alone(mistake, tests)));
    found
}

/// Whether a program with only this mistake would get any test wrong. If not, it shows only because
/// of another mistake. For example, the order of those who did not finish matters only in a game
/// that ends too early.
fn matters_alone(mistake: &Mistake, tests: &[TestCase]) -> bool {
    tests.iter().any(|test| {
        let (game, rolls) = (&test.game, test.rolls().unwrap_or_default());
        let wrong = Played::with(game, rolls, &[mistake]);
        wrong.is_none_or(|wrong| !wrong.lines().eq(Played::right(game, rolls).lines()))
    })
}

/// Finds the known mistakes that explain the output. `failed` holds the indexes of the tests whose
/// output is not exactly right.
fn explain(tests: &[TestCase], results: &[ScriptedResult], failed: &[usize]) -> Vec<KnownMistake> {
    // The failed tests come first, as they rule out most mistakes at once.
    let passed = (0..tests.len()).filter(|&test| !failed.contains(&test));
    let runs: Vec<FinishedRun> = (failed.iter().copied().chain(passed))
        .flat_map(|index| {
            results[index].output.iter().map(move |output| FinishedRun {
                index,
                test: &tests[index],
                output,
            })
        })
        .collect();
    let Some(first) = failed.first().map(|&first| &tests[first]) else { return Vec::new() };
    let catalogue = mistakes::catalogue(first.game.rules(), None);
    for only_moves in [false, true] {
        let first_mismatch = |mistakes: &[&Mistake]| {
            runs.iter()
                .enumerate()
                .find_map(|(index, run)| Some((index, run.mismatch(mistakes, only_moves)?)))
        };
        let Some(explanation) = mistakes::explain(&catalogue, first_mismatch) else { continue };
        let finding = |(index, suspect): (usize, &Suspect)| {
            let mut others = explanation.mistakes();
            others.remove(index);
            let needs_it = |run: &&FinishedRun| {
                failed.contains(&run.index) && run.mismatch(&others, only_moves).is_some()
            };
            let showing: Vec<&FinishedRun> = runs.iter().filter(needs_it).collect();
            let is_visible = showing.first()?.test.is_visible();
            let mut examples = showing.iter().filter(|run| run.test.is_visible() == is_visible);
            let (best, changed_line) = examples
                .find_map(|run| Some((run.index, run.changed_line(&others, only_moves)?)))
                .unzip();
            let mut tests: Vec<usize> = showing.iter().map(|run| run.index).collect();
            tests.dedup();
            tests.sort_by_key(|&test| Some(test) != best);
            Some(KnownMistake { suspect: suspect.clone(), only_moves, tests, changed_line })
        };
        return explanation.suspects.iter().enumerate().filter_map(finding).collect();
    }
    let parts = catalogue.iter().filter(|it| it.is_unwritten_part());
    // Skip the mistake "no items at all". It is reported as three missing parts instead: picking
    // up, biscuits and big sticks.
    let parts = parts.filter(|it| it.option() != Some(RuleOption::Items(false)));
    let mut found = Vec::from_iter(parts.filter_map(|part| unwritten_part(part, &runs)));
    found.dedup_by_key(|it| it.suspect.mistake.rule);
    found
}

/// Checks whether one part of the game is missing from a program that has too many mistakes to
/// explain in full. The part counts as missing if a game without that part matches more of the
/// output in several runs, and less of the output in very few runs.
fn unwritten_part(part: &Mistake, runs: &[FinishedRun]) -> Option<KnownMistake> {
    let compare = |run: &FinishedRun, only_moves: bool| {
        let reach =
            |mistakes: &[&Mistake]| run.mismatch(mistakes, only_moves).unwrap_or(usize::MAX);
        reach(&[part]).cmp(&reach(&[]))
    };
    let worse = runs.iter().filter(|run| {
        compare(run, true).is_lt() || compare(run, false).is_lt() || run.tells_of(part)
    });
    let showing = Vec::from_iter(runs.iter().filter(|run| compare(run, true).is_gt()));
    (showing.len() >= RUNS_FOR_EACH_DOUBT * (1 + worse.count())).then(|| KnownMistake {
        suspect: Suspect { mistake: part.clone(), alternatives: Vec::new(), is_clear: true },
        only_moves: true,
        tests: showing.iter().map(|run| run.index).collect(),
        changed_line: showing[0].changed_line(&[], true),
    })
}

impl FinishedRun<'_> {
    /// Where the output first differs from a game played with these mistakes, or `None` if they match.
    /// With `only_moves`, this is a line number. Otherwise it is an index into the transcript lines.
    fn mismatch(&self, mistakes: &[&Mistake], only_moves: bool) -> Option<usize> {
        let (game, rolls) = (&self.test.game, self.test.rolls().unwrap_or_default());
        if only_moves {
            return referee::mismatch(game, mistakes, &self.output.moves, rolls);
        }
        let Some(played) = Played::with(game, rolls, mistakes) else {
            return Some(0);
        };
        first_unequal(
            played.lines().map(|line| fingerprint(&line)),
            self.output.lines.iter().map(|line| line.fingerprint),
        )
    }

    /// Whether the program printed the first event that a game without `part` would lack.
    fn tells_of(&self, part: &Mistake) -> bool {
        let (game, rolls) = (&self.test.game, self.test.rolls().unwrap_or_default());
        let Some(without) = Played::with(game, rolls, &[part]) else { return false };
        let right = Played::right(game, rolls);
        let first =
            right.transcript().zip(without.lines()).find(|(right, other)| right.text != *other);
        first.is_some_and(|(line, _)| {
            let is_own = matches!(line.kind, LineKind::Event(_))
                && without.lines().all(|it| it != line.text);
            is_own && lines(&self.output.text).any(|it| it == line.text)
        })
    }

    /// The first line of the output that differs from a game played with only the mistakes in `others`.
    /// `None` if those mistakes have changed that line too, so that a right game does not have it.
    fn changed_line(&self, others: &[&Mistake], only_moves: bool) -> Option<LinePair> {
        let played = Played::with(&self.test.game, self.test.rolls()?, others)?;
        let (at, text) = (self.mismatch(others, only_moves)?, &self.output.text);
        let (index, numbers): (usize, Vec<usize>) = if only_moves {
            let numbers = self.output.moves.iter().map(|line| line.line);
            (numbers.clone().take_while(|&number| number < at).count(), numbers.collect())
        } else {
            (at, self.output.lines.iter().map(|line| line.number).collect())
        };
        let counted = played.transcript().filter(|it| !only_moves || it.kind == LineKind::Move);
        let expected = counted.map(|line| line.text).nth(index);
        let right = Played::right(&self.test.game, self.test.rolls()?);
        if expected.as_ref().is_some_and(|expected| right.lines().all(|line| line != *expected)) {
            return None;
        }
        let number = numbers.get(index).copied().unwrap_or(lines(text).count() + 1);
        let actual = lines(text).nth(number - 1).map(String::from);
        Some(LinePair { number, expected, actual })
    }
}
