//! Builds a table that holds the result of every possible move in a game. The results include the
//! use of items, and knock-backs (one piece sending another piece back to the start).

use crate::game::{Action, Event, Game, Item, Square, Throw};
use crate::odds::trial::Trial;

/// The number of entries in one row of the table. A square's number is stored in a byte, so a row
/// has one entry for each of the 256 values of a byte.
const ROW_LENGTH: usize = 256;
/// The most rows that the table of moves may have. A larger table would take too long to build, and
/// would use too much memory.
const MOST_ROWS: usize = 8192;

/// The result of one move, packed into 16 bits. The lowest 8 bits hold the square where the piece
/// stops. The highest 8 bits (the "flags") say what else happens in the move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TableEntry(u16);

impl TableEntry {
    /// A bit mask for the two lowest bits of the flags. `flags() & ROLLS` is the number of rolls in
    /// the move (1 to 3).
    pub(super) const ROLLS: u8 = 0b11;
    /// This bit is set if the turn passes to the next player after the move.
    pub(super) const PASSES: u8 = 1 << 2;
    /// This bit is set if other pieces on the square where the move ends are sent back to the
    /// start.
    pub(super) const KNOCKS_BACK: u8 = 1 << 3;
    /// This bit is set if the piece lands on a square that had a biscuit at the start of the game.
    /// The piece picks up the biscuit if nobody has taken it yet.
    pub(super) const FINDS_BISCUIT: u8 = 1 << 4;
    /// This bit is set if the piece lands on a square that had a big stick at the start of the
    /// game. The piece picks up the stick if nobody has taken it yet.
    pub(super) const FINDS_STICK: u8 = 1 << 5;
    /// This bit is set if the move uses a biscuit or a big stick.
    pub(super) const USES_ITEM: u8 = 1 << 6;
    /// This bit is set if the piece reaches the last square.
    pub(super) const FINISHES: u8 = 1 << 7;
    /// A bit mask for the three flags that are about items. If a move has any of these bits set,
    /// the items that the piece holds may change.
    pub(super) const ITEMS: u8 = Self::FINDS_BISCUIT | Self::FINDS_STICK | Self::USES_ITEM;

    /// Returns the number of the square where the move ends.
    pub(super) fn to(self) -> u8 {
        self.0 as u8
    }

    /// Returns the 8 bits that say what else happens in the move. For example,
    /// `flags() & TableEntry::FINISHES` is not 0 if the piece finishes.
    pub(super) fn flags(self) -> u8 {
        (self.0 >> 8) as u8
    }
}

/// A number of biscuits and a number of big sticks. It counts either the items that a piece holds,
/// or the items that a move uses.
#[derive(Clone, Copy, Default)]
pub(super) struct ItemCounts {
    pub(super) biscuits: u16,
    pub(super) sticks: u16,
}

/// Holds the result of every possible move in a game.
///
/// The result of a move depends on the items that the piece holds. So the table has one part,
/// called a "page", for each combination of items: with or without a biscuit, and with 0 to
/// `most_sticks` sticks. A page has one row for each throw, and a row has one entry for each
/// square.
pub(super) struct Table {
    pub(super) entries: Vec<TableEntry>,
    /// The items that each move uses, in the same order as `entries`. Few moves involve items, so
    /// these counts are stored separately from `entries`.
    pub(super) items_used: Vec<ItemCounts>,
    /// The square to which a piece is sent when another piece knocks it back. This is the start
    /// square.
    pub(super) knocked_to: u8,
    /// A list that turns a random number into a throw. The random number is the index, and the
    /// entry is the throw's row in the table. A more likely throw has more entries: a throw that is
    /// six times as likely appears six times as often.
    row_of_draw: Vec<u16>,
    rows_per_page: u16,
    most_sticks: u16,
}

impl Table {
    /// Builds the table for `game`, or returns `None` if the table would be too large. That happens
    /// only if a player can hold many big sticks and can use them all in one move, because each
    /// possible number of sticks needs its own part of the table.
    pub(super) fn new(game: &Game) -> Option<Self> {
        let (rules, board, throws) = (game.rules(), game.board(), game.rules().every_throw());
        let most_rolls = throws.iter().map(|throw| throw.faces().len()).max()?;
        let row_of_draw = (0..).zip(&throws).flat_map(|(row, throw)| {
            let unused_rolls = (most_rolls - throw.faces().len()) as u32;
            std::iter::repeat_n(row, usize::from(rules.die().faces()).pow(unused_rolls))
        });
        let mut table = Self {
            entries: Vec::new(),
            items_used: Vec::new(),
            knocked_to: rules.start().number(),
            row_of_draw: row_of_draw.collect(),
            rows_per_page: throws.len().try_into().ok()?,
            most_sticks: 0,
        };

        // Add the moves for a piece that holds 0 big sticks, then 1 stick, and so on. Stop when no
        // move uses all the sticks that the piece holds, because more sticks would change nothing.
        // Also stop when no player could ever hold more sticks.
        let held = game.players().iter().map(|player| player.big_sticks()).max()?;
        for sticks in 0..=u16::try_from(held + board.big_sticks().count()).ok()? {
            let pages = 2 * (usize::from(sticks) + 1);
            if u8::try_from(pages).is_err() || pages * throws.len() > MOST_ROWS {
                return None;
            }
            table.most_sticks = sticks;
            let first = table.entries.len();
            for biscuits in [0, 1] {
                table.add_page(game, &throws, ItemCounts { biscuits, sticks });
            }
            if table.items_used[first..].iter().all(|used| used.sticks < sticks) {
                break;
            }
        }
        Some(table)
    }

