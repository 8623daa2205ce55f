//! Defines `Line`, which is one line of text on the screen. The board is redrawn after each move.
//! To redraw a line of the board, we send the terminal only the parts that changed.

use std::fmt::Write;

use console::{measure_text_width, truncate_str};

/// One character of the drawn board. `ink` is the text colour and `paper` is the background colour.
/// Both are numbers in the terminal's table of 256 colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) symbol: char,
    pub(super) ink: u8,
    pub(super) paper: u8,
    pub(super) is_bold: bool,
}

impl Cell {
    /// A special value for `symbol`, which is never printed. A wide character, such as 山, takes
    /// two cells: the first cell holds the character, and the second cell holds `RIGHT_HALF`.
    pub(super) const RIGHT_HALF: char = '\0';
}

/// Returns how many columns `symbol` takes on the screen.
pub(super) fn symbol_width(symbol: char) -> usize {
    measure_text_width(symbol.encode_utf8(&mut [0; 4]))
}

/// One line on the screen. It has two parts: `text` on the left (such as the players' names), and
/// `cells` on the right (the picture of the board). Either part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    pub(super) text: String,
    pub(super) cells: Vec<Cell>,
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self { cells: Vec::new(), text }
    }
}

impl Line {
    /// Creates a line from `cells`. A wide character, such as 山, needs two cells. If something
    /// was drawn over one of those two cells, this function changes the other cell to a space.
    pub(super) fn of_cells(mut cells: Vec<Cell>) -> Self {
        let is_wide = |cell: &Cell| !cell.symbol.is_ascii() && symbol_width(cell.symbol) > 1;
        for column in 0..cells.len() {
            let is_broken = if cells[column].symbol == Cell::RIGHT_HALF {
                !cells[..column].last().is_some_and(is_wide)
            } else {
                let next = cells.get(column + 1);
                is_wide(&cells[column]) && next.is_none_or(|next| next.symbol != Cell::RIGHT_HALF)
            };
            if is_broken {
                cells[column].symbol = ' ';
            }
        }
        Self { text: String::new(), cells }
    }

    /// Returns the whole line with its colour codes, ready to print.
    pub(crate) fn printed(&self) -> String {
        self.text.clone() + &painted(&self.cells)
    }

    /// Returns the text and terminal codes to print so that the screen shows `self` in place of
    /// `old`. Before you print the result, move the cursor to the line that shows `old`. `columns`
    /// is the width of the screen.
    pub(crate) fn changes_from(&self, old: &Self, columns: usize) -> String {
        let go_to = |column: usize| format!("\x1b[{}G", column + 1);
        let indent = measure_text_width(&self.text);
        if indent != measure_text_width(&old.text) || self.cells.len() != old.cells.len() {
            // Leave the last column empty, because some terminals start a new line when that column
            // is filled.
            let text = truncate_str(&self.text, columns.saturating_sub(1), "");
            return go_to(0) + &text + &painted(&self.cells) + "\x1b[K";
        }
        let mut changes = if self.text == old.text {
            String::new()
        } else {
            go_to(0) + &truncate_str(&self.text, columns.saturating_sub(1), "")
        };
        let is_new = |column: &usize| old.cells[*column] != self.cells[*column];
        let changed: Vec<usize> = (0..self.cells.len()).filter(is_new).collect();
        for run in changed.chunk_by(|left, right| left + 1 == *right) {
            changes += &(go_to(indent + run[0]) + &painted(&self.cells[run[0]..][..run.len()]));
        }
        changes
    }
}

/// Returns the characters of `cells` as a string. Wherever the colour changes, the string contains
/// a code that tells the terminal the new colour.
fn painted(cells: &[Cell]) -> String {
    let (mut text, mut last) = (String::new(), None::<Cell>);
    for &cell in cells.iter().filter(|cell| cell.symbol != Cell::RIGHT_HALF) {
        if last.is_none_or(|last| last.is_bold != cell.is_bold) {
            text += if cell.is_bold { "\x1b[1m" } else { "\x1b[22m" };
        }
        if last.is_none_or(|last| last.ink != cell.ink) {
            let _ = write!(text, "\x1b[38;5;{}m", cell.ink);
        }
        if last.is_none_or(|last| last.paper != cell.paper) {
            let _ = write!(text, "\x1b[48;5;{}m", cell.paper);
        }
        text.push(cell.symbol);
        last = Some(cell);
    }
    if last.is_some() { text + "\x1b[0m" } else { text }
}
