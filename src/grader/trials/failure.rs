//! Why a run failed its test.

use std::mem::{Discriminant, discriminant};

use crate::game::Game;
use crate::grader::compare::Difference;
use crate::grader::mistakes::Mistake;
use crate::grader::open::ReadingSummary;
use crate::grader::programs::{Ending, Run};
use crate::grader::reading;
use crate::grader::referee::{Fault, Unfairness};
use crate::grader::suite::{Feed, Task, TestCase};
use crate::rulebook::LineKind;
use crate::scenario::plain;
use crate::support::text::encoding::plain_text;

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) cause: Cause,
    /// If the program rolls its own dice: the number of the failed game, and the total number of games.
    pub(crate) game: Option<(usize, usize)>,
    pub(crate) hint: Option<SetupHint>,
}

#[derive(Clone, Debug)]
pub(crate) enum Cause {
    BadEnding(BadEnding),
    /// The output is not the transcript.
    Differs(Difference),
    Illegal(Fault),
    /// An illegal game in the program's own words. `game` has the players in the order that they moved.
    IllegalAsRead {
        fault: Fault,
        game: Game,
        how_read: HowRead,
    },
    OverManyGames(Pattern),
    /// The program follows the rules, but sets up the players with these `mistakes`. `symptom` is
    /// the test failure that the mistakes caused.
    WrongStart {
        mistakes: Vec<Mistake>,
        symptom: Box<Failure>,
    },
    /// The output has no line with the names and numbers of this expected closing line.
    NoResult(String),
}

/// The program crashed, exited with an error, or was stopped.
#[derive(Clone, Debug)]
pub(crate) struct BadEnding {
    pub(crate) ending: Ending,
    /// Whether the program had printed every move correctly before it ended.
    pub(crate) was_right: bool,
    /// The most useful lines of its standard error.
    pub(crate) errors: Vec<String>,
    /// A rule that the program broke before it was stopped.
    pub(crate) fault: Option<Fault>,
    pub(crate) last_line: Option<String>,
}

/// A bad ending of a program that asks questions. One of our answers may have caused it.
#[derive(Clone, Debug)]
pub(crate) struct Crash {
    pub(crate) ending: Ending,
    pub(crate) last_error: Option<String>,
    pub(crate) was_game_legal: bool,
}

/// A fault that can be seen only by looking at many games together.
#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    UnfairDie {
        in_all_games: Unfairness,
        /// What the games of the visible tests show without the others. A student sees only this.
        in_visible_games: Option<Unfairness>,
    },
    /// Some games crash, although the same answers give whole games on other tests.
    Crashes(Crash),
    NoWinnerNamed,
    NoSnakeMet,
    NoLadderMet,
    NoSnakeOrNoLadderMet,
    SameBoard,
}

/// How a program with its own dice broke a requirement.
#[derive(Clone, Debug)]
pub(crate) enum Violation {
    InOneGame(Box<(Fault, Game)>),
    OverManyGames(Pattern),
}

/// How the grader parsed the output of a program that uses its own wording.
#[derive(Clone, Debug, Default)]
pub(crate) struct HowRead {
    /// Says which numbers in the output were read as the roll and as the square.
    pub(crate) summary: Option<ReadingSummary>,
    /// Whether the program asks whose turn it is. If so, the order of turns could not be judged.
    pub(crate) asks_for_turns: bool,
}

/// A likely cause of a failure that is not about the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SetupHint {
    ExpectsPlainForm,
    ExpectsShortForm,
    SeveralScanners,
    MovesOnStandardError,
}

/// Failures of one kind are reported together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FailureKind {
    /// The kind of ending, and the exit status if there is one.
    Ending(Discriminant<Ending>, Option<i32>),
    /// The kinds of the expected line and of the line that was printed in its place.
    Line(Option<LineKind>, Option<LineKind>),
    Pattern(Discriminant<Pattern>),
    Other(Discriminant<Cause>),
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { cause, game: None, hint: None }
    }
}

impl HowRead {
    pub(crate) fn is_usual(&self) -> bool {
        self.summary.is_none() && !self.asks_for_turns
    }
}

impl Failure {
    /// The failure of `run`, with a hint if the run shows signs of a common problem.
    pub(super) fn of(cause: Cause, task: Task, test: &TestCase, run: &Run) -> Self {
        Self { cause, game: None, hint: setup_hint(task, test, run) }
    }

    pub(crate) fn bad_ending(&self) -> Option<&BadEnding> {
        if let Cause::BadEnding(ending) = &self.cause { Some(ending) } else { None }
    }

    pub(crate) fn kind(&self) -> FailureKind {
        match &self.cause {
            Cause::BadEnding(BadEnding { ending, .. }) => {
                let status = if let Ending::Exited(status) = ending { status.code() } else { None };
                FailureKind::Ending(discriminant(ending), status)
            }
            Cause::Differs(it) => FailureKind::Line(it.expected_kind, it.actual_kind),
            Cause::OverManyGames(pattern) => FailureKind::Pattern(discriminant(pattern)),
            other => FailureKind::Other(discriminant(other)),
        }
    }
}

impl BadEnding {
    /// `text` is the run's output, and `fault` is the first wrong move in it.
    pub(super) fn new(run: &Run, text: &str, fault: Option<Fault>, was_right: bool) -> Self {
        Self {
            ending: run.ending.clone(),
            was_right,
            errors: run.error_lines(),
            // A program that has to be stopped has often broken a rule first, such as missing a win.
            fault: fault.filter(|fault| run.was_stopped() && fault.line.is_some()),
            last_line: text.lines().last().filter(|_| run.was_stopped()).map(String::from),
        }
    }
}

/// Cuts off the last line of a run that was stopped, because that line may be unfinished.
pub(super) fn whole_lines<'a>(run: &Run, text: &'a str) -> &'a str {
    if run.was_stopped() { text.rsplit_once('\n').unwrap_or_default().0 } else { text }
}

/// Looks for signs of the common causes of a failure that are not about the rules.
fn setup_hint(task: Task, test: &TestCase, run: &Run) -> Option<SetupHint> {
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
