//! A table of chances that says where a piece will be after many moves or turns.
//!
//! Using the table for one move twice gives a table for two moves. Using that table twice gives a table for
//! four moves, and so on. We never subtract chances, because floats are rounded: for example, `1.0 - 1e-20`
//! gives exactly `1.0`, and the tiny chance is lost.

use super::chain::Chain;
use super::spread::Spread;
use crate::game::Square;

/// A chance below this becomes 0. It is too small to change a result, and the processor is slow with such
/// tiny numbers.
const NEGLIGIBLE: f64 = 1e-150;

/// Holds the chance that a piece is on each square of a [`Transitions`] table. Two more entries follow: the
/// chance that the piece is trapped, and the chance that it has finished.
#[derive(Clone)]
pub(super) struct Chances(Vec<f64>);

impl Chances {
    /// Divides each chance by the total, so that they add up to 1. Without this, the rounding error would
    /// double each time that we build a table for twice as many moves.
    fn new(mut chances: Vec<f64>) -> Self {
        let total: f64 = chances.iter().sum();
        for chance in &mut chances {
            *chance = if *chance < NEGLIGIBLE { 0.0 } else { *chance / total };
        }
        Self(chances)
    }

    /// Lists the chance that `piece` is on each of `squares`, then that it is trapped, and then `finished`.
    fn of(piece: &Spread, squares: &[Square], finished: f64) -> Self {
        let racing = squares.iter().map(|&square| piece.chance_on(square));
        Self::new(racing.chain([piece.trapped(), finished]).collect())
    }

    /// The chance that the piece has not finished, and is not trapped.
    pub(super) fn racing(&self) -> f64 {
        self.0.iter().rev().skip(2).sum()
    }

    /// The chance that the piece has finished.
    pub(super) fn finished(&self) -> f64 {
        self.0[self.0.len() - 1]
    }

    /// Sets the chance of having finished to 0, and makes the other chances add up to 1 again. Use this
    /// when we know that the piece has not finished.
    pub(super) fn if_unfinished(mut self) -> Self {
        self.0.pop();
        self.0.push(0.0);
        Self::new(self.0)
    }
}

/// A table with one row for each position of a piece. The row holds the chance of each later position.
pub(super) struct Transitions {
    squares: Vec<Square>,
    rows: Vec<Chances>,
}

impl Transitions {
    /// Builds the table for one `step` (a move or a turn), for pieces that begin on `starts`.
    pub(super) fn new(chain: &Chain, starts: &[Square], step: fn(&mut Spread) -> f64) -> Self {
        let squares = chain.reachable(starts);
        let mut piece = Spread::over(chain, &squares);
        let row = |&square: &Square| {
            piece.put_on(square);
            let finished = step(&mut piece);
            Chances::of(&piece, &squares, finished)
        };
        // A piece that is trapped or has finished stays where it is.
        let ends = [[1.0, 0.0], [0.0, 1.0]]
            .map(|end| Chances([vec![0.0; squares.len()], end.to_vec()].concat()));
        let rows = squares.iter().map(row).chain(ends).collect();
        Self { squares, rows }
    }

    /// Returns the number of entries in the table. The more entries there are, the longer `advance` takes.
    pub(super) fn size(&self) -> usize {
        self.rows.len().pow(2)
    }

    /// Lists the chances of an unfinished piece, with the squares in the order that this table uses.
    pub(super) fn chances_of(&self, piece: &Spread) -> Chances {
        Chances::of(piece, &self.squares, 0.0)
    }

    /// Returns a table that covers twice as many moves or turns as this table.
    pub(super) fn squared(&self) -> Self {
        let rows = self.rows.iter().map(|row| self.advance(row)).collect();
        Self { squares: self.squares.clone(), rows }
    }

    /// Returns a piece's new chances, after all the moves or turns that this table covers.
    pub(super) fn advance(&self, chances: &Chances) -> Chances {
        let mut next = vec![0.0; self.rows.len()];
        for (chance, row) in chances.0.iter().zip(&self.rows).filter(|&(&chance, _)| chance > 0.0) {
            next.iter_mut().zip(&row.0).for_each(|(next, onward)| *next += chance * onward);
        }
        Chances::new(next)
    }

    /// Returns the chance that the piece finishes during the moves or turns that this table covers.
    pub(super) fn finishing(&self, chances: &Chances) -> f64 {
        let racing = chances.0.iter().zip(&self.rows).take(self.squares.len());
        racing.map(|(chance, row)| chance * row.finished()).sum()
    }
}
