//! Why a test was not passed.

use super::dice::unfairness;
use super::endings::{ending, ending_without_details, trouble};
use super::fault::{Phrasing, advice, fault, rule};
use super::readings::{reading, unreadable};
use crate::game::Game;
use crate::grader::compare::{Difference, LinePair, Remainder};
use crate::grader::gradebook::result::Audience;
use crate::grader::open::answers::{AnswerGiven, AnswersGiven};
use crate::grader::programs::Ending;
use crate::grader::trials::{
    BadEnding, Cause, Crash, Failure, FailureKind, HowRead, Pattern, SetupHint, TestOutcome,
    Unjudged,
};
use crate::rulebook::Requirement;
use crate::support::text::{listing, quoted_line, untrimmed_line};

/// Describes a test's outcome for the teacher. The text is empty for a test that passed.
pub(crate) fn outcome(outcome: &TestOutcome, game: &Game) -> String {
    match outcome {
        TestOutcome::Passed => String::new(),
        TestOutcome::Failed(it) => failure(it, game, Phrasing::FULL),
        TestOutcome::NotStarted(Some(how)) => format!("The program {}.", ending(how)),
        TestOutcome::NotStarted(None) => "The program did not run (see the note).".into(),
        TestOutcome::NotJudged(reason, given) => {
            format!("Not judged. {}", unjudged(reason, given, Audience::Teacher))
        }
    }
}

pub(super) fn failure(
    Failure { cause, game: number, hint }: &Failure,
    game: &Game,
    phrasing: Phrasing,
) -> String {
    let number = number.map_or(String::new(), |(number, of)| format!("Game {number} of {of}: "));
    let cause = match cause {
        Cause::BadEnding(it) => bad_ending(it, game, phrasing),
        Cause::Differs(it) => difference(it, game, phrasing),
        Cause::Illegal(it) => fault(it, game, phrasing),
        Cause::IllegalAsRead { fault: it, game, how_read: how } if how.is_usual() => {
            fault(it, game, phrasing.without_rule())
        }
        Cause::IllegalAsRead { fault: it, game, how_read: how } => {
            format!("{}\n{}", fault(it, game, phrasing.without_rule()), how_read(how))
        }
        Cause::WrongStart { symptom, .. } => failure(symptom, game, phrasing),
        Cause::NoResult(line) => format!(
            "After the moves, no line in the right place has the names and numbers of this one:\n  {line}"
        ),
        Cause::OverManyGames(broken, it) => pattern(it) + &rule(*broken, game, phrasing),
    };
    let hint = hint.and_then(|hint| setup_hint(hint, phrasing.audience));
    number + &cause + &hint.map_or(String::new(), |hint| format!("\nHint: {hint}"))
}

/// Describes a failure in one sentence that quotes neither the test nor the program's output.
pub(super) fn summary(failure: &Failure, game: &Game) -> String {
    match (&failure.cause, failure.kind()) {
        (Cause::BadEnding(BadEnding { ending, was_right: true, .. }), _) => {
            format!(
                "The moves were right, but then the program {}.",
                ending_without_details(ending)
            )
        }
        (Cause::BadEnding(BadEnding { ending, .. }), _) => {
            format!("The program {}.", ending_without_details(ending))
        }
        (Cause::IllegalAsRead { .. }, _) => "A game has a move that the rules do not allow.".into(),
        (_, FailureKind::Rule(rule)) => {
            format!("The output first goes wrong at this rule: {}", rule.in_words(game))
        }
        (_, FailureKind::WrongStart) => "The players do not begin as the input says.".into(),
        _ => "A line is not worded as in the handout.".into(),
    }
}

fn bad_ending(it: &BadEnding, game: &Game, phrasing: Phrasing) -> String {
    let heading = if it.errors.is_empty() { "" } else { "\nFrom its standard error:" };
    let errors: String = it.errors.iter().map(|line| format!("\n  {line}")).collect();
    let before = match (&it.fault, &it.last_line) {
        (Some(broken), _) => format!("\n{}", fault(broken, game, phrasing)),
        (None, Some(last)) => format!("\nIt got as far as: {}", quoted_line(last)),
        (None, None) => String::new(),
    };
    format!("The program {}.{heading}{errors}{before}", ending(&it.ending))
}

fn difference(it: &Difference, game: &Game, phrasing: Phrasing) -> String {
    let advice = it
        .fault
        .as_ref()
        .map_or_else(|| rule(it.rule, game, phrasing), |fault| advice(fault, game, phrasing));
    let remainder = match it.remainder {
        None => "",
        Some(Remainder::Wording) => "\nAll the moves agree, and only the wording differs here.",
        Some(Remainder::EndOfTheWalk) => {
            "\nAll the moves agree, but a move line must end where the walk ended, before any snake or ladder."
        }
        Some(Remainder::OtherLines) if it.rule == Requirement::ExactLines => {
            "\nAll the moves agree."
        }
        Some(Remainder::OtherLines) => {
            "\nThe move lines are right, but the facts of the other lines are not."
        }
    };
    let pair =
        LinePair { number: it.line, expected: it.expected.clone(), actual: it.actual.clone() };
    side_by_side(&pair, &it.before) + &advice + remainder
}

