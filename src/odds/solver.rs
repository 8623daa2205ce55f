//! Works out the exact mean and standard deviation of the number of moves in a game.
//!
//! The expected number of moves from a square is 1 plus the average over the squares that a
//! throw leads to. That gives one linear equation for each square. They are solved by removing
//! one square at a time, from the top. It is Gaussian elimination, arranged so that it never
//! subtracts: the result keeps its precision even on a board that takes trillions of moves.

use super::chain::Chain;
use crate::game::Square;

/// Holds one equation for each square, after Gaussian elimination.
pub(super) struct Solver {
    /// If `column < row`, `rows[row][column]` is the chance of going from square `row` to square `column`
    /// once all higher squares are removed. If `column > row`, it is the expected number of visits to
    /// square `column`.
    rows: Vec<Vec<f64>>,
    /// The chance of going from each square to a lower one or to the finish.
    leaving: Vec<f64>,
    start: usize,
}

impl Solver {
    /// Solves the equations for a piece that begins on `start`. Returns `None` if the piece can be trapped.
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
        // The same equations give the mean of (length x length), if we let each move cost 2 x mean - 1.
        let means = self.means();
        let mean_squares = self.totals(means.iter().map(|mean| 2.0 * mean - 1.0).collect());
        let mean = means[self.start];
        (mean_squares[self.start] - mean * mean).max(0.0).sqrt()
    }

    /// The expected number of moves from each square.
    fn means(&self) -> Vec<f64> {
        self.totals(vec![1.0; self.rows.len()])
    }

    /// Returns the expected total cost of finishing from each square. `costs` holds the cost of one move
    /// from each square.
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

/// Multiplies each entry of `a` by the matching entry of `b`, and adds up the results.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
