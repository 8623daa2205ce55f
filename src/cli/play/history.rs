//! Stores a game, its dice and the moves made so far, so that moves can be undone.

use crate::game::{Dice, Event, Game, MoveError, Throw};

pub(super) struct History {
    game: Game,
    dice: Dice,
    /// The throw of each move so far. A throw is all the rolls of one move.
    throws: Vec<Throw>,
    /// The game as it was before the first move. `undo` starts again from this game and
    /// `first_dice`, and replays the moves that are kept.
    first_game: Game,
    first_dice: Dice,
}

impl History {
    pub(super) fn new(game: &Game, dice: Dice) -> Self {
        let (first_game, first_dice) = (game.clone(), dice.clone());
        Self { game: game.clone(), dice, throws: Vec::new(), first_game, first_dice }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// Returns how many rolls have been used since the start of the game.
    pub(super) fn rolls(&self) -> usize {
        self.dice.rolled().len()
    }

    /// Forces the next rolls of the dice to be the numbers in `throw`. The command `roll 4` uses
    /// this.
    pub(super) fn choose_next_throw(&mut self, throw: Throw) {
        self.dice.set_next_faces(throw.faces());
    }

    /// Makes the next move. Returns the numbers that were rolled, and the events that happened in
    /// the move.
    pub(super) fn make_move(&mut self) -> Result<(Throw, Vec<Event>), MoveError> {
        let rolls_before = self.rolls();
        let events = self.game.make_move(&mut self.dice)?;
        let throw = Throw::from_faces(&self.dice.rolled()[rolls_before..]);
        self.throws.push(throw);
        Ok((throw, events))
    }

    /// Returns the game as it was just before the last move, and the dice rolls of that move.
    pub(super) fn last_move(&self) -> Option<(Game, Throw)> {
        let (&last, earlier) = self.throws.split_last()?;
        Some((self.replay(earlier).game, last))
    }

    /// Undoes up to `count` moves, and returns how many were undone. The dice also return to their
    /// earlier state, so they will roll the same numbers again.
    pub(super) fn undo(&mut self, count: usize) -> usize {
        let undone = count.min(self.throws.len());
        *self = self.replay(&self.throws[..self.throws.len() - undone]);
        undone
    }

    /// Returns a new `History`, made by starting the game again and making one move for each of
    /// `throws`.
    fn replay(&self, throws: &[Throw]) -> Self {
        let mut history = Self::new(&self.first_game, self.first_dice.clone());
        for &throw in throws {
            history.choose_next_throw(throw);
            history.make_move().expect("the same move was made before");
        }
        history
    }
}
