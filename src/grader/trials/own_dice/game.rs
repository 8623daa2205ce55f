//! Judging one game that a program played with its own dice.

use std::collections::BTreeMap;

use crate::game::Game;
use crate::grader::open::answers::Asked;
use crate::grader::open::{self, Freedom, ReadGame};
use crate::grader::programs::{End, Run};
use crate::grader::reading;
use crate::grader::referee::{self, Evidence, Fault, Verdict};
use crate::grader::suite::{Task, TestCase};
use crate::grader::trials::failure::{BadEnding, Cause, Crash, Failure, HowRead, whole_lines};
use crate::grader::trials::outcome::{TestOutcome, Unjudged};
use crate::rulebook::{Requirement, Rule};
use crate::support::text::encoding::plain_text;
use crate::support::text::quoted_line;

/// A run that did not end well may be cut off in the middle of a move. So a fault is not trusted if
/// it is within this many lines of the end of the output.
const DOUBTFUL_LINES: usize = 10;
/// A game counts as begun when this many lines of the output contain a number.
const LINES_OF_A_BEGUN_GAME: usize = 30;

pub(in crate::grader::trials) struct GameResult {
    pub(in crate::grader::trials) outcome: TestOutcome,
    pub(in crate::grader::trials) seen: Seen,
}

/// What a game's output showed, apart from the outcome.
#[derive(Default)]
pub(in crate::grader::trials) struct Seen {
    /// The rolls, and the rules that came up. `None` if the moves could not be read.
    pub(super) evidence: Option<Evidence>,
    /// Each requirement that the game broke, with its first fault and the game as it was seated.
    pub(super) broken: BTreeMap<Requirement, (Fault, Game)>,
    /// The whole game, if it got a verdict.
    pub(super) read: Option<ReadGame>,
    pub(super) how_read: HowRead,
    pub(super) crash: Option<Crash>,
    pub(super) lacks_a_winner: bool,
    /// Whether the program printed enough to be playing, and was not still asking its questions.
    pub(in crate::grader::trials) has_begun: bool,
}

/// The verdict on the output alone, ignoring how the run ended.
enum Output {
    Right,
    Wrong(Box<Cause>),
    Unclear(Unjudged),
}

impl GameResult {
    /// `asked` is what the program was told in this run. `sample` is its output in other games,
    /// which helps to learn its wording when this game is too short.
    pub(super) fn new(task: Task, test: &TestCase, run: &Run, asked: Asked, sample: &str) -> Self {
        let text = plain_text(&run.output);
        let (output, seen) = match task {
            Task::Open { .. } => open_game(task, test, run, &text, asked, sample),
            _ if run.ended_well() => usual_game(test, &text),
            _ => (Output::Unclear(Unjudged::Incomplete), Seen::default()),
        };
        let failed = |cause| TestOutcome::Failed(Box::new(Failure::of(cause, task, test, run)));
        // The first arm that matches decides which comes first: a fault in the game, a problem in
        // the grader, or a crash.
        let outcome = match (run.end(), output) {
            (End::NotStarted, _) => TestOutcome::NotStarted(Some(run.ending.clone())),
            (_, Output::Wrong(cause)) => failed(*cause),
            // A whole legal game is enough, whatever the program asks after it.
            (End::Well | End::AtQuestion, Output::Right) => TestOutcome::Passed,
            (End::Trouble(trouble), _) => Unjudged::Trouble(trouble).into(),
            (End::AtQuestion, _) => Unjudged::AtQuestion(run.ending.clone()).into(),
            // One of our answers may have caused the bad ending.
            (End::Badly, output) if task.asks_questions() => {
                Unjudged::Crashed(crash(run, matches!(output, Output::Right))).into()
            }
            (End::Badly, _) => {
                let text = whole_lines(run, &text);
                let fault = referee::judge(&test.game, text, None).fault;
                let was_right = fault.is_none() && !run.was_stopped();
                failed(Cause::BadEnding(BadEnding::new(run, text, fault, was_right)))
            }
            (End::Well, Output::Unclear(reason)) => reason.into(),
        };
        let with_numbers = text.lines().filter(|it| it.contains(|c: char| c.is_ascii_digit()));
        let has_begun = with_numbers.count() >= LINES_OF_A_BEGUN_GAME;
        Self { outcome, seen: Seen { has_begun, ..seen } }
    }

    pub(in crate::grader::trials) fn is_unreadable(&self) -> bool {
        matches!(self.outcome, TestOutcome::NotJudged(Unjudged::Unreadable { .. }, _))
    }

    /// Whether any part of the game could be read.
    pub(in crate::grader::trials) fn was_read(&self) -> bool {
        !self.seen.how_read.is_usual() || self.seen.evidence.is_some() || self.seen.read.is_some()
    }
}

