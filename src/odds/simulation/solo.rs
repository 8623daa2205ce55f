//! The fast way for a lone piece without items, whose square is all there is to know.
//!
//! One look-up makes several moves. Several games go on side by side, so that the processor works
//! on the others while one waits for its look-up. Nothing branches on the dice.

use super::{Draws, Tally};
use crate::game::{Dice, Game};
use crate::odds::Chain;

/// How many games go on side by side.
const LANES: usize = 4;
/// The table has at most this many rows, 6^4, so that it stays in the processor's cache.
const MOST_ROWS: usize = 1296;
/// A state fits in a byte, which leaves room for four above the largest board's squares.
const MOST_MOVES: u32 = 4;

/// What each run of rolls does from each state.
///
/// A state below `last` is a square. The state `last + n` says that the piece finished with `n`
/// of the look-up's rolls unused. From there it moves as from its first square, so the next game
/// begins by itself.
pub(super) struct Solo {
    rows: Vec<[u8; 256]>,
    moves_per_look_up: u32,
    first: u8,
    last: u8,
}

impl Solo {
    /// The table for this game, if it has one piece, no items and one roll to a move.
    pub(super) fn new(game: &Game) -> Option<Self> {
        let ([player], board) = (game.players(), game.board()) else { return None };
        let chain = Chain::new(game.rules(), board);
        if game.has_items() || chain.throws().iter().any(|throw| throw.faces().len() > 1) {
            return None;
        }

        let faces = chain.throws().len();
        let moves_per_look_up = MOST_ROWS.ilog(faces).min(MOST_MOVES);
        let last = board.last().number();
        let row = |rolls: usize| {
            let mut row = [0; 256];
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
        let rows = (0..faces.pow(moves_per_look_up)).map(row).collect();
        Some(Self { rows, moves_per_look_up, first: player.square().number(), last })
    }

    /// How many equally likely draws the table tells apart.
    pub(super) fn sides(&self) -> usize {
        self.rows.len()
    }

    /// Plays exactly `games` games. Every game that is begun is played out: stopping at the
    /// count of finishes would drop the games still going on, which tend to be the long ones.
    pub(super) fn play(&self, games: usize, draws: &mut Draws, tally: &mut Tally) {
        let mut not_begun = games;
        if not_begun >= LANES {
            not_begun -= LANES;
            let mut lanes = [Lane { state: self.first, look_ups: 0 }; LANES];
            // A round begins at most one game in each lane.
            while not_begun >= LANES {
                let rounds = draws.batch().as_chunks().0;
                not_begun -= self.play_rounds(
                    &mut lanes,
                    &rounds[..rounds.len().min(not_begun / LANES)],
                    tally,
                );
                for lane in lanes.iter_mut().filter(|lane| self.is_past_limit(lane)) {
                    if not_begun > 0 {
                        self.count(*lane, tally);
                        (*lane, not_begun) =
                            (Lane { state: self.first, look_ups: 0 }, not_begun - 1);
                    }
                }
            }
            lanes.into_iter().for_each(|lane| self.play_out(lane, draws, tally));
        }
        (0..not_begun)
            .for_each(|_| self.play_out(Lane { state: self.first, look_ups: 0 }, draws, tally));
    }

    /// Makes a look-up in each lane for each round, and gives how many games finished.
    fn play_rounds(
        &self,
        lanes: &mut [Lane; LANES],
        rounds: &[[u16; LANES]],
        tally: &mut Tally,
    ) -> usize {
        // Every look-up is written down, and the place only moves on after one that finishes.
        let mut finishes = [0u32; 1024];
        let mut count = 0;
        let (mut states, mut look_ups) =
            (lanes.map(|lane| lane.state), lanes.map(|lane| lane.look_ups << 8));
        for round in rounds {
            for lane in 0..LANES {
                let state = self.rows[usize::from(round[lane])][usize::from(states[lane])];
                let has_finished = state >= self.last;
                states[lane] = state;
                look_ups[lane] += 1 << 8;
                finishes[count % 1024] = look_ups[lane] | u32::from(state);
                count += usize::from(has_finished);
                look_ups[lane] = std::hint::select_unpredictable(has_finished, 0, look_ups[lane]);
            }
        }
        *lanes =
            std::array::from_fn(|lane| Lane { state: states[lane], look_ups: look_ups[lane] >> 8 });
        finishes[..count]
            .iter()
            .for_each(|&both| self.count(Lane { state: both as u8, look_ups: both >> 8 }, tally));
        count
    }

    fn play_out(&self, mut lane: Lane, draws: &mut Draws, tally: &mut Tally) {
        while lane.look_ups == 0 || (lane.state < self.last && !self.is_past_limit(&lane)) {
            lane = Lane {
                state: self.rows[draws.next()][usize::from(lane.state)],
                look_ups: lane.look_ups + 1,
            };
        }
        self.count(lane, tally);
    }

    fn is_past_limit(&self, lane: &Lane) -> bool {
        (lane.look_ups * self.moves_per_look_up) as usize > Dice::MOST_ROLLS
    }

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
