//! A fault in words that a first-year student can act on.

use super::visits::{contradiction, landed_on};
use crate::game::{Action, Event, Game, Player};
use crate::grader::gradebook::result::Audience;
use crate::grader::mistakes::Suspect;
use crate::grader::reading::move_line::NearestLine;
use crate::grader::referee::fault::{Actual, Expected, Fault, KnockBack, TriedCause};
use crate::grader::referee::visit::Placement;
use crate::rulebook::{self, Requirement};
use crate::support::text::{listing, quoted_line};

/// A long chain of snakes and ladders is cut short at this many lines.
const LONGEST_STORY: usize = 8;

/// For whom a message is written, and how much it says.
#[derive(Clone, Copy)]
pub(crate) struct Phrasing {
    pub(super) audience: Audience,
    /// Whether to leave the rule out of the message. This is done when the heading already names
    /// the rule, or when the broken rule is not known.
    pub(super) is_brief: bool,
}

impl Phrasing {
    pub(crate) const FULL: Self = Self { audience: Audience::Teacher, is_brief: false };

    /// Returns this phrasing with the rule left out. It is used for a program that was written for
    /// another assignment, where one wrong line cannot show which rule is different.
    pub(crate) fn without_rule(self) -> Self {
        Self { is_brief: true, ..self }
    }
}

/// What was printed, what was expected, the rule and any hint. `game` is the one that was judged.
pub(crate) fn fault(fault: &Fault, game: &Game, phrasing: Phrasing) -> String {
    let said = match &fault.actual {
        Actual::NoMoves(nearest) => return no_moves(game, nearest.as_ref()),
        Actual::Line(text) => {
            format!("Line {} says: {}", fault.line.unwrap_or_default(), quoted_line(text))
        }
        Actual::End { after: 0 } => "There is no whole move line.".into(),
        Actual::End { after } => format!("The moves stop too soon, after line {after}."),
    };
    let earlier = fault.knock_back.as_ref().map(|it| knock_back(it, game)).unwrap_or_default();
    let (expected, advice) = (fault.expected.in_words(game), advice(fault, game, phrasing));
    format!("{said}\nExpected: {expected}{earlier}{advice}")
}

/// Quotes, on a new line, the move that should have sent a piece back.
fn knock_back(KnockBack { seat, by, square, line, text }: &KnockBack, game: &Game) -> String {
    let [name, mover] = [seat, by].map(|&seat| game.players()[seat].name());
    format!(
        "\n{name} should have been sent back when {mover} landed on square {square}, in the move at line {line}: {}",
        quoted_line(text)
    )
}

/// The rule and any hint, each on a new line.
pub(super) fn advice(fault: &Fault, game: &Game, phrasing: Phrasing) -> String {
    let is_for_teacher = phrasing.audience == Audience::Teacher;
    let unread = fault.unread_line.as_ref().map(|(number, line)| {
        format!("Line {number} was not read as a move: {}", quoted_line(line))
    });
    let (broken, hint) = match &fault.cause {
        Some(TriedCause::Mistake(suspect)) => {
            let flag = suspect.mistake.option().filter(|_| is_for_teacher).map(rulebook::flag);
            let flag = flag.map_or(String::new(), |flag| format!(" That is legal with {flag}."));
            let rule = Some(suspect.mistake.rule).filter(|it| it.is_in_force(game));
            (
                rule.map_or(fault.rule, Into::into),
                Some(format!("Every game is played {}.{flag}", as_if(suspect))),
            )
        }
        Some(TriedCause::OwnBoard) if is_for_teacher => {
            return "\nHint: Every game is legal on a board of the program's own. See --own-board."
                .into();
        }
        _ => (fault.rule, unread),
    };
    rule(broken, game, phrasing) + &hint.map_or(String::new(), |hint| format!("\nHint: {hint}"))
}

/// The rule on a new line, unless the message is brief.
pub(super) fn rule(rule: Requirement, game: &Game, phrasing: Phrasing) -> String {
    if phrasing.is_brief { String::new() } else { format!("\nRule: {}", rule.in_words(game)) }
}

/// Describes a mistake as `as if ...`, followed by any other mistakes that explain the output as well.
pub(super) fn as_if(suspect: &Suspect) -> String {
    let each = [&suspect.mistake].into_iter().chain(&suspect.alternatives);
    each.map(|mistake| format!("as if {}", mistake.as_if)).collect::<Vec<_>>().join(", or ")
}

