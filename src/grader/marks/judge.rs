//! Judging one run: first what its output shows, and then that together with how it ended.

use super::answers::Asked;
use super::failure::{Cause, Failure};
use super::judged::{Judged, Outcome, OwnGames, Shown};
use super::printed::Printed;
use super::test_case::{Feed, Matching, Mode, OwnDice, RightGame, TestCase};
use super::{closing, exact};
use crate::game::Game;
use crate::grader::mistakes::Played;
use crate::grader::programs::{End, Run};
use crate::grader::reading;
use crate::grader::referee::{self, Fault, Freedom, Unreadable, Verdict};
use crate::rulebook::{Requirement, Rule, Topic};
use crate::scenario::plain;
use crate::support::text::compare::first_difference;
use crate::support::text::encoding::plain_text;
use crate::support::text::quoted_line;

/// Of a run that did not end well, only this many bytes are read.
const MOST_READ: usize = 1 << 19;
/// Such a run may be cut off in the middle of a move, so a fault in its last lines is not trusted.
const DOUBTFUL_LINES: usize = 10;

/// What the output says of the program, apart from how the run ended.
enum Output {
    Right,
    Wrong(Box<Cause>),
    /// It could not be understood, for this reason.
    Unclear(String),
    /// It is not the whole game, and there is no sure fault in it.
    CutOff,
}

/// `asked` is what the program was told. `sample` is its output in other games, from which the
/// wording of a short game can be learnt.
pub(super) fn judge(test: &TestCase, run: &Run, asked: Asked, sample: &str) -> Judged {
    let end = run.end();
    let is_whole = matches!(end, End::Well);
    let text = plain_text(if is_whole { &run.output } else { run.start_of_output(MOST_READ) });
    let mut judged = Judged::from(Outcome::Passed);
    let output = match (test.mode, &test.right_game) {
        (Mode::OwnDice(own), _) if own.is_open() => {
            open_game(test, own, run, &text, Told { asked, sample }, &mut judged)
        }
        _ if !is_whole => Output::CutOff,
        (Mode::GivenRolls(matching), Some(right)) => {
            given_game(test, matching, right, &text, &mut judged)
        }
        _ => own_game(test, &text, &mut judged),
    };

    let failed =
        |cause| Outcome::Failed(Box::new(Failure { cause, game: None, hint: hint(test, run) }));
    // This is the one place that ranks a crash, the grader's own trouble and a fault in the game.
    judged.outcome = match (end, output) {
        (End::NotStarted(reason), _) => Outcome::NotStarted(reason),
        (_, Output::Wrong(cause)) => failed(*cause),
        // A whole legal game is enough, whatever the program asks after it.
        (End::Well | End::AtQuestion(_), Output::Right) => Outcome::Passed,
        (End::Trouble(reason) | End::AtQuestion(reason), _) => Outcome::NotJudged(reason),
        // Our answers, or its pauses for a person, may be the cause.
        (End::Badly, output) if test.is_interactive() => {
            Outcome::NotJudged(doubtful_ending(run, &output))
        }
        (End::Badly, _) => failed(bad_ending(test, run, &text)),
        (End::Well, Output::Unclear(reason)) => Outcome::NotJudged(reason),
        (End::Well, Output::CutOff) => {
            Outcome::NotJudged("The output could not be understood.".into())
        }
    };
    judged
}

fn wrong(cause: Cause) -> Output {
    Output::Wrong(Box::new(cause))
}

/// A game with the test's own rolls.
fn given_game(
    test: &TestCase,
    matching: Matching,
    right: &RightGame,
    text: &str,
    judged: &mut Judged,
) -> Output {
    let RightGame { rolls, transcript, printed } = right;
    let read = || Printed::new(&test.game, Some(rolls), text);
    if first_difference(transcript, text).is_none() {
        judged.printed.extend(printed.get_or_init(read).clone());
        judged.shown = Shown::RightMoves { is_exact: true };
        return Output::Right;
    }
    judged.printed.extend(read());
    let fault = referee::judge(&test.game, text, Some(rolls)).fault;
    if test.topic().is_some() && fault.is_none() {
        judged.shown = Shown::RightMoves { is_exact: false };
    }
    let cause = match matching {
        Matching::Exact => {
            exact::difference(&test.game, rolls, transcript, text, fault).map(Cause::Differs)
        }
        Matching::Topic(Topic::Results) => {
            let closing = Played::right(&test.game, rolls).closing();
            let missing = closing::missing_line(&test.game, &closing, text);
            missing.map(|line| fault.map_or_else(|| Cause::NoResult(line.clone()), Cause::Illegal))
        }
        Matching::Moves | Matching::Topic(_) => fault.map(Cause::Illegal),
    };
    cause.map_or(Output::Right, wrong)
}

/// A game with the program's own rolls, in the usual move lines and on the test's board.
fn own_game(test: &TestCase, text: &str, judged: &mut Judged) -> Output {
    judged.printed.extend(Printed::new(&test.game, None, text));
    let Verdict { fault, evidence, .. } = referee::judge(&test.game, text, None);
    let evidence = Vec::from_iter(fault.is_none().then_some(evidence));
    judged.shown = Shown::OwnGames(OwnGames { evidence, ..OwnGames::default() });
    fault.map_or(Output::Right, |fault| wrong(Cause::Illegal(fault)))
}

/// What the referee may know besides the output.
struct Told<'a> {
    asked: Asked,
    sample: &'a str,
}

