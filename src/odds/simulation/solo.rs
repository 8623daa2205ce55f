//! The fastest kind of simulation, for one piece and no items. Only the piece's square needs to be stored.
//!
//! One look-up in a table makes several moves. Several games are played at once, so that the processor can
//! work on other games while one game waits for memory. The inner loop has no `if` that depends on the
//! dice.

use super::bits::flagged;
use super::{draws::Draws, tally::Tally};
use crate::game::{Dice, Game};
use crate::odds::chain::Chain;

/// How many games are played at once. Each game has its own array index, which is called its "lane".
const LANES: usize = 8;
/// We make this many table look-ups before we count the finished games. `flagged` checks 64 values at once.
const ROUNDS: usize = 64;
/// The table has at most this many rows (6 x 6 x 6 x 6), so that it fits in the processor's small, fast
/// memory (the cache).
const MOST_ROWS: usize = 1296;
/// One read of the table makes at most this many moves. A byte holds either a square or how many of those
/// moves were not needed. The largest board ends on 250, so 250 to 253 mean 0 to 3 unused moves.
const MOST_MOVES: u32 = 4;

/// A table that gives a piece's next state, from its current state and the next few rolls.
///
/// A state below `last` is a square's number. The state `last + n` means that the piece finished, and `n`
/// of the rolls were not needed. From such a state the piece moves as if it were on its starting square, so
/// the next game begins automatically.
pub(super) struct Solo {
    /// Holds one row for each sequence of rolls. A row has one entry for each state.
    next: Vec<u8>,
    row_length: usize,
    moves_per_look_up: u32,
    first: u8,
    last: u8,
}

impl Solo {
    /// Builds the table. Returns `None` unless the game has one piece, no items and one roll in each move.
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

    /// Returns the number of rows in the table. To roll the dice, pick a random number below this value.
    pub(super) fn sides(&self) -> usize {
        self.next.len() / self.row_length
    }

    /// Plays exactly `games` games, each to its end. If we stopped as soon as enough games had finished, we
    /// would drop the games that were still running, and those tend to be the long ones.
    pub(super) fn play(&self, games: usize, mut draws: Draws, tally: &mut Tally) {
        let new_game = Lane { state: self.first, look_ups: 0 };
        let mut lanes = [new_game; LANES];
        let in_lanes = games.min(LANES);
        let mut not_begun = games - in_lanes;
        // In one pass, each lane may begin one game for each look-up, and one more if it reaches the limit
        // on rolls. So loop only while that many games are left to begin.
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

    /// Makes `ROUNDS` look-ups for each of `states`, and returns the state after every look-up.
    #[inline(never)]
    fn look_up(&self, mut states: [u8; LANES], shared: &mut Draws) -> [[u8; ROUNDS]; LANES] {
        // A local copy is faster, because the processor can keep it inside itself and need not read memory.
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

    /// Adds each game that finished in `history` to `tally`, and returns how many games that was.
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

    /// Plays a single game to its end, and adds it to `tally`.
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

    /// Whether a game has used more rolls than any game may.
    fn is_past_limit(&self, lane: Lane) -> bool {
        (lane.look_ups * self.moves_per_look_up) as usize > Dice::MOST_ROLLS
    }

    /// Adds the game in `lane` to `tally`.
    #[inline]
    fn count(&self, lane: Lane, tally: &mut Tally) {
        let unused = u32::from(lane.state.saturating_sub(self.last));
        let moves = (lane.look_ups * self.moves_per_look_up - unused) as usize;
        tally.add(moves, moves, 0);
    }
}

/// One game in progress.
#[derive(Clone, Copy)]
struct Lane {
    state: u8,
    look_ups: u32,
}
