//! Plays games with any number of players, by looking up each move in a [`Table`].
//!
//! Many games are played at once. Each field is an array with one entry for each game, and an index into
//! those arrays is called a "lane". A "round" makes one move in every game. With this layout, one processor
//! instruction can move pieces in many games. Only items and finishes are handled one game at a time.

use super::bits::flagged;
use super::table::{ItemCounts, Table, TableEntry};
use super::tally::Tally;
use crate::game::{Dice, Game, Rules};

/// How many games are played at once. Each game has its own array index, which is called its "lane".
pub(super) const LANES: usize = 64;
const SEATS: usize = Rules::MOST_PLAYERS;
/// After every this many moves, we check whether a game has passed the limit on rolls. A move has at most
/// three rolls, so the number of rolls between two checks fits in a byte.
const ROUNDS_PER_CHECK: u64 = 64;

/// Holds the table of a game's moves, the starting position, and the rule for when the game ends.
pub(super) struct Race {
    table: Table,
    /// These three arrays hold each player's starting square, page of the [`Table`], and items.
    squares: [u8; SEATS],
    pages: [u8; SEATS],
    held_items: [ItemCounts; SEATS],
    players: u8,
    /// The game is over when this many pieces are left.
    left_at_the_end: u8,
}

/// The games that are being played at once. A "lane" is the array index of one game. In each game, the
/// unfinished pieces come first, in player order.
struct Lanes {
    squares: [[u8; LANES]; SEATS],
    /// Which page of the [`Table`] each piece uses. The page depends on the items that the piece holds.
    pages: [[u8; LANES]; SEATS],
    /// For each game, `turns` says which piece moves next, and `racing` says how many pieces have not
    /// finished.
    turns: [u8; LANES],
    racing: [u8; LANES],
    /// `rolls` counts each game's rolls up to the last call of `check_rolls`. `recent_rolls` counts the
    /// rest.
    rolls: [u32; LANES],
    recent_rolls: [u8; LANES],
    /// Whether each index holds a real game. Pieces at the other indexes still move, but we ignore them.
    is_live: [bool; LANES],
    details: [Details; LANES],
}

/// The data of one game that most moves do not change.
#[derive(Clone, Copy, Default)]
struct Details {
    held_items: [ItemCounts; SEATS],
    /// A bit for each square whose item has been picked up.
    taken: [u64; 4],
    /// The index of the player who finished first. It is 0 until somebody finishes.
    winner: u8,
    began_in_round: u64,
}

/// The next move of each game that is being played.
struct Moves {
    /// For each game, `pieces` says which piece moves, and `indexes` says where that move is in the table.
    pieces: [u8; LANES],
    indexes: [u32; LANES],
    entries: [TableEntry; LANES],
}

impl Race {
    /// Prepares to play `game` many times. Returns `None` if the table of its moves would be too large.
    pub(super) fn new(game: &Game) -> Option<Self> {
        let (mut squares, mut held_items) = ([0; SEATS], [ItemCounts::default(); SEATS]);
        for (seat, player) in game.players().iter().enumerate() {
            squares[seat] = player.square().number();
            held_items[seat] = ItemCounts {
                biscuits: player.biscuits().try_into().ok()?,
                sticks: player.big_sticks().try_into().ok()?,
            };
        }
        let (table, players) = (Table::new(game)?, game.players().len() as u8);
        let pages = held_items.map(|held| table.page(held));
        let left_at_the_end = players - game.finishes_needed() as u8;
        Some(Self { table, squares, pages, held_items, players, left_at_the_end })
    }

    /// To choose a throw, pick a random number below this value. Each number must be equally likely.
    pub(super) fn sides(&self) -> usize {
        self.table.sides()
    }

