//! Builds a table that says, for each square and each throw of the dice, where a piece moves to. In
//! maths, such a table of moves and their chances is called a Markov chain.

use super::trial::Trial;
use crate::game::{Action, Board, RuleOption, Rules, Square, Throw};

/// The result of one throw of the dice, for a piece on one square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    /// The square where the move ends.
    pub(super) to: Square,
    /// The chance that the dice give this throw, from 0 to 1.
    pub(super) chance: f64,
    /// Whether the same player gets another move after this one.
    pub(super) again: bool,
}

/// A table of every move that a piece can make when it is alone on the board and there are no
/// items.
pub(super) struct Chain {
    last: Square,
    throws: Vec<Throw>,
    /// The rows of the table, stored one after another. Each square except the last has one row,
    /// and a row has one entry for each throw.
    steps: Vec<Step>,
}

impl Chain {
    /// Builds the table of moves by trying each throw from each square in a real `Game`.
    pub(super) fn new(rules: Rules, board: &Board) -> Self {
        let mut trial = Trial::new(rules.with(RuleOption::Items(false)), board, 0, 0);
        let throws = rules.every_throw();
        let mut steps = Vec::with_capacity(board.last().index() * throws.len());
        for square in (0..board.last().number()).map(Square::new) {
            for &throw in &throws {
                let (to, events) = trial.alone(square, throw);
                steps.push(Step {
                    to,
                    chance: rules.chance_of(throw),
                    again: events.iter().any(|event| *event.action() == Action::GetsAnotherTurn),
                });
            }
        }
        Self { last: board.last(), throws, steps }
    }

    /// Returns the last square of the board. A piece finishes when it reaches this square.
    pub(super) fn last(&self) -> Square {
        self.last
    }

    /// Returns every possible throw, in the same order as the results of [`Chain::steps`].
    pub(super) fn throws(&self) -> &[Throw] {
        &self.throws
    }

    /// Returns every square except the last, starting with square 0.
    pub(super) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        (0..self.last.number()).map(Square::new)
    }

    /// Returns the result of each throw from `square`. The list is empty for the last square.
    pub(super) fn steps(&self, square: Square) -> &[Step] {
        let first = square.index() * self.throws.len();
        self.steps.get(first..first + self.throws.len()).unwrap_or_default()
    }

    /// Returns every square that a piece can reach from any square in `starts`, lowest first. The
    /// list includes the squares in `starts`, but never the last square of the board.
    pub(super) fn reachable(&self, starts: &[Square]) -> Vec<Square> {
        let mut seen = vec![false; self.last.index() + 1];
        let mut to_visit = starts.to_vec();
        while let Some(square) = to_visit.pop() {
            if !std::mem::replace(&mut seen[square.index()], true) {
                to_visit.extend(self.steps(square).iter().map(|step| step.to));
            }
        }
        self.squares().filter(|square| seen[square.index()]).collect()
    }

    /// Returns a list in which entry `n` is true if a piece on square `n` can still reach the last
    /// square.
    pub(super) fn can_finish(&self) -> Vec<bool> {
        let mut can = vec![false; self.last.index() + 1];
        can[self.last.index()] = true;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for square in (0..self.last.number()).rev().map(Square::new) {
                if !can[square.index()]
                    && self.steps(square).iter().any(|step| can[step.to.index()])
                {
                    can[square.index()] = true;
                    changed = true;
                }
            }
        }
        can
    }

    /// Returns the traps: squares that a piece can reach from `starts`, but from which it can never
    /// finish.
    pub(super) fn traps(&self, starts: &[Square]) -> Vec<Square> {
        let can_finish = self.can_finish();
        let mut traps = self.reachable(starts);
        traps.retain(|square| !can_finish[square.index()]);
        traps
    }
}
