//! Simulates games that have one piece and no items. This is the fastest kind of simulation,
//! because only the piece's square needs to be stored.
//!
//! Three things make it fast. One read of a table (a "look-up") makes several moves. Several games
//! are played at once, so the processor can work on other games while one game waits for memory.
//! The inner loop has no `if` that depends on the dice, so the processor has no random result to
//! guess.

use super::bits::flagged;
use super::{draws::Draws, tally::Tally};
use crate::game::{Dice, Game};
use crate::odds::chain::Chain;

/// How many games are played at once. Each game has its own array index, which is called its
/// "lane".
const LANES: usize = 8;
/// How many times each game reads the table of moves before we check which games have finished. The
/// value is 64 because `flagged`, which does the check, takes exactly 64 values.
const ROUNDS: usize = 64;
/// The most rows that the table of moves may have, so that it fits in the processor's small, fast
/// memory (the cache). This is enough for every sequence of four rolls of a six-sided die:
/// 6 x 6 x 6 x 6 = 1296.
const MOST_ROWS: usize = 1296;
/// The most moves that one read of the table can make. With this limit, a table entry fits in
/// one byte. When a piece finishes, the entry is the last square (at most 250) plus the number of
/// moves that were not needed (at most 3).
const MOST_MOVES: u32 = 4;

/// A table that makes several moves of one piece in one step. From the piece's state and the next
/// few rolls, the table gives the piece's new state.
///
/// A "state" is one byte. A state below `last` (the last square) is the number of the piece's
/// square. The state `last + n` means that the piece has finished, and that `n` of the rolls were
/// not needed. A finished piece makes its next move from its starting square, so the next game
/// begins automatically.
pub(super) struct Solo {
    /// The rows of the table, stored one after another. Each sequence of rolls has one row. The
    /// index within a row is the piece's state before those rolls, and the entry is its state after
    /// them.
    next: Vec<u8>,
    row_length: usize,
    moves_per_look_up: u32,
    first: u8,
    last: u8,
}

impl Solo {
    /// Builds the table of moves for `game`. Returns `None` if the game has more than one piece,
    /// has any items, or can add several rolls together for one move.
    pub(super) fn new(game: &Game) -> Option<Self> {
        let ([player], board) = (game.players(), game.board()) else { return None };
        let chain = Chain::new(game.rules(), board);
        if game.has_items() || game.rules().adds_up_rolls() {
            return None;
        }

        let faces = chain.throws().len();
        let moves_per_look_up = MOST_ROWS.ilog(faces).min(MOST_MOVES);
        let last = board.last().number();
        let row_length = usize::from(last) + moves_per_look_up as usize;
        let row = |rolls: usize| {
            let mut row = vec![0; row_length];
            for from in chain.squares() {
                let (mut square, mut unused) = (from, moves_per_look_up);
                while unused > 0 && square != board.last() {
                    unused -= 1;
                    square = chain.steps(square)[rolls / faces.pow(unused) % faces].to;
                }
                row[from.index()] = square.number() + unused as u8;
            }
            let from_the_beginning = row[player.square().index()];
            row[usize::from(last)..].fill(from_the_beginning);
            row
        };
        let next = (0..faces.pow(moves_per_look_up)).flat_map(row).collect();
        Some(Self { next, row_length, moves_per_look_up, first: player.square().number(), last })
    }

    /// Returns the number of rows in the table. Each row stands for one sequence of rolls, so
    /// choosing a random row is the same as rolling the die several times.
    pub(super) fn sides(&self) -> usize {
        self.next.len() / self.row_length
    }

