//! Judging one run. The output is judged first, and that verdict is then combined with how the run
//! ended.

use super::failure::{BadEnding, Cause, Crash, Failure, HowRead, SetupHint, Violation};
use super::result::{Observations, OwnGames, TestOutcome, TestResult, Unjudged};
use crate::game::Game;
use crate::grader::compare::{self, CapturedOutput};
use crate::grader::mistakes::Played;
use crate::grader::open::answers::Asked;
use crate::grader::open::{self, Freedom, ReadGame};
use crate::grader::programs::{End, Run};
use crate::grader::reading::{self, MoveFormat, ObservedMove};
use crate::grader::referee::{self, Fault, Verdict};
use crate::grader::suite::{Feed, Matching, Mode, RightGame, Task, TestCase};
use crate::rulebook::{Requirement, Rule, Topic};
use crate::scenario::plain;
use crate::support::text::compare::{first_difference, lines};
use crate::support::text::encoding::plain_text;
use crate::support::text::quoted_line;

/// If a run did not end well, only this many bytes of its output are read, since the output may be
/// huge.
const MOST_READ: usize = 1 << 19;
/// A run that did not end well may be cut off in the middle of a move. So a fault is not trusted if
/// it is within this many lines of the end of the output.
const DOUBTFUL_LINES: usize = 10;

/// What is known about a program, apart from the run that is being judged.
#[derive(Default)]
pub(crate) struct Knowledge<'a> {
    /// What the grader told the program in this run, such as the players.
    pub(super) asked: Asked,
    /// The program's output in other games. It helps to learn the wording when this game is too short.
    pub(super) sample: &'a str,
    pub(super) move_format: MoveFormat,
}

/// The verdict on the output alone, ignoring how the run ended.
enum Output {
    Right,
    Wrong(Box<Cause>),
    Unclear(Unjudged),
}

pub(crate) fn judge(task: Task, test: &TestCase, run: &Run, known: &Knowledge) -> TestResult {
    let end = run.end();
    let is_whole = matches!(end, End::Well);
    let text = plain_text(if is_whole { &run.output } else { run.start_of_output(MOST_READ) });
    let mut result = TestResult::from(TestOutcome::Passed);
    let output = match (test.mode, &test.right_game) {
        _ if matches!(task, Task::Open { .. }) => {
            open_game(task, test, run, &text, known, &mut result)
        }
        _ if !is_whole => Output::Unclear(Unjudged::Incomplete),
        (Mode::GivenRolls(matching), Some(right)) => {
            given_game(test, matching, right, &text, known, &mut result)
        }
        _ => own_game(test, &text, &mut result),
    };

    let failure = |cause| Box::new(Failure { cause, game: None, hint: hint(task, test, run) });
    // This is the only place that decides which comes first: a crash, a problem in the grader, or a
    // fault in the game. The first arm that matches gives the outcome.
    result.outcome = match (end, output) {
        (End::NotStarted, _) => TestOutcome::NotStarted(Some(run.ending.clone())),
        (_, Output::Wrong(cause)) => TestOutcome::Failed(failure(*cause)),
        // A whole legal game is enough, whatever the program asks after it.
        (End::Well | End::AtQuestion, Output::Right) => TestOutcome::Passed,
        (End::Trouble(trouble), _) => Unjudged::Trouble(trouble).into(),
        (End::AtQuestion, _) => Unjudged::AtQuestion(run.ending.clone()).into(),
        // The run is not judged, because the bad ending may be caused by the grader's answers, or
        // by pauses that the program makes for a human player.
        (End::Badly, output) if task.asks_questions() => {
            Unjudged::Crashed(crash(run, matches!(output, Output::Right))).into()
        }
        (End::Badly, _) => {
            let ending = bad_ending(test, run, &text, known, &mut result);
            let costs_only_results =
                ending.was_right && test.topic().is_some_and(|it| it != Topic::Results);
            let failure = failure(Cause::BadEnding(ending));
            if costs_only_results {
                result.late_failure = Some(failure);
                TestOutcome::Passed
            } else {
                TestOutcome::Failed(failure)
            }
        }
        (End::Well, Output::Unclear(reason)) => reason.into(),
    };
    if test.topic().is_some() && run.output.len() <= MOST_READ {
        result.run = Some(run.clone());
    }
    result
}

