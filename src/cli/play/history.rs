//! A game with the moves that stand, which can be taken back or made with other faces.

use crate::game::{Dice, Event, Game, MoveError, Throw};

pub(super) struct History {
    start: Game,
    game: Game,
    throws: Vec<Throw>,
    /// How many faces those throws have.
    rolls: usize,
    /// The prepared and then the seeded dice. They remember each face, so after an undo the same
    /// one comes again. A chosen face takes the place of one of theirs.
    dice: Dice,
}

impl History {
    pub(super) fn new(start: &Game, dice: Dice) -> Self {
        Self { start: start.clone(), game: start.clone(), throws: Vec::new(), rolls: 0, dice }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn rolls(&self) -> usize {
        self.rolls
    }

    /// What the dice show for the next move.
    pub(super) fn next_throw(&mut self) -> Result<Throw, MoveError> {
        let rules = self.game.rules();
        let mut throw = Throw::default();
        while throw.needs_another_roll(rules) {
            let position = self.rolls + throw.faces().len();
            while self.dice.rolled().len() <= position {
                self.dice.roll(rules.die())?;
            }
            throw.add(self.dice.rolled()[position]);
        }
        Ok(throw)
    }

    pub(super) fn make_move(&mut self, throw: Throw) -> Result<Vec<Event>, MoveError> {
        if self.rolls + throw.faces().len() > Dice::MOST_ROLLS {
            return Err(MoveError::TooManyRolls);
        }
        self.rolls += throw.faces().len();
        self.throws.push(throw);
        Ok(self.game.move_by(throw))
    }

    /// The last move's throw, and the game just before it.
    pub(super) fn last_move(&self) -> Option<(Game, Throw)> {
        let (&last, earlier) = self.throws.split_last()?;
        Some((self.after(earlier), last))
    }

    /// Takes back up to so many moves, and says how many there were.
    pub(super) fn undo(&mut self, moves: usize) -> usize {
        let undone = self.throws.split_off(self.throws.len().saturating_sub(moves));
        self.rolls -= undone.iter().map(|throw| throw.faces().len()).sum::<usize>();
        self.game = self.after(&self.throws);
        undone.len()
    }

    fn after(&self, throws: &[Throw]) -> Game {
        let mut game = self.start.clone();
        for &throw in throws {
            game.move_by(throw);
        }
        game
    }
}
