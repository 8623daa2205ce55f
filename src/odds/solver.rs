//! Works out the average number of moves in a game, and how much that number varies (the standard
//! deviation).
//!
//! Let `moves(n)` be the average number of moves needed to finish from square `n`. Each square
//! gives one equation. For example, with a six-sided die and no snakes or ladders,
//! `moves(10) = 1 + (moves(11) + ... + moves(16)) / 6`.
//!
//! We substitute the highest square's equation into the other equations, so that they no longer
//! mention that square. Then we do the same for the next square down, and so on. This method is
//! called Gaussian elimination.
//!
//! These steps never subtract, because subtracting two nearly equal floats loses most of their
//! correct digits. So the average is accurate even on a board that takes trillions of moves.

use super::chain::Chain;
use crate::game::Square;

/// Calculates the average number of moves that a piece needs to finish. It holds one equation for
/// each square that the piece can reach. Each equation uses only the answers for lower squares, so
/// the equations can be solved in order, from the lowest square up.
pub(super) struct Solver {
    /// The numbers in the equations. `rows[a][b]` is about a piece that moves from square `a`,
    /// where `a` and `b` are indexes into the list of squares that the piece can reach.
    ///
    /// If `b < a`, the entry is a chance: the first time that the piece stops on `a` or lower, how
    /// likely is it to be on `b`? If `b > a`, the entry is an average: how many times does the
    /// piece stop on `b` before it first stops below `b`?
    rows: Vec<Vec<f64>>,
    /// For each square, the chance that a piece on that square finishes or stops on a lower square
    /// before it stops on the same square again.
    leaving: Vec<f64>,
    start: usize,
}

impl Solver {
    /// Builds and simplifies the equations for a piece that begins on `start`. Returns `None` if
    /// the piece can reach a square from which it can never finish.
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

    /// Returns the average number of moves that the piece needs to finish.
    pub(super) fn mean(&self) -> f64 {
        self.means()[self.start]
    }

    /// Returns the standard deviation of the number of moves. This says how far the number of moves
    /// in one game usually is from the average.
    pub(super) fn std_dev(&self) -> f64 {
        // The standard deviation needs the average of `moves * moves`, where `moves` is the number
        // of moves in a game. `totals` cannot multiply: it only adds up a cost for each move. We
        // choose the cost `2 * n - 1`, where `n` is the number of moves left, including this move.
        // These costs add up to `moves * moves`. For example, 3 moves cost 5 + 3 + 1 = 9.
        let means = self.means();
        let mean_squares = self.totals(means.iter().map(|mean| 2.0 * mean - 1.0).collect());
        let mean = means[self.start];
        (mean_squares[self.start] - mean * mean).max(0.0).sqrt()
    }

    /// Returns, for each square, the average number of moves that a piece needs to finish from
    /// there.
    fn means(&self) -> Vec<f64> {
        self.totals(vec![1.0; self.rows.len()])
    }

    /// Returns, for each starting square, the average total cost of a piece's moves until it
    /// finishes. `costs[i]` is the cost of making one move from the square at index `i`. For
    /// example, if every cost is 1, the result is the average number of moves.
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