fn wrong(cause: Cause) -> Output {
    Output::Wrong(Box::new(cause))
}

/// Judges a game whose rolls were given by the test.
fn given_game(
    test: &TestCase,
    matching: Matching,
    right: &RightGame,
    text: &str,
    known: &Knowledge,
    result: &mut TestResult,
) -> Output {
    let (RightGame { rolls, transcript, captured }, game) = (right, &test.game);
    if first_difference(transcript, text).is_none() {
        let capture = || CapturedOutput::new(text, &reading::move_lines(game, text), rolls);
        result.outputs.extend(captured.get_or_init(capture).clone());
        result.observations = Observations::RightMoves { is_exact: true };
        return Output::Right;
    }
    let moves = known.move_format.read(game, text);
    result.outputs.extend(CapturedOutput::new(text, &moves, rolls));
    let fault = referee::judge_moves(game, &moves, text, Some(rolls)).fault;
    if test.topic().is_some() && fault.is_none() {
        result.observations = Observations::RightMoves { is_exact: false };
    }
    let cause = match matching {
        Matching::Exact => {
            compare::difference(game, rolls, transcript, text, fault).map(Cause::Differs)
        }
        Matching::Topic(Topic::Results) => missing_closing_line(test, text, &moves)
            .map(|line| fault.map_or(Cause::NoResult(line), Cause::Illegal)),
        Matching::Moves | Matching::Topic(_) => fault.map(Cause::Illegal),
    };
    cause.map_or(Output::Right, wrong)
}

fn missing_closing_line(test: &TestCase, text: &str, moves: &[ObservedMove]) -> Option<String> {
    let closing = Played::right(&test.game, test.rolls()?).closing();
    compare::missing_closing_line(&test.game, &closing, text, moves).cloned()
}

/// Judges a game in which the program rolled its own dice, but used the usual move lines and the
/// test's board.
fn own_game(test: &TestCase, text: &str, result: &mut TestResult) -> Output {
    let opinion = open::judge_freely(&test.game, text, Freedom::default());
    let read = Vec::from_iter(ReadGame::new(&opinion, text, None));
    let Ok(Verdict { fault, evidence, .. }) = opinion.verdict else {
        return Output::Unclear(Unjudged::Incomplete);
    };
    let evidence = Vec::from_iter(fault.is_none().then_some(evidence));
    result.observations =
        Observations::OwnGames(Box::new(OwnGames { evidence, read, ..OwnGames::default() }));
    fault.map_or(Output::Right, |fault| wrong(Cause::Illegal(fault)))
}

