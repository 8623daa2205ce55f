//! Trying other answers to a program's questions, when our answers may have spoilt a game.
//!
//! This only makes the runs. `own_dice::blame` decides what they show.

use super::start::Starter;
use crate::grader::open::answers::Dialogue;
use crate::grader::trials::outcome::{TestOutcome, Unjudged};
use crate::grader::trials::own_dice::blame::{self, GAMES_TO_CLEAR_A_FAULT, PlayedGame};
use crate::grader::trials::test_run::{Plan, TestRun};

/// The most ways of answering that are tried for one purpose. One run that hangs uses up half of this.
const MOST_RESTARTS: usize = 24;

pub(super) struct Answering<'a> {
    starter: &'a Starter<'a>,
    /// The answers that are in use.
    plan: Plan,
    /// The number of the newest way of answering.
    last_way: usize,
    restarts: usize,
    /// Whether other answers have been tried for a failed game, since `plan` was chosen.
    has_checked_blame: bool,
}

impl<'a> Answering<'a> {
    pub(super) fn new(starter: &'a Starter) -> Self {
        Self { starter, plan: Plan::default(), last_way: 0, restarts: 0, has_checked_blame: false }
    }

    pub(super) fn plan(&self) -> Plan {
        self.plan.clone()
    }

    /// Looks at the game `runs[index]`, and adds the runs that show whether our answers spoilt it.
    pub(super) fn follow_up(&mut self, index: usize, runs: &mut Vec<TestRun>) {
        if !runs[index].record.counts() || runs[index].plan.way != self.plan.way {
            return;
        }
        let (game, _) = self.read(index, runs);
        match game.result.outcome {
            // The program may have refused some answers. Keep those that it took.
            TestOutcome::Passed => self.plan.dialogue = game.run.talk.dialogue.clone(),
            TestOutcome::Failed(_) => {
                self.plan.dialogue = game.run.talk.dialogue.clone();
                self.check_blame(index, runs);
            }
            TestOutcome::NotJudged(Unjudged::Trouble(_), _) | TestOutcome::NotStarted(_) => {}
            TestOutcome::NotJudged(..) => self.find_answers(index, runs),
        }
    }

    /// After a game with no verdict, tries other answers until a game gets one.
    fn find_answers(&mut self, index: usize, runs: &mut Vec<TestRun>) {
        let (test, (game, _)) = (runs[index].test, self.read(index, runs));
        if game.result.seen.has_begun && self.next_answers(game).is_some() {
            // The program may fail only now and then. If so, the same answers will work this time.
            self.play(test, &self.plan.clone(), runs);
        }
        let (game, all) = self.read(index, runs);
        if game.has_answers_that_work(&all) {
            return;
        }
        let mut latest = index;
        while let Some(dialogue) = self.next_answers(self.read(latest, runs).0) {
            let was_stopped = runs[latest].record.run.was_stopped();
            self.restarts += if was_stopped { MOST_RESTARTS / 2 } else { 1 };
            let plan = self.experiment(dialogue);
            let Some(new) = self.play(test, &plan, runs) else { return };
            let (game, _) = self.read(new, runs);
            // A game that begins says more than one that does not, even if it has no verdict.
            let is_first_to_begin = game.result.seen.has_begun
                && !self.read_all(runs).iter().any(|it| self.uses(it) && it.result.seen.has_begun);
            if game.result.outcome.is_judged() {
                return self.adopt(new, runs);
            } else if is_first_to_begin {
                self.adopt(new, runs);
            }
            latest = new;
        }
    }

    fn next_answers(&self, PlayedGame { run, result }: PlayedGame) -> Option<Dialogue> {
        let next = run.talk.next_to_try(result.seen.has_begun, &run.record.run);
        next.filter(|_| self.restarts < MOST_RESTARTS)
    }

    /// After a failed game, tries each other likely answer. If one of them clears the program, it is
    /// used from now on. Nothing is tried for a program that sleeps, because that would take too long.
    fn check_blame(&mut self, index: usize, runs: &mut Vec<TestRun>) {
        let others = runs[index].talk.alternatives().into_iter().take(MOST_RESTARTS);
        let others = Vec::from_iter(others.map(|it| it.dialogue));
        if others.is_empty() || self.has_checked_blame || self.starter.runner.sleeps() {
            return;
        }
        self.has_checked_blame = true;
        for dialogue in others {
            let has_failed_before =
                |it: &PlayedGame| it.has_failed() && it.run.talk.dialogue.agrees_with(&dialogue);
            if self.read_all(runs).iter().any(has_failed_before) {
                continue;
            }
            let (plan, mut last) = (self.experiment(dialogue), None);
            for _ in 0..GAMES_TO_CLEAR_A_FAULT {
                last = self.play(runs[index].test, &plan, runs);
                let game = last.map(|it| self.read(it, runs).0);
                if !game.is_some_and(|it| it.was_played() && !it.has_failed()) {
                    break;
                }
            }
            let (game, mut all) = self.read(index, runs);
            all.retain(|it| self.uses(it) || it.run.plan.way == plan.way);
            if let Some(last) = last.filter(|_| game.is_excused_by(&all)) {
                return self.adopt(last, runs);
            }
        }
    }

    fn experiment(&mut self, dialogue: Dialogue) -> Plan {
        self.last_way += 1;
        Plan { way: self.last_way, dialogue, is_experiment: true }
    }

    /// Uses the answers of the experiment `runs[index]` from now on, and plays a game with them.
    fn adopt(&mut self, index: usize, runs: &mut Vec<TestRun>) {
        let TestRun { test, plan, talk, .. } = &runs[index];
        self.plan = Plan { way: plan.way, dialogue: talk.dialogue.clone(), is_experiment: false };
        self.has_checked_blame = false;
        self.play(*test, &self.plan.clone(), runs);
        if self.read(index, runs).0.has_failed() {
            self.check_blame(index, runs);
        }
    }

    /// Whether a game was played with the answers that are in use.
    fn uses(&self, game: &PlayedGame) -> bool {
        game.run.plan.way == self.plan.way
    }

    /// Plays one game, and returns the index of its run.
    fn play(&self, test: usize, plan: &Plan, runs: &mut Vec<TestRun>) -> Option<usize> {
        let mut new = self.starter.start(test, plan);
        if new.last().is_some_and(|it| it.record.run.fell_asleep()) {
            new.extend(self.starter.start(test, plan));
        }
        let counts = new.last().is_some_and(|it| it.record.counts());
        runs.extend(new);
        counts.then(|| runs.len() - 1)
    }

    fn read_all<'r>(&self, runs: &'r [TestRun]) -> Vec<PlayedGame<'r>> {
        blame::read(self.starter.bench.suite, runs)
    }

    /// The game `runs[index]`, and all the games.
    fn read<'r>(&self, index: usize, runs: &'r [TestRun]) -> (PlayedGame<'r>, Vec<PlayedGame<'r>>) {
        let all = self.read_all(runs);
        let game = all.iter().find(|it| std::ptr::eq(it.run, &runs[index]));
        (*game.expect("only runs that count are followed up"), all)
    }
}
