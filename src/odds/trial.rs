//! Finds out what a move does by trying it in a real `Game`, so that no rule is written a second time.

use crate::game::{Action, Board, Colour, Event, Game, Player, Rules, Square, Throw};
use crate::support::text::Keyword;

/// The index of the player who moves, and of the player who may be knocked back.
const MOVER: usize = 0;
const RIVAL: usize = 1;

/// A game in which a piece can be put anywhere and moved once. No move affects the next.
pub(super) struct Trial {
    fresh: Game,
    game: Game,
}

impl Trial {
    /// Creates a trial in which the moving player holds these items at the start of every move.
    pub(super) fn new(rules: Rules, board: &Board, biscuits: u16, sticks: u16) -> Self {
        let [mover, rival] = [Colour::Red, Colour::Green].map(|colour| {
            Player::new(colour.word(), colour, rules.start()).expect("a colour is a good name")
        });
        let players = vec![mover.holding(biscuits, sticks), rival];
        let game = Game::new(rules, board.clone(), players).expect("any rules seat two");
        Self { fresh: game.clone(), game }
    }

    /// Makes a move with no other piece near. Returns where the piece stops, and what happened.
    pub(super) fn alone(&mut self, from: Square, throw: Throw) -> (Square, Vec<Event>) {
        // Nothing can happen to a rival on the start square.
        self.with_rival(from, throw, self.game.rules().start())
    }

    /// Makes a move with another piece waiting on the square `rival`.
    pub(super) fn with_rival(
        &mut self,
        from: Square,
        throw: Throw,
        rival: Square,
    ) -> (Square, Vec<Event>) {
        self.game.player_mut(MOVER).move_to(from);
        self.game.player_mut(RIVAL).move_to(rival);
        self.game.give_turn(MOVER);
        let events = self.game.move_by(throw);
        let to = self.game.players()[MOVER].square();
        if events.iter().any(changes_items_or_places) {
            self.game.clone_from(&self.fresh);
        }
        (to, events)
    }
}

/// Whether an event changes more than the pieces' squares, so that the game must be reset.
fn changes_items_or_places(event: &Event) -> bool {
    matches!(
        event.action(),
        Action::FedBiscuit { .. }
            | Action::UsedBigStick { .. }
            | Action::PickedUp { .. }
            | Action::Finished { .. }
    )
}
