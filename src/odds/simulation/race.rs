//! Plays games with any number of players, by looking up each move in a [`Table`].
//!
//! Many games are played at once. Each kind of data, such as whose turn it is, is stored in an
//! array with one entry for each game. A game's index in these arrays is called its "lane".
//!
//! A "round" makes one move in every game. Because the data is in arrays, one processor instruction
//! can move pieces in many games. Only moves that involve an item or finish a piece are handled one
//! game at a time.

use super::bits::flagged;
use super::table::{ItemCounts, Table, TableEntry};
use super::tally::Tally;
use crate::game::{Dice, Game, Rules};

/// How many games are played at once. Each game has its own array index, which is called its
/// "lane".
pub(super) const LANES: usize = 64;
const SEATS: usize = Rules::MOST_PLAYERS;
/// How many moves each game makes between two checks of the limit on rolls. Between two checks, a
/// game's rolls are counted in one byte. A move has at most three rolls, so the count is at most 64
/// x 3 = 192, which fits in a byte.
const ROUNDS_PER_CHECK: u64 = 64;

/// Holds what is needed to play one game many times: the table of its moves, its starting position,
/// and the rule for when it ends.
pub(super) struct Race {
    table: Table,
    /// The square on which each player begins.
    squares: [u8; SEATS],
    /// The part ("page") of the [`Table`] that each player uses at first. The page depends on the
    /// items that the player holds.
    pages: [u8; SEATS],
    /// The items that each player holds at the start.
    held_items: [ItemCounts; SEATS],
    players: u8,
    /// The number of pieces that have still not finished when the game is over.
    left_at_the_end: u8,
}

/// Holds the state of all the games that are being played at once. Each game has its own array
/// index, called its "lane". For example, `squares[piece][lane]` is the square of one piece in one
/// game. In each game, the unfinished pieces have the lowest `piece` indexes, in player order.
struct Lanes {
    squares: [[u8; LANES]; SEATS],
    /// For each piece in each game, the part ("page") of the [`Table`] that holds its moves. The
    /// page depends on the items that the piece holds.
    pages: [[u8; LANES]; SEATS],
    /// For each game, the index of the piece that moves next.
    turns: [u8; LANES],
    /// For each game, how many pieces have not finished.
    racing: [u8; LANES],
    /// For each game, the number of rolls made before the last call of `check_rolls`.
    rolls: [u32; LANES],
    /// For each game, the number of rolls made since the last call of `check_rolls`.
    recent_rolls: [u8; LANES],
    /// For each array index, whether a game is being played at that index. Where this is false, the
    /// pieces still move, but we ignore their results.
    is_live: [bool; LANES],
    details: [Details; LANES],
}

/// Holds the parts of one game's state that change only rarely, such as its items and its winner.
#[derive(Clone, Copy, Default)]
struct Details {
    held_items: [ItemCounts; SEATS],
    /// Records which items have been picked up. There is one bit for each square (4 x 64 = 256
    /// bits), and a bit is 1 if the item on that square has been taken.
    taken: [u64; 4],
    /// The index of the player who finished first. It is 0 until somebody finishes.
    winner: u8,
    began_in_round: u64,
}

/// Holds the next move of each game that is being played. Each array has one entry for each game.
struct Moves {
    /// For each game, the index of the piece that moves.
    pieces: [u8; LANES],
    /// For each game, the index of its move in the table of moves.
    indexes: [u32; LANES],
    entries: [TableEntry; LANES],
}

impl Race {
    /// Prepares to play `game` many times. Returns `None` if the table of its moves would be too
    /// large.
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

    /// Returns how many different random numbers are used to choose a throw. The caller must pick a
    /// number from 0 to `sides() - 1`, and each number must be equally likely.
    pub(super) fn sides(&self) -> usize {
        self.table.sides()
    }

    /// Plays exactly `games` games, each to its end, and adds their results to `tally`. The
    /// function `draw` fills an array with random numbers, one for the next move of each running
    /// game. `draw` is a parameter so that a test can record the numbers and play the same throws
    /// in a real `Game`.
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

    /// Starts a new game at index `lane` of the arrays in `lanes`. `round` is the number of rounds
    /// played so far. It is stored so that the game's moves can be counted when the game ends.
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

    /// Finds each game's next move in `table`, and stores the moves in `moves`. `rows` holds the
    /// table row for each game's throw.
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

    /// Returns, for each game, the entry of `field` for the piece that moves next. For example, if
    /// `field` is `squares`, the result is the square of each game's moving piece.
    ///
    /// The entry is chosen with a bit mask, which is faster than an `if`. `value & 255` keeps the
    /// moving piece's value, and `value & 0` gives 0 for the other pieces.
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

    /// Makes one move in each game: moves the piece, knocks other pieces back if the move says so,
    /// and chooses whose turn is next. Returns each move's flags, which are bits such as
    /// `TableEntry::FINISHES` that say what else happened.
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

    /// Returns one `bool` for each game. The value is true if the game is still being played, and
    /// its entry in `flags` has any of the bits in `wanted` set.
    #[inline]
    fn live_with(&self, flags: &[u8; LANES], wanted: u8) -> [bool; LANES] {
        std::array::from_fn(|lane| self.is_live[lane] & (flags[lane] & wanted != 0))
    }

    /// Returns one `bool` for each game: true if the game is still being played and has passed the
    /// limit on the number of rolls. Before the check, each game's `recent_rolls` is added to its
    /// total in `rolls`, and is reset to 0.
    fn check_rolls(&mut self) -> [bool; LANES] {
        for (rolls, recent) in self.rolls.iter_mut().zip(&mut self.recent_rolls) {
            *rolls += u32::from(std::mem::take(recent));
        }
        std::array::from_fn(|lane| {
            self.is_live[lane] & (self.rolls[lane] > Dice::MOST_ROLLS as u32)
        })
    }

    /// Updates the items after a move in the game at index `lane`. The piece that moved loses the
    /// items that it used, and gains the item that it found, unless that item was already taken.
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

    /// Removes the finished piece `piece` from the game at index `lane`. Each piece after it moves
    /// down by one index to fill the gap. So the next piece to move is now at index `piece`, or at
    /// index 0 if the finished piece had the last index.
    #[inline]
    fn finish(&mut self, lane: usize, piece: u8, players: u8) {
        let details = &mut self.details[lane];
        // Record the winner if this is the first piece to finish. No piece has been removed yet in
        // that case, so `piece` is also the player's index. `winner` starts at 0. We add
        // `piece * 1` for the first piece and `piece * 0` for later pieces, because that is faster
        // than an `if`.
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
