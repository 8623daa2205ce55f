//! Which numbers of the output were read as the roll and the square. A report puts it into words.

/// How a program's own wording was read.
#[derive(Clone, Debug)]
pub(crate) enum ReadingSummary {
    RollAndSquare {
        roll: NumberExample,
        square: NumberExample,
    },
    /// The square was read from a drawing of the board.
    RollAndDrawing {
        roll: NumberExample,
    },
    OnlySquares {
        square: NumberExample,
    },
    OnlyRolls {
        roll: NumberExample,
    },
}

/// The first number of one kind in the output.
#[derive(Clone, Debug)]
pub(crate) struct NumberExample {
    pub(crate) line: usize,
    pub(crate) value: i32,
    pub(crate) words: NearbyWords,
}

/// The program's words next to a number, by which that kind of number is recognised.
#[derive(Clone, Debug)]
pub(crate) enum NearbyWords {
    None,
    /// In these words, `@` stands for a player's name and `#` for another number.
    Before(String),
    After(String),
}
