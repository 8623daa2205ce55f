//! Why a test was not passed.

use super::dice::unfairness;
use super::endings::{ending, trouble};
use super::fault::{Phrasing, fault};
use super::readings::{reading, unreadable};
use crate::game::Game;
use crate::grader::compare::{Difference, LinePair, Remainder};
use crate::grader::open::answers::{AnswerGiven, AnswersGiven};
use crate::grader::programs::Ending;
use crate::grader::referee::fault::{Actual, Fault};
use crate::grader::suite::Audience;
use crate::grader::trials::{
    BadEnding, Cause, Crash, Failure, HowRead, Pattern, SetupHint, TestOutcome, Unjudged,
};
use crate::support::text::{listing, quoted_line, untrimmed_line};

/// Describes a test's outcome. The text is empty for a test that passed.
pub(crate) fn outcome(outcome: &TestOutcome, game: &Game, audience: Audience) -> String {
    match outcome {
        TestOutcome::Passed => String::new(),
        TestOutcome::Failed(it) => failure(it, game, audience),
        TestOutcome::NotStarted(Some(how)) => format!("The program {}.", ending(how)),
        TestOutcome::NotStarted(None) => "The program did not run (see the note).".into(),
        TestOutcome::NotJudged(reason, given) => {
            format!("Not judged. {}", unjudged(reason, given, game, audience))
        }
    }
}

pub(super) fn failure(
    Failure { cause, game: number, hint }: &Failure,
    game: &Game,
    audience: Audience,
) -> String {
    let number = number.map_or(String::new(), |(number, of)| format!("Game {number} of {of}: "));
    let cause = match cause {
        Cause::BadEnding(it) => bad_ending(it, game, audience),
        Cause::Differs(it) => difference(it),
        Cause::Illegal(it) => illegal(it, game, audience),
        Cause::IllegalAsRead { fault, game, how_read: how } if how.is_usual() => {
            illegal(fault, game, audience)
        }
        Cause::IllegalAsRead { fault, game, how_read: how } => {
            format!("{}\n{}", illegal(fault, game, audience), how_read(how))
        }
        Cause::WrongStart { symptom, .. } => failure(symptom, game, audience),
        Cause::NoResult(line) => format!(
            "After the moves, no line in the right place has the names and numbers of this one:\n  {line}"
        ),
        Cause::OverManyGames(it) => pattern(it, audience),
    };
    let hint = hint.and_then(|hint| setup_hint(hint, audience));
    number + &cause + &hint.map_or(String::new(), |hint| format!("\nHint: {hint}"))
}

/// What was printed and what was expected. It names no rule, because one wrong line does not show
/// which rule the program gets wrong.
pub(super) fn illegal(it: &Fault, game: &Game, audience: Audience) -> String {
    fault(it, game, Phrasing { audience, is_brief: true })
}

/// Describes a failure in one sentence.
pub(super) fn summary(failure: &Failure) -> String {
    match &failure.cause {
        Cause::BadEnding(BadEnding { ending: how, was_right: true, .. }) => {
            format!("The moves were right, but then the program {}.", ending(how))
        }
        Cause::BadEnding(it) => format!("The program {}.", ending(&it.ending)),
        Cause::Illegal(it) if matches!(it.actual, Actual::NoMoves(_)) => {
            "No move lines were found.".into()
        }
        Cause::Differs(_) => "The output differs from the expected output.".into(),
        Cause::Illegal(_) | Cause::IllegalAsRead { .. } => {
            "The moves are not those that the rules give.".into()
        }
        Cause::OverManyGames(it) => pattern(it, Audience::Student),
        Cause::WrongStart { .. } => "The players do not begin as the input says.".into(),
        Cause::NoResult(_) => "The closing lines are not right.".into(),
    }
}

fn bad_ending(it: &BadEnding, game: &Game, audience: Audience) -> String {
    let heading = if it.errors.is_empty() { "" } else { "\nFrom its standard error:" };
    let errors: String = it.errors.iter().map(|line| format!("\n  {line}")).collect();
    let before = match (&it.fault, &it.last_line) {
        (Some(broken), _) => format!("\n{}", illegal(broken, game, audience)),
        (None, Some(last)) => format!("\nIt got as far as: {}", quoted_line(last)),
        (None, None) => String::new(),
    };
    format!("The program {}.{heading}{errors}{before}", ending(&it.ending))
}