    /// Plays exactly `games` games, each to its end. `draw` fills an array with one random number for each
    /// game's next move. It is a parameter so that a test can play the same throws in `Game`.
    pub(super) fn play(
        &self,
        games: usize,
        mut draw: impl FnMut(&mut [u16; LANES]),
        tally: &mut Tally,
    ) {
        let (mut lanes, mut draws) = (Lanes::idle(), [0; LANES]);
        let mut moves = Moves {
            pieces: [0; LANES],
            indexes: [0; LANES],
            entries: [TableEntry::default(); LANES],
        };
        let (mut begun, mut ended, mut round) = (games.min(LANES), 0, 0);
        (0..begun).for_each(|lane| self.begin(&mut lanes, lane, round));

        while ended < games {
            round += 1;
            draw(&mut draws);
            self.table.draws_to_rows(&mut draws);
            lanes.look_up(&self.table, &draws, &mut moves);
            let flags = lanes.advance(&moves.entries, self.table.knocked_to);
            for lane in flagged(lanes.live_with(&flags, TableEntry::ITEMS)) {
                lanes.update_items(&self.table, lane, &moves);
            }

            let mut end_game = |lanes: &mut Lanes, lane: usize| {
                let Details { began_in_round, winner, .. } = lanes.details[lane];
                let rolls = lanes.rolls[lane] as usize + usize::from(lanes.recent_rolls[lane]);
                tally.add((round - began_in_round) as usize, rolls, winner.into());
                (ended, lanes.is_live[lane]) = (ended + 1, false);
                if begun < games {
                    begun += 1;
                    self.begin(lanes, lane, round);
                }
            };
            for lane in flagged(lanes.live_with(&flags, TableEntry::FINISHES)) {
                lanes.finish(lane, moves.pieces[lane], self.players);
                if lanes.racing[lane] == self.left_at_the_end {
                    end_game(&mut lanes, lane);
                }
            }
            if round % ROUNDS_PER_CHECK == 0 {
                flagged(lanes.check_rolls()).for_each(|lane| end_game(&mut lanes, lane));
            }
        }
    }

    /// Starts a new game at index `lane` of the arrays.
    #[inline]
    fn begin(&self, lanes: &mut Lanes, lane: usize, round: u64) {
        for piece in 0..SEATS {
            lanes.squares[piece][lane] = self.squares[piece];
            lanes.pages[piece][lane] = self.pages[piece];
        }
        lanes.turns[lane] = 0;
        lanes.racing[lane] = self.players;
        lanes.rolls[lane] = 0;
        lanes.recent_rolls[lane] = 0;
        lanes.is_live[lane] = true;
        lanes.details[lane] =
            Details { held_items: self.held_items, began_in_round: round, ..Details::default() };
    }
}

impl Lanes {
    /// Creates the arrays, with no game being played yet.
    fn idle() -> Self {
        Self {
            squares: [[0; LANES]; SEATS],
            pages: [[0; LANES]; SEATS],
            turns: [0; LANES],
            racing: [0; LANES],
            rolls: [0; LANES],
            recent_rolls: [0; LANES],
            is_live: [false; LANES],
            details: [Details::default(); LANES],
        }
    }

    /// Finds each game's next move in the table. `rows` holds the table row for each game's throw.
    #[inline(never)]
    fn look_up(&self, table: &Table, rows: &[u16; LANES], moves: &mut Moves) {
        moves.pieces = self.turns;
        let (pages, squares) = (self.of_movers(&self.pages), self.of_movers(&self.squares));
        for lane in 0..LANES {
            moves.indexes[lane] = table.index(pages[lane], rows[lane], squares[lane]);
        }
        // Copy eight entries at a time, so that less time is spent on the loop itself.
        let eights = moves.indexes.as_chunks::<8>().0;
        for (entries, indexes) in moves.entries.as_chunks_mut::<8>().0.iter_mut().zip(eights) {
            for (entry, &index) in entries.iter_mut().zip(indexes) {
                *entry = table.entries[index as usize];
            }
        }
    }

    /// For each game, returns the value in `field` for the piece that moves next. `& 255` keeps that
    /// piece's value and `& 0` removes the others, which is faster than an `if`.
    #[inline]
    fn of_movers(&self, field: &[[u8; LANES]; SEATS]) -> [u8; LANES] {
        let mut values = [0; LANES];
        for (piece, row) in (0..).zip(field) {
            for lane in 0..LANES {
                values[lane] |= row[lane] & u8::from(self.turns[lane] == piece).wrapping_neg();
            }
        }
        values
    }

