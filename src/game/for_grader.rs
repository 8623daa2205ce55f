//! The grader's door into the game. It holds no rule, and a student can skip it.
//!
//! To recognise a wrong program, the grader plays the game with one step done wrongly. This file
//! lets it call the right steps one at a time, so that it needs no copy of them.

use super::{Action, Board, Event, Game, Ladder, Move, Player, Snake, Square, Throw};

/// A move whose steps the caller may take in any order.
pub(crate) struct OpenMove<'a> {
    pub(crate) game: &'a mut Game,
    pub(crate) throw: Throw,
    pub(crate) events: Vec<Event>,
}

/// Gives [`OpenMove`] a method for each listed method of [`Move`], which only calls that one.
macro_rules! open_steps {
    ($(fn $step:ident($($input:ident: $type:ty),*) $(-> $output:ty)?;)*) => {
        impl OpenMove<'_> {$(
            pub(crate) fn $step(&mut self, $($input: $type),*) $(-> $output)? {
                Move { game: self.game, throw: self.throw, events: &mut self.events }
                    .$step($($input),*)
            }
        )*}
    };
}

open_steps! {
    fn show_throw();
    fn walk() -> bool;
    fn walk_by(value: u8) -> bool;
    fn step_to(to: Square, value: u8, overshot: bool);
    fn slide_down(snake: Snake);
    fn climb_up(ladder: Ladder);
    fn feed(snake: Snake) -> bool;
    fn use_big_stick(ladder: Ladder);
    fn pick_up();
    fn knock_back();
    fn finish();
    fn choose_next();
    fn record(action: Action);
}

impl Game {
    /// The board, to be changed.
    pub(crate) fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    /// Removes whatever a square holds.
    pub(crate) fn clear_square(&mut self, square: Square) {
        self.board.clear(square);
    }

    /// Passes the turn, whatever was thrown.
    pub(crate) fn force_pass(&mut self) {
        self.pass_turn();
    }

    /// Gives the player to move the next place, wherever their piece is.
    pub(crate) fn force_finish(&mut self) {
        self.take_next_place();
    }

    /// The last lines of a game that ended with these standings, or else of a paused game.
    pub(crate) fn closing_with(&self, standings: Option<&[&Player]>) -> Vec<String> {
        match standings {
            Some(standings) => self.final_lines(standings),
            None => self.paused_lines(&self.players[self.turn]),
        }
    }
}

impl Event {
    /// An event that need not have happened.
    pub(crate) fn made_up(player: &Player, action: Action) -> Self {
        Self::new(player, action)
    }

    /// Whether this is the one line that every move prints.
    pub(crate) fn is_move_line(&self) -> bool {
        matches!(self.action(), Action::Moved { .. })
    }
}
