//! A table of the result of every possible move in a game, including items and knock-backs.

use crate::game::{Action, Event, Game, Item, Square, Throw};
use crate::odds::trial::Trial;

/// A row has room for every square number that fits in a byte.
const ROW_LENGTH: usize = 256;
/// A larger table would take too long to build, and too much memory.
const MOST_ROWS: usize = 8192;

/// What one throw does to a piece. The lowest 8 bits hold its new square. The highest 8 bits (the "flags")
/// say what else happens.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TableEntry(u16);

impl TableEntry {
    /// The two lowest bits of the flags count the rolls.
    pub(super) const ROLLS: u8 = 0b11;
    /// The turn goes to the next player.
    pub(super) const PASSES: u8 = 1 << 2;
    /// Other pieces on the square are knocked back.
    pub(super) const KNOCKS_BACK: u8 = 1 << 3;
    /// The piece picks up a biscuit, if nobody has taken that biscuit yet.
    pub(super) const FINDS_BISCUIT: u8 = 1 << 4;
    /// The piece picks up a big stick, if nobody has taken that stick yet.
    pub(super) const FINDS_STICK: u8 = 1 << 5;
    /// The piece uses an item.
    pub(super) const USES_ITEM: u8 = 1 << 6;
    /// The piece reaches the last square.
    pub(super) const FINISHES: u8 = 1 << 7;
    /// The flags that may change the items that the piece holds.
    pub(super) const ITEMS: u8 = Self::FINDS_BISCUIT | Self::FINDS_STICK | Self::USES_ITEM;

    /// The square where the move ends.
    pub(super) fn to(self) -> u8 {
        self.0 as u8
    }

    /// Returns what else happens in the move. Test the bits with the constants above, such as `FINISHES`.
    pub(super) fn flags(self) -> u8 {
        (self.0 >> 8) as u8
    }
}

/// The items that a piece holds, or that a move uses.
#[derive(Clone, Copy, Default)]
pub(super) struct ItemCounts {
    pub(super) biscuits: u16,
    pub(super) sticks: u16,
}

/// Holds the result of every possible move in a game.
///
/// A move depends on the items that the piece holds. So the table has one part, called a "page", for each
/// case: a biscuit or none, and from 0 to `most_sticks` sticks. A page has one row for each throw, and a
/// row has one entry for each square.
pub(super) struct Table {
    pub(super) entries: Vec<TableEntry>,
    /// The items that each move in `entries` uses. Few moves need this, so it is stored separately.
    pub(super) items_used: Vec<ItemCounts>,
    /// Where a piece is knocked back to.
    pub(super) knocked_to: u8,
    /// Maps a random number to the row of a throw. The more likely a throw is, the more numbers map to its
    /// row.
    row_of_draw: Vec<u16>,
    rows_per_page: u16,
    most_sticks: u16,
}

impl Table {
    /// Builds the table for a game, or returns `None` if it would be too large. That happens only if one
    /// move can use many big sticks, and a player can hold that many.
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

        // Each pass adds the moves of a piece that holds one more stick. Stop when no move uses all the
        // sticks, or when nobody can hold more.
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

    /// To choose a throw, pick a random number below this value. Each number must be equally likely.
    pub(super) fn sides(&self) -> usize {
        self.row_of_draw.len()
    }

    /// Returns which part ("page") of the table has the moves of a piece that holds these items.
    #[inline]
    pub(super) fn page(&self, held: ItemCounts) -> u8 {
        (2 * held.sticks.min(self.most_sticks) + held.biscuits.min(1)) as u8
    }

    /// Replaces each random number in `draws` with the row of the throw that the number chooses.
    #[inline]
    pub(super) fn draws_to_rows(&self, draws: &mut [u16]) {
        // If all throws are equally likely, each random number is already the right row.
        if self.sides() > usize::from(self.rows_per_page) {
            draws.iter_mut().for_each(|draw| *draw = self.row_of_draw[usize::from(*draw)]);
        }
    }

    /// Returns the index of a move in `entries` and `items_used`.
    #[inline]
    pub(super) fn index(&self, page: u8, row: u16, square: u8) -> u32 {
        let row = u16::from(page) * self.rows_per_page + row;
        u32::from(row) * ROW_LENGTH as u32 + u32::from(square)
    }

    /// Adds the moves of a piece that holds these items.
    fn add_page(&mut self, game: &Game, throws: &[Throw], held: ItemCounts) {
        let mut trial = Trial::new(game.rules(), game.board(), held.biscuits, held.sticks);
        let entries_per_stick = 2 * throws.len() * ROW_LENGTH;
        for &throw in throws {
            for from in (0..=u8::MAX).map(Square::new) {
                let with_one_less = self.entries.len().checked_sub(entries_per_stick);
                let (entry, used) = match with_one_less {
                    _ if from >= game.board().last() => Default::default(),
                    // If a move did not use every stick, one more stick does not change it.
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

/// Asks `Game` to make a move twice: alone, and then with another piece on the square where it ends.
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
