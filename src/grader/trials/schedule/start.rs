//! Starting the program on one test.

use crate::grader::open::answers::{Answers, Asked, Talk};
use crate::grader::programs::Stage;
use crate::grader::reading::MoveFormat;
use crate::grader::suite::Feed;
use crate::grader::trials::bench::Bench;
use crate::grader::trials::own_dice::blame;
use crate::grader::trials::runner::Runner;
use crate::grader::trials::scripted::ScriptedResult;
use crate::grader::trials::test_run::{Plan, TestRun};

pub(super) struct Starter<'a> {
    pub(super) bench: &'a Bench<'a, 'a>,
    pub(super) runner: Runner<'a>,
}

impl<'a> Starter<'a> {
    pub(super) fn new(bench: &'a Bench, stage: &'a Stage) -> Self {
        Self { bench, runner: bench.runner(stage) }
    }

    /// Runs the program on the test with this index. There is usually one run: see [`Runner`].
    pub(super) fn start(&self, index: usize, plan: &Plan) -> Vec<TestRun> {
        let (suite, test) = (self.bench.suite, &self.bench.suite.tests[index]);
        let (own_board, is_visible) = (test.own_board(), test.is_visible());
        let made = if suite.task.asks_questions() {
            let given = self.bench.answers;
            let answers = || Answers::new(&test.game, own_board, given, plan.dialogue.clone());
            self.runner.converse(answers, is_visible)
        } else {
            let bounds = own_board.filter(|_| test.feed == Feed::Yaml).unwrap_or_default().bounds();
            let talk = || Talk::told(Asked { players: true, turns: false, bounds });
            let records = self.runner.feed(&test.input, self.bench.test_argument(), is_visible);
            records.into_iter().map(|record| (record, talk())).collect()
        };
        self.bench.log.count_run();
        let run = |(record, talk)| TestRun::new(index, is_visible, plan.clone(), talk, record);
        let runs = Vec::from_iter(made.into_iter().map(run));
        for run in &runs {
            if suite.task.has_own_dice() {
                // Reading a game is slow, so it is done here, on this thread.
                blame::read_alone(suite, run);
            } else if run.record.run.was_stopped() && self.judge(run).right_moves.is_some() {
                self.runner.note_whole_game(is_visible);
            }
        }
        runs
    }

    /// Judges a run on a test that gives the rolls, with nothing learnt from the other runs.
    pub(super) fn judge(&self, run: &TestRun) -> ScriptedResult {
        let suite = self.bench.suite;
        ScriptedResult::new(
            suite.task,
            &suite.tests[run.test],
            &run.record.run,
            &MoveFormat::default(),
        )
    }
}