fn difference(it: &Difference) -> String {
    let remainder = match it.remainder {
        None => "",
        Some(Remainder::Wording) => "\nAll the moves agree, and only the wording differs here.",
        Some(Remainder::EndOfTheWalk) => {
            "\nAll the moves agree, but a move line must end where the walk ended, before any snake or ladder."
        }
        Some(Remainder::UnknownLine) => "\nAll the moves agree.",
        Some(Remainder::OtherLines) => {
            "\nThe move lines are right, but the facts of the other lines are not."
        }
    };
    let wrong_move = it.wrong_move.as_ref().map_or(String::new(), |line| {
        format!("\nLine {} is the first wrong move.{}", line.number, expected_and_actual(line))
    });
    side_by_side(&it.first, &it.before) + &wrong_move + remainder
}

/// Shows the expected line with the actual line under it. The lines in `before`, which are the same
/// in both outputs, are shown first.
pub(super) fn side_by_side(line: &LinePair, before: &[String]) -> String {
    let before: String = before.iter().map(|line| format!("\n            {line}")).collect();
    format!("Line {} differs.{before}{}", line.number, expected_and_actual(line))
}

fn expected_and_actual(LinePair { expected, actual, .. }: &LinePair) -> String {
    let shown = |line: &Option<String>| match line.as_deref() {
        None => "(the end of the output)".into(),
        Some("") => "(a blank line)".into(),
        Some(line) => untrimmed_line(line),
    };
    format!("\n  expected: {}\n  actual:   {}", shown(expected), shown(actual))
}

pub(super) fn pattern(pattern: &Pattern, audience: Audience) -> String {
    match pattern {
        Pattern::UnfairDie { in_all_games, .. } if audience == Audience::Teacher => {
            unfairness(in_all_games)
        }
        Pattern::UnfairDie { in_visible_games: Some(it), .. } => unfairness(it),
        Pattern::UnfairDie { .. } => "Over all the games, the die is not fair.".into(),
        Pattern::Crashes(it) => crash(it),
        Pattern::NoWinnerNamed => "No game names its winner.".into(),
        Pattern::NoSnakeMet => "In all the games, no piece ever went down a snake.".into(),
        Pattern::NoLadderMet => "In all the games, no piece ever went up a ladder.".into(),
        Pattern::NoSnakeOrNoLadderMet => "The games did not have both a piece that went down a snake and one that went up a ladder.".into(),
        Pattern::SameBoard => "The board is the same in every game.".into(),
    }
}

pub(super) fn crash(Crash { ending: how, last_error, was_game_legal }: &Crash) -> String {
    let last = last_error.as_ref().map_or(String::new(), |line| format!(" It ended with: {line}"));
    match was_game_legal {
        true => format!("The game is legal, but the program {}.{last}", ending(how)),
        false => format!("The program {}.{last}", ending(how)),
    }
}

pub(super) fn how_read(HowRead { summary, asks_for_turns }: &HowRead) -> String {
    let turns = asks_for_turns.then_some("It asks whose turn it is, so that was not judged.");
    Vec::from_iter(summary.iter().map(reading).chain(turns.map(String::from))).join(" ")
}

/// Says why a run could not be judged.
pub(super) fn unjudged(
    reason: &Unjudged,
    given: &AnswersGiven,
    game: &Game,
    audience: Audience,
) -> String {
    let reason = match reason {
        Unjudged::NotRun => "The program had to be stopped in its first runs, and finished none, so it was run no further.".into(),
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
        Unjudged::OurAnswer { question, failure: it } => format!(
            "A game is not legal, but our answer to `{question}` may be the cause; see --answer.\n{}\n",
            failure(it, game, audience)
        ),
        Unjudged::Incomplete => "The output could not be understood.".into(),
    };
    if given.0.is_empty() { reason } else { sentences([reason, answers(given)]) }
}

/// Joins texts with a space, or with nothing after a text that ends its line.
pub(super) fn sentences(texts: impl IntoIterator<Item = String>) -> String {
    let gap = |all: &str| if all.is_empty() || all.ends_with('\n') { "" } else { " " };
    texts.into_iter().fold(String::new(), |all, text| format!("{all}{}{text}", gap(&all)))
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
