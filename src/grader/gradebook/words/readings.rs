//! How a program's own wording was read, and why some output could not be judged.

use crate::grader::open::{NearbyWords, NumberExample, ReadingSummary};
use crate::grader::referee::Unreadable;

/// Says why a game has no verdict. It quotes nothing that the program printed.
pub(crate) fn unreadable(reason: &Unreadable) -> String {
    match reason {
        Unreadable::NoRollsOrSquares => {
            "No numbers in the output could be read as rolls that add up to squares."
        }
        Unreadable::PlayersNotToldApart => "The players could not be told apart in the output.",
        Unreadable::OtherPlayerCount { found, expected } => {
            return format!(
                "The moves seem to be by {found} players, and the scenario has {expected}."
            );
        }
        Unreadable::NeedsRollAndSquare => {
            "On an unknown board, each move needs both its roll and its square."
        }
        Unreadable::RollsNotAddedUp => {
            "It may print each roll of a throw apart, and those are not added up."
        }
        Unreadable::DoubtfulFirstMoves => {
            "The moves do not fit the rules, but the first of them may have been misread."
        }
        Unreadable::SquaresDoNotAddUp => {
            "Most of one player's squares do not follow from the rolls, so they may have been misread."
        }
        Unreadable::PieceLost => "A player goes on rolling, but no more squares could be read.",
        Unreadable::RollsMakeNoGame => {
            "No square could be read, and the rolls alone do not make a whole game."
        }
        Unreadable::SquaresStopEarly => "The squares that were read stop before the game is over.",
        Unreadable::TurnsLost { line } => {
            return format!("With no rolls, the turns could not be followed at line {line}.");
        }
        Unreadable::RestingPlacesUnknown => {
            "For most moves, the square where the piece came to rest could not be read."
        }
        Unreadable::FinishesNotSeen => {
            "Too few players are seen to finish, but an unprinted ladder may have taken them to the end."
        }
    }
    .into()
}

/// Says which numbers were read as the roll and the square. It quotes the program's output.
pub(crate) fn reading(summary: &ReadingSummary) -> String {
    match summary {
        ReadingSummary::RollAndSquare { roll, square } => {
            format!("Read {} as the roll and {} as the square.", example(roll), example(square))
        }
        ReadingSummary::RollAndDrawing { roll } => {
            format!("Read {} as the roll, and the square from the drawing.", example(roll))
        }
        ReadingSummary::OnlySquares { square } => format!(
            "Read {} as the square. No roll was found, so each was worked out from the squares.",
            example(square)
        ),
        ReadingSummary::OnlyRolls { roll } => format!(
            "Read {} as the roll. No square was found, so only the die, the turns and the length of the game were judged.",
            example(roll)
        ),
    }
}

/// A number with the words next to it, such as `rolled a 4`, in backticks.
fn example(NumberExample { line, value, words }: &NumberExample) -> String {
    match words {
        NearbyWords::None => format!("the {value} on line {line}"),
        NearbyWords::Before(words) => {
            format!("`{} {value}`", words.replace('@', "NAME").replace('#', "..."))
        }
        NearbyWords::After(word) => format!("`{value} {word}`"),
    }
}