    /// Plays exactly `games` games, and adds their results to `tally`.
    ///
    /// Every game that is started is played to its end. If we stopped as soon as enough games had
    /// finished, we would leave out the games that were still running. Those are usually the long
    /// games, so the average would be too low.
    pub(super) fn play(&self, games: usize, mut draws: Draws, tally: &mut Tally) {
        let new_game = Lane { state: self.first, look_ups: 0 };
        let mut lanes = [new_game; LANES];
        let in_lanes = games.min(LANES);
        let mut not_begun = games - in_lanes;
        // Play `LANES` games at once, but only while there is no risk of beginning too many games.
        // In one pass of this loop, each entry of `lanes` begins at most `ROUNDS + 1` games: one
        // after each read of the table, and one more if a game uses too many rolls. The remaining
        // games are played one at a time, after this loop.
        while not_begun >= LANES * (ROUNDS + 1) {
            let histories = self.look_up(lanes.map(|lane| lane.state), &mut draws);
            for (lane, history) in lanes.iter_mut().zip(&histories) {
                not_begun -= self.count_finishes(lane, history, tally);
                if self.is_past_limit(*lane) {
                    self.count(std::mem::replace(lane, new_game), tally);
                    not_begun -= 1;
                }
            }
        }
        for lane in lanes.into_iter().take(in_lanes).chain(std::iter::repeat_n(new_game, not_begun))
        {
            self.play_to_end(lane, &mut draws, tally);
        }
    }

    /// Makes the next moves of `LANES` games, by reading the table `ROUNDS` times for each game
    /// with random rolls. `states` says where each game's piece is now. Returns a list for each
    /// game, which says where the piece is after each read.
    #[inline(never)]
    fn look_up(&self, mut states: [u8; LANES], shared: &mut Draws) -> [[u8; ROUNDS]; LANES] {
        // Work on a local copy of the random number generator. This is faster, because the copy can
        // stay in the processor's registers and need not be read from memory each time.
        let mut draws = shared.clone();
        let mut histories = [[0; ROUNDS]; LANES];
        for round in 0..ROUNDS {
            let drawn = [(); LANES / 4].map(|()| draws.four());
            for ((state, history), draw) in
                states.iter_mut().zip(&mut histories).zip(drawn.as_flattened())
            {
                *state = self.next[draw * self.row_length + usize::from(*state)];
                history[round] = *state;
            }
        }
        *shared = draws;
        histories
    }

    /// Adds each game that finished in `history` to `tally`, and returns the number of those games.
    /// `history` says where one piece was after each read of the table. A new game begins as soon
    /// as the piece finishes, so `history` can cover several games. Afterwards, `lane` describes
    /// the game that is in progress at the end of `history`.
    fn count_finishes(&self, lane: &mut Lane, history: &[u8; ROUNDS], tally: &mut Tally) -> usize {
        let (mut counted_to, mut games) = (0, 0);
        for round in flagged(history.map(|state| state >= self.last)) {
            let look_ups = std::mem::take(&mut lane.look_ups) + round as u32 + 1 - counted_to;
            self.count(Lane { state: history[round], look_ups }, tally);
            (counted_to, games) = (round as u32 + 1, games + 1);
        }
        *lane = Lane {
            state: history[ROUNDS - 1],
            look_ups: lane.look_ups + ROUNDS as u32 - counted_to,
        };
        games
    }

    /// Plays the game that `lane` holds to its end, and adds the result to `tally`.
    fn play_to_end(&self, mut lane: Lane, draws: &mut Draws, tally: &mut Tally) {
        while lane.look_ups == 0 || (lane.state < self.last && !self.is_past_limit(lane)) {
            let [draw, ..] = draws.four();
            lane = Lane {
                state: self.next[draw * self.row_length + usize::from(lane.state)],
                look_ups: lane.look_ups + 1,
            };
        }
        self.count(lane, tally);
    }

    /// Returns true if the game that `lane` holds has used more rolls than one game may use.
    fn is_past_limit(&self, lane: Lane) -> bool {
        (lane.look_ups * self.moves_per_look_up) as usize > Dice::MOST_ROLLS
    }

    /// Works out how many moves were made in the game that `lane` holds, and adds that game to
    /// `tally`.
    #[inline]
    fn count(&self, lane: Lane, tally: &mut Tally) {
        let unused = u32::from(lane.state.saturating_sub(self.last));
        let moves = (lane.look_ups * self.moves_per_look_up - unused) as usize;
        tally.add(moves, moves, 0);
    }
}

/// One of the games that are being played at once. `state` says where the piece is, and `look_ups`
/// counts how many times this game has read the table of moves.
#[derive(Clone, Copy)]
struct Lane {
    state: u8,
    look_ups: u32,
}