fn wrong(cause: Cause) -> Output {
    Output::Wrong(Box::new(cause))
}

/// Judges a game that has the usual move lines and the test's board.
fn usual_game(test: &TestCase, text: &str) -> (Output, Seen) {
    let opinion = open::judge_freely(&test.game, text, Freedom::default());
    let read = ReadGame::new(&opinion, text, None);
    match opinion.verdict {
        Ok(Verdict { fault: None, evidence, .. }) => {
            (Output::Right, Seen { evidence: Some(evidence), read, ..Seen::default() })
        }
        Ok(Verdict { fault: Some(fault), .. }) => {
            (wrong(Cause::Illegal(fault)), Seen { read, ..Seen::default() })
        }
        Err(_) => (Output::Unclear(Unjudged::Incomplete), Seen::default()),
    }
}

/// Judges a game in which the program may use its own wording, or its own board.
fn open_game(
    task: Task,
    test: &TestCase,
    run: &Run,
    text: &str,
    asked: Asked,
    sample: &str,
) -> (Output, Seen) {
    let freedom = Freedom {
        any_wording: task.allows_any_wording(),
        own_board: test.own_board().map(|_| asked.bounds),
        own_players: !asked.players,
        sample,
    };
    let opinion = open::judge_freely(&test.game, text, freedom);
    // A program may be stopped at a question that it asks after the game. So a legal game counts as
    // ended, even if the run did not end well.
    let has_ended = run.ended_well() || opinion.verdict.as_ref().is_ok_and(|it| it.fault.is_none());
    let read = ReadGame::new(&opinion, text, freedom.own_board).filter(|_| has_ended);
    let how_read = HowRead { summary: opinion.reading, asks_for_turns: asked.turns };
    let (is_whole, lines) = (run.ended_well(), text.lines().count());
    let is_sure =
        |fault: &&Fault| is_whole || fault.line.is_some_and(|at| at + DOUBTFUL_LINES < lines);

    let mut seen = Seen {
        how_read: how_read.clone(),
        read,
        crash: (matches!(run.end(), End::Badly) && !run.was_stopped()).then(|| crash(run, false)),
        lacks_a_winner: !may_name_a_winner(&opinion.game, text),
        ..Seen::default()
    };
    let output = match opinion.verdict {
        Ok(Verdict { fault: Some(fault), .. }) if asked.turns && is_about_turns(&fault) => {
            seen.read = None;
            Output::Unclear(Unjudged::WeChoseTheTurns)
        }
        Ok(Verdict { fault, evidence, .. }) => {
            // The faults are collected in reverse order, so that the map keeps the first fault for
            // each rule.
            let faults = fault.iter().chain(&opinion.later_faults).filter(is_sure).rev();
            seen.broken = faults.map(|it| (it.rule, (it.clone(), opinion.game.clone()))).collect();
            seen.evidence = Some(evidence);
            match fault {
                None => Output::Right,
                Some(fault) if is_sure(&&fault) => {
                    wrong(Cause::IllegalAsRead { fault, game: opinion.game, how_read })
                }
                Some(_) => Output::Unclear(Unjudged::Incomplete),
            }
        }
        Err(_) if is_whole && text.trim().is_empty() => {
            let fault = referee::judge(&test.game, "", None).fault;
            fault
                .map_or(Output::Unclear(Unjudged::Incomplete), |fault| wrong(Cause::Illegal(fault)))
        }
        Err(reason) => {
            let mut lines = text.lines().filter(|line| !line.trim().is_empty());
            let line = lines
                .clone()
                .find(|line| reading::move_line::may_tell_a_roll(line))
                .or(lines.next_back());
            Output::Unclear(Unjudged::Unreadable {
                reason,
                line: quoted_line(line.unwrap_or_default()),
            })
        }
    };
    (output, seen)
}

fn is_about_turns(fault: &Fault) -> bool {
    matches!(fault.rule, Requirement::Rule(Rule::Turns | Rule::ExtraTurn | Rule::Ending))
}

/// Whether the output has a word for winning, or a player's name after its last move line.
fn may_name_a_winner(game: &Game, text: &str) -> bool {
    let last_move = reading::move_lines(game, text).last().map_or(0, |seen| seen.line);
    let names_one = |line: &str| game.players().iter().any(|player| line.contains(player.name()));
    let lower = text.to_lowercase();
    text.lines().skip(last_move).any(names_one)
        || ["win", "won", "1st", "first"].iter().any(|it| lower.contains(it))
}

fn crash(run: &Run, was_game_legal: bool) -> Crash {
    Crash { ending: run.ending.clone(), last_error: run.error_lines().pop(), was_game_legal }
}