impl Expected {
    fn in_words(&self, game: &Game) -> String {
        let name = |seat: &usize| game.players()[*seat].name();
        match self {
            Self::MoveLines => "move lines".into(),
            Self::EndOfRolls => "no more moves, because the scenario's rolls have run out".into(),
            Self::EndOfGame { seat, line, events } => format!(
                "no more moves, because the game ended when {} finished at line {line}{}",
                name(seat),
                story(events)
            ),
            Self::NoMoreMoves => "no more moves, because the game is over".into(),
            Self::MoreMoves => "more moves, because the game is not over".into(),
            Self::TurnOf(seat) => format!("a move by {}", name(seat)),
            Self::NoMoveBy(seat) => format!("no move by {}, who has finished", name(seat)),
            Self::MoveBy { seat, from } => format!("a move by {} from square {from}", name(seat)),
            Self::MoveByOther { seat, finished } => {
                format!("a move by {}, because {} has finished", name(seat), name(finished))
            }
            Self::PossibleRoll { not } => format!("a roll that the dice can give, not {not}"),
            Self::Roll(value) => format!("a roll of {value}"),
            Self::From { seat, square, after: None } => {
                format!("a move from square {square}, where {} begins", name(seat))
            }
            Self::From { square, after: Some((line, events)), .. } => {
                format!("a move from square {square}, after line {line}{}", story(events))
            }
            Self::To { walked, rested, not, events } => {
                let squares = match walked == rested {
                    true => rested.to_string(),
                    false => format!("{walked} (the end of the walk) or {rested} (where it rests)"),
                };
                let not = not.map(|not| format!(", not {not}")).unwrap_or_default();
                format!("a move to square {squares}{not}{}", story(events))
            }
            Self::Reachable { seat, from, shown, not } => {
                let why = match shown {
                    None => " (by the rules)".into(),
                    Some(shown) if *shown == i32::from(from.number()) => String::new(),
                    Some(shown) => {
                        format!(" (by the rules; the output last showed square {shown})")
                    }
                };
                format!("a square that {} can reach from square {from}{why}, not {not}", name(seat))
            }
            Self::SquareOnTheBoard { not } => format!("a square on the board, not {not}"),
            Self::StartOn { seat, square, placement } => match placement {
                Placement::Beginning => {
                    format!("a move from square {square}, where {} begins", name(seat))
                }
                Placement::OwnMove { line } => format!(
                    "a move from square {square}, where the move at line {line} left {}",
                    name(seat)
                ),
                Placement::SentBack { .. } => format!("a move from square {square}"),
            },
            Self::WalkFromTheBoard { not } => format!(
                "a square that this roll can reach. To walk there, the piece would have to start on {not}"
            ),
            Self::StartOnTheBoard { not } => {
                format!("a move from a square on the board, not from {not}")
            }
            Self::Walk { from, to } if from == to => {
                format!("a move to square {to}, where the piece already was")
            }
            Self::Walk { from, to } => format!("a move to square {to}, from square {from}"),
            Self::EndOnTheBoard { not, other_piece } => format!(
                "a move that ends on the board, not on {not}{}",
                landed_on(*other_piece, game)
            ),
            Self::NextMoveFrom { square, line } => {
                format!("a next move from square {square}, as line {line} says")
            }
            Self::SomeBoard(it) => contradiction(it, game),
        }
    }
}

fn no_moves(game: &Game, nearest: Option<&NearestLine>) -> String {
    let names = listing(game.players().iter().map(Player::name), "or");
    let nearest = match nearest {
        Some(NearestLine { number, text, has_name }) => {
            let lack = if *has_name { "" } else { ", which has none of those names" };
            format!("The nearest is line {number}{lack}: {}", quoted_line(text))
        }
        None => "The output is empty. Only standard output is read, not standard error.".into(),
    };
    format!(
        "No move lines were found.\nA move line has a player's name ({names}), then \"rolled\", \"from\" and \"to\", each with its number, as in:\n  {} rolled a 5 and moved from 10 to 15\n{nearest}",
        game.players()[0].name()
    )
}

/// A colon, and then the events that moved a piece as indented transcript lines. Empty if there are
/// no such events.
fn story(events: &[Event]) -> String {
    let moved_a_piece = |event: &&Event| {
        event.square_after().is_some() || matches!(event.action(), Action::SentBack { .. })
    };
    let shown = events.iter().filter(moved_a_piece).take(LONGEST_STORY);
    let lines: String = shown.map(|event| format!("\n  {event}")).collect();
    if lines.is_empty() { lines } else { format!(":{lines}") }
}
