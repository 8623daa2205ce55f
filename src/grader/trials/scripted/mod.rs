//! The results of tests that give the rolls, so that there is only one right game.
//!
//! One mistake should cost the marks of only one topic. So before the results are final, two
//! things are learnt from all the runs together: what the program's move line looks like, and
//! whether the program ignores where the players begin.

mod known_mistakes;
mod result;
mod wording;
mod wrong_start;

use std::borrow::Cow;

pub(crate) use result::ScriptedResult;
pub(crate) use wording::WordingErrors;

use super::outcome::KnownMistake;
use super::test_run::{self, TestRun};
use crate::grader::mistakes::Played;
use crate::grader::programs::Run;
use crate::grader::reading::{KnownGame, MoveFormat};
use crate::grader::suite::{Suite, Task, TestCase};
use crate::rulebook::Topic;
use crate::support::text::encoding::plain_text;
use result::judge_all;

pub(crate) struct ScriptedResults<'a> {
    /// The tests that were used for judging. These are the suite's tests, unless the program ignores
    /// where the players begin. In that case they are copies that begin as the program does.
    pub(crate) tests: Cow<'a, [TestCase]>,
    /// One result for each test, in the same order as `tests`.
    pub(crate) results: Vec<ScriptedResult>,
    pub(crate) move_format: MoveFormat,
    pub(crate) mistakes: Vec<KnownMistake>,
    pub(crate) wording_errors: WordingErrors,
    /// If `tests` were changed to begin as the program does: the topics that they no longer test.
    pub(crate) untested_topics: Vec<Topic>,
}

impl<'a> ScriptedResults<'a> {
    pub(super) fn new(suite: &'a Suite, runs: &[TestRun]) -> Self {
        let mut by_test = vec![Vec::new(); suite.tests.len()];
        for it in test_run::counted(runs) {
            by_test[it.test].push(&it.record.run);
        }
        let (move_format, as_set) = judge_in_own_words(suite, &by_test);
        let (tests, results, untested_topics) =
            match wrong_start::judge(suite, &by_test, &as_set, &move_format) {
                Some(it) => (Cow::Owned(it.tests), it.results, it.untested_topics),
                None => (Cow::Borrowed(&suite.tests[..]), as_set, Vec::new()),
            };
        let mistakes = known_mistakes::find(&tests, &results);
        let wording_errors = wording::errors(&tests, &results, &mistakes);
        Self { tests, results, move_format, mistakes, wording_errors, untested_topics }
    }

    /// Whether the moves were right in at least one test. Only then can the wording be compared.
    pub(crate) fn has_right_moves(&self) -> bool {
        self.results.iter().any(|it| it.right_moves.is_some())
    }
}

/// Learns what the program's move line looks like, and returns that format with the results. The
/// results use the format if it has the program's own words, or if more tests pass with it.
fn judge_in_own_words(suite: &Suite, runs: &[Vec<&Run>]) -> (MoveFormat, Vec<ScriptedResult>) {
    let passed = |all: &[ScriptedResult]| all.iter().filter(|it| it.outcome.has_passed()).count();
    let usual = judge_all(suite.task, &suite.tests, runs, &MoveFormat::default());
    let has_failures = passed(&usual) < usual.len();
    // The live games of the full task need the format, even if every test passed.
    if suite.scheme.is_none() || (!has_failures && suite.task != Task::Full) {
        return (MoveFormat::default(), usual);
    }
    let format = learn_move_format(&suite.tests, runs);
    let own = has_failures.then(|| judge_all(suite.task, &suite.tests, runs, &format));
    let own = own.filter(|own| format.has_own_words() || passed(own) > passed(&usual));
    (format, own.unwrap_or(usual))
}

fn learn_move_format(tests: &[TestCase], runs: &[Vec<&Run>]) -> MoveFormat {
    let output = |runs: &Vec<&'_ Run>| Some(plain_text(&runs.first()?.output).into_owned());
    let outputs = Vec::from_iter(runs.iter().map(output));
    let games = tests.iter().zip(&outputs).filter_map(|(test, output)| {
        let (output, played) = (output.as_deref()?, Played::right(&test.game, test.rolls()?));
        Some(KnownGame { game: &test.game, events: played.events().cloned().collect(), output })
    });
    MoveFormat::learn(&Vec::from_iter(games))
}