    /// In each game, moves one piece, knocks other pieces back, and works out whose turn is next. Returns
    /// the bits that say what else happened in each move.
    #[inline(never)]
    fn advance(&mut self, entries: &[TableEntry; LANES], knocked_to: u8) -> [u8; LANES] {
        let (mut to, mut flags) = ([0; LANES], [0; LANES]);
        for (lane, entry) in entries.iter().enumerate() {
            (to[lane], flags[lane]) = (entry.to(), entry.flags());
        }
        for (piece, squares) in (0..).zip(&mut self.squares) {
            for (lane, square) in squares.iter_mut().enumerate() {
                let knocks_back = flags[lane] & TableEntry::KNOCKS_BACK != 0;
                let if_waiting =
                    if (*square == to[lane]) & knocks_back { knocked_to } else { *square };
                *square = if self.turns[lane] == piece { to[lane] } else { if_waiting };
            }
        }
        for (lane, flags) in flags.into_iter().enumerate() {
            let turn = self.turns[lane].wrapping_add(u8::from(flags & TableEntry::PASSES != 0));
            self.turns[lane] = if turn == self.racing[lane] { 0 } else { turn };
        }
        for (rolls, flags) in self.recent_rolls.iter_mut().zip(flags) {
            *rolls += flags & TableEntry::ROLLS;
        }
        flags
    }

    /// Returns true for each game that is still being played and whose move has any of the `wanted` flags.
    #[inline]
    fn live_with(&self, flags: &[u8; LANES], wanted: u8) -> [bool; LANES] {
        std::array::from_fn(|lane| self.is_live[lane] & (flags[lane] & wanted != 0))
    }

    /// Updates each game's total of rolls. Returns true for each game that has passed the limit on rolls.
    fn check_rolls(&mut self) -> [bool; LANES] {
        for (rolls, recent) in self.rolls.iter_mut().zip(&mut self.recent_rolls) {
            *rolls += u32::from(std::mem::take(recent));
        }
        std::array::from_fn(|lane| {
            self.is_live[lane] & (self.rolls[lane] > Dice::MOST_ROLLS as u32)
        })
    }

    /// Updates the items that were used or picked up in the last move of the game at index `lane`.
    #[inline]
    fn update_items(&mut self, table: &Table, lane: usize, moves: &Moves) {
        let (piece, entry) = (usize::from(moves.pieces[lane]) % SEATS, moves.entries[lane]);
        let details = &mut self.details[lane];
        let (word, bit) = (&mut details.taken[usize::from(entry.to() / 64)], entry.to() % 64);
        let finds = |flag: u8| u16::from((entry.flags() & flag != 0) & (*word >> bit & 1 == 0));
        let (biscuit, stick) = (finds(TableEntry::FINDS_BISCUIT), finds(TableEntry::FINDS_STICK));
        *word |= u64::from(biscuit | stick) << bit;

        let held = &mut details.held_items[piece];
        let used = table.items_used[moves.indexes[lane] as usize];
        held.biscuits = held.biscuits + biscuit - used.biscuits;
        held.sticks = held.sticks + stick - used.sticks;
        self.pages[piece][lane] = table.page(*held);
    }

    /// Removes a finished piece from the game at index `lane`. Each later piece moves down by one index. So
    /// the next turn is at index `piece`, or at 0 if `piece` was the last index.
    #[inline]
    fn finish(&mut self, lane: usize, piece: u8, players: u8) {
        let details = &mut self.details[lane];
        // Record the winner. Until a piece finishes, `piece` is also the player's index. Multiplying by 0
        // or 1 is faster than an `if`.
        details.winner += piece * u8::from(self.racing[lane] == players);
        for place in 0..SEATS - 1 {
            let from = place + usize::from(place >= piece.into());
            self.squares[place][lane] = self.squares[from][lane];
            self.pages[place][lane] = self.pages[from][lane];
            details.held_items[place] = details.held_items[from];
        }
        self.racing[lane] -= 1;
        self.turns[lane] = if piece == self.racing[lane] { 0 } else { piece };
    }
}