    /// Returns how many different random numbers are used to choose a throw. The caller must pick a
    /// number from 0 to `sides() - 1`, and each number must be equally likely.
    pub(super) fn sides(&self) -> usize {
        self.row_of_draw.len()
    }

    /// Returns which part ("page") of the table to use for a piece that holds the items `held`.
    #[inline]
    pub(super) fn page(&self, held: ItemCounts) -> u8 {
        (2 * held.sticks.min(self.most_sticks) + held.biscuits.min(1)) as u8
    }

    /// Replaces each random number in `draws` with a row number of the table. Each random number
    /// chooses a throw of the dice, and the row holds the moves for that throw.
    #[inline]
    pub(super) fn draws_to_rows(&self, draws: &mut [u16]) {
        // If all throws are equally likely, each throw has exactly one random number, which is the
        // same as its row number. Then nothing needs to be replaced.
        if self.sides() > usize::from(self.rows_per_page) {
            draws.iter_mut().for_each(|draw| *draw = self.row_of_draw[usize::from(*draw)]);
        }
    }

    /// Returns the index of a move in `entries` and `items_used`. `page` is the part of the table
    /// for the items that the piece holds. `row` is the row for the throw, and `square` is where
    /// the move begins.
    #[inline]
    pub(super) fn index(&self, page: u8, row: u16, square: u8) -> u32 {
        let row = u16::from(page) * self.rows_per_page + row;
        u32::from(row) * ROW_LENGTH as u32 + u32::from(square)
    }

    /// Adds one part ("page") to the table. The page has the result of every throw from every
    /// square, for a piece that holds the items `held`.
    fn add_page(&mut self, game: &Game, throws: &[Throw], held: ItemCounts) {
        let mut trial = Trial::new(game.rules(), game.board(), held.biscuits, held.sticks);
        let entries_per_stick = 2 * throws.len() * ROW_LENGTH;
        for &throw in throws {
            for from in (0..=u8::MAX).map(Square::new) {
                let with_one_less = self.entries.len().checked_sub(entries_per_stick);
                let (entry, used) = match with_one_less {
                    _ if from >= game.board().last() => Default::default(),
                    // `index` is the table index of the same move, for a piece with one stick
                    // fewer. If that piece did not use all its sticks, an extra stick changes
                    // nothing, so copy its result.
                    Some(index) if self.items_used[index].sticks + 1 < held.sticks => {
                        (self.entries[index], self.items_used[index])
                    }
                    _ => ask_engine(&mut trial, from, throw),
                };
                self.entries.push(entry);
                self.items_used.push(used);
            }
        }
    }
}

/// Returns the table entry for one move, and the items that the move uses. The move is tried twice
/// in a real `Game`. The first try finds the square where the move ends. The second try puts
/// another piece on that square, to see whether that piece is knocked back.
fn ask_engine(trial: &mut Trial, from: Square, throw: Throw) -> (TableEntry, ItemCounts) {
    let (to, _) = trial.alone(from, throw);
    let (_, events) = trial.with_rival(from, throw, to);

    let mut flags = throw.faces().len() as u8 | TableEntry::PASSES;
    let mut used = ItemCounts::default();
    for action in events.iter().map(Event::action) {
        match action {
            Action::FedBiscuit { .. } => used.biscuits += 1,
            Action::UsedBigStick { .. } => used.sticks += 1,
            Action::PickedUp { item: Item::Biscuit(_), .. } => flags |= TableEntry::FINDS_BISCUIT,
            Action::PickedUp { item: Item::BigStick(_), .. } => flags |= TableEntry::FINDS_STICK,
            Action::SentBack { .. } => flags |= TableEntry::KNOCKS_BACK,
            Action::Finished { .. } => flags |= TableEntry::FINISHES,
            Action::GetsAnotherTurn => flags &= !TableEntry::PASSES,
            _ => {}
        }
    }
    if used.biscuits + used.sticks > 0 {
        flags |= TableEntry::USES_ITEM;
    }
    (TableEntry(u16::from_le_bytes([to.number(), flags])), used)
}