/// Judges a game in which the program may use its own wording, or its own board.
fn open_game(
    task: Task,
    test: &TestCase,
    run: &Run,
    text: &str,
    known: &Knowledge,
    result: &mut TestResult,
) -> Output {
    let freedom = Freedom {
        any_wording: task.allows_any_wording(),
        own_board: test.own_board().map(|_| known.asked.bounds),
        own_players: !known.asked.players,
        sample: known.sample,
    };
    let opinion = open::judge_freely(&test.game, text, freedom);
    // A program may be stopped at a question that it asks after the game. So a legal game counts as
    // ended, even if the run did not end well.
    let has_ended = run.ended_well() || opinion.verdict.as_ref().is_ok_and(|it| it.fault.is_none());
    let read = ReadGame::new(&opinion, text, freedom.own_board).filter(|_| has_ended);
    let how_read = HowRead { summary: opinion.reading, asks_for_turns: known.asked.turns };
    let (is_whole, lines) = (run.ended_well(), text.lines().count());
    let is_sure =
        |fault: &&Fault| is_whole || fault.line.is_some_and(|at| at + DOUBTFUL_LINES < lines);

    let mut games = OwnGames {
        how_read: how_read.clone(),
        read: Vec::from_iter(read),
        was_stopped: run.was_stopped(),
        crash: (matches!(run.end(), End::Badly) && !run.was_stopped()).then(|| crash(run, false)),
        lacks_a_winner: !may_name_a_winner(&opinion.game, text),
        ..OwnGames::default()
    };
    let output = match opinion.verdict {
        Ok(Verdict { fault: Some(fault), .. }) if known.asked.turns && is_about_turns(&fault) => {
            games.read.clear();
            Output::Unclear(Unjudged::WeChoseTheTurns)
        }
        Ok(Verdict { fault, evidence, .. }) => {
            let violation = |fault: &Fault| {
                Violation::InOneGame(Box::new((fault.clone(), opinion.game.clone())))
            };
            // The faults are collected in reverse order, so that the map keeps the first fault for
            // each rule.
            let faults = fault.iter().chain(&opinion.later_faults).filter(is_sure).rev();
            games.broken = faults.map(|fault| (fault.rule, violation(fault))).collect();
            games.evidence.push(evidence);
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
    result.observations = Observations::OwnGames(Box::new(games));
    output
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

/// Describes a run that ended badly. In an assignment, if the moves before the ending were right,
/// the output is also stored in `result`, so that its wording can be marked.
fn bad_ending(
    test: &TestCase,
    run: &Run,
    text: &str,
    known: &Knowledge,
    result: &mut TestResult,
) -> BadEnding {
    // A program that is stopped may be in the middle of a line.
    let whole_lines =
        if run.was_stopped() { text.rsplit_once('\n').unwrap_or_default().0 } else { text };
    let moves = known.move_format.read(&test.game, whole_lines);
    let fault = referee::judge_moves(&test.game, &moves, whole_lines, test.rolls()).fault;
    let was_right = match test.mode {
        Mode::GivenRolls(Matching::Topic(_)) => fault.is_none() && !moves.is_empty(),
        _ if run.was_stopped() => false,
        Mode::GivenRolls(Matching::Exact) => {
            fault.is_none() && missing_closing_line(test, text, &moves).is_none()
        }
        _ => fault.is_none(),
    };
    if let Some(right) = test.right_game.as_ref().filter(|_| was_right && test.topic().is_some()) {
        let is_exact =
            lines(whole_lines).zip(lines(&right.transcript)).all(|(said, right)| said == right);
        result.observations = Observations::RightMoves { is_exact };
        result.outputs.extend(CapturedOutput::new(whole_lines, &moves, &right.rolls));
    }
    BadEnding {
        ending: run.ending.clone(),
        was_right,
        errors: run.error_lines(),
        // A program that has to be stopped has often broken a rule first, such as missing a win.
        fault: fault.filter(|fault| run.was_stopped() && fault.line.is_some()),
        last_line: whole_lines.lines().last().filter(|_| run.was_stopped()).map(String::from),
    }
}

/// Looks for signs of the common causes of a failure that are not about the rules.
fn hint(task: Task, test: &TestCase, run: &Run) -> Option<SetupHint> {
    const SIGNS_OF_NUMBERS_EXPECTED: [&str; 3] =
        ["'rules:'", "\"rules:\"", "InputMismatchException"];
    let errors = &plain_text(&run.errors);
    let has_moves = |text: &str| !reading::move_lines(&test.game, text).is_empty();
    let could_be_short =
        test.feed == Feed::Plain && task.has_own_dice() && plain::fits_short_form(&test.game);
    if task.asks_questions() {
        None
    } else if test.feed == Feed::Yaml
        && SIGNS_OF_NUMBERS_EXPECTED.iter().any(|it| errors.contains(it))
    {
        Some(SetupHint::ExpectsPlainForm)
    } else if errors.contains("NoSuchElementException") && errors.contains("Scanner") {
        Some(SetupHint::SeveralScanners)
    } else if has_moves(errors) {
        Some(SetupHint::MovesOnStandardError)
    } else {
        (could_be_short && !has_moves(&plain_text(&run.output)))
            .then_some(SetupHint::ExpectsShortForm)
    }
}
