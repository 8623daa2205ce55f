//! The reasons why a game can have no verdict. A report puts them into words.

/// Why a program's output could not be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unreadable {
    /// No numbers in the output behave like rolls or like squares.
    NoRollsOrSquares,
    /// All the moves seem to be by one player, but the scenario has several players.
    PlayersNotToldApart,
    OtherPlayerCount {
        found: usize,
        expected: usize,
    },
    /// The board is unknown, and the output has only rolls or only squares.
    NeedsRollAndSquare,
    /// A throw has several rolls, and the number that was read may be only one of them.
    RollsNotAddedUp,
    /// There is a fault, but so early that the first moves may have been misread.
    DoubtfulFirstMoves,
    /// For most of one player's moves, the old square plus the roll is not the new square.
    SquaresDoNotAddUp,
    /// A player's last moves have rolls but no squares.
    PieceLost,
    /// The output has only rolls, and those rolls do not make a whole game.
    RollsMakeNoGame,
    /// The output has only squares, and those squares stop before the game is over.
    SquaresStopEarly,
    /// The output has only squares, and it is not clear whose turn it is at this line.
    TurnsLost {
        line: usize,
    },
    /// The board is unknown, and so is the final square of most moves.
    RestingPlacesUnknown,
    /// The board is unknown, and too few players were seen to finish.
    FinishesNotSeen,
}