/// A game in the program's own words, or on its own board.
fn open_game(
    test: &TestCase,
    own: OwnDice,
    run: &Run,
    text: &str,
    told: Told,
    judged: &mut Judged,
) -> Output {
    let freedom = Freedom {
        any_wording: own.any_wording,
        own_board: own.own_board.map(|_| told.asked.bounds),
        own_players: !told.asked.players,
        sample: told.sample,
    };
    let opinion = referee::judge_freely(&test.game, text, freedom);
    let turns =
        told.asked.turns.then(|| "It asks whose turn it is, so that was not judged.".into());
    let reading = opinion.reading.into_iter().chain(turns).reduce(|a: String, b| a + " " + &b);
    let (is_whole, lines) = (run.ended_well(), text.lines().count());
    let is_sure =
        |fault: &&Fault| is_whole || fault.line.is_some_and(|at| at + DOUBTFUL_LINES < lines);

    let mut games = OwnGames {
        reading: reading.clone(),
        was_stopped: run.was_stopped(),
        crash: (matches!(run.end(), End::Badly) && !run.was_stopped())
            .then(|| doubtful_ending(run, &Output::CutOff)),
        lacks_a_winner: !may_name_a_winner(&opinion.game, text),
        ..OwnGames::default()
    };
    let output = match opinion.verdict {
        Ok(Verdict { fault: Some(fault), .. }) if told.asked.turns && is_about_turns(&fault) => {
            Output::Unclear(
                "It asks whose turn it is, so our answers may have broken the order.".into(),
            )
        }
        Ok(Verdict { fault, evidence, .. }) => {
            let faults = fault.iter().chain(&opinion.later_faults).filter(is_sure).rev();
            games.broken =
                faults.map(|fault| (fault.rule, fault.in_words(&opinion.game))).collect();
            games.evidence.push(evidence);
            match fault {
                None => Output::Right,
                Some(fault) if is_sure(&&fault) => {
                    wrong(Cause::IllegalAsRead { fault, game: opinion.game, reading })
                }
                Some(_) => Output::CutOff,
            }
        }
        Err(_) if is_whole && text.trim().is_empty() => {
            let fault = referee::judge(&test.game, "", None).fault;
            fault.map_or(Output::CutOff, |fault| wrong(Cause::Illegal(fault)))
        }
        Err(Unreadable(reason)) => {
            let mut lines = text.lines().filter(|line| !line.trim().is_empty());
            let line = lines
                .clone()
                .find(|line| line.contains("roll") && line.contains(char::is_numeric))
                .or(lines.next_back());
            Output::Unclear(format!(
                "{reason} It printed `{}`.",
                quoted_line(line.unwrap_or_default())
            ))
        }
    };
    judged.shown = Shown::OwnGames(games);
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

fn doubtful_ending(run: &Run, output: &Output) -> String {
    let last =
        run.error_lines().pop().map_or(String::new(), |line| format!(" It ended with: {line}"));
    match (run.was_stopped(), output) {
        (true, _) => format!("The program was still running at the time limit.{last}"),
        (false, Output::Right) => {
            format!("The game is legal, but the program {}.{last}", run.ending)
        }
        (false, _) => format!("The program {}.{last}", run.ending),
    }
}

/// A program that has to be stopped has often broken a rule first, such as missing a win.
fn bad_ending(test: &TestCase, run: &Run, text: &str) -> Cause {
    let whole_lines =
        text.rsplit_once('\n').filter(|_| run.was_stopped()).map_or("", |(lines, _)| lines);
    let fault = referee::judge(&test.game, whole_lines, test.rolls()).fault;
    Cause::BadEnding {
        ending: run.ending.to_string(),
        was_stopped: run.was_stopped(),
        was_right: !run.was_stopped() && is_whole_game(test, text),
        errors: run.error_lines(),
        fault: fault.filter(|fault| fault.line.is_some()),
        last_line: whole_lines.lines().last().map(String::from),
    }
}

/// Whether the output has all the right moves and, where they count, the right closing lines.
fn is_whole_game(test: &TestCase, text: &str) -> bool {
    let needs_closing = !matches!(test.mode, Mode::GivenRolls(Matching::Moves));
    let closing = test
        .rolls()
        .filter(|_| needs_closing)
        .map(|rolls| Played::right(&test.game, rolls).closing());
    referee::judge(&test.game, text, test.rolls()).fault.is_none()
        && closing::missing_line(&test.game, &closing.unwrap_or_default(), text).is_none()
}

/// Common causes of a failure that are not about the rules.
fn hint(test: &TestCase, run: &Run) -> Option<&'static str> {
    const SIGNS_OF_NUMBERS_EXPECTED: [&str; 3] =
        ["'rules:'", "\"rules:\"", "InputMismatchException"];
    let errors = &plain_text(&run.errors);
    let has_moves = |text: &str| !reading::move_lines(&test.game, text).is_empty();
    let may_want_short_form = || {
        test.feed == Feed::Plain && test.own_dice().is_some() && plain::fits_short_form(&test.game)
    };
    Some(if test.is_interactive() {
        return None;
    } else if test.feed == Feed::Yaml
        && SIGNS_OF_NUMBERS_EXPECTED.iter().any(|it| errors.contains(it))
    {
        "The program was sent YAML. If it reads the plain form, grade it with --feed plain."
    } else if errors.contains("NoSuchElementException") && errors.contains("Scanner") {
        "Make one Scanner for the whole program: each takes more input than it uses. --feed-delay 20 allows several."
    } else if has_moves(errors) {
        "There are move lines on standard error. Print them to standard output."
    } else if may_want_short_form() && !has_moves(&plain_text(&run.output)) {
        "If the program reads only snakes, ladders and names, grade it with --feed short."
    } else {
        return None;
    })
}
