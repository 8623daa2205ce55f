//! The answers that a live game is given.

use crate::game::{Board, Colour, Game, Player, Rules, SetupError};
use crate::grader::suite::Scheme;
use crate::scenario::BoardRequest;
use crate::scenario::generator::Difficulty;
use crate::support::text::Keyword;

const NAMES: [&str; 4] = ["Jane", "Ben", "Amy", "Raj"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Request {
    pub(super) players: usize,
    pub(super) level: Difficulty,
    pub(crate) snakes: usize,
    pub(crate) ladders: usize,
    /// The number of biscuits, which is also the number of big sticks.
    pub(crate) items: usize,
}

/// Scales down a `count` (of snakes, for example) that is meant for 100 squares, to fit a smaller
/// board.
pub(crate) fn fitted(count: u8, squares: u8) -> usize {
    let usual = usize::from(Board::USUAL_SQUARES);
    (usize::from(count) * usize::from(squares).min(usual)).div_ceil(usual)
}

impl Request {
    /// The requests to test. They cover every difficulty, the fewest and the most players, and
    /// numbers of snakes and ladders that differ from the difficulty's own. The last request has
    /// the longest games.
    pub(crate) fn all(rules: Rules, squares: u8) -> [Self; 5] {
        use Difficulty::{Easy, Hard, Medium};
        let (fewest, most) = rules.players().into_inner();
        [
            (2, Easy, 3, 7),
            (fewest, Medium, 7, 9),
            (3, Hard, 4, 0),
            (most, Medium, 0, 4),
            (most, Hard, 9, 6),
        ]
        .map(|(players, level, snakes, ladders)| Self {
            players,
            level,
            snakes: fitted(snakes, squares),
            ladders: fitted(ladders, squares),
            items: if rules.items() { fitted(level.recipe().items, squares) } else { 0 },
        })
    }

    /// The numbers of snakes, ladders, biscuits and big sticks that the board should have.
    pub(super) fn counts(self) -> [usize; 4] {
        [self.snakes, self.ladders, self.items, self.items]
    }

    /// The lines to type, in their order.
    pub(crate) fn answers(self) -> Vec<String> {
        let names = NAMES[..self.players].iter().map(|&name| name.into());
        let board = [self.level.word().into(), self.snakes.to_string(), self.ladders.to_string()];
        [self.players.to_string()].into_iter().chain(names).chain(board).collect()
    }

    /// What to say when a question about the board is read.
    pub(super) fn board(self) -> BoardRequest {
        let (snakes, ladders) = (self.snakes.try_into().ok(), self.ladders.try_into().ok());
        BoardRequest { difficulty: Some(self.level), snakes, ladders }
    }

    /// A new game on an empty board, with this request's players.
    pub(super) fn bare_game(self, scheme: &Scheme) -> Game {
        let empty = Board::new(scheme.squares).expect("the size was checked");
        self.game_on(empty, scheme.rules).expect("the rules take these players")
    }

    /// A new game on `board`, with this request's players on the start square.
    pub(crate) fn game_on(self, board: Board, rules: Rules) -> Result<Game, SetupError> {
        let seats = NAMES[..self.players].iter().zip(Colour::all());
        let players = seats.map(|(name, colour)| Player::new(name, colour, rules.start()));
        Game::new(rules, board, players.collect::<Result<_, _>>()?)
    }
}
