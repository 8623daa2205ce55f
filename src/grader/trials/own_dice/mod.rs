//! The results of a program that rolls its own dice. Each test has several games, and any game that
//! follows the rules is right.
//!
//! `game` judges one game, `blame` decides which games count, and `patterns` looks at all of them
//! together.

pub(super) mod blame;
pub(super) mod game;
pub(super) mod patterns;

use std::collections::{BTreeMap, BTreeSet};

use super::chance::DieVerdict;
use super::failure::{Cause, Crash, Failure, HowRead, Pattern, Violation};
use super::outcome::{KnownMistake, TestOutcome, Unjudged};
use super::test_run::TestRun;
use crate::grader::open::{self, answers::AnswersGiven};
use crate::grader::programs::Refusal;
use crate::grader::referee::TriedCause;
use crate::grader::referee::map::Map;
use crate::grader::suite::{Audience, Suite, TestCase};
use crate::rulebook::{Requirement, Rule};
use blame::PlayedGame;
use patterns::ThrowChance;

pub(crate) struct OwnDiceResults<'a> {
    pub(crate) tests: &'a [TestCase],
    /// One result for each test, in the same order as `tests`.
    pub(crate) results: Vec<GamesResult>,
    pub(crate) mistake: Option<KnownMistake>,
    in_all_games: Vec<ThrowChance>,
    in_visible_games: Vec<ThrowChance>,
}

/// The result of all the games on one test.
pub(crate) struct GamesResult {
    pub(crate) outcome: TestOutcome,
    /// Each requirement that the games broke, with the first example of breaking it.
    pub(crate) broken: BTreeMap<Requirement, Violation>,
    /// The rules that came up in the games. `None` if no game could be read.
    pub(crate) rules_met: Option<BTreeSet<Rule>>,
    /// What the first game showed of its board.
    pub(crate) first_board: Option<Map>,
    pub(crate) how_read: HowRead,
    pub(crate) answers: AnswersGiven,
    pub(crate) crash: Option<Crash>,
    pub(crate) has_moves: bool,
    pub(crate) was_stopped: bool,
    /// What the sandbox refused in a game that went wrong.
    pub(crate) refusal: Option<Refusal>,
}

/// What all of a program's games show together. Each test's result depends on this.
struct Overall<'a> {
    /// Set if our answer to this question may be the cause of every failed game.
    doubtful_question: Option<&'a str>,
    /// A cause that was tried, and makes every game legal.
    cause: Option<TriedCause>,
    /// Whether a crash is the program's fault, because the same answers also gave whole games.
    blames_crashes: bool,
    never_names_a_winner: bool,
    board_fault: Option<(Pattern, Vec<Requirement>)>,
}

impl<'a> OwnDiceResults<'a> {
    pub(super) fn new(suite: &'a Suite, runs: &[TestRun]) -> Self {
        let all = blame::read(suite, runs);
        let games = blame::marked(&all);
        let visible = Vec::from_iter(games.iter().copied().filter(|it| it.run.is_visible));
        let [in_all_games, in_visible_games] =
            [&games, &visible].map(|games| patterns::chances(suite, games));
        let overall = Overall::new(suite, &games, &all, &in_all_games);

        let unfairness = |chances: &[ThrowChance], test: usize| match &chances
            .iter()
            .find(|it| it.tests.contains(&test))?
            .chance
            .die
        {
            DieVerdict::Unfair(it) => Some(it.clone()),
            _ => None,
        };
        let result = |(index, test): (usize, &TestCase)| {
            let unfair_die = unfairness(&in_all_games, index).map(|in_all_games| {
                let in_visible_games = unfairness(&in_visible_games, index);
                Pattern::UnfairDie { in_all_games, in_visible_games }
            });
            let its_games = Vec::from_iter(games.iter().copied().filter(|it| it.run.test == index));
            GamesResult::new(test, &its_games, unfair_die, &overall)
        };
        let results = Vec::from_iter(suite.tests.iter().enumerate().map(result));
        let mistake = known_mistake(&games, overall.cause);
        Self { tests: &suite.tests, results, mistake, in_all_games, in_visible_games }
    }

    /// The verdicts on the dice and the boards, from the games that `audience` may see.
    pub(crate) fn chances(&self, audience: Audience) -> &[ThrowChance] {
        match audience {
            Audience::Teacher => &self.in_all_games,
            Audience::Student => &self.in_visible_games,
        }
    }
}

