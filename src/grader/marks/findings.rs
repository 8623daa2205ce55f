//! The known mistakes that reproduce all of a program's output.

use super::judged::Judged;
use super::printed::{Printed, fingerprint};
use super::test_case::TestCase;
use crate::grader::mistakes::{self, Mistake, Played, Suspect};
use crate::grader::referee;
use crate::rulebook::LineKind;
use crate::support::text::compare::{first_unequal, lines};

/// One of the mistakes.
pub(super) struct Finding {
    pub(super) suspect: Suspect,
    /// Whether only the move lines could be reproduced.
    pub(super) only_moves: bool,
    /// The tests in which it shows, in the order of `failed`.
    pub(super) tests: Vec<usize>,
    /// The line that it changes in the first of them, if that test has given rolls.
    pub(super) own_line: Option<OwnLine>,
}

pub(super) struct OwnLine {
    /// Its number in the output, from 1.
    pub(super) number: usize,
    pub(super) expected: Option<String>,
    pub(super) actual: Option<String>,
}

/// One run that came to its end.
struct Run<'a> {
    index: usize,
    test: &'a TestCase,
    printed: &'a Printed,
}

/// `failed` are the tests whose output is not all right.
pub(super) fn findings(tests: &[TestCase], judged: &[Judged], failed: &[usize]) -> Vec<Finding> {
    // The failed tests come first, as they rule out most mistakes at once.
    let passed = (0..tests.len()).filter(|&test| !failed.contains(&test));
    let runs: Vec<Run> = (failed.iter().copied().chain(passed))
        .flat_map(|index| {
            judged[index].printed.iter().map(move |printed| Run {
                index,
                test: &tests[index],
                printed,
            })
        })
        .collect();
    let Some(first) = failed.first().map(|&first| &tests[first]) else { return Vec::new() };
    let catalogue = match first.rolls() {
        Some(_) => mistakes::catalogue(first.game.rules(), None),
        None => referee::suspects(&first.game, runs.iter().flat_map(|run| &run.printed.moves)),
    };

    for only_moves in [false, true].into_iter().skip(usize::from(first.rolls().is_none())) {
        let first_mismatch = |mistakes: &[&Mistake]| {
            runs.iter()
                .enumerate()
                .find_map(|(index, run)| Some((index, run.mismatch(mistakes, only_moves)?)))
        };
        let Some(explanation) = mistakes::explain(&catalogue, first_mismatch) else { continue };
        let finding = |(index, suspect): (usize, &Suspect)| {
            let mut others = explanation.mistakes();
            others.remove(index);
            let needs_it = |run: &&Run| {
                failed.contains(&run.index) && run.mismatch(&others, only_moves).is_some()
            };
            let showing: Vec<&Run> = runs.iter().filter(needs_it).collect();
            let own_line = showing.first()?.own_line(&others, only_moves);
            let mut tests: Vec<usize> = showing.iter().map(|run| run.index).collect();
            tests.dedup();
            Some(Finding { suspect: suspect.clone(), only_moves, tests, own_line })
        };
        return explanation.suspects.iter().enumerate().filter_map(finding).collect();
    }
    Vec::new()
}

impl Run<'_> {
    /// Where the output leaves a game with these mistakes: at the number of a move line, or else at
    /// the index among its transcript lines.
    fn mismatch(&self, mistakes: &[&Mistake], only_moves: bool) -> Option<usize> {
        let (game, rolls) = (&self.test.game, self.test.rolls());
        if only_moves {
            return referee::mismatch(game, mistakes, &self.printed.moves, rolls);
        }
        let Some(played) = Played::with(game, rolls.unwrap_or_default(), mistakes) else {
            return Some(0);
        };
        first_unequal(
            played.lines().filter_map(|line| fingerprint(&line)),
            self.printed.lines.iter().copied(),
        )
    }

    /// The first line that the `others` alone do not account for.
    fn own_line(&self, others: &[&Mistake], only_moves: bool) -> Option<OwnLine> {
        let played = Played::with(&self.test.game, self.test.rolls()?, others)?;
        let (at, text) = (self.mismatch(others, only_moves)?, &self.printed.text);
        let (index, numbers): (usize, Vec<usize>) = if only_moves {
            let numbers = self.printed.moves.iter().map(|line| line.line);
            (numbers.clone().take_while(|&number| number < at).count(), numbers.collect())
        } else {
            (
                at,
                (1..)
                    .zip(lines(text))
                    .filter(|(_, line)| fingerprint(line).is_some())
                    .map(|it| it.0)
                    .collect(),
            )
        };
        let counts = |line: &String| {
            LineKind::of(line).is_some_and(|kind| !only_moves || kind == LineKind::Move)
        };
        let number = numbers.get(index).copied().unwrap_or(lines(text).count() + 1);
        let actual = lines(text).nth(number - 1).map(String::from);
        Some(OwnLine { number, expected: played.lines().filter(counts).nth(index), actual })
    }
}