/// Shows the expected line with the actual line under it. The lines in `before`, which are the same
/// in both outputs, are shown first.
pub(super) fn side_by_side(
    LinePair { number, expected, actual }: &LinePair,
    before: &[String],
) -> String {
    let shown = |line: &Option<String>| match line.as_deref() {
        None => "(the end of the output)".into(),
        Some("") => "(a blank line)".into(),
        Some(line) => untrimmed_line(line),
    };
    let before: String = before.iter().map(|line| format!("\n            {line}")).collect();
    format!(
        "Line {number} differs.{before}\n  expected: {}\n  actual:   {}",
        shown(expected),
        shown(actual)
    )
}

pub(super) fn pattern(pattern: &Pattern) -> String {
    match pattern {
        Pattern::UnfairDie(it) => unfairness(it),
        Pattern::Crashes(it) => crash(it),
        Pattern::NoWinnerNamed => "No game names its winner.".into(),
        Pattern::NoSnakeMet => "In all the games, no piece ever went down a snake.".into(),
        Pattern::NoLadderMet => "In all the games, no piece ever went up a ladder.".into(),
        Pattern::SameBoard => "The board is the same in every game.".into(),
    }
}

pub(super) fn crash(Crash { ending: how, last_error, was_game_legal }: &Crash) -> String {
    let last = last_error.as_ref().map_or(String::new(), |line| format!(" It ended with: {line}"));
    match (how.was_stopped(), was_game_legal) {
        (true, _) => format!("The program was still running at the time limit.{last}"),
        (false, true) => format!("The game is legal, but the program {}.{last}", ending(how)),
        (false, false) => format!("The program {}.{last}", ending(how)),
    }
}

pub(super) fn how_read(HowRead { summary, asks_for_turns }: &HowRead) -> String {
    let turns = asks_for_turns.then_some("It asks whose turn it is, so that was not judged.");
    Vec::from_iter(summary.iter().map(reading).chain(turns.map(String::from))).join(" ")
}

/// Says why a run could not be judged. A student is shown nothing that the program printed, because
/// the test may be hidden.
pub(super) fn unjudged(reason: &Unjudged, given: &AnswersGiven, audience: Audience) -> String {
    let reason = match reason {
        Unjudged::Trouble(it) => trouble(it),
        _ if audience == Audience::Student => {
            return "The grader could not follow the program.".into();
        }
        Unjudged::AtQuestion(Ending::Unanswered(question)) => {
            format!("The program asks `{question}`, which could not be answered; see --answer.")
        }
        Unjudged::AtQuestion(how) => format!("The program {}.", ending(how)),
        Unjudged::Crashed(it) => crash(it),
        Unjudged::Unreadable { reason, line } => {
            format!("{} It printed `{line}`.", unreadable(reason))
        }
        Unjudged::WeChoseTheTurns => {
            "It asks whose turn it is, so our answers may have broken the order.".into()
        }
        Unjudged::OurAnswer(question) => format!(
            "The game breaks a rule, but our answer to `{question}` may be the cause; see --answer."
        ),
        Unjudged::Incomplete => "The output could not be understood.".into(),
    };
    if given.0.is_empty() { reason } else { format!("{reason} {}", answers(given)) }
}

pub(super) fn answers(given: &AnswersGiven) -> String {
    let each = |AnswerGiven { question, answer, .. }: &AnswerGiven| {
        let question =
            if question.is_empty() { "a silent wait".into() } else { format!("`{question}`") };
        if answer.is_empty() {
            format!("{question} with Enter")
        } else {
            format!("{question} with `{answer}`")
        }
    };
    format!("Answered {}.", listing(given.0.iter().map(each), "and"))
}

fn setup_hint(hint: SetupHint, audience: Audience) -> Option<&'static str> {
    Some(match (hint, audience) {
        (SetupHint::MovesOnStandardError, _) => {
            "There are move lines on standard error. Print them to standard output."
        }
        (SetupHint::SeveralScanners, Audience::Student) => {
            "Make one Scanner for the whole program: each takes more input than it uses."
        }
        (SetupHint::SeveralScanners, _) => {
            "Make one Scanner for the whole program: each takes more input than it uses. --feed-delay 20 allows several."
        }
        (_, Audience::Student) => return None,
        (SetupHint::ExpectsPlainForm, _) => {
            "The program was sent YAML. If it reads the plain form, grade it with --feed plain."
        }
        (SetupHint::ExpectsShortForm, _) => {
            "If the program reads only snakes, ladders and names, grade it with --feed short."
        }
    })
}
