//! Why a run failed its test: the facts, and then their words.

use super::exact::{Difference, Remainder};
use crate::game::Game;
use crate::grader::referee::Fault;
use crate::rulebook::{LineKind, Requirement};
use crate::support::text::{quoted_line, untrimmed_line};

#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub(super) cause: Cause,
    /// Which game of how many it was, if the program rolls its own dice.
    pub(super) game: Option<(usize, usize)>,
    /// A likely cause that is not about the rules.
    pub(super) hint: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub(super) enum Cause {
    /// It crashed or was stopped. Before that it may have broken a rule, or just printed a line.
    BadEnding {
        ending: String,
        was_stopped: bool,
        /// Whether it had printed the whole game rightly.
        was_right: bool,
        errors: Vec<String>,
        fault: Option<Fault>,
        last_line: Option<String>,
    },
    Differs(Difference),
    Illegal(Fault),
    /// The same, in a game whose players are in the order that they moved, read in this way.
    IllegalAsRead {
        fault: Fault,
        game: Game,
        reading: Option<String>,
    },
    /// What only all its games together show.
    OverManyGames(Requirement, String),
    /// It plays rightly, but from the start square. `first_seen` says where that shows.
    IgnoresStart {
        keeps_items: bool,
        first_seen: String,
    },
    /// No line has the facts of this closing line.
    NoResult(String),
}

/// What failures must share to be reported as one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    Ending(String),
    /// The kind of line that is worded wrongly, or `None` for a stray one.
    Wording(Option<LineKind>),
    Rule(Requirement),
    Start {
        keeps_items: bool,
    },
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { cause, game: None, hint: None }
    }
}

impl Likeness {
    /// A sentence that has nothing of the test or of the program's own output in it.
    pub(super) fn in_words(&self, game: &Game) -> String {
        match self {
            // A program could pass a hidden test's numbers out as its exit status.
            Self::Ending(ending) if ending.starts_with("exited") => {
                "The program ended with an error.".into()
            }
            Self::Ending(ending) => format!("The program {ending}."),
            Self::Start { keeps_items } => format!(
                "Your program behaves as if every player began on the start square{}, whatever the input says.",
                if *keeps_items { "" } else { " with no items" }
            ),
            Self::Wording(_) => "A line is not worded as in the handout.".into(),
            Self::Rule(rule) => format!(
                "The cause is not known. It first shows at this rule: {}",
                rule.in_words(game)
            ),
        }
    }
}

impl Failure {
    /// The same failure with no guess from one line, since all the output shows which rule it is.
    pub(super) fn known_to_be(&self, rule: Requirement) -> Self {
        let cause = match &self.cause {
            Cause::Illegal(fault) => Cause::Illegal(fault.known_to_be(rule)),
            Cause::Differs(difference) => {
                Cause::Differs(Difference { rule, fault: None, ..difference.clone() })
            }
            other => other.clone(),
        };
        Self { cause, ..*self }
    }

    pub(super) fn likeness(&self) -> Likeness {
        match &self.cause {
            Cause::BadEnding { ending, .. } => {
                Likeness::Ending(ending.split(" (the limit").next().unwrap_or_default().into())
            }
            Cause::Differs(Difference { rule: Requirement::ExactLines, actual, .. }) => {
                Likeness::Wording(actual.as_deref().and_then(LineKind::of))
            }
            Cause::Differs(difference) => Likeness::Rule(difference.rule),
            Cause::Illegal(fault) | Cause::IllegalAsRead { fault, .. } => {
                Likeness::Rule(fault.rule)
            }
            Cause::NoResult(_) => Likeness::Rule(crate::rulebook::Rule::Places.into()),
            &Cause::IgnoresStart { keeps_items, .. } => Likeness::Start { keeps_items },
            Cause::OverManyGames(rule, _) => Likeness::Rule(*rule),
        }
    }

    pub(super) fn in_words(&self, game: &Game) -> String {
        let mut words =
            self.game.map_or(String::new(), |(number, of)| format!("Game {number} of {of}: "));
        words += &match &self.cause {
            Cause::BadEnding { ending, errors, fault, last_line, .. } => {
                let heading = if errors.is_empty() { "" } else { "\nFrom its standard error:" };
                let errors: String = errors.iter().map(|line| format!("\n  {line}")).collect();
                let before = match (fault, last_line) {
                    (Some(fault), _) => format!("\n{}", fault.in_words(game)),
                    (None, Some(last)) => format!("\nIt got as far as: {}", quoted_line(last)),
                    (None, None) => String::new(),
                };
                format!("The program {ending}.{heading}{errors}{before}")
            }
            Cause::Differs(difference) => difference.in_words(game),
            Cause::Illegal(fault) => fault.in_words(game),
            Cause::IgnoresStart { first_seen, .. } => first_seen.clone(),
            Cause::IllegalAsRead { fault, game, reading } => {
                fault.in_words(game)
                    + &reading.iter().map(|reading| format!("\n{reading}")).collect::<String>()
            }
            Cause::NoResult(line) => format!(
                "After the moves, no line in the right place has the names and numbers of this one:\n  {line}"
            ),
            Cause::OverManyGames(rule, seen) => {
                format!("{seen}\nRule: {}", rule.in_words(game))
            }
        };
        words + &self.hint.map_or(String::new(), |hint| format!("\nHint: {hint}"))
    }
}

impl Difference {
    fn in_words(&self, game: &Game) -> String {
        let before: String =
            self.before.iter().map(|line| format!("\n            {line}")).collect();
        let advice = match &self.fault {
            Some(fault) => fault.advice(game),
            None => format!("Rule: {}", self.rule.in_words(game)),
        };
        let remainder = match self.remainder {
            None => "",
            Some(Remainder::Wording) => "\nAll the moves agree, and only the wording differs here.",
            Some(Remainder::EndOfTheWalk) => {
                "\nAll the moves agree, but a move line must end where the walk ended, before any snake or ladder."
            }
            Some(Remainder::OtherLines) if self.rule == Requirement::ExactLines => {
                "\nAll the moves agree."
            }
            Some(Remainder::OtherLines) => {
                "\nThe move lines are right, but the facts of the other lines are not."
            }
        };
        let lines = side_by_side(self.line, &self.expected, &self.actual);
        format!("{}\n{advice}{remainder}", lines.replacen('\n', &(before + "\n"), 1))
    }
}

/// A line of the output under the one that was due. `None` is the end of the output.
pub(super) fn side_by_side(
    number: usize,
    expected: &Option<String>,
    actual: &Option<String>,
) -> String {
    let shown = |line: &Option<String>| match line.as_deref() {
        None => "(the end of the output)".into(),
        Some("") => "(a blank line)".into(),
        Some(line) => untrimmed_line(line),
    };
    format!(
        "Line {number} differs.\n  expected: {}\n  actual:   {}",
        shown(expected),
        shown(actual)
    )
}
