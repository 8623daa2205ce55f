//! Where many moves or turns take a piece, as a table of chances.
//!
//! Squaring the table of one move gives the table of two, then of four, and so on. Nothing is
//! subtracted, so even a tiny chance keeps its precision.

use super::chain::Chain;
use super::spread::Spread;
use crate::game::Square;

/// Chances below this are dropped. They change no result, and very small floats are slow.
const NEGLIGIBLE: f64 = 1e-150;

/// The chance of each position: first each square of a table, then being trapped, then being finished.
#[derive(Clone)]
pub(super) struct Chances(Vec<f64>);

impl Chances {
    /// Scales the chances to a total of 1. Each squaring would otherwise double the rounding error.
    fn new(mut chances: Vec<f64>) -> Self {
        let total: f64 = chances.iter().sum();
        for chance in &mut chances {
            *chance = if *chance < NEGLIGIBLE { 0.0 } else { *chance / total };
        }
        Self(chances)
    }

    /// The chances of `piece` being on each of these squares, together with its chance of having `finished`.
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

    /// The chances if the piece is known not to have finished.
    pub(super) fn if_unfinished(mut self) -> Self {
        self.0.pop();
        self.0.push(0.0);
        Self::new(self.0)
    }
}

/// A row for each position, with the chances of where a piece goes from there.
pub(super) struct Transitions {
    squares: Vec<Square>,
    rows: Vec<Chances>,
}

impl Transitions {
    /// The table of one `step`, which is a move or a turn, for pieces that begin on `starts`.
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

    /// The number of entries, which is a measure of the work in `advance`.
    pub(super) fn size(&self) -> usize {
        self.rows.len().pow(2)
    }

    /// The chances of a piece that has not finished, in the order of this table.
    pub(super) fn chances_of(&self, piece: &Spread) -> Chances {
        Chances::of(piece, &self.squares, 0.0)
    }

    /// The table of twice as many steps.
    pub(super) fn squared(&self) -> Self {
        let rows = self.rows.iter().map(|row| self.advance(row)).collect();
        Self { squares: self.squares.clone(), rows }
    }

    /// Moves a piece by this table's number of steps, and returns its new chances.
    pub(super) fn advance(&self, chances: &Chances) -> Chances {
        let mut next = vec![0.0; self.rows.len()];
        for (chance, row) in chances.0.iter().zip(&self.rows).filter(|&(&chance, _)| chance > 0.0) {
            next.iter_mut().zip(&row.0).for_each(|(next, onward)| *next += chance * onward);
        }
        Chances::new(next)
    }

    /// The chance of finishing during this table's steps, and not before.
    pub(super) fn finishing(&self, chances: &Chances) -> f64 {
        let racing = chances.0.iter().zip(&self.rows).take(self.squares.len());
        racing.map(|(chance, row)| chance * row.finished()).sum()
    }
}
