//! The exact mean and spread of a game's length.
//!
//! The expected number of moves from a square is 1 plus the average over the squares that a
//! throw leads to. That gives one linear equation for each square. They are solved by removing
//! one square at a time, from the top. It is Gaussian elimination, arranged so that it never
//! subtracts: the result keeps its precision even on a board that takes trillions of moves.

use super::chain::Chain;
use crate::game::Square;

/// The equations of a chain, after elimination.
pub(super) struct Solver {
    /// Below the diagonal, the chance of going from the row's square to the column's once all
    /// higher squares are removed. Above it, how often the row's square visits the column's.
    rows: Vec<Vec<f64>>,
    /// The chance of going from each square to a lower one or to the finish.
    leaving: Vec<f64>,
    start: usize,
}

impl Solver {
    /// Solves for a piece that begins on `start`. Returns `None` if it can be trapped.
    pub(super) fn new(chain: &Chain, start: Square) -> Option<Self> {
        let squares = chain.reachable(&[start]);
        let mut rows = vec![vec![0.0; squares.len()]; squares.len()];
        let mut finishing = vec![0.0; squares.len()];
        for (row, &square) in squares.iter().enumerate() {
            for step in chain.steps(square) {
                match squares.binary_search(&step.to) {
                    Ok(column) => rows[row][column] += step.chance,
                    Err(_) => finishing[row] += step.chance,
                }
            }
        }

        let mut leaving = vec![0.0; squares.len()];
        for top in (0..squares.len()).rev() {
            let (lower_rows, rest) = rows.split_at_mut(top);
            let onward = &rest[0][..top];
            leaving[top] = finishing[top] + onward.iter().sum::<f64>();
            if leaving[top] == 0.0 {
                return None;
            }
            for (index, row) in lower_rows.iter_mut().enumerate().filter(|(_, row)| row[top] > 0.0)
            {
                let visits = row[top] / leaving[top];
                row[top] = visits;
                finishing[index] += visits * finishing[top];
                for (chance, onward) in row.iter_mut().zip(onward) {
                    *chance += visits * onward;
                }
            }
        }
        Some(Self { rows, leaving, start: squares.binary_search(&start).ok()? })
    }

    /// The expected number of moves.
    pub(super) fn mean(&self) -> f64 {
        self.means()[self.start]
    }

    /// The standard deviation of the number of moves.
    pub(super) fn std_dev(&self) -> f64 {
        // The mean of the squared length obeys the same equations, if each move costs 2 x mean - 1.
        let means = self.means();
        let mean_squares = self.totals(means.iter().map(|mean| 2.0 * mean - 1.0).collect());
        let mean = means[self.start];
        (mean_squares[self.start] - mean * mean).max(0.0).sqrt()
    }

    /// The expected number of moves from each square.
    fn means(&self) -> Vec<f64> {
        self.totals(vec![1.0; self.rows.len()])
    }

    /// The expected total cost from each square, given what a move from each square costs.
    fn totals(&self, mut costs: Vec<f64>) -> Vec<f64> {
        for row in (0..costs.len()).rev() {
            costs[row] += dot(&self.rows[row][row + 1..], &costs[row + 1..]);
        }
        for row in 0..costs.len() {
            costs[row] = (costs[row] + dot(&self.rows[row][..row], &costs)) / self.leaving[row];
        }
        costs
    }
}

/// The sum of the products of two lists, entry by entry.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
