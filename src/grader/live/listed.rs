//! The board that a live game lists, as in `Board snakes: 99->59, 88->73`.

use super::lists::{self, LABELS, entry_size};
use super::request::Request;
use crate::game::{Board, Ladder, SetupError, Snake, Square};

/// What is wrong with a listed board.
#[derive(Clone)]
pub(crate) enum BoardError {
    Invalid(SetupError),
    /// The numbers after this label are not squares, or not in pairs.
    NotSquares(&'static str),
    /// The two counts are swapped: the number of snakes is the requested number of ladders, and the
    /// other way round.
    SwappedCounts,
    WrongCount {
        label: &'static str,
        listed: usize,
        expected: usize,
    },
}

/// The numbers after each label, in the order of [`LABELS`].
#[derive(PartialEq)]
pub(super) struct Listed([Vec<u32>; 4]);

impl Listed {
    /// Parses the board listing in `text`. `Err` holds the first label that has no list.
    pub(super) fn find(text: &str, request: Request) -> Result<Self, &'static str> {
        let mut found = lists::find(text, request.counts());
        if request.items == 0 {
            found[2..].fill(Some(Vec::new()));
        }
        match found.iter().position(Option::is_none) {
            Some(kind) => Err(LABELS[kind]),
            None => Ok(Self(found.map(Option::unwrap_or_default))),
        }
    }

    /// Adds the listed snakes, ladders and items to `board`. Returns an error if the board is not
    /// valid.
    pub(super) fn board(&self, mut board: Board) -> Result<Board, BoardError> {
        for (kind, numbers) in self.0.iter().enumerate() {
            for thing in numbers.chunks(entry_size(kind)) {
                let square = |at: usize| u8::try_from(*thing.get(at)?).ok().map(Square::new);
                let added: Result<(), SetupError> = match (kind, square(0), square(1)) {
                    (0, Some(head), Some(tail)) => {
                        Snake::new(head, tail).and_then(|it| board.add_snake(it))
                    }
                    (1, Some(foot), Some(top)) => {
                        Ladder::new(foot, top).and_then(|it| board.add_ladder(it))
                    }
                    (2, Some(square), _) => board.add_biscuit(square),
                    (3, Some(square), _) => board.add_big_stick(square),
                    _ => return Err(BoardError::NotSquares(LABELS[kind])),
                };
                added.map_err(BoardError::Invalid)?;
            }
        }
        Ok(board)
    }

    /// Each label that has numbers, with those numbers.
    pub(super) fn lists(&self) -> Vec<(&'static str, Vec<u32>)> {
        LABELS.into_iter().zip(self.0.clone()).filter(|(_, numbers)| !numbers.is_empty()).collect()
    }

    /// The first count that is not what was asked for.
    pub(super) fn wrong_count(&self, request: Request) -> Option<BoardError> {
        let expected @ [snakes, ladders, ..] = request.counts();
        let counts = [0, 1, 2, 3].map(|kind| self.0[kind].len() / entry_size(kind));
        if snakes != ladders && counts[..2] == [ladders, snakes] {
            return Some(BoardError::SwappedCounts);
        }
        let kind = (0..4).find(|&kind| counts[kind] != expected[kind])?;
        Some(BoardError::WrongCount {
            label: LABELS[kind],
            listed: counts[kind],
            expected: expected[kind],
        })
    }
}
