//! Playing live games with one program, and finding each game's own problems.

use super::game::LiveGame;
use super::replay;
use super::report::{LiveDoubt, Problem};
use super::request::Request;
use crate::grader::mistakes::{GameWithMistakes, Mistake};
use crate::grader::programs::{End, Pace, Runner, Stage};
use crate::grader::referee;
use crate::grader::suite::Scheme;
use crate::grader::trials::{Bench, TestResult, Trials};
use crate::support::threads;

/// How the answers are typed.
#[derive(Clone, Copy)]
pub(super) struct Typing {
    pub(super) pace: Pace,
    /// Whether an empty line comes first, for a welcome screen.
    pub(super) begins_with_enter: bool,
}

impl Typing {
    /// Every way of typing, in the order in which the grader tries them.
    pub(super) const ALL: [Self; 4] = [
        Self { pace: Pace::Brisk, begins_with_enter: false },
        Self { pace: Pace::Brisk, begins_with_enter: true },
        Self { pace: Pace::Slow, begins_with_enter: false },
        Self { pace: Pace::Slow, begins_with_enter: true },
    ];
}

pub(super) struct LivePlayer<'a> {
    bench: &'a Bench<'a, 'a>,
    /// The results of the tests, which ran the program with the argument `replay`.
    trials: &'a Trials<'a>,
    pub(super) scheme: &'a Scheme,
    live: Runner<'a>,
    replay: Runner<'a>,
}

impl<'a> LivePlayer<'a> {
    pub(super) fn new(bench: &'a Bench, trials: &'a Trials, stage: &'a Stage) -> Self {
        let scheme = bench.suite.scheme.as_ref().expect("the full task is an assignment");
        Self { bench, trials, scheme, live: bench.runner(stage), replay: bench.test_runner(stage) }
    }

    pub(super) fn requests(&self) -> [Request; 5] {
        Request::all(self.scheme.rules, self.scheme.squares)
    }

    pub(super) fn play(&self, request: Request, typing: Typing) -> LiveGame {
        let typed = Vec::from_iter(
            typing.begins_with_enter.then(String::new).into_iter().chain(request.answers()),
        );
        let input = typed.join("\n") + "\n";
        let run = self.live.answer(&input, typing.pace);
        self.bench.log.count_run();
        self.bench.log.keep_live(&input, &run);
        LiveGame::read(self.scheme, request, typed, run, &self.trials.move_format)
    }

    pub(super) fn play_each(&self, requests: &[Request], typing: Typing) -> Vec<LiveGame> {
        threads::map(self.bench.threads, requests, |&request| self.play(request, typing))
    }

    /// The known mistakes that were found in the tests of the program's `replay`.
    fn mistakes(&self) -> Vec<&Mistake> {
        self.trials.mistakes.iter().map(|known| &known.suspect.mistake).collect()
    }

    /// Whether the tests of `replay` showed that the program leaves out some move lines.
    pub(super) fn omits_moves(&self) -> bool {
        let version = GameWithMistakes::new(&self.trials.tests[0].game, &self.mistakes());
        version.is_some_and(|version| version.may_be_silent())
    }

    fn has_replay(&self) -> bool {
        self.trials.results.iter().any(TestResult::has_passed)
    }

    /// The problems of each game.
    pub(super) fn problems(&self, games: &[LiveGame]) -> Vec<Vec<Problem>> {
        threads::map(self.bench.threads, games, |game| match &game.listed {
            _ if matches!(game.run.end(), End::Trouble(_)) => Vec::new(),
            Err(label) if game.has_started() => vec![Problem::BoardNotListed(label)],
            Err(_) => vec![Problem::NoBoard(game.run.ending.clone())],
            Ok(listed) => {
                let wrong = game.invalid.clone().or_else(|| listed.wrong_count(game.request));
                let play = (game.invalid.is_none() && !game.could_not_end())
                    .then(|| self.problem_in_play(game));
                wrong.map(Problem::WrongBoard).into_iter().chain(play.flatten()).collect()
            }
        })
    }

    /// What went wrong after a valid board was listed.
    fn problem_in_play(&self, game: &LiveGame) -> Option<Problem> {
        let was_over = game.has_started() && !game.is_unfinished();
        // If `replay` also ends badly after the last move, that has already cost marks in the topic
        // `results`. The same ending in a live game does not cost marks again.
        let replay_ends_badly = self.trials.results.iter().any(|it| it.late_failure.is_some());
        let is_excused = was_over && replay_ends_badly;
        if !game.run.ended_well() && !is_excused {
            return Some(Problem::EndsBadly { ending: game.run.ending.clone(), was_over });
        } else if !game.has_started() {
            return Some(Problem::NoMoves);
        }
        // There is no need to run `replay` if it was right on every test and this live game is
        // right too, because the two would agree.
        let is_replay_right = !self.trials.results.iter().any(TestResult::differs);
        if !self.has_replay() || (is_replay_right && game.is_right()) {
            return None;
        }
        let input = replay::input(game, &self.mistakes(), self.scheme.feed)?;
        let run = self.replay.run(&input.as_str().into());
        self.bench.log.keep_live(&input, &run);
        replay::disagreement(game, &run, &self.trials.move_format).map(Problem::Disagrees)
    }

    /// If `replay` passes no test, the rules cannot be marked. Returns a doubt that tells the
    /// teacher how many live games obeyed the rules.
    pub(super) fn doubt_about_replay(&self, games: &[LiveGame]) -> Option<LiveDoubt> {
        if self.has_replay() {
            return None;
        }
        let games = Vec::from_iter(
            games.iter().filter(|it| it.has_started() && it.listed.is_ok() && it.invalid.is_none()),
        );
        let fault_in = |live: &&LiveGame| {
            let verdict =
                referee::judge_moves(&live.game, &live.moves, &live.text, live.rolls().as_deref());
            Some(Box::new((verdict.fault?, live.game.clone())))
        };
        let faults = Vec::from_iter(games.iter().filter_map(fault_in));
        Some(LiveDoubt::NoReplay {
            games: games.len(),
            legal: games.len() - faults.len(),
            fault: faults.into_iter().next(),
        })
    }
}
