//! One piece's game as a Markov chain: a table of where each throw takes it from each square.

use super::trial::Trial;
use crate::game::{Action, Board, RuleOption, Rules, Square, Throw};

/// What one throw does from one square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    /// The square where the move ends.
    pub(super) to: Square,
    /// The chance of the throw.
    pub(super) chance: f64,
    /// Whether the same player moves next.
    pub(super) again: bool,
}

/// Every move of a lone piece without items.
pub(super) struct Chain {
    last: Square,
    throws: Vec<Throw>,
    /// A row for each square below the last, with an entry for each throw.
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

    /// The throws, in the order of each square's steps.
    pub(super) fn throws(&self) -> &[Throw] {
        &self.throws
    }

    /// The squares from which a piece still has to move, square 0 included.
    pub(super) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        (0..self.last.number()).map(Square::new)
    }

    /// What each throw does from `square`. There is no step from the last square.
    pub(super) fn steps(&self, square: Square) -> &[Step] {
        let first = square.index() * self.throws.len();
        self.steps.get(first..first + self.throws.len()).unwrap_or_default()
    }

    /// The squares where a piece from one of `starts` can stop, lowest first, without the last square.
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

    /// For each square, whether a piece on it can finish.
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

    /// The squares that a piece from one of `starts` can reach and never finish from.
    pub(super) fn traps(&self, starts: &[Square]) -> Vec<Square> {
        let can_finish = self.can_finish();
        let mut traps = self.reachable(starts);
        traps.retain(|square| !can_finish[square.index()]);
        traps
    }
}
