//! The game itself. All the rules are here and nowhere else, and nothing here reads or prints.
//!
//! Begin with [`Game::make_move`], which follows the seven steps of a move. The tour in `docs/tour.md` has a
//! class diagram, and shows where the questions, the random board and the loop are.

mod big_stick;
mod biscuit;
mod board;
mod closing;
mod colour;
mod dice;
mod die;
mod error;
mod event;
mod fair_draw;
mod ladder;
mod moves;
mod player;
mod rules;
mod seats;
mod snake;
mod square;
mod throw;

use std::cmp::Reverse;

pub use big_stick::BigStick;
pub use biscuit::Biscuit;
pub use board::{Board, Item};
pub use colour::Colour;
pub use dice::Dice;
pub use die::Die;
pub use error::{MoveError, SetupError};
pub use event::{Action, Event};
pub use ladder::Ladder;
pub use player::Player;
pub use rules::{DiceCount, Ends, Enter, Overshoot, RuleOption, Rules, Sixes, Start};
pub use snake::Snake;
pub use square::Square;
pub use throw::Throw;

pub(crate) use board::Feature;
pub(crate) use fair_draw::draw_below;
pub(crate) use moves::Move;
#[cfg(feature = "grader")]
pub(crate) use moves::Walk;
pub(crate) use seats::{check_count, check_seat};

/// A game in progress: the rules, the board, the players, and whose move it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    board: Board,
    /// In the order of their turns. A player's index here is called their seat.
    players: Vec<Player>,
    /// The seat of the player to move.
    turn: usize,
    /// The seats of those who have finished, first place first.
    finishers: Vec<usize>,
}

impl Game {
    /// Seats the players in the order given. Under rules without items, all biscuits and big sticks
    /// are removed from the board and from the players.
    pub fn new(rules: Rules, board: Board, players: Vec<Player>) -> Result<Self, SetupError> {
        rules.check()?;
        check_count(rules, players.len())?;
        for (seat, player) in players.iter().enumerate() {
            check_seat(rules, &board, &players[..seat], player)?;
        }
        let mut game = Self { rules, board, players, turn: 0, finishers: Vec::new() };
        if !rules.items() {
            game.remove_all_items();
        }
        Ok(game)
    }

    /// Makes the next player's move, and returns what happened, in order.
    ///
    /// A move has seven steps, which have the same numbers in the handout:
    ///
    /// 1. Throw the die.
    /// 2. Walk. A piece that cannot walk goes straight to step 7.
    /// 3. Follow snakes and ladders.
    /// 4. Pick up an item.
    /// 5. Knock back other players.
    /// 6. Finish.
    /// 7. Choose who moves next.
    ///
    /// If there is an error, nobody has moved.
    pub fn make_move(&mut self, dice: &mut Dice) -> Result<Vec<Event>, MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        let throw = dice.throw(self.rules)?; // Step 1
        Ok(self.move_by(throw))
    }

    /// The rest of a move, once the die is thrown. Each step is a method in `moves.rs`.
    pub(crate) fn move_by(&mut self, throw: Throw) -> Vec<Event> {
        let mut this_move = Move::new(self, throw);
        let has_walked = this_move.walk(); // Step 2
        if has_walked {
            this_move.follow_snakes_and_ladders(); // Step 3
            this_move.pick_up(); // Step 4
            this_move.knock_back(); // Step 5
            this_move.finish(); // Step 6
        }
        this_move.choose_next(); // Step 7
        this_move.events
    }

    /// The board, without the items that have been picked up.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The players, in seat order.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The player to move, or `None` once the game is over.
    pub fn next_player(&self) -> Option<&Player> {
        (!self.is_over()).then(|| &self.players[self.turn])
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.finishes_needed() == 0
    }

    /// How many more players must finish to end the game.
    pub(crate) fn finishes_needed(&self) -> usize {
        let in_all = match self.rules.ends() {
            Ends::First => 1,
            // A lone player still has to finish.
            Ends::AllButOne => (self.players.len() - 1).max(1),
        };
        in_all.saturating_sub(self.finishers.len())
    }

    /// The players in order of place: those who have finished, then the rest by highest square.
    pub fn standings(&self) -> Vec<&Player> {
        self.seats_by_place().into_iter().map(|seat| &self.players[seat]).collect()
    }

    /// The seats of the players in the standings.
    pub(crate) fn seats_by_place(&self) -> Vec<usize> {
        let mut others: Vec<usize> =
            (0..self.players.len()).filter(|&seat| !self.has_finished(seat)).collect();
        // The sort is stable, so players on one square stay in seat order.
        others.sort_by_key(|&seat| Reverse(self.players[seat].square()));
        self.finishers.iter().copied().chain(others).collect()
    }

    /// The rules of this game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The seat of the player whose turn it is.
    pub(crate) fn turn(&self) -> usize {
        self.turn
    }

    /// Whether the player in this seat has reached the last square.
    pub(crate) fn has_finished(&self, seat: usize) -> bool {
        self.finishers.contains(&seat)
    }

    /// The board, to be changed.
    pub(crate) fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    /// The player in this seat, to be changed.
    pub(crate) fn player_mut(&mut self, seat: usize) -> &mut Player {
        &mut self.players[seat]
    }

    /// Makes it the turn of the player in this seat.
    pub(crate) fn give_turn(&mut self, seat: usize) {
        self.turn = seat;
    }

    /// Gives the player whose turn it is the next free place, and returns it. The winner's is 1.
    pub(crate) fn take_next_place(&mut self) -> usize {
        self.finishers.push(self.turn);
        self.finishers.len()
    }

    /// Passes the turn to the next player who has not finished.
    pub(crate) fn pass_turn(&mut self) {
        let mut later_seats = (self.turn + 1..self.players.len()).chain(0..self.turn);
        if let Some(seat) = later_seats.find(|&seat| !self.has_finished(seat)) {
            self.give_turn(seat);
        }
    }

    /// Takes every item off the board and from the players.
    fn remove_all_items(&mut self) {
        for square in self.board.squares() {
            self.board.take_item(square);
        }
        for player in &mut self.players {
            *player = player.clone().holding(0, 0);
        }
    }
}

#[cfg(test)]
mod tests;