impl<'a> Overall<'a> {
    fn new(
        suite: &Suite,
        games: &[PlayedGame<'a>],
        with_experiments: &[PlayedGame],
        chances: &[ThrowChance],
    ) -> Self {
        let doubtful_question = blame::doubtful_question(games, with_experiments);
        let read = games.iter().flat_map(|it| &it.result.seen.read);
        let is_assignment = suite.scheme.is_some();
        let mut judged = games.iter().filter(|it| it.result.seen.evidence.is_some());
        Self {
            cause: doubtful_question.is_none().then(|| open::explain(read)).flatten(),
            doubtful_question,
            blames_crashes: is_assignment && games.iter().any(PlayedGame::has_passed),
            never_names_a_winner: is_assignment && judged.all(|it| it.result.seen.lacks_a_winner),
            board_fault: is_assignment.then(|| patterns::board_fault(games, chances)).flatten(),
        }
    }
}

impl GamesResult {
    fn new(
        test: &TestCase,
        games: &[PlayedGame],
        unfair_die: Option<Pattern>,
        overall: &Overall,
    ) -> Self {
        let seen = || games.iter().map(|it| &it.result.seen);
        let evidence = || seen().flat_map(|it| &it.evidence);
        let crash = seen().find_map(|it| it.crash.clone());
        let of_games = outcome_of_games(test, games, overall);

        let sure_faults = seen().filter(|_| overall.doubtful_question.is_none());
        let in_one_game = Vec::from_iter(
            sure_faults
                .flat_map(|it| &it.broken)
                .map(|(&rule, example)| (rule, Violation::InOneGame(Box::new(example.clone())))),
        );
        let was_understood = of_games.has_passed() || !in_one_game.is_empty();
        let crashes = crash.clone().filter(|_| overall.blames_crashes).map(Pattern::Crashes);
        let no_winner =
            (overall.never_names_a_winner && was_understood).then_some(Pattern::NoWinnerNamed);
        // These two fail the test. A fault in the boards costs only its topics.
        let failing =
            [(Requirement::FairDie, unfair_die), (Requirement::WholeGame, crashes.or(no_winner))];
        let failing = Vec::from_iter(failing.into_iter().filter_map(|it| Some((it.0, it.1?))));
        let of_boards = (overall.board_fault.iter().filter(|_| was_understood))
            .flat_map(|(pattern, rules)| rules.iter().map(|&rule| (rule, pattern.clone())));
        let over_many = (failing.iter().cloned().chain(of_boards))
            .map(|(rule, pattern)| (rule, Violation::OverManyGames(pattern)));
        let violations = Vec::from_iter(in_one_game.into_iter().chain(over_many));

        let mut answers = AnswersGiven::default();
        games.iter().for_each(|it| answers.add(it.run.talk.given.0.clone()));
        let bad_games = || games.iter().filter(|it| !it.has_passed());
        Self {
            outcome: match failing.into_iter().next() {
                Some((_, it)) if of_games.failure().is_none() => Cause::OverManyGames(it).into(),
                _ => of_games,
            },
            // In reverse order, so that the map keeps the first example for each requirement.
            broken: violations.into_iter().rev().collect(),
            rules_met: evidence().map(|it| it.rules.clone()).reduce(|all, more| &all | &more),
            first_board: evidence().next().map(|it| it.map.clone()),
            how_read: seen()
                .map(|it| &it.how_read)
                .find(|it| !it.is_usual())
                .cloned()
                .unwrap_or_default(),
            answers,
            crash,
            has_moves: games.iter().any(has_moves),
            was_stopped: games.iter().any(|it| it.run.record.run.was_stopped()),
            refusal: bad_games().find_map(|it| it.run.record.run.refusal()),
        }
    }

    /// Whether the grader could read and judge the games. They may be legal or illegal.
    pub(crate) fn was_understood(&self) -> bool {
        self.outcome.has_passed() || !self.broken.is_empty()
    }
}

fn has_moves(PlayedGame { result, .. }: &PlayedGame) -> bool {
    result.seen.evidence.as_ref().is_some_and(|it| !it.rolls.is_empty())
        || !result.seen.how_read.is_usual()
        || result.seen.read.is_some()
        || result.outcome.failure().and_then(Failure::bad_ending).is_some_and(|it| it.was_right)
}

/// The outcome of the first game that failed or, if none failed, of the first that was not judged.
/// If nothing could be read in any of those, the one with the most output is the best example.
fn outcome_of_games(test: &TestCase, games: &[PlayedGame], overall: &Overall) -> TestOutcome {
    let says_nothing =
        |it: &PlayedGame| it.result.is_unreadable() && it.result.seen.how_read.is_usual();
    let unpassed = || (0..games.len()).filter(|&index| !games[index].has_passed());
    let first_bad = (games.iter().position(PlayedGame::has_failed))
        .or(unpassed().find(|&index| !says_nothing(&games[index])))
        .or(unpassed().max_by_key(|&index| games[index].run.record.run.output.len()));
    let Some(index) = first_bad else {
        return if games.is_empty() { Unjudged::NotRun.into() } else { TestOutcome::Passed };
    };
    let PlayedGame { run, result } = games[index];
    match result.outcome.clone() {
        TestOutcome::Failed(mut failure) => {
            failure.game = Some((index + 1, test.games().max(index + 1)));
            if let Cause::Illegal(fault) | Cause::IllegalAsRead { fault, .. } = &mut failure.cause {
                fault.cause = overall.cause.clone().filter(|_| result.seen.read.is_some());
            }
            match overall.doubtful_question.map(String::from) {
                Some(question) => TestOutcome::NotJudged(
                    Unjudged::OurAnswer { question, failure },
                    run.talk.given.clone(),
                ),
                None => TestOutcome::Failed(failure),
            }
        }
        TestOutcome::NotJudged(reason, _) => TestOutcome::NotJudged(reason, run.talk.given.clone()),
        other => other,
    }
}

fn known_mistake(games: &[PlayedGame], cause: Option<TriedCause>) -> Option<KnownMistake> {
    let TriedCause::Mistake(suspect) = cause? else { return None };
    let explained = games.iter().filter(|it| it.has_failed() && it.result.seen.read.is_some());
    let visible_first = BTreeSet::from_iter(explained.map(|it| (!it.run.is_visible, it.run.test)));
    let tests = Vec::from_iter(visible_first.into_iter().map(|(_, test)| test));
    (!tests.is_empty()).then_some(KnownMistake {
        suspect: *suspect,
        only_moves: true,
        tests,
        changed_line: None,
    })
}
