//! Builds tables that give the chance that a piece is on each square after many moves or turns.
//!
//! Using the table for one move twice gives a table for two moves. Using that table twice gives a
//! table for four moves, and so on.
//!
//! This file never subtracts chances, because rounding can lose a tiny chance. For example, with
//! floats, `1.0 - 1e-20` gives exactly `1.0`.

use super::chain::Chain;
use super::spread::Spread;
use crate::game::Square;

/// A chance below this value is replaced by 0. Such a chance is too small to change a result, and
/// the processor is slow when it multiplies such tiny numbers.
const NEGLIGIBLE: f64 = 1e-150;

/// A list of chances that says where one piece may be. It has one entry for each square of a
/// [`Transitions`] table, and then two more entries. The first extra entry is the chance that the
/// piece is trapped (it can never finish). The second is the chance that it has finished.
#[derive(Clone)]
pub(super) struct Chances(Vec<f64>);

impl Chances {
    /// Creates a `Chances` list whose entries add up to 1, by dividing each entry by the total.
    /// This corrects small rounding errors in the total. Without the correction, those errors would
    /// double each time that we build a table for twice as many moves.
    fn new(mut chances: Vec<f64>) -> Self {
        let total: f64 = chances.iter().sum();
        for chance in &mut chances {
            *chance = if *chance < NEGLIGIBLE { 0.0 } else { *chance / total };
        }
        Self(chances)
    }

    /// Creates a list that holds the chance that `piece` is on each of `squares`. Two more entries
    /// follow: the chance that the piece is trapped, and `finished`, the chance that it has
    /// finished.
    fn of(piece: &Spread, squares: &[Square], finished: f64) -> Self {
        let racing = squares.iter().map(|&square| piece.chance_on(square));
        Self::new(racing.chain([piece.trapped(), finished]).collect())
    }

    /// Returns the chance that the piece has not finished yet but can still finish. This is the sum
    /// of all entries except the last two, which are the chances of "trapped" and "finished".
    pub(super) fn racing(&self) -> f64 {
        self.0.iter().rev().skip(2).sum()
    }

    /// Returns the chance that the piece has finished, which is the last entry of the list.
    pub(super) fn finished(&self) -> f64 {
        self.0[self.0.len() - 1]
    }

    /// Returns where the piece may be, if we know that it has not finished. The chance of
    /// "finished" (the last entry) becomes 0, and the other chances are scaled to add up to 1. For
    /// example, `[0.1, 0.4, 0.5]` becomes `[0.2, 0.8, 0.0]`.
    pub(super) fn if_unfinished(mut self) -> Self {
        self.0.pop();
        self.0.push(0.0);
        Self::new(self.0)
    }
}

/// A table that says where a piece may be after a fixed number of moves or turns. It has one row
/// for each square where the piece may be now, and two more rows for "trapped" and "finished". A
/// row holds the chance that the piece is in each of these places afterwards.
pub(super) struct Transitions {
    squares: Vec<Square>,
    rows: Vec<Chances>,
}

impl Transitions {
    /// Builds the table for one move or one turn. `step` is the function that makes the move or
    /// takes the turn. The table includes every square that a piece can reach from `starts`, except
    /// the last square of the board.
    pub(super) fn new(chain: &Chain, starts: &[Square], step: fn(&mut Spread) -> f64) -> Self {
        let squares = chain.reachable(starts);
        let mut piece = Spread::over(chain, &squares);
        let row = |&square: &Square| {
            piece.put_on(square);
            let finished = step(&mut piece);
            Chances::of(&piece, &squares, finished)
        };
        // Add two last rows: a trapped piece stays trapped, and a finished piece stays finished.
        let ends = [[1.0, 0.0], [0.0, 1.0]]
            .map(|end| Chances([vec![0.0; squares.len()], end.to_vec()].concat()));
        let rows = squares.iter().map(row).chain(ends).collect();
        Self { squares, rows }
    }

    /// Returns the number of entries in the table. The more entries there are, the longer `advance`
    /// takes.
    pub(super) fn size(&self) -> usize {
        self.rows.len().pow(2)
    }

    /// Copies the chances of `piece` into a list whose squares are in the same order as in this
    /// table. The chance that the piece has already finished is set to 0.
    pub(super) fn chances_of(&self, piece: &Spread) -> Chances {
        Chances::of(piece, &self.squares, 0.0)
    }

    /// Returns a table that covers twice as many moves or turns as this table.
    pub(super) fn squared(&self) -> Self {
        let rows = self.rows.iter().map(|row| self.advance(row)).collect();
        Self { squares: self.squares.clone(), rows }
    }

    /// Returns where a piece may be after all the moves or turns that this table covers. `chances`
    /// says where the piece may be before those moves or turns.
    pub(super) fn advance(&self, chances: &Chances) -> Chances {
        let mut next = vec![0.0; self.rows.len()];
        for (chance, row) in chances.0.iter().zip(&self.rows).filter(|&(&chance, _)| chance > 0.0) {
            next.iter_mut().zip(&row.0).for_each(|(next, onward)| *next += chance * onward);
        }
        Chances::new(next)
    }

    /// Returns the chance that a piece finishes during the moves or turns that this table covers.
    /// `chances` says where the piece may be before those moves or turns.
    pub(super) fn finishing(&self, chances: &Chances) -> f64 {
        let racing = chances.0.iter().zip(&self.rows).take(self.squares.len());
        racing.map(|(chance, row)| chance * row.finished()).sum()
    }
}
