//! A table of where each throw takes one piece from each square. In maths, such a table is called a Markov
//! chain.

use super::trial::Trial;
use crate::game::{Action, Board, RuleOption, Rules, Square, Throw};

/// The result of one throw of the dice, for a piece on one square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    /// The square where the move ends.
    pub(super) to: Square,
    /// The chance of the throw.
    pub(super) chance: f64,
    /// Whether the same player gets another move after this one.
    pub(super) again: bool,
}

/// A table of every move that a piece can make when it is alone on the board and there are no items.
pub(super) struct Chain {
    last: Square,
    throws: Vec<Throw>,
    /// Holds one row for each square except the last. A row has one entry for each throw.
    steps: Vec<Step>,
}

impl Chain {
    /// Builds the chain by asking `Game` to make each throw from each square.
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

    /// The square that finishes the game.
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

    /// Returns the squares where a piece can stop if it begins on one of `starts`, lowest first. The last
    /// square is left out.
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

    /// Returns whether a piece can finish from each square. The index is the square's number.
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

    /// Returns the traps: squares that a piece can reach from `starts`, but from which it can never finish.
    pub(super) fn traps(&self, starts: &[Square]) -> Vec<Square> {
        let can_finish = self.can_finish();
        let mut traps = self.reachable(starts);
        traps.retain(|square| !can_finish[square.index()]);
        traps
    }
}
